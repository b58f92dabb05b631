"""Finding a small sheet for an opening."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordtree.model.game import Game
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS, Pin
from wordtree.progress import Progress
from wordtree.solving.trees import Loss, first_loss, shortened
from wordtree.verifier import verify

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MINUTES = 0.5
BEAM_WIDTHS = (2, 8, 32)  # The first is always finished. After the last comes the exact search.


@dataclass(frozen=True)
class SheetResult:
    """A `sheet` if the opening wins, and otherwise the `loss` that proves that it can't."""

    sheet: Sheet | None
    loss: Loss | None = None
    mean: float | None = None  # When the free choices are uniformly random.
    smallest: bool = False  # Proven, for this opening, these pins and the words allowed.

    @property
    def wins(self) -> bool:
        return self.sheet is not None


def sheet_or_loss(
    engine: Engine,
    game: Game,
    opening: tuple[str, ...],
    top: Forced,
    minutes: float,
    progress: Progress,
) -> SheetResult:
    with engine.reporting(lambda: progress(0, 1, "deciding")):
        if loss := first_loss(engine, top):
            return SheetResult(None, shortened(engine, loss))
    return smallest_sheet(engine, game, opening, top, time.monotonic() + 60 * minutes, progress)


def free_positions(top: Forced) -> list[Position]:
    """Where the forced moves end, and more answers are left than guesses."""
    buckets = (bucket for play in top.walk() for bucket in play.rest.buckets(play.guess))
    return [bucket for bucket in buckets if len(bucket.answers) > bucket.guesses_left]


def smallest_sheet(
    engine: Engine,
    game: Game,
    opening: tuple[str, ...],
    top: Forced,
    deadline: float,
    progress: Progress,
) -> SheetResult:
    """Search each free position of a winning opening with ever wider beams."""
    from wordtree.engine import EVERY_GUESS

    positions = {at.after: at for at in free_positions(top)}
    forced = (Pin(play.rest.after, play.guess) for play in top.walk())
    pinned = [pin for pin in forced if len(pin.after) >= len(opening)]
    found: dict[tuple[Move, ...], list[Pin]] = {}
    proven = set()

    def improve(at: Position, width: int) -> None:
        known = found.get(at.after)
        if known is None or engine.least_entries(at, width, len(known))[0] < len(known):
            entries = list(_entries(engine, at, width))
            found[at.after] = min(entries, known or entries, key=len)
        if width == EVERY_GUESS or len(found[at.after]) <= 1:
            proven.add(at.after)

    def report() -> None:
        count = len(pinned) + sum(map(len, list(found.values())))
        state = f"{count} entries so far" if len(found) == len(positions) else "first sheet"
        progress(len(proven), len(positions), state)

    for width in (*BEAM_WIDTHS, EVERY_GUESS):
        jobs = [(after, width) for after in positions if after not in proven]
        jobs.sort(key=lambda job: len(positions[job[0]].answers))
        until = deadline if found else math.inf
        with engine.reporting(report):
            engine.each(lambda job: improve(positions[job[0]], job[1]), jobs, until)
    entries = sorted([*pinned, *(entry for below in found.values() for entry in below)])
    return _checked(Sheet(game.id, opening, tuple(entries)), game, len(proven) == len(positions))


def _checked(sheet: Sheet, game: Game, smallest: bool) -> SheetResult:
    report = verify(sheet, game)
    if not report.valid:
        raise AssertionError(f"the engine's sheet is wrong: {report.errors[0]}")
    return SheetResult(
        sheet, None, round(report.total / len(game.answers), MEAN_DECIMALS), smallest
    )


def _entries(engine: Engine, at: Position, width: int) -> Iterator[Pin]:
    if len(at.answers) > at.guesses_left and (guess := engine.least_entries(at, width)[1]):
        yield Pin(at.after, guess)
        for bucket in at.buckets(guess):
            yield from _entries(engine, bucket, width)
