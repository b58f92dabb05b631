"""`wordtree sheet`."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wordtree import limits
from wordtree.cli import options
from wordtree.cli.options import check_output
from wordtree.errors import InputError
from wordtree.formats.naming import holds_sheet, sheet_path, taken_openings
from wordtree.formats.own.sheet_json import save_sheet
from wordtree.model.game import Game
from wordtree.model.opening import forced_moves, make_request
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Request
from wordtree.model.words import counted
from wordtree.solving.calls import find_openings, find_sheet
from wordtree.solving.keep import changes_between, read_kept
from wordtree.solving.sheets import smallest, smallest_opening
from wordtree.solving.sheets.sized import sheet_request
from wordtree.solving.sheets.smallest import SheetResult, sheet_in
from wordtree.views import outcomes
from wordtree.views.card import card, odds, percent
from wordtree.views.curve import curve_table
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, remark, table

SUMMARY = "find the least to memorise, so as never to lose or to lose least"
EXAMPLE = "trick,bowed,lymph,fangs"

_EASY_ENTRIES = 40  # Few players learn more.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "opening", nargs="?", metavar="OPENER[,SECOND...]", help="the words to start with, in order"
    )
    words = "search for an opening of N words: 1, or up to 4 in normal mode"
    add("--words", type=options.counting_number, metavar="N", help=words)
    add("--entries", type=_whole_number, metavar="N", help="learn at most N, and lose least")
    stop = "leave the opening once its rows have K green or yellow tiles"
    add("--stop-at", type=options.counting_number, metavar="K", help=stop)
    defaults = f"{smallest.DEFAULT_MINUTES}, or {smallest_opening.DEFAULT_MINUTES:.0f} with --words"
    add("--minutes", type=options.positive_number, metavar="M", help=f"(default: {defaults})")
    options.add_request_options(parser)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_set_options(parser, "net", "vocabulary", "free", purpose="sheet")
    options.add_search_options(parser)


def _whole_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text[:13]) <= limits.ENTRIES):
        raise argparse.ArgumentTypeError(
            f'"{text}" is not a whole number from 0 to {limits.ENTRIES:,}'
        )
    return int(text)


def run(args: argparse.Namespace) -> int:
    if (args.opening is None) == (args.words is None):
        raise InputError("give an opening, or --words N to search for one")
    if args.words and (args.pin or args.keep):
        raise InputError(f"{'--pin' if args.pin else '--keep'} needs an opening, not --words")
    game = options.game_from(args, "sheet")
    results = (_search_openings if args.words else _search)(args, game) or [SheetResult(None)]
    results[0], path = _save(args, game, results[0])
    if args.json:
        options.print_json(_as_json(args, results, path))
    else:
        print("\n".join(_lines(args, game, results)))
        if path:
            print(f"\nWrote {printable(str(path))}")
        if pointer := _pointer_to_entries(args, results[0]):
            print(pointer)
    return options.YES if results[0].wins else options.NO


def _search(args: argparse.Namespace, game: Game) -> list[SheetResult]:
    request = make_request(game, args.opening, args.pin)
    request = sheet_request(request, args.entries, args.stop_at, read_kept(args.keep, request))
    forced_moves(game, request)  # A bad word is the first thing to report.
    _checked_path(args, game, request)
    unit = "positions proven" if args.entries is None else "positions"
    with progress_meter(unit, estimates=False) as progress:
        terms = _terms(args, smallest.DEFAULT_MINUTES)
        return [
            find_sheet(
                args.opening, game, pins=args.pin, keep=args.keep, progress=progress, **terms
            )
        ]


def _search_openings(args: argparse.Namespace, game: Game) -> list[SheetResult]:
    """The opening is not known yet, so each file that it might name is checked."""
    wanted = sheet_request(Request(("",)), args.entries, args.stop_at)
    for request in [wanted, *taken_openings(game.id, args.words, wanted)]:
        _checked_path(args, game, request)
    with progress_meter("seconds", estimates=False) as progress:
        terms = _terms(args, smallest_opening.DEFAULT_MINUTES)
        return find_openings(args.words, game, progress=progress, **terms)


def _terms(args: argparse.Namespace, minutes: float) -> dict[str, Any]:
    terms = {name: vars(args)[name] for name in ("entries", "stop_at", "threads", "memory")}
    return terms | {"minutes": args.minutes or minutes}


def _checked_path(args: argparse.Namespace, game: Game, request: Request) -> Path:
    path: Path = args.out or sheet_path(game.id, request, args.keep)
    check_output(args, path, partial(holds_sheet, game.id, request))
    return path


def _save(
    args: argparse.Namespace, game: Game, found: SheetResult
) -> tuple[SheetResult, Path | None]:
    """The sheet to show, and the file that holds it. An earlier one gives way only to a better."""
    if not found.sheet:
        return found, None
    request = make_request(game, found.sheet.opening, args.pin)
    request = sheet_request(request, args.entries, found.sheet.stop_at)
    path = _checked_path(args, game, request)
    earlier = None if args.out else sheet_in(path, game)
    if not (earlier and earlier.sheet) or found.burden < earlier.burden:
        save_sheet(found.sheet, path)
        return found, path
    if earlier.burden < found.burden:
        size = f"{count_entries(earlier.sheet)} with {counted(earlier.sheet.words, 'word')}"
        size += f" and a risk of {percent(earlier.risk)}" if earlier.risk else ""
        remark(f"{path} has a better sheet, of {size}, and was left as it is")
        return found, None
    old = read_kept(args.keep, request)
    changes = changes_between(old, earlier.sheet) if old else ()
    return replace(found, sheet=earlier.sheet, changes=changes), path


def _as_json(
    args: argparse.Namespace, results: list[SheetResult], path: Path | None
) -> dict[str, object]:
    best = results[0]
    curve = {"curve": [p._asdict() for p in best.curve], "curve_estimated": best.curve_estimated}
    return (
        _figures(best)
        | {"file": path and str(path)}
        | (curve if best.curve else {})
        | ({"openings": list(map(_figures, results))} if args.words else {})
        | (outcomes.changes_json(best.changes) if args.keep and best.sheet else {})
    )


def _figures(result: SheetResult) -> dict[str, object]:
    sheet = result.sheet
    return {
        "wins": result.wins,
        "opening": sheet and sheet.opening,
        "entries": sheet and len(sheet.entries),
        "words": sheet and sheet.words,
        "stop_at": sheet and sheet.stop_at,
        "risk": result.risk,
        "mean": result.mean,
        "weight": sheet and sheet.game.total_weight,
        "estimated": result.estimated,
        "smallest": result.smallest,
    } | (outcomes.loss_json(result.loss) if result.loss else {})


def _lines(args: argparse.Namespace, game: Game, results: list[SheetResult]) -> Iterator[str]:
    best = results[0]
    if best.loss:
        yield from outcomes.loss_lines(
            best.loss, game, make_request(game, args.opening, args.pin), args.typed
        )
        if not best.loss.saved_by:
            yield "Try another opening, or let --words N search for one."
    elif not (best.sheet and best.mean):
        yield "No opening that wins was found."
    else:
        if args.words:
            yield f"The best openings found in the time:\n\n{_ranking(results)}\n"
        yield from card(best.sheet, game, best.mean, best.estimated)
        if any(best.sheet.curve):
            yield f"\n{_beside_no_card(best.sheet)}\n\n{curve_table(best.sheet)}\n"
        if best.curve_estimated:
            yield "The risks of the smallest cards are estimates, as time was short."
        if args.keep:
            yield ""
            yield from outcomes.change_lines(best.changes)
        elif args.entries is None or not best.wins:
            yield _standing(args, game, best.sheet, best.smallest)


def _beside_no_card(sheet: Sheet) -> str:
    bare = odds(sheet.curve[0]) if sheet.curve[0] else "no answer"
    return f"With no entries, this opening loses {bare}. Each size has its own best card:"


def _standing(args: argparse.Namespace, game: Game, sheet: Sheet, is_proven: bool) -> str:
    terms = outcomes.terms(game.id, make_request(game, sheet.opening, args.pin))
    if args.entries is None and is_proven:
        return f"Proven the smallest sheet with {terms}."
    if args.entries is None:
        return "A smaller sheet may exist: --minutes gives more time."
    if is_proven:
        return f"Proven the least risk for this many entries, with {terms}."
    return "This is not proven the least risk: --minutes gives more time."


def _pointer_to_entries(args: argparse.Namespace, result: SheetResult) -> str | None:
    if args.entries is not None:
        return None
    if not result.sheet:
        return "For a card that loses seldom, add --entries 20, or any other number."
    if len(result.sheet.entries) > _EASY_ENTRIES:
        return "Most of the safety is in a few entries: add --entries 20 for a card of that size."
    return None


def _ranking(results: list[SheetResult]) -> str:
    rows = [
        (
            len(sheet.entries),
            sheet.words,
            percent(sheet.risk or 0),
            f"{result.mean:.4f}",
            ",".join(sheet.opening) + (f" --stop-at {sheet.stop_at}" if sheet.stop_at else ""),
        )
        for result in results
        if (sheet := result.sheet)
    ]
    return table([("entries", "words", "risk", "mean", "opening"), *rows], text_columns=[4])
