"""`wordtree sheet`."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from wordtree.cli import options
from wordtree.cli.options import check_output
from wordtree.errors import InputError
from wordtree.formats.file_names import holds_sheet, sheet_path, taken_openings
from wordtree.formats.own.sheet_json import load_sheet, save_sheet
from wordtree.model.free_pick import streak
from wordtree.model.game import Game
from wordtree.model.rules import capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Request, Tree
from wordtree.model.words import counted
from wordtree.solving.engines import open_engine
from wordtree.solving.keep import changes_between
from wordtree.solving.sheets import fewest_entries, opening_search
from wordtree.solving.sheets.arguments import make_order
from wordtree.solving.sheets.chosen_size import best_sheet
from wordtree.solving.sheets.opener_screening import Rival, better_opener
from wordtree.solving.sheets.result import SheetResult, measured
from wordtree.solving.solver_functions import find_openings
from wordtree.views import outcomes
from wordtree.views.card import card, odds, risk_text, streak_text
from wordtree.views.curve import curve_table
from wordtree.views.output import picked, print_result, wrote
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, remark, table

SUMMARY = "find the least to memorise, so as never to lose or to lose least"
EXAMPLE = "clamp --hard --entries 20"

_EASY_ENTRIES = 40  # Few players learn more.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    words = "search for an opening of N words: 1, or up to 4 in normal mode"
    add("--words", type=options.counting_number, metavar="N", help=words)
    add("--entries", type=int, metavar="N", help="learn at most N, and lose least")
    stop = "leave the opening once its rows have K green or yellow tiles"
    add("--stop-at", type=options.counting_number, metavar="K", help=stop)
    defaults = (
        f"{fewest_entries.DEFAULT_MINUTES}, or {opening_search.DEFAULT_MINUTES:.0f} with --words"
    )
    add("--minutes", type=options.positive_number, metavar="M", help=f"(default: {defaults})")
    options.add_request_options(parser)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_set_options(parser, "net", "vocabulary", "free", purpose="sheet")
    options.add_pick_options(parser)
    options.add_search_options(parser)


class _Found(NamedTuple):
    """The results of a search, the best first, with the request that the best one answers."""

    results: list[SheetResult]
    request: Request
    keep: Tree | Sheet | None = None
    rival: Rival | None = None


def run(args: argparse.Namespace) -> int:
    if (args.opening is None) == (args.words is None):
        raise InputError("give an opening, or --words N to search for one")
    if args.words and (args.pin or args.keep):
        raise InputError(f"{'--pin' if args.pin else '--keep'} needs an opening, not --words")
    game = options.game_from(args, "sheet" if args.entries is None else "sized sheet")
    found = (_search_openings if args.words else _search)(args, game)
    found.results[0], path = _save(args, game, found)
    lines = chain(_lines(args, game, found), _closing_lines(args, found.results[0], path))
    print_result(args.json, _as_json(args, found, path), lines)
    return options.YES if found.results[0].wins else options.NO


def _search(args: argparse.Namespace, game: Game) -> _Found:
    order = make_order(game, args.opening, args.pin, args.keep, args.entries, args.stop_at)
    _checked_path(args, game, order.request)
    unit = "positions proven" if args.entries is None else "positions"
    seconds, rival = 60 * (args.minutes or fewest_entries.DEFAULT_MINUTES), None
    with (
        open_engine(game, args.threads, args.memory) as engine,
        progress_meter(unit, estimates=False) as progress,
    ):
        engine.prepare("sheets")
        deadline = time.monotonic() + seconds
        result = best_sheet(engine, order, deadline, progress)
        if result.sheet and args.entries is not None and not order.keep:
            with engine.reporting(lambda: progress(0, 1, "trying other openers")):
                rival = better_opener(engine, result.sheet, args.entries, deadline)
    return _Found([result], order.request, order.keep, rival)


def _search_openings(args: argparse.Namespace, game: Game) -> _Found:
    """Return the best openings' sheets. Each file that one might name is checked beforehand."""
    wanted = Request(("",), stop_at=args.stop_at, entries=args.entries)
    for request in [wanted, *taken_openings(game.id, args.words, wanted)]:
        _checked_path(args, game, request)
    terms = {name: vars(args)[name] for name in ("entries", "stop_at", "threads", "memory")}
    minutes = args.minutes or opening_search.DEFAULT_MINUTES
    with progress_meter("seconds", estimates=False) as progress:
        results = find_openings(args.words, game, minutes=minutes, progress=progress, **terms)
    if not (results and (best := results[0].sheet)):
        return _Found([SheetResult(None)], wanted)
    return _Found(results, replace(wanted, opening=best.opening, stop_at=best.stop_at))


def _checked_path(args: argparse.Namespace, game: Game, request: Request) -> Path:
    path: Path = args.out or sheet_path(game.id, request, args.keep)
    check_output(args, path, partial(holds_sheet, game.id, request))
    return path


def _save(args: argparse.Namespace, game: Game, found: _Found) -> tuple[SheetResult, Path | None]:
    """Return the result to show, and the file that holds its sheet, if any does.

    A search depends on its time, so an earlier sheet of that name gives way only to a better one.
    """
    best = found.results[0]
    if not best.sheet:
        return best, None
    path = _checked_path(args, game, found.request)
    earlier = measured(load_sheet(path), game) if path.exists() and not args.out else None
    earlier = earlier and replace(earlier, size=best.size)
    if not (earlier and earlier.sheet) or best.burden < earlier.burden:
        save_sheet(best.sheet, path)
        return best, path
    if earlier.burden < best.burden:
        size = f"{count_entries(earlier.sheet)} with {counted(earlier.sheet.words, 'word')}"
        size += f" and a risk of {risk_text(earlier.risk)}" if earlier.risk else ""
        remark(f"{path} has a better sheet, of {size}, and was left as it is")
        return best, None
    changes = changes_between(found.keep, earlier.sheet) if found.keep else ()
    return replace(best, sheet=earlier.sheet, report=earlier.report, changes=changes), path


def _as_json(args: argparse.Namespace, found: _Found, path: Path | None) -> dict[str, object]:
    best = found.results[0]
    document = _figures(best) | {"file": path and str(path)}
    if best.curve:
        document["curve"] = [
            point._asdict() | {"streak": streak(point.risk)} for point in best.curve
        ]
        document["curve_estimated"] = best.curve_estimated
    if found.rival:
        document["better_opener"] = found.rival._asdict()
    if args.words:
        document["openings"] = list(map(_figures, found.results))
    return document | (outcomes.changes_json(best.changes) if args.keep and best.sheet else {})


def _figures(result: SheetResult) -> dict[str, object]:
    sheet = result.sheet
    return {
        **picked(result, "wins", "risk", "streak", "mean", "estimated", "smallest"),
        **picked(sheet, "opening", "words", "stop_at"),
        "entries": sheet and len(sheet.entries),
        "weight": sheet and sheet.game.total_weight,
    } | (outcomes.loss_json(result.loss) if result.loss else {})


def _lines(args: argparse.Namespace, game: Game, found: _Found) -> Iterator[str]:
    best = found.results[0]
    if best.loss:
        yield from outcomes.loss_lines(best.loss, game, found.request, args.typed)
        if not best.loss.saved_by:
            yield "Try another opening, or let --words N search for one."
    elif not (best.sheet and best.report):
        yield "No opening that wins was found."
    else:
        if args.words:
            yield f"The best openings found in the time:\n\n{_ranking(found.results)}\n"
        yield from card(best.sheet, game, best.report)
        yield ""
        if any(best.sheet.curve):
            bare = odds(best.sheet.curve[0])
            yield f"With no entries, this opening loses {bare}. Each size has its own best card:"
            yield f"\n{curve_table(best.sheet)}\n"
        if best.curve_estimated:
            yield "The risks of the smallest cards are estimates, as time was short."
        if args.keep:
            yield from outcomes.change_lines(best.changes)
        elif args.entries is None or best.risk or not best.wins:
            yield _standing(game, found.request, best.smallest)
        if rival := found.rival:
            lost = odds(rival.risk) + (f" (streak {streak_text(rival.risk)})" if rival.risk else "")
            opener = printable(capitals(rival.opener))
            yield f"{opener} does far better with as many entries: it loses {lost}."


def _standing(game: Game, request: Request, is_proven: bool) -> str:
    """Return the line that says whether a better sheet may exist."""
    terms = outcomes.terms(game.id, request)
    if request.entries is None and is_proven:
        return f"Proven the smallest sheet with {terms}."
    if request.entries is None:
        return "A smaller sheet may exist: --minutes gives more time."
    if is_proven:
        return f"Proven the least risk for this many entries, with {terms}."
    return "This is not proven the least risk: --minutes gives more time."


def _closing_lines(
    args: argparse.Namespace, result: SheetResult, path: Path | None
) -> Iterator[str]:
    """Yield where the sheet is. If one that never loses is long or missing, suggest --entries."""
    if path:
        yield f"\n{wrote(path)}"
    if args.entries is None and not result.sheet:
        yield "For a card that loses seldom, add --entries 20, or any other number."
    elif args.entries is None and result.sheet and len(result.sheet.entries) > _EASY_ENTRIES:
        yield "Most of the safety is in a few entries: add --entries 20 for a card of that size."


def _ranking(results: list[SheetResult]) -> str:
    rows = [
        (
            len(sheet.entries),
            sheet.words,
            risk_text(sheet.risk or 0),
            streak_text(sheet.risk or 0),
            f"{result.mean:.4f}",
            ",".join(sheet.opening) + (f" --stop-at {sheet.stop_at}" if sheet.stop_at else ""),
        )
        for result in results
        if (sheet := result.sheet)
    ]
    headings = "entries", "words", "risk", "streak", "mean", "opening"
    return table([headings, *rows], text_columns=[5])
