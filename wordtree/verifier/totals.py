"""Lower bounds on totals, for the checker of proofs. A total is infinite if the game is lost."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wordtree.model.patterns import letters_of, pattern_numbers
from wordtree.verifier.places import Place, Rules

Patterns = NDArray[np.unsignedinteger]
Ints = NDArray[np.int64]

_FLOORS_KEPT = 1 << 18
_BLOCK = 256  # Guesses whose patterns are worked out at once.
_LANES = 704  # So many columns' ticks fit the fastest cache.


def pattern_table(answers: Sequence[str], guesses: Sequence[str]) -> Patterns:
    """Return a row for each answer, with a number for the pattern that it gives each guess.

    Long words have millions of patterns, so there each guess numbers only those that it gets.
    """
    length = len(guesses[0])
    rows, columns = letters_of(answers, length)[:, :, None], letters_of(guesses, length)[:, None]
    kinds = min(3**length, len(answers))
    table = np.zeros((len(answers), len(guesses)), np.min_scalar_type(kinds - 1))
    for start in range(0, len(guesses), _BLOCK):
        block = pattern_numbers(columns[:, :, start : start + _BLOCK], rows)
        if block.itemsize > 1:
            for column in block.T:
                column[:] = np.unique(column, return_inverse=True)[1]
        table[:, start : start + _BLOCK] = block
    return table


@njit(nogil=True)  # type: ignore[untyped-decorator]
def repeated_weight(table: Patterns, rows: Ints, weights: Ints, columns: Ints, kinds: int) -> Ints:
    """By column: the weight of the rows whose pattern is in an earlier row too.

    Each column ticks off 256 kinds of pattern a pass, in four numbers of 64 bits. The loops have
    this order so that the compiler can take many columns at once.
    """
    sums, seen = np.zeros(len(columns), np.int64), np.zeros(4 * _LANES, np.int64)
    is_every_column = len(columns) == table.shape[1]  # They are in order, with none twice.
    for start in range(0, len(columns), _LANES):
        block, block_sums = columns[start : start + _LANES], sums[start:]
        for first in range(0, kinds, 256):
            seen[:] = 0
            for row in rows:
                patterns = table[row, start:] if is_every_column else table[row][block]
                weight = weights[row]
                for lane in range(min(len(block), _LANES)):
                    pattern, again = patterns[lane] - first, 0
                    for part in range(4):
                        bit = 1 << (pattern & 63) if pattern >> 6 == part else 0
                        again |= seen[part * _LANES + lane] & bit
                        seen[part * _LANES + lane] |= bit
                    block_sums[lane] += weight if again else 0
    return sums


class Totals:
    def __init__(self, rules: Rules) -> None:
        self.rules, answers = rules, rules.words[: len(rules.game.answers)]
        self._table = pattern_table(answers, rules.words)
        self._kinds = int(self._table.max()) + 1
        self._weights, self._every_word = np.array(rules.weights), np.arange(len(rules.words))
        self._floor = lru_cache(_FLOORS_KEPT)(self._least_first_bound)

    def first_bounds(self, answers: tuple[int, ...], guesses: int) -> NDArray[np.float64]:
        """By word: the least that it can cost as the next guess, if it is one of these guesses.

        The guess itself takes one turn. In each other bucket one answer may take two, at best the
        heaviest, and the rest take three or more.
        """
        count, own = len(self._weights), list(answers)
        flags = np.frombuffer(guesses.to_bytes(count // 8 + 1, "little"), np.uint8)
        is_guess = np.unpackbits(flags, count=count, bitorder="little").view(bool)
        if 2 * guesses.bit_count() > count:
            bounds = np.where(is_guess, self._two_or_three(answers, self._every_word), math.inf)
        else:
            bounds, few = np.full(count, math.inf), np.flatnonzero(is_guess)
            bounds[few] = self._two_or_three(answers, few)
        bounds[own] -= self._weights[own]
        return bounds

    def hopefuls(self, at: Place, guesses: int, total: float) -> list[tuple[float, int]]:
        """The first bounds that are below a total, from the least, each with its guess."""
        bounds = self.first_bounds(at.answers, guesses)
        below = np.flatnonzero(bounds < total)
        return sorted(zip(bounds[below].tolist(), below.tolist(), strict=True))

    def floor(self, at: Place) -> float:
        """No playable guess has a lower first bound."""
        guesses = self.rules.playable(at)
        return self._floor(self._counted(at.answers), guesses) if guesses else math.inf

    def shortfall(self, at: Place, guess: int, gap: float, cited: Callable[[Place], int]) -> float:
        """What is left of a gap above a guess's first bound, once its buckets are looked into."""
        rules, looks = self.rules, []
        saving = 3 * rules.weight(at.answers) - self.floor(at)  # No guess saves more on a part.
        for bucket in rules.buckets(at, guess, smallest=3):
            weight = rules.weight(bucket.answers)
            first = 2 * weight - rules.weights[bucket.answers[0]]  # Its part of the first bound.
            known = max(first, 3 * weight - saving, cited(bucket))
            gap -= known - first
            looks.append((abs(weight - saving), known, bucket))
        # A floor takes a scan, so they come last, from the one that should add most for its size.
        for _, known, bucket in sorted(looks):
            if gap > 0:
                gap -= max(self.floor(bucket) - known, 0)
        return gap

    def _least_first_bound(self, answers: tuple[int, ...], guesses: int) -> float:
        """Only an answer can cost less than twice the weight, so often the answers settle it."""
        own = np.array(answers, np.int64)
        least = (self._two_or_three(answers, own) - self._weights[own]).min() if answers else 0
        is_settled = least <= 2 * self.rules.weight(answers)
        return float(least if is_settled else self.first_bounds(answers, guesses).min())

    def _two_or_three(self, answers: tuple[int, ...], guesses: Ints) -> Ints:
        """By guess: the total if each bucket's heaviest takes two turns, and the others three."""
        rows = np.array(self._counted(answers), np.int64)
        repeats: Ints = repeated_weight(self._table, rows, self._weights, guesses, self._kinds)
        return repeats + 2 * self.rules.weight(answers)

    def _counted(self, answers: tuple[int, ...]) -> tuple[int, ...]:
        return answers[: bisect_left(answers, len(self._table))]
