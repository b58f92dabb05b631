"""This checkout against another commit, on the same machine in the same run."""

import shutil
import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks.programs import HERE, ROOT, Install, Run, run_ours
from wordtree.batch.table import read_table
from wordtree.model.words import named_lists

LISTS = "nyt-2026"  # Every commit has these.
FAMILIES = [w for w in named_lists(LISTS)[1].words if w[0] in "cst" and {"a", "e"} <= set(w)]


def install(commit: str, folder: Path) -> Install:
    """The commit's files, and the libraries that it asks for."""
    source, libraries, archive = folder / "source", folder / "libraries", folder / "source.zip"
    if subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT).returncode:
        sys.exit(f"error: git has no commit {commit}")
    shutil.unpack_archive(archive, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(libraries)]
    if subprocess.run([*pip, source]).returncode:
        sys.exit(f"error: {commit} can't be installed")
    return source, libraries


class Against:
    """The two take turns, so that a change in the machine's speed falls on both."""

    def __init__(self, earlier: Install, folder: Path) -> None:
        self._installs, self._folder = (earlier, HERE), folder
        self._both(LISTS, "normal", 1, "solve", "tarse", "--any")  # Compile.
        print(f"{'':48}{'then, s':>10}{'now, s':>10}{'now/then':>10}")

    def suites(self, suites: Mapping[str, Sequence[str]]) -> None:
        for mode, openers in suites.items():
            ratios = []
            for opener in openers:
                turns = [self._both("nyt-2022", mode, 1, "solve", opener) for _ in range(3)]
                _agree(opener, *turns[0])
                then, now = (
                    statistics.median(run.result["search_seconds"] for run in runs)
                    for runs in zip(*turns, strict=True)
                )
                ratios.append(_show(f"search, nyt-2022 {mode} {opener}", then, now))
            print(f"  {mode} mode: {1 / statistics.geometric_mean(ratios):.2f} times as fast")

    def batch(self, mode: str, *args: str) -> None:
        (sample := self._folder / "families.txt").write_text("\n".join(FAMILIES))
        seconds, tables = [], []
        for number, where in enumerate(self._installs):
            out = self._folder / f"families.{mode}{len(args)}.{number}"
            command = "batch", "--out", str(out), "--openers", str(sample), *args
            seconds.append(run_ours(self._folder, LISTS, mode, 2, *command, install=where).cpu)
            rows = read_table(out / "openers.csv")  # First trees may differ.
            tables.append({r.opener: r.total if r.optimal else r.verdict for r in rows})
        if tables[0] != tables[1]:
            sys.exit(f"error: the two batches in {mode} mode have different tables")
        _show(" ".join([f"CPU, batch of {len(FAMILIES)}, {LISTS} {mode}", *args]), *seconds)

    def advice(self) -> None:
        then, now = self._both(LISTS, "normal", 2, "next", "fuzzy:.....")
        _agree("fuzzy:.....", then, now)
        _show(f"CPU, next fuzzy:....., {LISTS}", then.cpu, now.cpu)
        _show("wall, the same", then.wall, now.wall)

    def _both(self, lists: str, mode: str, threads: int, *args: str) -> list[Run]:
        runs = []
        for number, where in enumerate(self._installs):
            (folder := self._folder / f"files.{number}").mkdir(exist_ok=True)
            runs.append(run_ours(folder, lists, mode, threads, *args, install=where))
        return runs


def _agree(name: str, then: Run, now: Run) -> None:
    if (was := then.result["total"]) != now.result["total"]:
        sys.exit(f"error: the total of {name} was {was}, and is now {now.result['total']}")


def _show(name: str, then: float, now: float) -> float:
    print(f"{name:48}{then:10.3f}{now:10.3f}{now / then:10.2f}", flush=True)
    return now / then
