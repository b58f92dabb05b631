"""`wordtree batch`."""

import argparse
import math
import re
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from wordtree.batch.folder import TABLE
from wordtree.batch.opened_table import OpenedTable
from wordtree.batch.running import open_batch
from wordtree.batch.schedule import Batch
from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.formats.lists.words import read_list
from wordtree.model.shipped import or_shipped
from wordtree.model.words import counted, some_words
from wordtree.views.openers import chosen_rows, table_lines
from wordtree.views.output import print_json
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, printable, remark, size_text

SUMMARY = "decide every opener, and write a tree for each that wins"
EXAMPLE = "--hard --hours 8"

_OPENERS_SHOWN = 10
_ADDRESS = re.compile(r"(tcp|tls)://([\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    out = "the folder, which a rerun resumes (default: trees/all/GAME.MODE)"
    add("--out", type=options.output_folder, metavar="DIR", help=out)
    add("--openers", type=Path, metavar="FILE", help="only these, one a line (default: all)")
    add("--any", action="store_true", help="stop once every opener has a verdict")
    hours = "stop after this long (default: when done)"
    add("--hours", type=options.positive_number, default=math.inf, metavar="H", help=hours)
    scheduler = "search on a Dask cluster, such as tcp://host:8786 (default: on this machine)"
    add("--scheduler", type=_address, metavar="ADDRESS", help=scheduler)
    options.add_solver_options(parser, memory=None)


def run(args: argparse.Namespace) -> int:
    deadline = time.monotonic() + 3600 * args.hours
    game = options.game_from(args)
    openers = read_list(or_shipped(args.openers), remark) if args.openers else None
    with ExitStack() as stack:
        with progress_meter("openers", True) as progress:
            opened = open_batch(
                args.out,
                game,
                _tell,
                openers=openers,
                deadline=deadline,
                scheduler=args.scheduler,
                threads=args.threads,
                memory=args.memory,
                progress=progress,
            )
            batch = stack.enter_context(opened)
        _announce(batch)
        try:
            with progress_meter("openers", batch.seconds_left, deadline) as progress:
                batch.run(not args.any, progress)
        except (KeyboardInterrupt, InputError, OSError):
            if batch.folder.is_held:
                path = batch.folder.path
                note(f"All that was finished is in {path}. The same command goes on from there.")
            raise
    if args.json:
        print_json(batch.counts)
    else:
        _print(batch, optimal=not args.any)
    return options.YES


def _address(text: str) -> str:
    address = text if "://" in text else f"tcp://{text}"
    match = _ADDRESS.fullmatch(address)
    if not (match and 0 < int(match["port"]) < 2**16):
        raise argparse.ArgumentTypeError(f'"{text}" is not like tcp://host:8786 or tls://host:8786')
    return address


def _tell(text: str) -> None:
    with tqdm.external_write_mode(sys.stderr):  # Above the progress bar.
        note(text)


def _announce(batch: Batch) -> None:
    wins, loses, undecided, _ = batch.counts.values()
    needed, free = batch.disk_needed, shutil.disk_usage(batch.folder.path).free
    resumed = f", {wins + loses:,} of them already decided" if wins + loses else ""
    note(f"{counted(wins + loses + undecided, 'opener')} ({batch.folder.game.id}){resumed}.")
    note(
        f"Their trees, in {batch.folder.path}, need up to {size_text(needed)} more disk; "
        f"{size_text(free)} is free."
    )
    if needed > free:
        note("warning: the disk may fill up. If it does, make room and run this again")


def _print(batch: Batch, optimal: bool) -> None:
    wins, loses, undecided, proven = batch.counts.values()
    print(f"{wins:,} win ({proven:,} proven optimal), {loses:,} lose, {undecided:,} undecided.")
    rows, folder = batch.rows, batch.folder
    unfinished = [row for row in rows if not row.is_finished(optimal)]
    if failed := [row.opener for row in unfinished if row.cause]:
        print(f"Given up, for causes in the table: {printable(some_words(failed, _OPENERS_SHOWN))}")
        print("The same command tries again.")
    if len(unfinished) > len(failed):
        cause = "The time ran out" if batch.is_out_of_time else "Some trees are missing"
        print(f"{cause}. The same command goes on from here.")
    opened = OpenedTable(folder.path / TABLE)
    if opened.winners:
        _, *lines = table_lines(opened, chosen_rows(opened, ()))  # The first has the counts again.
        print(*lines, sep="\n")
    print("\n" + printable(f"Every opener is in {opened.path}"))
    if best := opened.winners:
        path = printable(str(folder.tree_path(best[0].opener)))
        print(f'To read a tree, open {path}: play its "guess", find your')
        print('colours under "then" (G green, y yellow, . grey), and go on from that line.')
        print(f"To check it: wordtree verify {path}")
