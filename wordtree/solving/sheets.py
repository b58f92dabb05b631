"""Finding a small sheet for an opening."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from wordtree.formats.sheet_json import load_sheet
from wordtree.model.game import Game
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS, Pin, Request, Tree
from wordtree.model.words import rarity
from wordtree.progress import Progress
from wordtree.solving.few_words import Need, Option, choose_entries
from wordtree.solving.keeping import Change, changes_between, with_kept, with_kept_pins
from wordtree.solving.losses import Loss, explained, first_loss
from wordtree.verifier.sheets import QUICK_EFFORT, verify_sheet

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MINUTES = 0.5
BEAM_WIDTHS = (2, 8, 32)  # The first is always finished. After the last comes the exact search.

_SHARE_FOR_ENTRIES = 0.8  # Of the time. The rest goes to the ties,
_TIES, _TIE_WIDTH = 8, 8  # of which so many are kept where entries follow, by a beam this wide.


@dataclass(frozen=True)
class SheetResult:
    """A `sheet` if the opening wins, and otherwise the `loss` that proves that it can't."""

    sheet: Sheet | None
    loss: Loss | None = None
    mean: float | None = None  # When the free choices are uniformly random.
    smallest: bool = False  # Proven, for this opening, these pins and the words allowed.
    changes: tuple[Change, ...] = ()  # From the strategy that was to be kept.
    estimated: bool = False  # The mean would have taken too long to work out exactly.

    def __repr__(self) -> str:
        return f"<SheetResult: {self.sheet or self.loss!r}>"

    @property
    def wins(self) -> bool:
        return self.sheet is not None

    @property
    def burden(self) -> tuple[float, ...]:
        """Of two sheets, the one with less is the better."""
        if not (self.sheet and self.mean):
            return (math.inf,)
        return len(self.sheet.entries), self.sheet.words, self.mean


def sheet_or_loss(
    engine: Engine,
    request: Request,
    top: Forced,
    keep: Tree | Sheet | None,
    minutes: float,
    progress: Progress,
) -> SheetResult:
    deadline = time.monotonic() + 60 * minutes
    with engine.reporting(lambda: progress(0, 1, "deciding")):
        if loss := first_loss(engine, top):
            return SheetResult(None, explained(engine, top, loss))
        if keep:
            top = with_kept(engine, top, keep, for_sheet=True)
            request = with_kept_pins(engine.game, request, top)
    result = smallest_sheet(engine, request, top, deadline, progress)
    if keep and result.sheet:
        return replace(result, smallest=False, changes=changes_between(keep, result.sheet))
    return result


def smallest_sheet(
    engine: Engine, request: Request, top: Forced, deadline: float, progress: Progress
) -> SheetResult:
    """Search each open position of a winning opening with ever wider beams, and then for ties."""
    from wordtree.engine import EVERY_GUESS

    positions = {at.after: at for at in top.open_positions()}
    forced = (Pin(play.rest.after, play.guess) for play in top.walk())
    pinned = [pin for pin in forced if len(pin.after) >= len(request.opening)]
    found: dict[tuple[Move, ...], Need] = {}
    proven = set()

    def improve(after: tuple[Move, ...], width: int) -> None:
        at, known = positions[after], found.get(after)
        if known is None or engine.least_entries(at, width, known.entries)[0] < known.entries:
            found[after] = _best_of(_need(engine, at, width, 0), known)
        if width == EVERY_GUESS or found[after].entries <= 1:
            proven.add(after)

    def add_ties(after: tuple[Move, ...]) -> None:
        found[after] = _best_of(_need(engine, positions[after], _TIE_WIDTH, _TIES), found[after])

    def report() -> None:
        count = len(pinned) + sum(need.entries for need in list(found.values()))
        state = f"{count} entries so far" if len(found) == len(positions) else "first sheet"
        progress(len(proven), len(positions), state)

    order, now = sorted(positions, key=lambda a: len(positions[a].answers)), time.monotonic()
    with engine.reporting(report):
        for width in (*BEAM_WIDTHS, EVERY_GUESS):
            jobs = [(after, width) for after in order if after not in proven]
            until = now + _SHARE_FOR_ENTRIES * (deadline - now) if found else math.inf
            engine.each(lambda job: improve(*job), jobs, until)
        engine.each(add_ties, [after for after in order if found[after].entries > 1], deadline)
    needs = [found[after] for after in order if found[after].entries]
    entries = [*pinned, *choose_entries(needs, frozenset(pin.play for pin in pinned))]
    return _checked(engine, request, sorted(entries), len(proven) == len(positions))


def _need(engine: Engine, at: Position, width: int, ties: int) -> Need:
    """With every word that serves a last entry, and up to `ties` more for an earlier one."""
    entries, guess = (0, None)
    if len(at.choices) > at.guesses_left:
        entries, guess = engine.least_entries(at, width)
    if guess is None:
        return Need(at.after, 0, ())
    tied = engine.tied_entries(at, width, entries) if ties or entries == 1 else []
    if entries == 1:
        return Need(at.after, 1, (Option(frozenset([guess, *tied]), ()),), at.answers)

    def playing(word: str) -> Need:
        needs = (_need(engine, bucket, width, ties // 2) for bucket in at.buckets(word))
        below = tuple(need for need in needs if need.entries)
        count = 1 + sum(need.entries for need in below)
        return Need(at.after, count, (Option(frozenset([word]), below),), at.answers)

    return _best_of(*map(playing, dict.fromkeys([guess, *sorted(tied, key=rarity)[:ties]])))


def _best_of(first: Need, *others: Need | None) -> Need:
    """All the options with the fewest entries."""
    needs = [first, *filter(None, others)]
    least = min(need.entries for need in needs)
    options = (option for need in needs if need.entries == least for option in need.options)
    return first._replace(entries=least, options=tuple(options))


def _checked(engine: Engine, request: Request, entries: list[Pin], smallest: bool) -> SheetResult:
    game = engine.game
    pins = request.pins if game.id.limits_guesses else ()
    result = _measured(Sheet(game.id, request.opening, tuple(entries), pins), game)
    assert result, "the engine's sheet is wrong"
    return replace(result, smallest=smallest)


def _measured(sheet: Sheet, game: Game) -> SheetResult | None:
    """The sheet with its mean, if it is valid."""
    report = verify_sheet(sheet, game, effort=QUICK_EFFORT)
    mean = round(report.total / game.total_weight, MEAN_DECIMALS)
    return SheetResult(sheet, None, mean, estimated=report.estimated) if report.valid else None


def sheet_in(path: Path, game: Game) -> SheetResult | None:
    """A search depends on its time, so an earlier one may have left a better sheet in this file."""
    return _measured(load_sheet(path), game) if path.exists() else None
