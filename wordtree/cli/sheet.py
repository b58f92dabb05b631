"""`wordtree sheet`."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from wordtree.cli import options
from wordtree.cli.options import check_output
from wordtree.errors import InputError
from wordtree.formats.naming import holds_sheet, sheet_path, taken_openings
from wordtree.formats.sheet_json import save_sheet
from wordtree.model.game import SHEET_SETS, Game
from wordtree.model.opening import forced_moves, make_request
from wordtree.model.sheet import count_entries
from wordtree.model.tree import Request
from wordtree.model.words import counted
from wordtree.solving import climbing, sheets
from wordtree.solving.calls import find_openings, find_sheet
from wordtree.solving.keeping import changes_between, read_kept
from wordtree.solving.sheets import SheetResult, sheet_in
from wordtree.views import outcomes
from wordtree.views.card import card
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, remark, table

SUMMARY = "find the least to memorise, so as never to lose"
EXAMPLE = "trick,bowed,lymph,fangs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "opening", nargs="?", metavar="OPENER[,SECOND...]", help="the words to start with, in order"
    )
    words = "search for an opening of N words: 1, or up to 4 in normal mode"
    add("--words", type=options.counting_number, metavar="N", help=words)
    defaults = f"{sheets.DEFAULT_MINUTES}, or {climbing.DEFAULT_MINUTES:.0f} with --words"
    add("--minutes", type=options.positive_number, metavar="M", help=f"(default: {defaults})")
    options.add_request_options(parser)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_set_options(parser, "net", "vocabulary", "free", defaults=SHEET_SETS)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    if (args.opening is None) == (args.words is None):
        raise InputError("give an opening, or --words N to search for one")
    if args.words and (args.pin or args.keep):
        raise InputError(f"{'--pin' if args.pin else '--keep'} needs an opening, not --words")
    game = options.game_from(args).for_sheets()
    results = (_search_openings if args.words else _search)(args, game) or [SheetResult(None)]
    results[0], path = _save(args, game, results[0])
    if args.json:
        options.print_json(_as_json(args, results, path))
    else:
        print("\n".join(_lines(args, game, results)))
        if path:
            print(f"\nWrote {printable(str(path))}")
    return options.YES if results[0].wins else options.NO


def _search(args: argparse.Namespace, game: Game) -> list[SheetResult]:
    request = make_request(game, args.opening, args.pin)
    forced_moves(game, request)  # A bad word is the first thing to report.
    _checked_path(args, game, request)
    minutes = args.minutes or sheets.DEFAULT_MINUTES
    with progress_meter("positions proven", estimates=False) as progress:
        search = partial(find_sheet, threads=args.threads, memory=args.memory, progress=progress)
        return [search(args.opening, game, pins=args.pin, keep=args.keep, minutes=minutes)]


def _search_openings(args: argparse.Namespace, game: Game) -> list[SheetResult]:
    """The opening is not known yet, so each file that it might name is checked."""
    for request in [Request(("",)), *taken_openings(game.id, args.words)]:
        _checked_path(args, game, request)
    minutes = args.minutes or climbing.DEFAULT_MINUTES
    with progress_meter("seconds", estimates=False) as progress:
        search = partial(find_openings, threads=args.threads, memory=args.memory, progress=progress)
        return search(args.words, game, minutes=minutes)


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
    path = _checked_path(args, game, request)
    earlier = None if args.out else sheet_in(path, game)
    if not (earlier and earlier.sheet) or found.burden < earlier.burden:
        save_sheet(found.sheet, path)
        return found, path
    if earlier.burden < found.burden:
        size = f"{count_entries(earlier.sheet)} with {counted(earlier.sheet.words, 'word')}"
        remark(f"{path} has a better sheet, of {size}, and was left as it is")
        return found, None
    old = read_kept(args.keep, request)
    changes = changes_between(old, earlier.sheet) if old else ()
    return replace(found, sheet=earlier.sheet, changes=changes), path


def _as_json(
    args: argparse.Namespace, results: list[SheetResult], path: Path | None
) -> dict[str, object]:
    best = results[0]
    return (
        _figures(best)
        | {"file": path and str(path)}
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
        if args.keep:
            yield ""
            yield from outcomes.change_lines(best.changes)
        elif best.smallest:
            terms = outcomes.terms(game.id, make_request(game, best.sheet.opening, args.pin))
            yield f"Proven the smallest sheet with {terms}."
        else:
            yield "A smaller sheet may exist: --minutes gives more time."


def _ranking(results: list[SheetResult]) -> str:
    rows = [
        (len(sheet.entries), sheet.words, f"{result.mean:.4f}", ",".join(sheet.opening))
        for result in results
        if (sheet := result.sheet)
    ]
    return table([("entries", "words", "mean", "opening"), *rows], text_columns=[3])
