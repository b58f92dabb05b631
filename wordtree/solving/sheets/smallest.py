"""Finding a small sheet for an opening."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wordtree.formats.own.sheet_json import load_sheet
from wordtree.model.game import Game
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS, Pin, Request, Tree
from wordtree.model.words import rarity
from wordtree.progress import Progress
from wordtree.solving.keep import Change, changes_between, with_kept, with_kept_pins
from wordtree.solving.losses.explain import Loss, explained, first_loss
from wordtree.solving.sheets.few_words import Need, Option, choose_entries
from wordtree.verifier.sheets import QUICK_EFFORT, RISK_TOLERANCE, verify_sheet

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MINUTES = 0.5
BEAM_WIDTHS = (2, 8, 32)  # The first is always finished. After the last comes the exact search.

_SHARE_FOR_ENTRIES = 0.8  # Of the time. The rest goes to the ties,
_TIES, _TIE_WIDTH = 8, 8  # of which so many are kept where entries follow, by a beam this wide.
_TOO_MANY = 1 << 24  # The entries of a position for which a beam finds no sheet.


class Point(NamedTuple):
    entries: int
    risk: float


@dataclass(frozen=True)
class SheetResult:
    """A `sheet`, or else the `loss` that proves that none wins. One of a chosen `size` may lose."""

    sheet: Sheet | None
    loss: Loss | None = None
    mean: float | None = None  # When the free choices are uniformly random.
    # Proven, for this opening, these pins and the words allowed: the fewest entries, or with a
    # size, the least risk.
    smallest: bool = False
    changes: tuple[Change, ...] = ()  # From the strategy that was to be kept.
    estimated: bool = False  # The mean would have taken too long to work out exactly.
    size: int | None = None
    curve_estimated: bool = False  # At the other sizes. The sheet's own risk never is.

    def __repr__(self) -> str:
        return f"<SheetResult: {self.sheet or self.loss!r}>"

    @property
    def wins(self) -> bool:
        return self.sheet is not None and self.sheet.risk is None

    @property
    def risk(self) -> float | None:
        return (self.sheet.risk or 0.0) if self.sheet else None

    @property
    def curve(self) -> tuple[Point, ...]:
        """The least risk that was found with each number of entries, from none to the `size`."""
        if self.size is None or not (risks := self.sheet and self.sheet.curve):
            return ()
        return tuple(Point(n, risks[min(n, len(risks) - 1)]) for n in range(self.size + 1))

    @property
    def burden(self) -> tuple[float, ...]:
        """Of two sheets, the one with less is the better."""
        if not (self.sheet and self.mean):
            return (math.inf,)
        risk = round((self.risk or 0) / RISK_TOLERANCE)
        return risk, not self.wins, len(self.sheet.entries), self.sheet.words, self.mean


def sheet_or_loss(
    engine: Engine,
    request: Request,
    top: Forced,
    keep: Tree | Sheet | None,
    deadline: float,
    progress: Progress,
) -> SheetResult:
    with engine.reporting(lambda: progress(0, 1, "deciding")):
        if loss := first_loss(engine, top):
            loss = explained(engine, top, loss)
            if any(word in engine.game.net for word in engine.game.id.ban):
                # The words that save a tree may count on a banned one.
                loss = Loss(loss.after, loss.answers, loss.guesses_left)
        if loss := loss or loss_by_ban(engine, top):
            return SheetResult(None, loss)
        if keep:
            top = with_kept(engine, top, keep, for_sheet=True)
            request = with_kept_pins(engine.game, request, top)
    result = smallest_sheet(engine, request, top, deadline, progress)
    if keep and result.sheet:
        return replace(result, smallest=False, changes=changes_between(keep, result.sheet))
    return result


def loss_by_ban(engine: Engine, top: Forced) -> Loss | None:
    """Why no sheet wins after forced moves that a tree can win with, if that is so."""
    for at in top.open_positions() if engine.game.id.ban else ():
        if engine.loses_by_ban(at):
            banned = tuple(word for word in engine.game.id.ban if word in at.answers)
            return Loss(at.after, tuple(at.answers), at.guesses_left, banned=banned)
    return None


def forced_entries(game: Game, request: Request, top: Forced) -> list[Pin]:
    forced = (Pin(play.rest.after, play.guess) for play in top.walk())
    return [pin for pin in forced if not request.opening_guess(pin.after, game.mode)]


def smallest_sheet(
    engine: Engine, request: Request, top: Forced, deadline: float, progress: Progress
) -> SheetResult:
    """Search each open position of a winning opening with ever wider beams, and then for ties."""
    from wordtree.engine import EVERY_GUESS

    positions = {at.after: at for at in top.open_positions()}
    pinned = forced_entries(engine.game, request, top)
    found: dict[tuple[Move, ...], Need] = {}
    proven = set()

    def improve(after: tuple[Move, ...], width: int) -> None:
        at, known = positions[after], found.get(after)
        if known is None:  # With a ban, a beam may find no sheet where a wider one does.
            needs = (_need(engine, at, wider, 0) for wider in (*BEAM_WIDTHS, EVERY_GUESS))
            found[after] = next(need for need in needs if need.entries < _TOO_MANY)
        elif engine.least_entries(at, width, known.entries)[0] < known.entries:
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
    game = engine.game
    pins = request.pins if game.id.limits_guesses else ()
    sheet = Sheet(game.id, request.opening, tuple(sorted(entries)), pins, request.stop_at)
    return replace(checked(sheet, game), smallest=len(proven) == len(positions))


def _need(engine: Engine, at: Position, width: int, ties: int) -> Need:
    """With every word that serves a last entry, and up to `ties` more for an earlier one."""
    entries, guess = (0, None)
    if len(at.choices) > at.guesses_left:
        entries, guess = engine.least_entries(at, width, _TOO_MANY)
    if not 0 < entries < _TOO_MANY:
        return Need(at.after, entries, ())

    def playing(entry: str | None) -> Need:
        buckets = (
            bucket for word in ([entry] if entry else at.choices) for bucket in at.buckets(word)
        )
        needs = (_need(engine, bucket, width, ties // 2) for bucket in buckets)
        below, words = tuple(n for n in needs if n.entries), frozenset([entry] if entry else [])
        count = len(words) + sum(need.entries for need in below)
        return Need(at.after, count, (Option(words, below),), at.answers)

    if guess is None:
        return playing(None)
    tied = engine.tied_entries(at, width, entries) if ties or entries == 1 else []
    if entries == 1:
        return Need(at.after, 1, (Option(frozenset([guess, *tied]), ()),), at.answers)
    return _best_of(*map(playing, dict.fromkeys([guess, *sorted(tied, key=rarity)[:ties]])))


def _best_of(first: Need, *others: Need | None) -> Need:
    """All the options with the fewest entries."""
    needs = [first, *filter(None, others)]
    least = min(need.entries for need in needs)
    options = (option for need in needs if need.entries == least for option in need.options)
    return first._replace(entries=least, options=tuple(options))


def checked(sheet: Sheet, game: Game) -> SheetResult:
    result = _measured(sheet, game)
    assert result, "the engine's sheet is wrong"
    return result


def _measured(sheet: Sheet, game: Game) -> SheetResult | None:
    """The sheet with its mean, if it is valid. It keeps its risk only if it can lose."""
    report = verify_sheet(sheet, game, effort=QUICK_EFFORT)
    mean = round(report.total / game.total_weight, MEAN_DECIMALS)
    sheet = replace(sheet, risk=None) if report.wins else sheet
    return SheetResult(sheet, None, mean, estimated=report.estimated) if report.valid else None


def sheet_in(path: Path, game: Game) -> SheetResult | None:
    """A search depends on its time, so an earlier one may have left a better sheet in this file."""
    return _measured(load_sheet(path), game) if path.exists() else None
