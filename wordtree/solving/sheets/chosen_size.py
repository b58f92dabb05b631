"""A sheet of a chosen size, with the least risk that can be found."""

import math
from dataclasses import replace

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Pin, Request
from wordtree.progress import Progress, no_progress
from wordtree.solving.engines import Engine
from wordtree.solving.keep import changes_between, may_keep, with_kept
from wordtree.solving.losses.explain import first_loss
from wordtree.solving.sheets.arguments import SheetOrder
from wordtree.solving.sheets.fewest_entries import (
    loss_by_ban,
    share_of_time,
    sheet_or_loss,
    smallest_sheet,
)
from wordtree.solving.sheets.free_positions import estimate_error, survey
from wordtree.solving.sheets.knapsack import NOISE, up_to
from wordtree.solving.sheets.least_risk import RiskSearch
from wordtree.solving.sheets.result import SheetResult, checked

_AHEAD = 10  # The curve goes on for so many entries more than were asked for.
_SHARE_FOR_SURVEY = 0.2  # This share of the time may go to the exact risk with no entries,
_SHARE_FOR_SAFETY = 0.5  # and this share of the rest to looking for a sheet that never loses.


def best_sheet(
    engine: Engine, order: SheetOrder, deadline: float, progress: Progress
) -> SheetResult:
    """Return the `SheetResult` for an order.

    If the order has a size, the sheet has the least risk found for that many entries. Otherwise it
    never loses, and has the fewest entries found.
    """
    if (size := order.request.entries) is None:
        return sheet_or_loss(engine, order, deadline, progress)
    given = _given_sheet(order)
    if (room := size - len(given.entries)) < 0:
        source = "--keep has" if order.keep else "the pins make"
        raise InputError(f"{source} {count_entries(given)}, but --entries is {size}")

    with engine.reporting(lambda: progress(0, 1, "the risk with no entries")):
        until = share_of_time(deadline, _SHARE_FOR_SURVEY) if size else math.inf
        positions, curve, is_estimated = survey(engine, given, until)
    # With slips every sheet can lose. Without them, each position that can lose needs an entry.
    safe, ahead = None, _AHEAD
    if not order.game.slips and len(positions) <= room:
        until = share_of_time(deadline, _SHARE_FOR_SAFETY)
        safe = _safe_sheet(engine, order, given, until, progress)
    if safe:
        room, ahead = max(len(safe.entries) - len(given.entries) - 1, 0), 0
    plans, is_proven = RiskSearch(engine, positions, progress).run(room, ahead, deadline)
    curve += [curve[-1] - plan.saved for plan in plans[1:]]
    if safe:
        risks = (curve + curve[-1:] * size)[: len(safe.entries)]
        sheet = replace(safe, curve=_as_curve([*risks, 0]))
    else:
        entries = tuple(sorted([*given.entries, *up_to(plans, room).entries]))
        error = estimate_error(engine, positions, entries)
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
    """Return a quick estimate of the least risk for the request's opening and number of entries."""
    bare = Sheet(engine.game.id, request.opening, (), stop_at=request.stop_at)
    search = RiskSearch(engine, survey(engine, bare, 0).positions, no_progress)
    return max(search.risk - search.first_plans(request.entries or 0, width, math.inf)[-1].saved, 0)


def _as_curve(risks: list[float]) -> tuple[float, ...]:
    """Return the risks with rounding errors removed: none is above 1, and a tiny one is 0."""
    return tuple(min(risk, 1) if risk > NOISE else 0 for risk in risks)


def _given_sheet(order: SheetOrder) -> Sheet:
    """Return the sheet that the search starts from.

    Its entries are the user's pins, and those of the sheet to keep that can still be played.
    """
    game, keep, sheet = order.game, order.keep, order.pinned_sheet()
    pins = list(sheet.pins)
    if isinstance(keep, Sheet):
        for entry in sorted(keep.entries):  # Each comes after those above it.
            at = _position_of(entry, game, sheet, keep)
            if at and may_keep(game, keep, at, entry.play, for_sheet=True):
                sheet = replace(sheet, entries=(*sheet.entries, entry))
                pins += () if game.may_enter(entry.play, entry.after) else [entry]
    return replace(sheet, pins=tuple(sorted(pins)) if game.id.limits_guesses else ())


def _position_of(entry: Pin, game: Game, sheet: Sheet, old: Sheet) -> Position | None:
    """Return the position of an old sheet's entry, or None if the new sheet can't take it over.

    The new sheet must reach that position by the same moves, and have no word for it yet.
    """
    at = start_of(game, free_play=True)
    for move in entry.after:
        guess = sheet.guess_after(at.after)
        is_possible = move.guess in ([guess] if guess else at.choices)
        if guess != old.guess_after(at.after) or not is_possible:
            return None
        at = at.then(move)
    return at if at.answers and not sheet.guess_after(at.after) else None


def _safe_sheet(
    engine: Engine, order: SheetOrder, given: Sheet, deadline: float, progress: Progress
) -> Sheet | None:
    """Return a sheet that never loses, has the `given` entries and fits the size, or else None."""
    if first_loss(engine, order.top) or loss_by_ban(engine, order.top):
        return None
    request = replace(order.request, pins=given.pins or order.request.pins)
    request, top = with_kept(engine, request, order.top, given, for_sheet=True)
    sheet = smallest_sheet(engine, SheetOrder(order.game, request, top), deadline, progress).sheet
    is_small = sheet and len(sheet.entries) <= (request.entries or 0)
    return sheet if sheet and is_small and set(given.entries) <= set(sheet.entries) else None
