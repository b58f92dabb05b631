"""`wordtree convert`: write a tree in another format, once it is verified."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.cli.options import check_output, refuse_unplayable
from wordtree.errors import InputError
from wordtree.formats.foreign.game_lines import games_text
from wordtree.formats.foreign.selby import selby_text
from wordtree.formats.opened import open_for_reading
from wordtree.formats.own.tree_json import tree_text
from wordtree.formats.text.files import write_text
from wordtree.model.sheet import Sheet
from wordtree.model.shipped import or_shipped
from wordtree.model.words import some_words, split_name
from wordtree.verifier import check
from wordtree.views.output import picked, print_result, wrote
from wordtree.views.terminal import figures, remark

SUMMARY = "write a tree in another format"
EXAMPLE = "trees/raise.json --to games -o raise.txt"

_LOST_SHOWN = 100
_WRITERS = {"json": tree_text, "games": games_text, "selby": selby_text}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a tree, ours or another program's")
    formats = "our own, one game a line, or Alex Selby's indented text"
    add("--to", choices=_WRITERS, required=True, help=formats)
    out = "where to write"
    add("-o", "--out", type=options.output_file, required=True, metavar="FILE", help=out)
    options.add_game_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    opened = open_for_reading(args.file, options.game_options(args), remark)
    tree, _, game = opened
    if isinstance(tree, Sheet):
        raise InputError(f"{args.file} is a sheet, which leaves choices open: only a tree converts")
    check_output(args, args.out)
    if args.out.exists() and args.out.samefile(or_shipped(args.file)):
        raise InputError(f"can't write {args.out}: it is the file to convert")
    lists = {split_name(words.name)[0] for words in (game.answers, game.guesses)}
    if args.out.exists() and any(f"{name}#".startswith(f"{args.out.name}#") for name in lists):
        raise InputError(f"can't write {args.out}: it is one of the word lists")
    report = check(opened)
    if not report.is_playable:
        return refuse_unplayable(args, args.file, opened.game, report)
    write_text(args.out, _WRITERS[args.to](tree))
    if report.lost:
        names = some_words(report.lost, _LOST_SHOWN)
        remark(f"the tree loses {len(report.lost):,} of its games: {names}")
    stats = picked(tree.stats, "total", "mean", "worst", "weight")
    result = {"file": str(args.out), **stats, "lost": len(report.lost), "lost_answers": report.lost}
    print_result(args.json, result, [wrote(f"{args.out} ({tree.game}): {figures(tree.stats)}")])
    return options.NO if report.lost else options.YES
