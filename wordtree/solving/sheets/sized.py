"""A sheet of a chosen size, with the least risk that can be found."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.opening import Forced
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Pin, Request, Tree
from wordtree.progress import Progress
from wordtree.solving.keep import changes_between, may_keep, with_kept
from wordtree.solving.losses.explain import first_loss
from wordtree.solving.sheets.free_risks import Exposed, free_risks
from wordtree.solving.sheets.knapsack import up_to
from wordtree.solving.sheets.least_risk import RiskSearch
from wordtree.solving.sheets.smallest import (
    SheetResult,
    checked,
    forced_entries,
    loss_by_ban,
    sheet_or_loss,
    smallest_sheet,
)

if TYPE_CHECKING:
    from wordtree.engine import Engine

AHEAD = 10  # The curve goes on for so many entries more than were asked for.
_SHARE = 0.5  # Of the time that is left: for the risk with no entries, and for never losing.


def sheet_request(
    request: Request, entries: int | None, stop_at: int | None, keep: Tree | Sheet | None = None
) -> Request:
    """Where the opening stops is a part of what a player has learnt, so that is kept too."""
    if entries is not None and (type(entries) is not int or not 0 <= entries <= limits.ENTRIES):
        raise InputError(f"--entries must be a whole number from 0 to {limits.ENTRIES:,}")
    if stop_at is not None and (type(stop_at) is not int or stop_at < 1):
        raise InputError("--stop-at must be a whole number of 1 or more")
    if isinstance(keep, Sheet):
        stop_at = stop_at or keep.stop_at
    elif keep and entries is not None:
        raise InputError("--entries can keep a sheet, but not a tree")
    return replace(request, entries=entries, stop_at=stop_at)


def best_sheet(
    engine: Engine,
    request: Request,
    top: Forced,
    keep: Tree | Sheet | None,
    deadline: float,
    progress: Progress,
) -> SheetResult:
    search = sheet_or_loss if request.entries is None else _sized_sheet
    return search(engine, request, top, keep, deadline, progress)


def _sized_sheet(
    engine: Engine,
    request: Request,
    top: Forced,
    keep: Tree | Sheet | None,
    deadline: float,
    progress: Progress,
) -> SheetResult:
    """The request has the number of entries. Its pins and the entries of `keep` count in that."""
    assert request.entries is not None
    assert not isinstance(keep, Tree)
    given = _given_sheet(engine.game, request, top, keep)
    if (room := request.entries - len(given.entries)) < 0:
        source = "--keep has" if keep else "the pins make"
        raise InputError(f"{source} {count_entries(given)}, but --entries is {request.entries}")
    request = replace(request, pins=given.pins or request.pins)

    until = _share_of(deadline) if request.entries else math.inf
    with engine.reporting(lambda: progress(0, 1, "the risk with no entries")):
        positions, curve, is_estimated = _survey(engine, given, until)
    safe = None
    if len(positions) <= room:  # A position that can lose needs an entry.
        safe = _safe_sheet(engine, request, top, given, _share_of(deadline), progress)
    ahead = AHEAD
    if safe:
        room, ahead = max(len(safe.entries) - len(given.entries) - 1, 0), 0
    plans, is_proven = RiskSearch(engine, positions).run(room, ahead, deadline, progress)
    curve += [max(curve[-1] - plan.saved, 0) for plan in plans[1:]]
    if safe:
        size = len(safe.entries)
        sheet = replace(safe, curve=(*(curve + curve[-1:] * size)[:size], 0))
    else:
        entries = tuple(sorted([*given.entries, *up_to(plans, room).entries]))
        error = _error(engine, positions, entries)
        curve = [min(max(risk + error, 0), 1) for risk in curve]
        sheet = replace(given, entries=entries, risk=curve[len(entries)], curve=tuple(curve))
    result = checked(sheet, engine.game)
    smallest = result.wins or (is_proven and not keep)
    changes = changes_between(keep, sheet) if keep else ()
    result = replace(result, smallest=smallest, changes=changes, size=request.entries)
    return replace(result, curve_estimated=is_estimated)


def _share_of(deadline: float) -> float:
    return (now := time.monotonic()) + _SHARE * (deadline - now)


def _error(engine: Engine, positions: list[Exposed], entries: tuple[Pin, ...]) -> float:
    """What a sheet's risk lacks, where it leaves a position free whose risk was estimated."""
    plays = {entry.after for entry in entries}
    rough = [e for e in positions if e.estimated and e.at.after not in plays]
    exact = free_risks(engine, [(e.at, e.chance) for e in rough], math.inf)
    return sum(e.chance * (e.risk - old.risk) for e, old in zip(exact, rough, strict=True))


def _given_sheet(game: Game, request: Request, top: Forced, keep: Sheet | None) -> Sheet:
    """The entries that the pins force, and each old one that can still be played and be met."""
    entries, pins = forced_entries(game, request, top), list(request.pins)
    sheet = Sheet(game.id, request.opening, tuple(entries), stop_at=request.stop_at)
    if keep:
        for entry in sorted(keep.entries):  # Each comes after those above it.
            at = _position(game, sheet, keep, entry)
            if at and may_keep(game, keep, at, entry.play, for_sheet=True):
                sheet = replace(sheet, entries=(*sheet.entries, entry))
                pins += () if game.may_enter(entry.play, entry.after) else [entry]
    return replace(sheet, pins=tuple(sorted(pins)) if game.id.limits_guesses else ())


def _position(game: Game, sheet: Sheet, old: Sheet, entry: Pin) -> Position | None:
    """An old entry's position, if the player comes there as before, and is then free."""
    at = start_of(game, free_play=True)
    for move in entry.after:
        guess = sheet.guess_after(at.after)
        if guess != old.guess_after(at.after) or move.guess not in (
            [guess] if guess else at.choices
        ):
            return None
        at = at.then(move)
    return at if at.answers and not sheet.guess_after(at.after) else None


def _survey(
    engine: Engine, sheet: Sheet, deadline: float
) -> tuple[list[Exposed], list[float], bool]:
    """Where more entries can save risk, and the risk as the sheet's own are added one by one.

    The last item says whether any of that is estimated.
    """
    plays = {entry.after for entry in sheet.entries}
    leading = {after[:turn] for after in plays for turn in range(len(after))}
    reached = list(_walk(sheet, start_of(engine.game, free_play=True), 1, leading))
    exposed = free_risks(engine, reached, deadline)

    # An entry saves its position's risk, less that of its buckets.
    saved = dict.fromkeys(plays, 0.0)
    for at, risk, chance, _ in exposed:
        for after, sign in (at.after, 1), (at.after[:-1], -1):
            if after in saved:
                saved[after] += sign * chance * risk
    # It comes after the entries above it, and otherwise the more it saves, the sooner.
    worth = {a: min(saved.get(a[: turn + 1], math.inf) for turn in range(len(a))) for a in plays}
    savings = [saved[after] for after in sorted(plays, key=lambda after: (-worth[after], after))]
    fixed = plays | leading
    free = [e for e in exposed if (e.risk or e.estimated) and e.at.after not in fixed]
    curve = [*accumulate(reversed(savings), initial=sum(e.chance * e.risk for e in free))]
    return free, curve[::-1], any(e.estimated for e in exposed)


def _walk(
    sheet: Sheet, at: Position, chance: float, leading: set[tuple[Move, ...]]
) -> Iterator[tuple[Position, float]]:
    """Each position after the opening, down to where no entry follows, and its picks' chance."""
    guess = sheet.guess_after(at.after)
    if not sheet.opening_guess(at.after):
        yield at, chance
    words = [guess] if guess else at.choices if at.after in leading else []
    for word in words:
        for bucket in at.buckets(word):
            yield from _walk(sheet, bucket, chance / len(words), leading)


def _safe_sheet(
    engine: Engine, request: Request, top: Forced, given: Sheet, deadline: float, progress: Progress
) -> Sheet | None:
    """One that never loses, has the given entries and is not too large, if that can be found."""
    if first_loss(engine, top) or loss_by_ban(engine, top):
        return None
    top = with_kept(engine, top, given, for_sheet=True)
    sheet = smallest_sheet(engine, request, top, deadline, progress).sheet
    is_small = sheet and len(sheet.entries) <= (request.entries or 0)
    return sheet if sheet and is_small and set(given.entries) <= set(sheet.entries) else None
