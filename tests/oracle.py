"""Wordle by brute force: every legal guess in every position. It imports nothing of wordtree's."""

from collections import Counter
from functools import cache
from math import inf


@cache
def pattern(guess, answer):
    unmatched = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    colours = []
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            colours.append("G")
        elif unmatched[g] > 0:
            unmatched[g] -= 1
            colours.append("y")
        else:
            colours.append(".")
    return "".join(colours)


@cache
def may_follow(word, guess, colours, mode):
    if mode == "ultra":
        return pattern(guess, word) == colours
    shown = Counter(g for g, colour in zip(guess, colours, strict=True) if colour != ".")
    greens_stay = all(w == g for w, g, c in zip(word, guess, colours, strict=True) if c == "G")
    return mode == "normal" or (greens_stay and shown <= Counter(word))


def buckets(guess, answers):
    found = {}
    for answer in answers:
        if answer != guess:
            found.setdefault(pattern(guess, answer), []).append(answer)
    return {colours: tuple(bucket) for colours, bucket in found.items()}


class Oracle:
    """Totals for one game. A position that loses has the total `inf`."""

    def __init__(self, game):
        self.answers, self.guesses = game.answers.words, game.guesses.words
        self.mode, self.limit = game.mode, game.max_guesses
        self.total = cache(self._total)
        self._entries = {}
        self.legal_after = cache(self._legal_after)

    def _legal_after(self, legal, guess, colours):
        return frozenset(word for word in legal if may_follow(word, guess, colours, self.mode))

    def _total(self, answers, legal, left):
        if left == 0 or (left == 1 and len(answers) > 1):
            return inf
        if any(len(buckets(guess, answers)) == len(answers) - 1 for guess in answers):
            return 2 * len(answers) - 1  # The least there is: one guess can hit only one answer.
        return min(self.guess_total(guess, answers, legal, left) for guess in legal)

    def guess_total(self, guess, answers, legal, left):
        return len(answers) + sum(
            self.total(bucket, self.legal_after(legal, guess, colours), left - 1)
            for colours, bucket in buckets(guess, answers).items()
        )

    def opener_total(self, opener):
        return self.guess_total(opener, self.answers, frozenset(self.guesses), self.limit)

    def position(self, moves):
        """The legal guesses and the guesses left after some moves."""
        legal = frozenset(self.guesses)
        for guess, colours in moves:
            legal = self.legal_after(legal, guess, colours)
        return legal, self.limit - len(moves)

    def forced_total(self, forced, answers, moves=()):
        """The least total if `forced(moves)` names the guess, wherever it is not None."""
        guess = forced(moves)
        if guess is None or len(moves) == self.limit:
            return self.total(answers, *self.position(moves))
        return len(answers) + sum(
            self.forced_total(forced, bucket, (*moves, (guess, colours)))
            for colours, bucket in buckets(guess, answers).items()
        )

    def least_entries(self, answers, legal, left):
        """The fewest entries of a sheet: free choices and entries are both tried everywhere."""
        key = answers, legal, left
        if left == 0 or len(answers) <= 1:
            return inf if left == 0 else 0
        if key not in self._entries:

            def below(guess):
                return sum(
                    self.least_entries(bucket, self.legal_after(legal, guess, colours), left - 1)
                    for colours, bucket in buckets(guess, answers).items()
                )

            self._entries[key] = min(sum(map(below, answers)), 1 + min(map(below, legal)))
        return self._entries[key]

    def most_found(self, answers, legal, left, guesses=None):
        """The most answers that can be found in time."""
        if left == 0 or self.total(answers, legal, left) < inf:
            return len(answers) if left else 0
        return max(
            (guess in answers)
            + sum(
                self.most_found(bucket, self.legal_after(legal, guess, colours), left - 1)
                for colours, bucket in buckets(guess, answers).items()
            )
            for guess in guesses or legal
        )


def games_by_sheet(sheet, answers, answer, moves=()):
    """Every game that a sheet allows for this answer: its chance, and its number of guesses."""
    entries = {entry.after: entry.play for entry in sheet.entries}
    forced = sheet.opening[len(moves)] if len(moves) < len(sheet.opening) else entries.get(moves)
    choices = [forced] if forced else answers
    for guess in choices:
        colours = pattern(guess, answer)
        if guess == answer:
            yield 1 / len(choices), len(moves) + 1
            continue
        after, bucket = (*moves, (guess, colours)), buckets(guess, answers)[colours]
        for chance, length in games_by_sheet(sheet, bucket, answer, after):
            yield chance / len(choices), length
