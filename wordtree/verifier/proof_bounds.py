"""Lower bounds on totals, for the checker of proofs. A total is infinite if the game is lost.

A guess's *first bound* rests on its buckets alone. A position's *floor* is its least first bound.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordtree.model.flat_tree import Ints
from wordtree.model.patterns import Patterns, pattern_table
from wordtree.verifier.compiling import compiled
from wordtree.verifier.proof_rules import NumberedPosition, Rules

_FLOORS_KEPT = 1 << 18
_LANES = 704  # The bitsets of so many columns fit in the processor's fastest cache.


def _repeated_weight(table: Patterns, rows: Ints, weights: Ints, columns: Ints, kinds: int) -> Ints:
    """Return for each column the weight of the rows whose pattern is in an earlier row too.

    In each pass, a column keeps a bitset of the 256 patterns that it may have seen. The loops have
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


class LowerBounds:
    """The first bounds and floors of one game, from its table of patterns. Threads share it."""

    def __init__(self, rules: Rules) -> None:
        self.rules, answers = rules, rules.words[: len(rules.game.answers)]
        self._table = pattern_table(answers, rules.words)
        self._repeated_weight = compiled(_repeated_weight)
        self._kinds = int(self._table.max()) + 1
        self._weights, self._every_word = np.array(rules.weights), np.arange(len(rules.words))
        self._floor = lru_cache(_FLOORS_KEPT)(self._least_first_bound)

    def first_bounds(self, answers: tuple[int, ...], guesses: int) -> NDArray[np.float64]:
        """Return each word's first bound, which is infinite unless it is one of these guesses.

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

    def hopefuls(self, at: NumberedPosition, guesses: int, total: float) -> list[tuple[float, int]]:
        """Return (first bound, guess) for each guess whose bound is below a total, least first."""
        bounds = self.first_bounds(at.answers, guesses)
        below = np.flatnonzero(bounds < total)
        return sorted(zip(bounds[below].tolist(), below.tolist(), strict=True))

    def floor(self, at: NumberedPosition) -> float:
        """Return the least first bound of the guesses that can be played."""
        guesses = self.rules.playable(at)
        return self._floor(self._counted(at.answers), guesses) if guesses else math.inf

    def shortfall(
        self, at: NumberedPosition, guess: int, gap: float, cited: Callable[[NumberedPosition], int]
    ) -> float:
        """Return what is left of `gap` once floors and lemmas raise the guess's buckets' bounds."""
        rules, looks = self.rules, []
        saving = 3 * rules.weight(at.answers) - self.floor(at)  # No guess saves more on a part.
        for bucket in rules.buckets(at, guess, smallest=3):
            weight = rules.weight(bucket.answers)
            first = 2 * weight - rules.weights[bucket.answers[0]]  # Its part of the first bound.
            known = max(first, 3 * weight - saving, cited(bucket))
            gap -= known - first
            looks.append((abs(weight - saving), known, bucket))
        # A floor takes a scan, so floors come last, and first the one that should add the most.
        for _, known, bucket in sorted(looks):
            if gap > 0:
                gap -= max(self.floor(bucket) - known, 0)
        return gap

    def _least_first_bound(self, answers: tuple[int, ...], guesses: int) -> float:
        """Return the floor. Only an answer can cost under twice the weight, so those go first."""
        own = np.array(answers, np.int64)
        least = (self._two_or_three(answers, own) - self._weights[own]).min() if answers else 0
        is_settled = least <= 2 * self.rules.weight(answers)
        return float(least if is_settled else self.first_bounds(answers, guesses).min())

    def _two_or_three(self, answers: tuple[int, ...], guesses: Ints) -> Ints:
        """Return each guess's total if each bucket's heaviest took two turns and the rest three."""
        rows = np.array(self._counted(answers), np.int64)
        repeats: Ints = self._repeated_weight(
            self._table, rows, self._weights, guesses, self._kinds
        )
        return repeats + 2 * self.rules.weight(answers)

    def _counted(self, answers: tuple[int, ...]) -> tuple[int, ...]:
        """Return the listed answers among these words of the net. The others weigh nothing."""
        return answers[: bisect_left(answers, len(self._table))]
