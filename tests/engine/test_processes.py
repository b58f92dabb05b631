"""What shows only in a process of its own: the cache, bounds checks and signals."""

import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.conftest import ROOT, start_python
from wordtree import load_tree, solve, verify
from wordtree.batch.table import read_table
from wordtree.engine.runtime import jit
from wordtree.engine.runtime.build_id import BUILD_ID

TINY = (
    "from wordtree.engine.runtime import building, jit\n"
    "@jit.task('tiny')\ndef twice(number: int) -> int:\n    return 2 * number\n"
    "print(twice(21), int(not building._COMPILED))"  # The 1 says that it came from the cache.
)

needs_signals = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")


def finished(process, timeout=400):
    try:
        out, err = process.communicate(timeout=timeout)
    finally:
        process.kill()
    return process.returncode, out, err


def test_processes_share_a_cold_cache_and_then_run_from_it(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY)
    for count, outputs in ((3, {"42 0\n", "42 1\n"}), (1, {"42 1\n"})):
        cache = {"NUMBA_CACHE_DIR": str(tmp_path)}
        started = [start_python("tiny.py", cwd=tmp_path, **cache) for _ in range(count)]
        assert {finished(process)[1] for process in started} <= outputs


def test_the_engine_runs_from_its_cache(tmp_path):
    solve("raise", optimal=False)  # Compile first.
    args = ["-m", "wordtree", "solve", "salet", "--hard", "--lists", "nyt-2022"]
    code, out, err = finished(start_python(*args, cwd=tmp_path))
    assert (code, "total 8097" in out, "Compiling" in err) == (0, True, False)
    assert [*Path(jit._cache_of("search").cache_path).glob(f"*{BUILD_ID}*.nbc")]


def test_a_read_only_install_on_a_generic_processor_gives_the_same_tree(tmp_path):
    """Permissions do not hold root back, so files stand where each cache folder would be made."""
    for name in ("wordtree", "wordlists"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    blocked = tmp_path / "wordtree" / "engine" / "board" / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    args = ["-m", "wordtree", "solve", "tarse", "--hard", "--net", "answers", "-o", "tree.json"]
    code, _, err = finished(start_python(*args, cwd=tmp_path, NUMBA_CPU_NAME="generic", **homes))
    assert (code, "can't be kept" in err) == (0, True)
    assert (tmp_path / "tree.json").read_bytes() == (ROOT / "trees/tarse.hard.json").read_bytes()


def test_a_damaged_cache_is_made_again(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY)

    def run():
        return finished(start_python("tiny.py", cwd=tmp_path, NUMBA_CACHE_DIR=str(tmp_path)))[:2]

    run()
    for kind in ("nbc", "nbi"):
        [path] = tmp_path.rglob(f"*.{kind}")
        path.write_bytes(path.read_bytes()[:40])
        assert [run(), run()] == [(0, "42 0\n"), (0, "42 1\n")]


def test_the_bounds_check_sees_a_vector_that_runs_over_the_padding(tmp_path):
    (tmp_path / "edge.py").write_text(
        "import numpy as np\n"
        "from wordtree.engine.runtime import jit, instructions, structs\n"
        "@jit.task('edge')\ndef peek(row: structs.Bytes, start: int) -> bool:\n"
        "    return instructions.any_bit(instructions.load(row, start))\n"
        "for start in (64, 65):\n    print(peek(np.ones(128, np.uint8), start))"
    )
    variables = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_BOUNDSCHECK": "1"}
    _, out, err = finished(start_python("edge.py", cwd=tmp_path, **variables))
    assert (out, "IndexError" in err) == ("True\n", True)


@pytest.mark.parametrize(
    "command", ["--help", "verify trees/raise.json", "show trees/raise.json --depth 6"]
)
def test_a_closed_pipe_ends_a_command_quietly(command):
    with start_python("-m", "wordtree", *command.split(), PYTHONUNBUFFERED="") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_the_search_stays_within_its_arrays():
    names = "engine/test_search engine/test_published solving/sheets/test_smallest test_fuzz"
    tests = [*(f"tests/{name}.py" for name in names.split()), "tests/solving/advice"]
    chosen = "tuned or rare or length or signature or brute_force or every_opener"
    args = ["-m", "pytest", "-x", *tests, "-k", chosen]  # Small games of every kind, and real ones.
    code, out, _ = finished(start_python(*args, NUMBA_BOUNDSCHECK="1"))
    assert code == 0, out


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in /proc")
def test_a_large_memo_is_taken_as_it_is_used():
    solve("raise", optimal=False)  # Compile first.
    script = """if True:
        import wordtree
        wordtree.solve("salet", wordtree.Game(lists="nyt-2022"), memory=1500)
        print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])"""
    code, kilobytes, _ = finished(start_python("-c", script))
    assert code == 0
    assert int(kilobytes) < 1_000_000


def test_verify_does_not_load_the_engine():
    code, _, imports = finished(
        start_python("-X", "importtime", "-m", "wordtree", "verify", ROOT / "trees" / "raise.json")
    )
    assert (code, "wordtree.verifier" in imports) == (0, True)
    assert "wordtree.engine" not in imports
    assert "numba" not in imports


@needs_signals
def test_ctrl_c_stops_a_solve_and_writes_nothing(tmp_path):
    """The signal is sent from the wait for the search's threads, once they have tried a guess."""
    script = """if True:
        import os, signal
        from wordtree.cli.main import run
        from wordtree.engine import Engine
        reporting = Engine.reporting
        Engine.reporting = lambda engine, _: reporting(
            engine, lambda: engine.nodes and os.kill(os.getpid(), signal.SIGINT)
        )
        run()"""
    args = "solve", "qajaq", "--hard", "--max-guesses", "7"
    code, out, err = finished(start_python("-c", script, *args, cwd=tmp_path))
    assert (code, out, err.splitlines()[-1], "Traceback" in err) == (130, "", "Interrupted.", False)
    assert not list(tmp_path.iterdir())


@needs_signals
def test_ctrl_c_leaves_a_batch_whole(tmp_path):
    process = start_python("-m", "wordtree", "batch", "--hard", "--out", tmp_path)
    while len(list(tmp_path.glob("*.json"))) < 5 and process.poll() is None:
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    code, _, err = finished(process, timeout=20)
    assert (code, "Traceback" in err) == (130, False)
    winners = [row for row in read_table(tmp_path / "openers.csv") if row.verdict == "wins"]
    files = {f"{row.opener}.json" for row in winners} | {"openers.csv"}
    assert {path.name for path in tmp_path.iterdir() if path.stem != "batch"} == files
    for row in winners:
        assert verify(load_tree(tmp_path / f"{row.opener}.json")).total == row.total
