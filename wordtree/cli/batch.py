"""`wordtree batch`."""

import argparse
import gc
import math
import shutil
import time
from pathlib import Path

from wordtree.batch.folder import TABLE, Folder
from wordtree.batch.schedule import Batch
from wordtree.cli import options
from wordtree.solver import open_search
from wordtree.tree import MEAN_DECIMALS
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, size_text
from wordtree.words import WordList, read_list

SUMMARY = "decide every opener, and write a tree for each that wins"
EXAMPLE = "--hard --out trees/all/nyt-2026.hard --hours 8"

_BYTES_PER_ANSWER = 48  # In a tree file, on the high side.
_OPENERS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the folder; a rerun resumes it")
    add("--openers", type=Path, metavar="FILE", help="only these, one a line (default: all)")
    add("--any", action="store_true", help="stop once every opener has a verdict")
    hours = "stop after this long (default: when done)"
    add("--hours", type=options.positive_number, default=math.inf, metavar="H", help=hours)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    deadline = time.monotonic() + 3600 * args.hours
    game = options.game_from(args)
    openers = read_list(args.openers) if args.openers else game.guesses
    for opener in openers.words:
        game.check_guess(opener)
    folder = Folder(args.out, game)
    _announce(folder, openers)
    with open_search(game, args.threads, args.memory) as search:
        gc.freeze()  # Or the collector would walk all of Numba again for every few trees.
        try:
            with progress_meter("openers", True, deadline) as progress:
                batch = Batch(search, folder, set(openers.words), progress)
                batch.run(not args.any, deadline)
        except KeyboardInterrupt:
            note(f"All that was finished is in {folder.path}. The same command goes on from there.")
            raise
    if args.json:
        options.print_json(batch.counts)
    else:
        _print(batch, folder, optimal=not args.any)
    return options.YES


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
    if undecided or (optimal and proven < wins):
        print("The time ran out. The same command goes on from here.")
    best = batch.rows[: min(wins, _OPENERS_SHOWN)]
    if best:
        print("\nopener   total    mean  worst")
    for row in best:
        figures = f"{row.total:7}{row.mean:8.{MEAN_DECIMALS}f}{row.worst:7}"
        print(f"{row.opener:7}{figures}  {'optimal' if row.optimal else 'not proven optimal'}")
    print(f"\nEvery opener is in {folder.path / TABLE}")
    if best:
        path = folder.tree_path(best[0].opener)
        print(f'To read a tree, open {path}: play its "guess", find your')
        print('colours under "then" (G green, y yellow, . grey), and go on from that line.')
        print(f"To check it: wordtree verify {path}")
