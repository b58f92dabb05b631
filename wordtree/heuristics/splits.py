"""Measures of how well a guess splits the answers, without looking any further ahead."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from wordtree.model.position import Position

if TYPE_CHECKING:
    from wordtree.engine.study import Study
    from wordtree.heuristics.letters import Numbers

_DECIMALS = 6
_BIT = 1 << 40  # Logarithms are whole multiples of 1 / _BIT.


@cache
def _log(number: int) -> int:
    """The sum over prime factors, so that equal entropies tie exactly, as floats may not."""
    factor = next((p for p in range(2, math.isqrt(number) + 1) if number % p == 0), None)
    return _log(factor) + _log(number // factor) if factor else round(math.log2(number) * _BIT)


class Splits:
    """A measure is a whole number for each guess, in alphabetical order. Lower is better."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._order = np.argsort(np.array(study.words))
        sizes = np.arange(len(study.game.answers) + 1)
        self._costs = {
            "average": sizes**2,
            "entropy": sizes * np.array([0, *map(_log, sizes[1:].tolist())]),
            "buckets": np.full_like(sizes, -1),
        }

    def measure(self, at: Position, by: str) -> Numbers:
        """By "average", "worst", "entropy" or "buckets". It means nothing for an illegal guess."""
        study, costs = self._study, self._costs.get(by, self._costs["buckets"])
        sums, largest = study.crew.alone(lambda: study.measure_splits(at, costs))
        return (largest if by == "worst" else sums)[self._order]

    def value_of(self, measure: int, by: str) -> float:
        """An opener's measure in the units that people use: answers, bits or buckets."""
        answers = len(self._study.game.answers)
        if by == "entropy":
            return round((_log(answers) - measure / answers) / _BIT, _DECIMALS)
        return round(measure / answers, _DECIMALS) if by == "average" else abs(measure)
