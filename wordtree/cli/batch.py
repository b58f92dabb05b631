"""`wordtree batch`."""

import argparse
import gc
import math
import re
import shutil
import sys
import time
from contextlib import AbstractContextManager, ExitStack
from importlib.util import find_spec
from pathlib import Path

from tqdm import tqdm

from wordtree.batch.claim import check_claimable
from wordtree.batch.folder import TABLE, Folder
from wordtree.batch.pool import Pool, open_local_pool
from wordtree.batch.resume import open_folder
from wordtree.batch.schedule import Batch
from wordtree.batch.table import Row
from wordtree.cli import options
from wordtree.errors import InputError, missing_extra
from wordtree.formats.lists import read_list
from wordtree.model.game import Game
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.model.words import WordList, some_words
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, printable, remark, size_text, table

SUMMARY = "decide every opener, and write a tree for each that wins"
EXAMPLE = "--hard --out trees/all/nyt-2026.hard --hours 8"

_BYTES_PER_ANSWER = 48  # In a tree file, on the high side.
_OPENERS_SHOWN = 10
_PROOFS = {True: "optimal", False: "not proven optimal"}
_ADDRESS = re.compile(r"(tcp|tls)://([\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--out",
        type=options.output_folder,
        required=True,
        metavar="DIR",
        help="the folder; a rerun resumes it",
    )
    add("--openers", type=Path, metavar="FILE", help="only these, one a line (default: all)")
    add("--any", action="store_true", help="stop once every opener has a verdict")
    hours = "stop after this long (default: when done)"
    add("--hours", type=options.positive_number, default=math.inf, metavar="H", help=hours)
    scheduler = "search on a Dask cluster, such as tcp://host:8786 (default: on this machine)"
    add("--scheduler", type=_address, metavar="ADDRESS", help=scheduler)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    deadline = time.monotonic() + 3600 * args.hours
    game = options.game_from(args)
    openers = read_list(args.openers, remark) if args.openers else game.guesses
    try:
        for opener in openers.words:
            game.check_guess(opener)
    except InputError as error:
        raise InputError(f"{args.openers}: {error}") from None
    if args.scheduler and not find_spec("distributed"):
        raise missing_extra("--scheduler", "Dask", "cluster")
    check_claimable(args.out, game.id)
    with ExitStack() as stack:
        pool = stack.enter_context(_open_pool(args, game))  # If this fails, no folder is made.
        with progress_meter("openers", True) as progress:
            folder = stack.enter_context(open_folder(args.out, game, _tell, progress))
        _announce(folder, openers)
        gc.freeze()  # Or the collector would walk all of Numba again for every few trees.
        try:
            with progress_meter("openers", True, deadline) as progress:
                batch = Batch(pool, folder, openers.words, deadline, progress)
                batch.run(optimal=not args.any)
        except (KeyboardInterrupt, InputError, OSError):
            note(f"All that was finished is in {folder.path}. The same command goes on from there.")
            raise
    if args.json:
        options.print_json(batch.counts)
    else:
        _print(batch, folder, optimal=not args.any)
    return options.YES


def _address(text: str) -> str:
    address = text if "://" in text else f"tcp://{text}"
    match = _ADDRESS.fullmatch(address)
    if not (match and 0 < int(match["port"]) < 2**16):
        raise argparse.ArgumentTypeError(f'"{text}" is not like tcp://host:8786 or tls://host:8786')
    return address


def _open_pool(args: argparse.Namespace, game: Game) -> AbstractContextManager[Pool]:
    if not args.scheduler:
        return open_local_pool(game, args.threads, args.memory)
    from wordtree.batch.cluster.client import open_cluster  # Dask is an extra.

    if args.threads:
        remark("--threads does not apply to a cluster: each worker uses its own --nthreads")
    return open_cluster(args.scheduler, game, args.memory, _tell)


def _tell(text: str) -> None:
    with tqdm.external_write_mode(sys.stderr):  # Above the progress bar.
        note(text)


def _announce(folder: Folder, openers: WordList) -> None:
    decided = sum(
        row.verdict != "undecided" and row.opener in openers for row in folder.rows.values()
    )
    needed = (len(openers) - decided) * len(folder.game.answers) * _BYTES_PER_ANSWER
    free = shutil.disk_usage(folder.path).free
    resumed = f", {decided:,} of them already decided" * bool(decided)
    note(f"{len(openers):,} openers ({folder.game.id}){resumed}.")
    note(f"Their trees need up to {size_text(needed)} more disk; {size_text(free)} is free.")
    if needed > free:
        note("warning: the disk may fill up. If it does, make room and run this again")


def _print(batch: Batch, folder: Folder, optimal: bool) -> None:
    wins, loses, undecided, proven = batch.counts.values()
    print(f"{wins:,} win ({proven:,} proven optimal), {loses:,} lose, {undecided:,} undecided.")
    rows = batch.rows
    unfinished = [row for row in rows if not _is_finished(row, optimal)]
    if failed := [row.opener for row in unfinished if row.cause]:
        print(f"Given up, for causes in the table: {printable(some_words(failed, _OPENERS_SHOWN))}")
        print("The same command tries again.")
    if len(unfinished) > len(failed):
        print("The time ran out. The same command goes on from here.")
    if best := rows[: min(wins, _OPENERS_SHOWN)]:
        _print_best(best)
    print(printable(f"Every opener is in {folder.path / TABLE}"))
    if best:
        path = printable(str(folder.tree_path(best[0].opener)))
        print(f'To read a tree, open {path}: play its "guess", find your')
        print('colours under "then" (G green, y yellow, . grey), and go on from that line.')
        print(f"To check it: wordtree verify {path}")


def _is_finished(row: Row, optimal: bool) -> bool:
    return row.verdict == "loses" or row.optimal or (row.verdict == "wins" and not optimal)


def _print_best(rows: list[Row]) -> None:
    lines = [
        (row.opener, row.total, f"{row.mean:.{MEAN_DECIMALS}f}", row.worst, _PROOFS[row.optimal])
        for row in rows
    ]
    print("\n" + table([("opener", "total", "mean", "worst", ""), *lines], (0, 4)) + "\n")
