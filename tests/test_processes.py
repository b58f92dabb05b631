"""What shows only in a process of its own: the cache, bounds checks and signals."""

import os
import signal
import time

import pytest

from tests.conftest import ROOT, start_python
from wordtree import load_tree, solve, verify
from wordtree.batch.table import read_table

needs_signals = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")


def finished(process, timeout=400):
    try:
        out, err = process.communicate(timeout=timeout)
    finally:
        process.kill()
    return process.returncode, out, err


def test_the_engine_compiles_once_and_then_runs_from_the_cache(tmp_path):
    args = ["-m", "wordtree", "solve", "salet", "--hard", "--lists", "nyt-2022"]
    cache = tmp_path / "cache"
    for compiles in (True, False):
        code, out, err = finished(start_python(*args, cwd=tmp_path, NUMBA_CACHE_DIR=str(cache)))
        assert (code, "total 8097" in out, "Compiling" in err) == (0, True, compiles)
    [compiled] = cache.rglob("*.nbc")
    assert b"numba.unresolved" not in compiled.read_bytes()  # A recursive call that would crash.


def test_the_search_stays_within_its_arrays():
    tests = [f"tests/test_{name}.py" for name in ("search", "sheets", "advice", "published")]
    args = ["-m", "pytest", "-x", *tests, "-k", "not 5-normal and not kept"]  # The slow ones.
    code, out, _ = finished(start_python(*args, NUMBA_BOUNDSCHECK="1"))
    assert code == 0, out


def test_verify_does_not_load_the_engine():
    code, _, imports = finished(
        start_python("-X", "importtime", "-m", "wordtree", "verify", ROOT / "trees" / "raise.json")
    )
    assert (code, "wordtree.verifier" in imports) == (0, True)
    assert "wordtree.engine" not in imports
    assert "numba" not in imports


@needs_signals
def test_ctrl_c_stops_a_solve_and_writes_nothing(tmp_path):
    solve("raise", optimal=False)  # Compile first.
    process = start_python(
        "-m", "wordtree", "solve", "qajaq", "--hard", "--max-guesses", "7", cwd=tmp_path
    )
    time.sleep(4)
    process.send_signal(signal.SIGINT)
    assert finished(process, timeout=20) == (130, "", "Interrupted.\n")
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
