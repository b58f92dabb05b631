"""`wordtree show`."""

import argparse
from dataclasses import replace
from pathlib import Path

from wordtree import limits
from wordtree.cli import options
from wordtree.cli.options import refuse_unplayable
from wordtree.errors import InputError
from wordtree.formats.opened import Opened, open_for_reading
from wordtree.formats.text.files import write_bytes
from wordtree.model.rules import Move, read_moves
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS, Tree, stats_of
from wordtree.model.words import some_words
from wordtree.verifier import Report, check
from wordtree.verifier.sheets import QUICK_EFFORT
from wordtree.views.card import card
from wordtree.views.pictures import curve_picture, poster
from wordtree.views.plot import check_plot_path
from wordtree.views.reading import SAFE_LEGEND, Reader, branch_lines, game_lines
from wordtree.views.terminal import figures, printable, remark, with_net

SUMMARY = "print or draw a tree or a sheet"
EXAMPLE = "trees/raise.json raise:y..yG"

_LOST_SHOWN = 40
_WHOLE_BRANCH = 40  # With no more answers than this, a branch is shown to its end.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a tree or a sheet")
    add("moves", nargs="*", metavar="MOVE", help="show the branch after these, as raise:y..yG")
    add("--answer", metavar="WORD", help="play the game that has this answer")
    depth = "guesses to look ahead (default: 1, or all in a small branch)"
    add("--depth", type=options.counting_number, metavar="N", help=depth)
    plot = "draw it, as .png, .svg or .pdf: a poster, or the curve of a sheet made with --entries"
    add("--plot", type=options.output_file, metavar="PICTURE", help=plot)
    options.add_game_options(parser, from_file=True)
    options.add_weight_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    if args.answer and args.moves:
        raise InputError("give moves or --answer, not both")
    if args.plot and (args.answer or args.depth):
        raise InputError(f"--plot conflicts with {'--answer' if args.answer else '--depth'}")
    if args.plot:
        check_plot_path(args.plot)
    read_moves(args.moves)  # A slip here is reported before the file is read.
    opened = open_for_reading(args.file, options.game_options(args), remark)
    strategy, _, game = opened
    moves = game.moves(args.moves)
    report = check(opened, QUICK_EFFORT)
    if not report.is_playable:
        return refuse_unplayable(args, args.file, game, report)
    reader = Reader(strategy, game)
    if args.plot:
        write_bytes(args.plot, _picture(opened, reader, moves, report, args.plot))
        if not args.json:
            print(f"Wrote {printable(str(args.plot))}")
            return options.YES
    if args.answer:
        steps = list(reader.game_of(game.spelt(args.answer)))
        lines = list(game_lines(steps, game.spelt(args.answer)))
    else:
        at = reader.follow(moves)
        depth = args.depth or (limits.DEPTH if len(at.answers) <= _WHOLE_BRANCH else 1)
        steps = list(reader.branch(at, depth))
        lines = list(branch_lines(steps))
    if args.json:
        options.print_json(
            [
                {
                    "after": list(map(str, at.after)),
                    "left": len(at.answers),
                    "guess": guess,
                    "safe": safe,
                    "lost": at.guesses_left <= 0,
                }
                for at, guess, safe in steps
            ]
        )
    elif isinstance(strategy, Sheet) and not (moves or args.answer or args.depth):
        sheet = replace(strategy, risk=None if report.wins else report.risk)
        print("\n".join(card(sheet, game, report.total / report.weight, report.estimated)))
    else:
        summary = ""
        if not isinstance(strategy, Sheet):
            summary = (
                f": {with_net(figures(stats_of(strategy.root, game)), game, report.net_worst)}"
            )
        print(printable(f"{args.file} ({game.id}){summary}") + "\n\n" + "\n".join(lines))
        if any(" *" in line for line in lines):
            print(f"\n{SAFE_LEGEND}")
        if report.lost:
            lost = some_words(report.lost, _LOST_SHOWN)
            print(
                printable(
                    f"LOST marks a guess past the limit. It loses {len(report.lost):,}: {lost}"
                )
            )
    return options.YES


def _picture(
    opened: Opened[Tree | Sheet],
    reader: Reader,
    moves: tuple[Move, ...],
    report: Report,
    path: Path,
) -> bytes:
    strategy, own, game = opened
    if isinstance(strategy, Sheet) and strategy.curve and not moves:
        if not game.id.has_rules_of(own.id):
            raise InputError("a sheet's curve is of its own game: give --plot no game options")
        return curve_picture(strategy, path)
    steps = list(reader.branch(reader.follow(moves), 1))
    if not steps[0].guess:
        raise InputError("there is nothing to draw: the sheet leaves the choice free there")
    mean = f"{report.total / report.weight:.{2 if report.estimated else MEAN_DECIMALS}f}"
    return poster(steps, game, f"{mean} guesses on average ({game.id})", path)
