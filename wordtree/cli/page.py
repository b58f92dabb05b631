"""`wordtree page`."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.page import DEFAULT_FOLDER, UnplayableError, write_page
from wordtree.views.terminal import printable, remark

SUMMARY = "write a web page to play, explore, drill and share strategies"
EXAMPLE = "trees/raise.json everyday-4 -o raise.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    default = f"those in {DEFAULT_FOLDER}/, and those that come with wordtree"
    files = f"trees, sheets, tables of openers, or folders of them (default: {default})"
    add("files", nargs="*", type=Path, metavar="FILE", help=files)
    add(
        "-o",
        "--out",
        type=options.output_file,
        default=Path("wordtree.html"),
        metavar="FILE.html",
        help="where to write (default: wordtree.html)",
    )
    options.add_game_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    try:
        page = write_page(
            args.out, options.expanded(args.files), options.game_options(args), remark
        )
    except UnplayableError as error:
        return options.refuse_unplayable(args, error.path, error.report)
    names = {"trees": page.trees, "sheets": page.sheets, "tables": page.tables}
    if args.json:
        options.print_json({"file": printable(str(args.out)), "bytes": page.size, **names})
    else:
        counts = [f"{len(n)} {kind if len(n) > 1 else kind[:-1]}" for kind, n in names.items() if n]
        summary = f"Wrote {args.out}, {page.size / 1e6:.1f} MB: {', '.join(counts)}."
        print(printable(f"{summary} Open it in a browser."))
    return options.YES
