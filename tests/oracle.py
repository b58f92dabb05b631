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


def shared_out(parts, room):
    """For each number of entries, the least sum if the parts share them."""
    sums = [0] * (room + 1)
    for part in parts:
        sums = [min(sums[n - k] + part[k] for k in range(n + 1)) for n in range(room + 1)]
    return sums


class Oracle:
    """Totals for one game. A position that loses has the total `inf`.

    A total sums weight times guesses.
    `answers` has the whole net, and `guesses` the words that a search may start with.
    """

    def __init__(self, game):
        self.answers, self.counted = game.net.words, set(game.answers.words)
        self.vocabulary, self.free = set(game.vocabulary.words), game.free.words
        self.guesses = sorted(self.vocabulary.union(self.answers))
        self.weight = game.weight
        self.mode, self.limit = game.mode, game.max_guesses
        self.total = cache(self._total)
        self.least_entries, self.ban = cache(self._least_entries), set(game.id.ban)
        self.legal_after = cache(self._legal_after)

    def weight_of(self, words):
        return sum(map(self.weight, words))

    def _legal_after(self, legal, guess, colours):
        """A word outside the vocabulary has to fit."""
        modes = {word: self.mode if word in self.vocabulary else "ultra" for word in legal}
        return frozenset(word for word in legal if may_follow(word, guess, colours, modes[word]))

    def _total(self, answers, legal, left):
        if left == 0 or (left == 1 and len(answers) > 1):
            return inf
        if heaviest := max(map(self.weight, answers)):
            firsts = (answer for answer in answers if self.weight(answer) == heaviest)
            if any(len(buckets(guess, answers)) == len(answers) - 1 for guess in firsts):
                # The least there is: a guess can hit only one answer.
                return 2 * self.weight_of(answers) - heaviest
        elif len(answers) <= left:
            return 0
        return min(self.guess_total(guess, answers, legal, left) for guess in legal)

    def guess_total(self, guess, answers, legal, left):
        return self.weight_of(answers) + sum(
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
        return self.weight_of(answers) + sum(
            self.forced_total(forced, bucket, (*moves, (guess, colours)))
            for colours, bucket in buckets(guess, answers).items()
        )

    def _least_entries(self, words, legal, left):
        """The fewest entries of a sheet: free choices and entries are both tried everywhere.

        The player may pick any of the words, and the game only those of the net.
        """
        if set(words).isdisjoint(self.answers) or (left > 0 and len(words) == 1):
            return 0
        if left == 0:
            return inf
        free = sum(self.entries_after(guess, words, legal, left) for guess in words)
        return free and min(
            [free, *(1 + self.entries_after(g, words, legal, left) for g in legal - self.ban)]
        )

    def entries_after(self, guess, words, legal, left):
        return sum(
            self.least_entries(bucket, self.legal_after(legal, guess, colours), left - 1)
            for colours, bucket in buckets(guess, words).items()
        )

    def opener_entries(self, opener):
        return self.entries_after(opener, self.free, *self.position([]))
