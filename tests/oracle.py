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
