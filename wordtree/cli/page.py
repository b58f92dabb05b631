"""`wordtree page`."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.model.sheet import Sheet
from wordtree.page.content import StrategyFile, TableFile
from wordtree.page.sources import DEFAULT_FOLDER, UnplayableError
from wordtree.page.writing import write_page
from wordtree.views.output import print_result
from wordtree.views.terminal import printable, remark

SUMMARY = "write a web page to play, explore, drill and share strategies"
EXAMPLE = "trees/raise.json everyday-4 -o raise.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    default = f"those in {DEFAULT_FOLDER}/, and those that come with wordtree"
    files = f"trees, sheets, tables of openers, or folders of them (default: {default})"
    add("files", nargs="*", type=Path, metavar="FILE", help=files)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "-o",
        "--out",
        type=options.output_file,
        default=Path("wordtree.html"),
        metavar="FILE.html",
        help="where to write (default: wordtree.html)",
    )
    where.add_argument(
        "--site",
        type=options.output_folder,
        metavar="DIR",
        help="write a folder for any static host, which a phone can install and then use offline",
    )
    options.add_game_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    out = args.site or args.out
    try:
        paths, given = options.expanded(args.files), options.game_options(args)
        page, files = write_page(out, paths, given, remark, site=bool(args.site))
    except UnplayableError as error:
        return options.refuse_unplayable(args, error.path, error.game, error.report)
    strategies = [file for file in files if isinstance(file, StrategyFile)]
    names = {
        "trees": [file.name for file in strategies if not isinstance(file.strategy, Sheet)],
        "sheets": [file.name for file in strategies if isinstance(file.strategy, Sheet)],
        "tables": [file.name for file in files if isinstance(file, TableFile)],
    }
    size = page.stat().st_size
    counts = [f"{len(n)} {kind if len(n) > 1 else kind[:-1]}" for kind, n in names.items() if n]
    summary = f"Wrote {out}, {size / 1e6:.1f} MB: {', '.join(counts)}."
    hosting = "Put the folder on a static host with HTTPS, and open its address on a phone."
    text = printable(f"{summary} {hosting if args.site else 'Open it in a browser.'}")
    print_result(args.json, {"file": printable(str(page)), "bytes": size, **names}, [text])
    return options.YES
