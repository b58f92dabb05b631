"""`wordtree page`."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.page import DEFAULT_FOLDER, UnplayableError, write_page
from wordtree.views.terminal import printable, remark

SUMMARY = "write a web page to play, explore, drill and share strategies"
EXAMPLE = "trees/raise.json trees/raise.sheet.json -o raise.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    files = f"trees, sheets, tables of openers, or folders of them (default: {DEFAULT_FOLDER}/)"
    add("files", nargs="*", type=Path, metavar="FILE", help=files)
    add(
        "-o",
        "--out",
        type=options.output_file,
        required=True,
        metavar="FILE.html",
        help="where to write",
    )
    options.add_game_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    try:
        page = write_page(args.out, args.files, options.game_options(args), remark)
    except UnplayableError as error:
        return options.refuse_unplayable(error.path, error.report)
    names = {"trees": page.trees, "sheets": page.sheets, "tables": page.tables}
    if args.json:
        options.print_json({"file": printable(str(args.out)), "bytes": page.size, **names})
    else:
        counts = [f"{len(n)} {kind if len(n) > 1 else kind[:-1]}" for kind, n in names.items() if n]
        summary = f"Wrote {args.out}, {page.size / 1e6:.1f} MB: {', '.join(counts)}."
        print(printable(f"{summary} Open it in a browser."))
    return options.YES
