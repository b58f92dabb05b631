"""Finding a small sheet for an opening."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordtree.model.game import Game
from wordtree.model.opening import Forced, forced_moves, make_request
from wordtree.model.position import Position
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS, Pin
from wordtree.model.words import WordList
from wordtree.solving.trees import (
    DEFAULT_MEMORY,
    Loss,
    Progress,
    first_loss,
    no_progress,
    open_search,
    shortened,
)
from wordtree.verifier import verify

if TYPE_CHECKING:
    from wordtree.engine.study import Study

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


def find_sheet(
    opening: str | Iterable[str],
    game: Game | None = None,
    *,
    pins: Iterable[str] = (),
    familiar: bool = False,
    minutes: float = DEFAULT_MINUTES,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> SheetResult:
    """A sheet with few entries that wins against every free choice.

    With `familiar`, the search picks only words of the answer list. It looks for a smaller sheet
    until it has proved the smallest, or until `minutes` are up.
    """
    game = game or Game()
    request = make_request(opening, pins, optimal=False)
    top = forced_moves(game, request)
    known = [*game.answers.words, *(play.guess for play in top.walk())]
    allowed = game.with_lists(guesses=WordList("familiar", known)) if familiar else game
    with open_search(allowed, threads, memory) as study:
        if loss := first_loss(study, top, lambda: progress(0, 1, "deciding")):
            return SheetResult(None, shortened(study, loss))
        deadline = time.monotonic() + 60 * minutes
        return smallest_sheet(study, game, request.opening, top, deadline, progress)


def free_positions(top: Forced) -> list[Position]:
    """Where the forced moves end, and more answers are left than guesses."""
    buckets = (bucket for play in top.walk() for bucket in play.free.buckets(play.guess))
    return [bucket for bucket in buckets if len(bucket.answers) > bucket.guesses_left]


def smallest_sheet(
    study: Study,
    game: Game,
    opening: tuple[str, ...],
    top: Forced,
    deadline: float,
    progress: Progress,
) -> SheetResult:
    """Search each free position of a winning opening with ever wider beams."""
    from wordtree.engine.sheets.entries import EVERY_GUESS

    positions = {at.after: at for at in free_positions(top)}
    forced = (Pin(play.free.after, play.guess) for play in top.walk())
    pinned = [pin for pin in forced if len(pin.after) >= len(opening)]
    found: dict[tuple[Move, ...], list[Pin]] = {}
    proven = set()

    def improve(at: Position, width: int) -> None:
        known = found.get(at.after)
        if known is None or study.least_entries(at, width, len(known))[0] < len(known):
            entries = list(_entries(study, at, width))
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
        study.crew.each(lambda job: improve(positions[job[0]], job[1]), jobs, report, until)
    entries = sorted([*pinned, *(entry for below in found.values() for entry in below)])
    return _checked(Sheet(game.id, opening, tuple(entries)), game, len(proven) == len(positions))


def _checked(sheet: Sheet, game: Game, smallest: bool) -> SheetResult:
    report = verify(sheet, game)
    if not report.valid:
        raise AssertionError(f"the engine's sheet is wrong: {report.errors[0]}")
    return SheetResult(
        sheet, None, round(report.total / len(game.answers), MEAN_DECIMALS), smallest
    )


def _entries(study: Study, at: Position, width: int) -> Iterator[Pin]:
    if len(at.answers) > at.guesses_left and (guess := study.least_entries(at, width)[1]):
        yield Pin(at.after, guess)
        for bucket in at.buckets(guess):
            yield from _entries(study, bucket, width)
