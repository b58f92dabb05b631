"""Running the two solvers, each in a process of its own, and measuring them. POSIX only."""

import os
import re
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from resource import RLIMIT_CPU, setrlimit
from typing import Any, NamedTuple

import orjson

from wordtree.model.words import NAMED_LISTS

ROOT = Path(__file__).parent.parent

Install = tuple[Path, ...]  # The folders in which Python finds one version of wordtree.
HERE: Install = (ROOT,)

REAL = "real"  # In place of the name of a list, this stands for the real game.
SUITES = {
    "normal": ["tarse", "slipt", "praty", "duras", "basho", "pipes"],
    "hard": ["salet", "tepal", "girts", "fenis", "fugie"],
}

_EACH_SEARCH = (
    "batch --openers few.txt --net common",
    "next batch:.GGGG --hard",
    "best --words 2 --among answers",
    "sheet climb --minutes 0.01",
    "sheet --words 2 --entries 1 --minutes 0.01",
    "compare --opener climb",
)
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    out: str
    err: str
    code: int
    cut_short: bool

    def checked(self) -> "Run":
        """Return it, or stop the benchmark if it failed. Exit code 1 only reports a loss."""
        if self.has_failed:
            sys.exit(f"error: a run ended with code {self.code}:\n{self.err}")
        return self

    @property
    def has_failed(self) -> bool:
        return self.code not in (0, 1) or "Traceback" in self.err

    def find(self, pattern: str) -> float:
        if not (match := re.search(pattern, self.out + self.err)):
            sys.exit(f"error: no {pattern!r} in this output:\n{self.out}{self.err}")
        return float(match[1])

    @property
    def result(self) -> Any:
        return orjson.loads(self.out)

    @property
    def nodes(self) -> int:
        return sum(map(int, re.findall(r"(\d+) nodes", self.err)))


def _measure(
    command: Sequence[str],
    folder: Path,
    seconds: int | None = None,
    environment: Mapping[str, str] | None = None,
) -> Run:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        limit = partial(setrlimit, RLIMIT_CPU, (seconds, seconds)) if seconds else None
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=out, stderr=err, preexec_fn=limit
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        megabytes = usage.ru_maxrss * _MAXRSS_BYTES / 1e6
        cut_short = seconds is not None and process.returncode < 0
        cpu, code = usage.ru_utime + usage.ru_stime, process.returncode
        return Run(cpu, wall, megabytes, out.read(), err.read(), code, cut_short)


def run_python(
    folder: Path,
    args: Sequence[str],
    install: Install = HERE,
    seconds: int | None = None,
    cache: Path | None = None,
) -> Run:
    """Run Python for at most these `seconds` of CPU. With `cache`, Numba uses only that folder."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, install))}
    if cache:
        environment.pop("NUMBA_CACHE_LOCATOR_CLASSES", None)
        environment["NUMBA_CACHE_DIR"] = str(cache)
    return _measure([sys.executable, *args], folder, seconds, environment)


def compile_engine(folder: Path, install: Install = HERE) -> None:
    """Run each kind of search on a small game, since a command compiles only what it needs."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    (folder / "few.txt").write_text("batch catch hatch latch match patch watch shore snore")
    for command in _EACH_SEARCH:
        args = "-m", "wordtree", *command.split(), "--answers", "few.txt"
        run_python(folder, args, install)  # It has compiled even if its minutes ran out.


def run_ours(folder: Path, lists: str, mode: str, threads: int, *args: str) -> Run:
    named = () if lists == REAL else ("--lists", lists)
    return run_command(folder, *args, *named, "--mode", mode, "--threads", str(threads))


def run_command(folder: Path, *args: str) -> Run:
    return run_python(folder, ["-m", "benchmarks.counted", *args, "--json"]).checked()


def seconds_until_shown(text: str, *args: str) -> float:
    """From the start of wordtree until its terminal shows the text. It is then stopped."""
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    start, shown = time.perf_counter(), b""
    command = [sys.executable, "-m", "wordtree", *args]
    with subprocess.Popen(command, cwd=ROOT, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(screen, "rb", 0) as output, suppress(OSError):  # The end, on Linux.
            while text.encode() not in shown and (more := output.read(4096)):
                shown += more
        seconds = time.perf_counter() - start
        process.kill()
    if text.encode() not in shown:
        sys.exit(f"error: no {text!r} in this output:\n{shown.decode()}")
    return seconds


class Peer:
    """Alex Selby's solver, which uses one thread."""

    def __init__(self, executable: Path, folder: Path) -> None:
        self._executable, self._folder = executable.resolve(), folder
        self._runs: dict[tuple[str, ...], Run] = {}

    def run(
        self, lists: str, mode: str, opener: str, *args: str, seconds: int | None = None
    ) -> Run:
        key = (lists, mode, opener, *args)
        if key not in self._runs:
            answers, guesses = (str(ROOT / "wordlists" / file) for file in NAMED_LISTS[lists])
            command = [str(self._executable), "-h", answers, "-a", guesses, "-w", opener, *args]
            if mode == "hard":
                command.append("-H")
            self._runs[key] = _measure(command, self._folder, seconds)
        return self._runs[key]

    def solve(self, lists: str, mode: str, opener: str, total: int) -> float:
        """Its search time, once it is seen to find the same total."""
        run = self.run(lists, mode, opener)
        if run.find(r"score = (\d+)") != total:
            sys.exit(f"error: the peer's total for {opener} is not {total}")
        return search_seconds(run)

    def mean_seconds(
        self, lists: str, mode: str, openers: list[str], seconds: int, *args: str
    ) -> float:
        """At most its mean search time: a run is cut short after `seconds`, start-up included."""
        runs = [self.run(lists, mode, opener, *args, seconds=seconds) for opener in openers]
        idle = self.run(lists, mode, "qajaq", "-b", "1")
        start_up = idle.cpu - search_seconds(idle)
        times = [run.cpu - start_up if run.cut_short else search_seconds(run) for run in runs]
        return sum(times) / len(times)


def search_seconds(run: Run) -> float:
    return run.find(r"Time taken = ([\d.]+)s")
