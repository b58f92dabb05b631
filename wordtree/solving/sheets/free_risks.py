"""The risk of positions that are left free.

Without the habit, the work grows faster than the cube of a position's words, and a poor opener
leaves thousands. But such a position nearly always gets an entry, and its own risk then drops out
of the sheet's. So its risk is estimated from a sample of picks if the time runs out.
"""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.free_pick import picks
from wordtree.model.position import Position

if TYPE_CHECKING:
    from wordtree.engine import Engine

_ALWAYS_EXACT = 60  # A position with no more words to pick from is never estimated.


class Exposed(NamedTuple):
    """A position that is left free, and the share of games that it loses if it is reached."""

    at: Position
    chance: float = 1  # That the free picks on the way are those that lead here.
    picks: int = 0  # How many free picks there are on the way.
    risk: float = 0
    estimated: bool = False


def with_risks(engine: Engine, positions: Sequence[Exposed], deadline: float) -> list[Exposed]:
    """Return the positions with their risks. Large ones are estimated if the deadline passes."""

    def measured(number: int, rough: bool = False) -> Exposed:
        exposed = positions[number]
        risk = engine.free_risk(exposed.at, exposed.picks, rough)
        return exposed._replace(risk=risk, estimated=rough)

    sizes = [len(picks(engine.game, exposed.at)) for exposed in positions]
    # With the largest first the threads finish together. With the smallest, most meet a deadline.
    numbers = sorted(range(len(positions)), key=sizes.__getitem__, reverse=deadline == math.inf)
    found = engine.each(measured, [n for n in numbers if sizes[n] <= _ALWAYS_EXACT])
    if time.monotonic() < deadline:  # Within one of the engine's jobs, `each` heeds no deadline.
        found |= engine.each(measured, [n for n in numbers if n not in found], deadline)
    found |= engine.each(lambda n: measured(n, rough=True), [n for n in numbers if n not in found])
    return [found[number] for number in range(len(positions))]
