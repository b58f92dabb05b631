"""The benchmark. Run it on an idle machine: see `docs/performance.md`.

python -m benchmarks.run [ROW... | all] [--peer EXECUTABLE] [--tables FOLDER] [--against COMMIT]
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from benchmarks import against
from benchmarks.cluster import one_thread_workers
from benchmarks.other_lists import nerdle, primel, random_words
from benchmarks.programs import (
    REAL,
    ROOT,
    SUITES,
    Peer,
    Run,
    compile_engine,
    run_command,
    run_ours,
    seconds_until_shown,
)
from benchmarks.published import compare
from benchmarks.real_days import real_day_lines
from benchmarks.versions import versions_for
from wordtree.batch.table import read_table
from wordtree.heuristics.rules_of_thumb import RULES
from wordtree.model.words import named_lists

ROWS = ["suites", "wide", "process", "best", "verdicts", "optima", "qajaq", "scaling", "cluster"]
ROWS += ["winners", "advice", "rules", "lists", "days", "whole"]
OPENERS = list(named_lists("nyt-2022")[1].words)
random.Random(2026).shuffle(OPENERS)  # Every sample is a start of this order.

# The peer would need hours or days for the long rows, so it gets a few openers, each for so long.
PEER_SAMPLE, PEER_SECONDS = OPENERS[:6], 15


class Benchmark:
    """Each of the `ROWS` is a method."""

    def __init__(self, folder: Path, peer: Path | None, tables: Path | None) -> None:
        self._folder, self._tables = folder, tables
        self._peer = Peer(peer, folder) if peer else None
        self._runs: dict[tuple[object, ...], Run] = {}
        compile_engine(folder)

    def suites(self) -> None:
        for mode, openers in SUITES.items():
            ratios = [self._one_search("nyt-2022", mode, opener) for opener in openers]
            if self._peer:
                print(f"  {mode} mode: geometric mean {statistics.geometric_mean(ratios):.1f}x")

    def wide(self) -> None:
        self._one_search("nyt-2026b", "normal", "raise")
        self._one_search("nyt-2026b", "hard", "tarse")

    def whole(self) -> None:
        self._batch("nyt-2022", "hard", 2, len(OPENERS))

    def process(self) -> None:
        run = self._median("nyt-2022", "normal", 2, "tarse")
        peer = self._peer.run("nyt-2022", "normal", "tarse").wall if self._peer else None
        _show("whole process, nyt-2022 normal tarse", 2, run, run.wall, peer)

    def best(self) -> None:
        for lists, mode in (("nyt-2022", "normal"), ("nyt-2022", "hard"), ("nyt-2023", "normal")):
            run = self._once(lists, mode, 2, "best")
            opener, total = (run.result["openers"][0][key] for key in ("opener", "total"))
            peer = self._estimate(lists, mode, len(OPENERS), "-b", str(total))
            _show(f"best, {lists} {mode}: {opener} {total}", 2, run, run.cpu, peer, "~")

    def verdicts(self) -> None:
        self._batch("nyt-2023", "hard", 2, len(OPENERS), "--any", peer_args=["-d"])

    def optima(self) -> None:
        for lists, mode in product(("nyt-2022", "nyt-2023"), SUITES):
            self._batch(lists, mode, 2, 500, peer_args=[])

    def winners(self) -> None:
        rows = read_table(ROOT / "trees" / "openers.hard.csv")
        wins = {row.opener for row in rows if row.verdict == "wins"}
        for mode, among in (("normal", OPENERS), ("hard", [w for w in OPENERS if w in wins])):
            run = self._batch(REAL, mode, 2, 100, among=among)
            print(f"  {run.cpu / run.result['optimal']:.2f} core-seconds for each winner")

    def advice(self) -> None:
        run = self._once(REAL, "normal", 2, "next", "fuzzy:.....")
        _show(f"next fuzzy:....., real: {run.result['total']}", 2, run, run.wall)
        seconds = seconds_until_shown("is safe", "next", "fuzzy:.....", "--threads", "2")
        print(f"  a safe guess is shown after {seconds:.1f} s")

    def qajaq(self) -> None:
        for mode in SUITES:
            run = self._once("nyt-2022", mode, 2, "solve", "qajaq")
            peer = self._peer.mean_seconds("nyt-2022", mode, ["qajaq"], 60) if self._peer else None
            _show(f"nyt-2022 {mode} qajaq: {run.result['total']}", 2, run, run.cpu, peer, ">")

    def scaling(self) -> None:
        _speed_up(*(self._batch("nyt-2022", "hard", n, 300) for n in (1, 2)))
        _speed_up(*(self._batch("nyt-2023", "hard", n, 1485, "--any") for n in (1, 2)))
        for work in (["best"], ["solve", "qajaq"]):
            runs = [self._once("nyt-2022", "normal", threads, *work) for threads in (1, 2)]
            for threads, run in enumerate(runs, 1):
                _show(f"{' '.join(work)}, nyt-2022 normal", threads, run, run.wall)
            _speed_up(*runs)

    def cluster(self) -> None:
        sample = self._folder / "openers.txt"
        sample.write_text("\n".join(OPENERS[:200]))

        def batch(name: str, *args: str) -> tuple[float, bytes]:
            out = self._folder / name
            command = ["batch", "--out", str(out), "--openers", str(sample), *args]
            run = run_ours(self._folder, "nyt-2022", "hard", 2, *command)
            if run.result["undecided"] or run.result["optimal"] < run.result["wins"]:
                sys.exit(f"error: the {name} batch did not finish:\n{run.err}")
            print(f"{f'200 optima, nyt-2022 hard, {name}':56}{run.wall:8.1f}", flush=True)
            return run.wall, b"".join(map(Path.read_bytes, sorted(out.iterdir())))

        local_seconds, local_files = batch("local")
        with one_thread_workers(2) as address:
            seconds, files = batch("cluster", "--scheduler", address)
        if files != local_files:
            sys.exit("error: the cluster's folder is not the same as the local one")
        print(f"  two one-thread workers against two local threads: {local_seconds / seconds:.0%}")

    def rules(self) -> None:
        for name in RULES:
            run = self._once("original", "normal", 2, "solve", "--strategy", name)
            _show(f"{name}, original: {run.result['total']}", 2, run, run.wall)
        run = run_command(self._folder, "lowscore", "--lists", "original")
        _show(f"lowscore, original: {run.result['zero_score']}", 1, run, run.wall)

    def lists(self) -> None:
        def on(name: str, words: Sequence[str], *args: str) -> Run:
            (self._folder / name).write_text("\n".join(words))
            run = self._once("original", "normal", 2, *args, "--answers", name)
            _show(f"{name}, {args[1]}: {run.result['total']}", 2, run, run.wall)
            return run

        lants = on("all-guesses", named_lists("original")[1].words, "solve", "lants", "--any")
        if not run_command(self._folder, "verify", lants.result["file"]).result["valid"]:
            sys.exit("error: the tree for lants is not valid")
        on("primel", primel(), "solve", "12739")
        on("nerdle", nerdle(), "solve", "48-32=16")
        for length, count in product((5, 8), (7_500, 15_000, 30_000)):
            words = random_words(count, length)  # With one guess, all the work is to get ready.
            options = "--guesses", f"{count}x{length}", "--max-guesses", "1"
            on(f"{count}x{length}", words, "solve", words[0], *options)

    def days(self) -> None:
        for opener in ("tarse", "raise"):
            print("\n".join(real_day_lines(opener)), flush=True)

    def _once(self, lists: str, mode: str, threads: int, *args: str) -> Run:
        key = (lists, mode, threads, *args)
        if key not in self._runs:
            self._runs[key] = run_ours(self._folder, lists, mode, threads, *args)
        return self._runs[key]

    def _median(self, lists: str, mode: str, threads: int, opener: str) -> Run:
        runs = [run_ours(self._folder, lists, mode, threads, "solve", opener) for _ in range(3)]
        return sorted(runs, key=lambda run: run.result["search_seconds"])[1]

    def _one_search(self, lists: str, mode: str, opener: str) -> float:
        run = self._median(lists, mode, 1, opener)
        seconds, total = run.result["search_seconds"], run.result["total"]
        peer = self._peer.solve(lists, mode, opener, total) if self._peer else None
        _show(f"search, {lists} {mode} {opener}: {total}", 1, run, seconds, peer)
        return float((peer or 0) / seconds)

    def _estimate(self, lists: str, mode: str, count: int, *args: str) -> float | None:
        if self._peer is None:
            return None
        return count * self._peer.mean_seconds(lists, mode, PEER_SAMPLE, PEER_SECONDS, *args)

    def _batch(
        self,
        lists: str,
        mode: str,
        threads: int,
        count: int,
        *args: str,
        peer_args: list[str] | None = None,
        among: Sequence[str] = OPENERS,
    ) -> Run:
        out, sample = self._folder / "batch", self._folder / "openers.txt"
        sample.write_text("\n".join(among[:count]))
        command = ["batch", "--out", str(out), "--openers", str(sample), *args]
        run = run_ours(self._folder, lists, mode, threads, *command)
        peer = None if peer_args is None else self._estimate(lists, mode, count, *peer_args)
        name = f"{count:,} {'verdicts' if args else 'optima'}, {lists} {mode}"
        _show(name, threads, run, run.cpu, peer, "~")
        if self._tables and lists != REAL:  # Nobody has published its optima.
            comparison = compare(out, self._tables / f"{lists}.{mode}.txt")
            print(f"  {comparison.text}")
            if not comparison.agrees:
                sys.exit(1)
        shutil.rmtree(out)
        return run


_HEADER = f"{'':40} threads   CPU s  wall s  peak MB       nodes   ours s    peer s    ratio"


def _show(
    name: str, threads: int, run: Run, ours: float, peer: float | None = None, mark: str = ""
) -> None:
    """CPU, wall, memory and nodes are the whole process's. The ratio is `peer` to `ours`."""
    line = f"{name:40}{threads:8}{run.cpu:8.1f}{run.wall:8.1f}{run.megabytes:9.0f}{run.nodes:12,}"
    versus = f"{peer:10.1f}{f'{mark}{peer / ours:.1f}x':>9}" if peer else ""
    print(f"{line}{ours:9.3f}{versus}", flush=True)


def _speed_up(one: Run, two: Run) -> None:
    print(f"  two threads against one: {one.wall / two.wall:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure wordtree, beside Alex Selby's solver.")
    known = [*against.ROWS, *ROWS]
    named = f"all, sweep, or some of: {' '.join(known)} (default: suites, or plain with --against)"
    parser.add_argument("rows", nargs="*", help=named)
    parser.add_argument("--peer", type=Path, help="the peer's executable")
    parser.add_argument("--tables", type=Path, help="a folder of optima, as nyt-2022.hard.txt")
    parser.add_argument("--against", metavar="COMMIT", help="compare with this commit or folder")
    args = parser.parse_args()
    groups = {"all": known, "sweep": [row for row in known if row.startswith("sweep")]}
    asked = args.rows or ["plain" if args.against else "suites"]
    rows = [row for name in asked for row in groups.get(name, [name])]
    if unknown := set(rows) - set(known):
        parser.exit(2, f"error: there is no row {min(unknown)}: choose from {' '.join(known)}\n")
    if args.peer and not (args.peer.is_file() and os.access(args.peer, os.X_OK)):
        parser.exit(2, f"error: {args.peer} is not an executable file\n")
    with tempfile.TemporaryDirectory() as folder:
        if compared := [row for row in rows if row in against.ROWS]:
            comparison = against.Against(versions_for(args.against, Path(folder)))
            for row in compared:
                comparison.run(row)
        if rows := [row for row in rows if row in ROWS]:
            benchmark = Benchmark(Path(folder), args.peer, args.tables)
            print(_HEADER, flush=True)
            for row in rows:
                getattr(benchmark, row)()


if __name__ == "__main__":
    main()
