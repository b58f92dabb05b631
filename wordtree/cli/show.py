"""`wordtree show`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from wordtree import limits
from wordtree.batch.opened_table import OpenedTable
from wordtree.cli import options
from wordtree.cli.options import refuse_unplayable
from wordtree.errors import InputError
from wordtree.formats.opened import Opened, open_for_reading
from wordtree.formats.text.files import write_bytes
from wordtree.model.rules import TURKISH_CAPITALS, read_moves
from wordtree.model.sheet import Sheet
from wordtree.model.shipped import or_shipped
from wordtree.model.tree import MEAN_DECIMALS, Tree, stats_of
from wordtree.model.words import some_words
from wordtree.verifier import Report, check
from wordtree.verifier.sheets import QUICK_EFFORT, SheetReport
from wordtree.views.branches import (
    SAFE_LEGEND,
    UNLISTED_LEGEND,
    Reader,
    Turn,
    branch_lines,
    game_lines,
)
from wordtree.views.card import card, streak_sentence
from wordtree.views.openers import chosen_rows, table_json, table_lines
from wordtree.views.output import print_json, print_result, wrote
from wordtree.views.terminal import figures, printable, remark, with_net

SUMMARY = "print or draw a tree or a sheet, or print a table of openers"
EXAMPLE = "trees/raise.json raise:y..yG"

_LOST_SHOWN = 40
_WHOLE_BRANCH = 40  # With no more answers than this, a branch is shown to its end.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a tree, a sheet, or a batch's table or folder")
    moves = "the moves to a branch, as raise:y..yG; for a table, the openers to rank"
    add("moves", nargs="*", metavar="MOVE", help=moves)
    add("--unlisted", action="store_true", help="also show the branches with no listed answer")
    add("--answer", metavar="WORD", help="play the game that has this answer")
    depth = "guesses to look ahead (default: 1, or all in a small branch)"
    add("--depth", type=options.counting_number, metavar="N", help=depth)
    plot = "draw it, as .png, .svg or .pdf: a poster, or the curve of a sheet made with --entries"
    add("--plot", type=options.output_file, metavar="PICTURE", help=plot)
    options.add_game_options(parser, from_file=True)
    options.add_weight_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    if table := OpenedTable.at(or_shipped(args.file)):
        return _show_table(args, table)
    if args.answer and args.moves:
        raise InputError("give moves or --answer, not both")
    if args.plot and (args.answer or args.depth):
        raise InputError(f"--plot conflicts with {'--answer' if args.answer else '--depth'}")
    if args.plot:
        options.check_plot_path(args.plot)
    read_moves(args.moves)  # A slip here is reported before the file is read.
    opened = open_for_reading(args.file, options.game_options(args), remark)
    TURKISH_CAPITALS.set(opened.game.is_turkish)
    strategy, _, game = opened
    report = check(opened, QUICK_EFFORT)
    if not report.is_playable:
        return refuse_unplayable(args, args.file, game, report)
    reader = Reader(strategy, game)
    at = reader.follow(game.moves(args.moves))
    if args.plot:
        branch = list(reader.branch(at, 1, args.unlisted))
        write_bytes(args.plot, _picture(opened, branch, report, args.plot))
    if args.answer:
        turns = reader.game_of(game.spelt(args.answer))
    else:
        is_small = sum(word in game.answers for word in at.answers) <= _WHOLE_BRANCH
        depth = args.depth or (limits.DEPTH if is_small else 1)
        turns = list(reader.branch(at, depth, args.unlisted))
    if args.json:
        print_json([*map(_turn_json, turns)])
    elif args.plot:
        print(wrote(args.plot))
    elif isinstance(strategy, Sheet) and not (args.moves or args.answer or args.depth):
        assert isinstance(report, SheetReport)
        print("\n".join(card(strategy, game, report)))
    else:
        print("\n".join(_lines(args, opened, turns, report)))
    return options.YES


def _show_table(args: argparse.Namespace, table: OpenedTable) -> int:
    if args.answer or args.depth or args.plot or args.unlisted or options.game_options(args):
        raise InputError(f"{args.file} is a table of openers, which takes only words and --json")
    chosen = chosen_rows(table, args.moves)
    print_result(args.json, table_json(table, chosen), table_lines(table, chosen))
    return options.YES


def _turn_json(turn: Turn) -> dict[str, object]:
    return {
        "after": list(map(str, turn.at.after)),
        "left": len(turn.at.answers),
        "listed": len(turn.listed),
        "guess": turn.guess,
        "safe": turn.safe,
        "lost": turn.at.guesses_left <= 0,
    }


def _lines(
    args: argparse.Namespace, opened: Opened[Tree | Sheet], turns: list[Turn], report: Report
) -> Iterator[str]:
    strategy, _, game = opened
    heading = f"{args.file} ({game.id})"
    if isinstance(strategy, Tree):
        heading += f": {with_net(figures(stats_of(strategy.root, game)), game, report.net_worst)}"
    yield printable(heading) + "\n"
    lines = [*(game_lines(turns, game.spelt(args.answer)) if args.answer else branch_lines(turns))]
    yield from lines
    legends = [SAFE_LEGEND] if any(" *" in line for line in lines) else []
    if not all(turn.listed for turn in turns):
        legends.append(UNLISTED_LEGEND)
    elif game.id.net and not args.answer:
        legends.append("Only listed answers are shown: --unlisted adds the rest of the net.")
    if report.lost:
        lost = f"{len(report.lost):,}: {some_words(report.lost, _LOST_SHOWN)}"
        legends.append(printable(f"LOST marks a guess past the limit. It loses {lost}"))
        legends.append(streak_sentence(game.share_of(report.lost)))
    yield from ["", *legends] if legends else []


def _picture(opened: Opened[Tree | Sheet], turns: list[Turn], report: Report, path: Path) -> bytes:
    from wordtree.views.curve_plot import curve_picture
    from wordtree.views.poster import poster

    strategy, own, game = opened
    if isinstance(strategy, Sheet) and strategy.curve and not turns[0].at.after:
        if not game.id.has_rules_of(own.id):
            raise InputError("a sheet's curve is of its own game: give --plot no game options")
        return curve_picture(strategy, path)
    if not turns[0].guess:
        raise InputError("there is nothing to draw: the sheet leaves the choice free there")
    mean = f"{report.total / report.weight:.{2 if report.estimated else MEAN_DECIMALS}f}"
    return poster(turns, game, f"{mean} guesses on average ({game.id})", path)
