"""`wordtree sheet`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from wordtree.cli import options
from wordtree.cli.options import check_output
from wordtree.errors import InputError
from wordtree.formats.naming import default_path
from wordtree.formats.sheet_json import load_sheet, save_sheet
from wordtree.model.game import Game
from wordtree.model.opening import forced_moves, make_request
from wordtree.model.rules import capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Request
from wordtree.solving import climbing, sheets
from wordtree.solving.calls import find_openings, find_sheet
from wordtree.solving.sheets import SheetResult
from wordtree.verifier import verify
from wordtree.views.card import card
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, printable, remark, table

SUMMARY = "find the least to memorise, so as never to lose"
EXAMPLE = "spilt,chard,gnome --familiar"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "opening", nargs="?", metavar="OPENER[,SECOND...]", help="the words to start with, in order"
    )
    words = "search for an opening of N words: 1, or up to 3 in normal mode"
    add("--words", type=options.counting_number, metavar="N", help=words)
    add("--familiar", action="store_true", help="pick only words of the answer list")
    defaults = f"{sheets.DEFAULT_MINUTES}, or {climbing.DEFAULT_MINUTES:.0f} with --words"
    add("--minutes", type=options.positive_number, metavar="M", help=f"(default: {defaults})")
    options.add_request_options(parser)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    if (args.opening is None) == (args.words is None):
        raise InputError("give an opening, or --words N to search for one")
    if args.words and args.pin:
        raise InputError("--pin needs an opening, not --words")
    game = options.game_from(args)
    settings = {name: vars(args)[name] for name in ("familiar", "minutes", "threads", "memory")}
    settings = {name: value for name, value in settings.items() if value is not None}
    if args.words:
        if args.out:
            check_output(args, args.out, lambda _: False)
        with progress_meter("seconds", estimates=False) as progress:
            results = find_openings(args.words, game, progress=progress, **settings)
    else:
        request = make_request(game, args.opening, args.pin)
        forced_moves(game, request)  # A bad word is the first thing to report.
        check_output(args, _path(args, game, request), _same_opening(game, request))
        with progress_meter("positions proven", estimates=False) as progress:
            results = [find_sheet(args.opening, game, pins=args.pin, progress=progress, **settings)]
    return _finish(args, game, results or [SheetResult(None)])


def _path(args: argparse.Namespace, game: Game, request: Request) -> Path:
    kinds = ["familiar"] * args.familiar + ["sheet"]
    return args.out or default_path(game.id, request, kinds)


def _same_opening(game: Game, request: Request) -> Callable[[Path], bool]:
    def is_same(path: Path) -> bool:
        sheet = load_sheet(path)
        return sheet.game.has_rules_of(game.id) and sheet.opening == request.opening

    return is_same


def _finish(args: argparse.Namespace, game: Game, results: list[SheetResult]) -> int:
    best, path = results[0], None
    if best.sheet:
        request = make_request(game, best.sheet.opening, args.pin)
        path = _save(args, game, best.sheet, request)
    if args.json:
        result = _as_json(best) | {"file": path and str(path)}
        options.print_json(
            result | ({"openings": list(map(_as_json, results))} if args.words else {})
        )
    elif best.sheet and best.mean:
        if args.words:
            _print_ranking(results)
        print("\n".join(card(best.sheet, best.mean)))
        allowed = " and familiar words" * args.familiar + " and these pins" * bool(args.pin)
        proven = f"Proven the smallest sheet with this opening{allowed}."
        print(proven if best.smallest else "A smaller sheet may exist: --minutes gives more time.")
        if path:
            print(f"\nWrote {printable(str(path))}")
    elif best.loss:
        allowed = " with familiar words" * args.familiar + " with these pins" * bool(args.pin)
        print(f"{capitals(args.opening)}{allowed} loses in {game.mode} mode: {best.loss}")
    else:
        print("No opening that wins was found.")
    return options.YES if best.wins else options.NO


def _save(args: argparse.Namespace, game: Game, sheet: Sheet, request: Request) -> Path | None:
    """A search depends on its time, so an earlier one may have done better. That sheet stays."""
    path = _path(args, game, request)
    try:
        check_output(args, path, _same_opening(game, request))
    except InputError as error:  # Only now is the name of an opening from --words known.
        note(f"warning: the sheet is printed but not saved: {error}")
        return None
    if not args.out and path.exists():
        earlier = load_sheet(path)
        if len(earlier.entries) < len(sheet.entries) and verify(earlier, game).valid:
            remark(f"{path} has only {count_entries(earlier)}, and was left as it is")
            return None
    save_sheet(sheet, path)
    return path


def _as_json(result: SheetResult) -> dict[str, object]:
    sheet = result.sheet
    return {
        "wins": result.wins,
        "opening": sheet and sheet.opening,
        "entries": sheet and len(sheet.entries),
        "mean": result.mean,
        "smallest": result.smallest,
    } | ({"reason": str(result.loss)} if result.loss else {})


def _print_ranking(results: list[SheetResult]) -> None:
    rows = [
        (len(sheet.entries), f"{result.mean:.4f}", ",".join(sheet.opening))
        for result in results
        if (sheet := result.sheet)
    ]
    print("The best openings found in the time:\n")
    print(table([("entries", "mean", "opening"), *rows], text_columns=[2]) + "\n")
