"""Measures of how well a guess splits the answers, without looking any further ahead."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING

from wordtree.model.position import Position

if TYPE_CHECKING:
    from wordtree.engine import Engine

_DECIMALS = 6
_BIT = 1 << 40  # Logarithms are whole multiples of 1 / _BIT.


@cache
def _log(number: int) -> int:
    """The sum over prime factors, so that equal entropies tie exactly, as floats may not."""
    factor = next((p for p in range(2, math.isqrt(number) + 1) if number % p == 0), None)
    return _log(factor) + _log(number // factor) if factor else round(math.log2(number) * _BIT)


class Splits:
    """A measure is "average", "worst", "entropy" or "buckets": a whole number, the lower better."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        sizes = range(len(engine.game.answers) + 1)
        self._costs = {
            "average": [size**2 for size in sizes],
            "entropy": [size and size * _log(size) for size in sizes],
            "buckets": [-1 for _ in sizes],
        }

    def best(self, at: Position, by: str, count: int) -> dict[str, int]:
        """The best legal guesses and their measures. Of equals, an answer that is left is first."""
        return self._engine.best_splits(at, self._costs.get(by), count)

    def value_of(self, measure: int, by: str) -> float:
        """An opener's measure in the units that people use: answers, bits or buckets."""
        count = len(self._engine.game.answers)
        if by == "entropy":
            return round((_log(count) - measure / count) / _BIT, _DECIMALS)
        return round(measure / count, _DECIMALS) if by == "average" else abs(measure)
