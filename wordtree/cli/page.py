"""`wordtree page`."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.page import DEFAULT_FOLDER, UnplayableError, write_page
from wordtree.views.output import print_json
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
    try:
        files, given = options.expanded(args.files), options.game_options(args)
        page = write_page(args.site or args.out, files, given, remark, site=bool(args.site))
    except UnplayableError as error:
        return options.refuse_unplayable(args, error.path, error.game, error.report)
    names = {"trees": page.trees, "sheets": page.sheets, "tables": page.tables}
    if args.json:
        print_json({"file": printable(str(page.path)), "bytes": page.size, **names})
    else:
        counts = [f"{len(n)} {kind if len(n) > 1 else kind[:-1]}" for kind, n in names.items() if n]
        summary = f"Wrote {args.site or args.out}, {page.size / 1e6:.1f} MB: {', '.join(counts)}."
        hosting = "Put the folder on a static host with HTTPS, and open its address on a phone."
        print(printable(f"{summary} {hosting if args.site else 'Open it in a browser.'}"))
    return options.YES
