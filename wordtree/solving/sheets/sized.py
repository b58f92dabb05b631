"""A sheet of a chosen size, with the least risk that can be found."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from wordtree.errors import InputError
from wordtree.model.free_pick import picks
from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Pin, Request
from wordtree.progress import Progress, no_progress
from wordtree.solving.keep import changes_between, may_keep, with_kept
from wordtree.solving.losses.explain import first_loss
from wordtree.solving.sheets.free_risks import Exposed, with_risks
from wordtree.solving.sheets.knapsack import NOISE, up_to
from wordtree.solving.sheets.least_risk import RiskSearch
from wordtree.solving.sheets.order import SheetOrder
from wordtree.solving.sheets.result import SheetResult, checked
from wordtree.solving.sheets.smallest import (
    forced_entries,
    loss_by_ban,
    sheet_or_loss,
    smallest_sheet,
)

if TYPE_CHECKING:
    from wordtree.engine import Engine

AHEAD = 10  # The curve goes on for so many entries more than were asked for.
_SHARE_FOR_SURVEY = 0.2  # This share of the time may go to the exact risk with no entries,
_SHARE_FOR_SAFETY = 0.5  # and this share of the rest to looking for a sheet that never loses.


class _Survey(NamedTuple):
    """What a sheet risks before the search adds to it."""

    positions: list[Exposed]  # Those where a further entry can save something.
    curve: list[float]  # The risk with none of its entries, then with one, and so on to all.
    estimated: bool


def best_sheet(
    engine: Engine, order: SheetOrder, deadline: float, progress: Progress
) -> SheetResult:
    """Return the sheet with the fewest entries, or if the order has a size, with the least risk."""
    if (size := order.request.entries) is None:
        return sheet_or_loss(engine, order, deadline, progress)
    given = _given_sheet(order)
    if (room := size - len(given.entries)) < 0:
        source = "--keep has" if order.keep else "the pins make"
        raise InputError(f"{source} {count_entries(given)}, but --entries is {size}")

    with engine.reporting(lambda: progress(0, 1, "the risk with no entries")):
        until = _share_of(deadline, _SHARE_FOR_SURVEY) if size else math.inf
        positions, curve, is_estimated = _survey(engine, given, until)
    # With slips every sheet can lose. Without them, each position that can lose needs an entry.
    safe, ahead = None, AHEAD
    if not order.game.slips and len(positions) <= room:
        safe = _safe_sheet(engine, order, given, _share_of(deadline, _SHARE_FOR_SAFETY), progress)
    if safe:
        room, ahead = max(len(safe.entries) - len(given.entries) - 1, 0), 0
    plans, is_proven = RiskSearch(engine, positions, progress).run(room, ahead, deadline)
    curve += [curve[-1] - plan.saved for plan in plans[1:]]
    if safe:
        risks = (curve + curve[-1:] * size)[: len(safe.entries)]
        sheet = replace(safe, curve=_as_curve([*risks, 0]))
    else:
        entries = tuple(sorted([*given.entries, *up_to(plans, room).entries]))
        error = _error(engine, positions, entries)
        sheet = replace(given, entries=entries, curve=_as_curve([risk + error for risk in curve]))
        sheet = replace(sheet, risk=sheet.curve[len(entries)])
    result = checked(sheet, order.game)
    return replace(
        result,
        smallest=(result.wins and not result.risk) or (is_proven and not order.keep),
        changes=changes_between(order.keep, sheet) if order.keep else (),
        size=size,
        curve_estimated=is_estimated,
    )


def quick_risk(engine: Engine, request: Request, width: int) -> float:
    """Return about the risk of the sheet that one beam finds for an opening and a size."""
    bare = Sheet(engine.game.id, request.opening, (), stop_at=request.stop_at)
    search = RiskSearch(engine, _survey(engine, bare, 0).positions, no_progress)
    return max(search.risk - search.first_plans(request.entries or 0, width, math.inf)[-1].saved, 0)


def _share_of(deadline: float, share: float) -> float:
    """Return the moment at which this share of the time to the deadline will have passed."""
    return (now := time.monotonic()) + share * (deadline - now)


def _as_curve(risks: list[float]) -> tuple[float, ...]:
    """Return the risks without what rounding has put beyond 0 and 1, or just above 0."""
    return tuple(min(risk, 1) if risk > NOISE else 0 for risk in risks)


def _error(engine: Engine, positions: list[Exposed], entries: tuple[Pin, ...]) -> float:
    """Return what a sheet's risk lacks where it leaves free a position that was estimated."""
    plays = {entry.after for entry in entries}
    rough = [e for e in positions if e.estimated and e.at.after not in plays]
    exact = with_risks(engine, rough, math.inf)
    return sum(e.chance * (e.risk - old.risk) for e, old in zip(exact, rough, strict=True))


def _given_sheet(order: SheetOrder) -> Sheet:
    """Return a sheet of the pinned entries, and of each kept one that can still be played."""
    game, request, keep = order.game, order.request, order.keep
    entries, pins = forced_entries(order), list(request.pins)
    sheet = Sheet(game.id, request.opening, tuple(entries), stop_at=request.stop_at)
    if isinstance(keep, Sheet):
        for entry in sorted(keep.entries):  # Each comes after those above it.
            at = _position_of(entry, game, sheet, keep)
            if at and may_keep(game, keep, at, entry.play, for_sheet=True):
                sheet = replace(sheet, entries=(*sheet.entries, entry))
                pins += () if game.may_enter(entry.play, entry.after) else [entry]
    return replace(sheet, pins=tuple(sorted(pins)) if game.id.limits_guesses else ())


def _position_of(entry: Pin, game: Game, sheet: Sheet, old: Sheet) -> Position | None:
    """Return an old entry's position, if the new sheet leads there as before and leaves it free."""
    at = start_of(game, free_play=True)
    for move in entry.after:
        guess = sheet.guess_after(at.after)
        is_possible = move.guess in ([guess] if guess else at.choices)
        if guess != old.guess_after(at.after) or not is_possible:
            return None
        at = at.then(move)
    return at if at.answers and not sheet.guess_after(at.after) else None


def _survey(engine: Engine, sheet: Sheet, deadline: float) -> _Survey:
    """Return the risks of the positions that a sheet reaches, and what its own entries save."""
    game, plays = engine.game, {entry.after: entry.play for entry in sheet.entries}
    leading = {after[:turn] for after in plays for turn in range(len(after))}
    start = Exposed(start_of(game, free_play=True))
    reached = with_risks(engine, list(_walk(game, sheet, start, leading)), deadline)

    # An entry saves its position's risk, less that of its buckets and of its own word's game.
    saved, bare = dict.fromkeys(plays, 0.0), 0.0
    for at, chance, earlier_picks, risk, _ in reached:
        if word := plays.get(at.after):
            saved[at.after] += chance * (risk - engine.own_risk(at, word, earlier_picks))
        if at.after[:-1] in plays:
            saved[at.after[:-1]] -= chance * risk
        bare += risk if sheet.opening_guess(at.after[:-1]) else 0
    # It comes after the entries above it, and otherwise the more it saves, the sooner.
    worth = {a: min(saved.get(a[: turn + 1], math.inf) for turn in range(len(a))) for a in plays}
    savings = [-saved[after] for after in sorted(plays, key=lambda after: (-worth[after], after))]
    fixed = plays.keys() | leading
    free = [e for e in reached if (e.risk or e.estimated) and e.at.after not in fixed]
    return _Survey(free, [*accumulate(savings, initial=bare)], any(e.estimated for e in reached))


def _walk(
    game: Game, sheet: Sheet, exposed: Exposed, leading: set[tuple[Move, ...]]
) -> Iterator[Exposed]:
    """Yield each position after the opening, down to those below which the sheet has no entry."""
    at, guess = exposed.at, sheet.guess_after(exposed.at.after)
    if not sheet.opening_guess(at.after):
        yield exposed
    words = [guess] if guess else picks(game, at) if at.after in leading else []
    for word in words:
        for bucket in at.buckets(word):
            below = Exposed(bucket, exposed.chance / len(words), exposed.picks + (not guess))
            yield from _walk(game, sheet, below, leading)


def _safe_sheet(
    engine: Engine, order: SheetOrder, given: Sheet, deadline: float, progress: Progress
) -> Sheet | None:
    """Return a small enough sheet that has the given entries and never loses, if one is found."""
    if first_loss(engine, order.top) or loss_by_ban(engine, order.top):
        return None
    request = replace(order.request, pins=given.pins or order.request.pins)
    order = replace(order, request=request, top=with_kept(engine, order.top, given, for_sheet=True))
    sheet = smallest_sheet(engine, order, deadline, progress).sheet
    is_small = sheet and len(sheet.entries) <= (request.entries or 0)
    return sheet if sheet and is_small and set(given.entries) <= set(sheet.entries) else None
