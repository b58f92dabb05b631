"""The risk of positions that are left free.

The work grows faster than the cube of a position's words, and a poor opener leaves thousands. But
such a position nearly always gets an entry, and its own risk then drops out of the sheet's. So it
is worked out pick by pick, in a random order, and is estimated if the time runs out.
"""

from __future__ import annotations

import random
import time
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.position import Position

if TYPE_CHECKING:
    from wordtree.engine import Engine

_MOST_AT_ONCE = 60  # Words of a position whose risk is one job.
_PICKS_PER_JOB = 5  # The first job of each position is always done.


class Exposed(NamedTuple):
    """A position that is left free, its risk, and the chance of the picks that lead to it."""

    at: Position
    risk: float
    chance: float = 1
    estimated: bool = False


def free_risks(
    engine: Engine, reached: Sequence[tuple[Position, float]], deadline: float
) -> list[Exposed]:
    """For positions with their chances."""
    picks = {
        number: random.Random(0).sample(at.choices, len(at.choices))
        for number, (at, _) in enumerate(reached)
        if len(at.choices) > _MOST_AT_ONCE and at.guesses_left > 2
    }
    risks: list[list[float]] = [[] for _ in reached]

    def work(job: tuple[int, int]) -> None:
        number, start = job
        at = reached[number][0]
        if number in picks:
            some = picks[number][start : start + _PICKS_PER_JOB]
            risks[number].extend([pick.risk for pick in engine.guess_risks(at, some, 1)])
        else:
            risks[number].append(engine.free_risk(at))

    engine.each(work, [(number, 0) for number in range(len(reached))])
    if time.monotonic() < deadline:
        later = [
            (number, start)
            for number in sorted(picks, key=lambda number: len(picks[number]))
            for start in range(_PICKS_PER_JOB, len(picks[number]), _PICKS_PER_JOB)
        ]
        engine.each(work, later, deadline)
    return [
        Exposed(at, fmean(risks[number]), chance, len(risks[number]) < len(picks.get(number, ())))
        for number, (at, chance) in enumerate(reached)
    ]
