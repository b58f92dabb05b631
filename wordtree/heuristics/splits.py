"""Measures of how well a guess splits the answers, without looking any further ahead.

The measures are "average", "worst", "entropy" and "buckets". Each is a whole number, and the lower
is the better. "worst" is the size of the largest bucket, and the others are sums over the buckets.
"""

import math
from collections.abc import Callable
from functools import cache

from wordtree.model.position import Position, start_of
from wordtree.solving.engines import Engine

_DECIMALS = 6
_BIT = 1 << 40  # Logarithms are whole multiples of 1 / _BIT.


@cache
def _log(number: int) -> int:
    """Return the logarithm as a sum over prime factors, so that equal entropies tie exactly."""
    factor = next((p for p in range(2, math.isqrt(number) + 1) if number % p == 0), None)
    return _log(factor) + _log(number // factor) if factor else round(math.log2(number) * _BIT)


_BUCKET_COSTS: dict[str, Callable[[int], int]] = {
    "average": lambda size: size**2,
    "entropy": lambda size: size and size * _log(size),
    "buckets": lambda size: -1,
}


def best_split(engine: Engine, at: Position, by: str) -> str:
    """Return the legal guess that is best by this measure, and of equals an answer that is left."""
    [guess] = _measured(engine, at, by, 1)
    return guess


def openers_by_split(engine: Engine, by: str, top: int) -> list[tuple[str, float]]:
    """Return the best openers by this measure, each with its value in answers, bits or buckets."""
    measures = _measured(engine, start_of(engine.game), by, len(engine.game.guesses))
    count = len(engine.game.answers)

    def value_of(measure: int) -> float:
        if by == "entropy":
            return round((_log(count) - measure / count) / _BIT, _DECIMALS)
        return round(measure / count, _DECIMALS) if by == "average" else abs(measure)

    ranked = sorted(measures, key=lambda word: (measures[word], word))
    return [(word, value_of(measures[word])) for word in ranked[:top]]


def _measured(engine: Engine, at: Position, by: str, count: int) -> dict[str, int]:
    """Return the `count` best legal guesses, each with its measure."""
    costs = None if by == "worst" else [*map(_BUCKET_COSTS[by], range(len(at.answers) + 1))]
    return engine.best_splits(at, costs, count)
