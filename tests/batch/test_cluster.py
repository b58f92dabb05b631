"""Batches on a real Dask scheduler and real workers, each a process on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tests.batch.batches import contents, longer_game, wait_until
from tests.conftest import ROOT, start_python
from wordtree import solve
from wordtree.batch import schedule
from wordtree.batch.cluster import client as cluster
from wordtree.batch.table import read_table
from wordtree.errors import InputError

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    """No process runs in the batch's folder, or is told of it."""

    def __init__(self, folder):
        self.folder, self._processes = folder, []
        folder.mkdir()

    def start_scheduler(self):
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", "s.json")
        file = self.folder / "s.json"
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, mischief=None, options=("--nthreads", "1", "--no-nanny")):
        preload = ["--preload", "tests.batch.mischief"] if mischief else []
        return self._start("worker", self.address, *options, *preload, MISCHIEF=mischief or "")

    def has_sign(self, name):
        return (self.folder / name).exists()

    def close(self):
        for process in self._processes:
            if process.poll() is None:
                for member in [process, *psutil.Process(process.pid).children(recursive=True)]:
                    member.kill()
            process.wait()

    def _start(self, *args, **variables):
        variables |= {"PYTHONPATH": str(ROOT), "SIGNS": str(self.folder)}
        variables["DASK_TEMPORARY_DIRECTORY"] = str(self.folder)
        command = [sys.executable, "-m", "dask", *args, *LOOPBACK]
        self._processes.append(
            subprocess.Popen(command, cwd=self.folder, env=os.environ | variables)
        )
        return self._processes[-1]


@pytest.fixture
def dask(tmp_path):
    solve("batch", optimal=False, memory=1)  # Compile once, and not on every worker.
    dask = Dask(tmp_path / "dask")
    try:
        dask.start_scheduler()
        yield dask
    finally:
        dask.close()


@pytest.fixture
def start_batch(dask, tmp_path):
    processes = []

    def start(*args):
        command = ["-m", "wordtree", "batch", "--out", "out", "--scheduler", dask.address, *args]
        processes.append(start_python(*command, cwd=tmp_path))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def read_until(process, text):
    lines = []
    while text not in "".join(lines):
        lines.append(process.stderr.readline())
        assert lines[-1], lines
    return "".join(lines)


def test_a_worker_killed_in_mid_batch_changes_nothing(dask, start_batch, cli, tmp_path):
    game = longer_game(tmp_path)
    victim, _ = dask.start_worker("victim"), dask.start_worker("survivor")
    local = cli("batch", "--out", "local", *game, "--json").json
    assert min(local["optimal"], local["loses"]) > 10
    batch = start_batch(*game, "--json")
    wait_until(lambda: dask.has_sign("holding") and Path("out/batch.journal").stat().st_size)
    assert batch.poll() is None
    victim.kill()
    out, err = batch.communicate(timeout=200)
    assert (batch.returncode, json.loads(out)) == (0, local)
    assert contents() == contents("local")
    assert (err.count("has joined"), err.count("has left"), "Traceback" in err) == (2, 1, False)


def test_a_worker_searches_within_the_sets(dask, cli, small):
    dask.start_worker()
    Path("some.txt").write_text("knelt")
    game = [*small, "--hard", "--max-guesses", "4", "--net", "accepted", "--vocabulary", "some.txt"]
    cli("batch", "--out", "local", *game)
    cli("batch", "--out", "out", *game, "--any", "--scheduler", dask.address)
    counts = cli("batch", "--out", "out", *game, "--scheduler", dask.address, "--json").json
    assert (min(counts["optimal"], counts["loses"]) > 0, contents()) == (True, contents("local"))


def test_an_opener_that_keeps_killing_its_worker_is_undecided(dask, cli, small):
    dask.start_worker("poisoned", ["--nthreads", "2"])  # Its nanny restarts it.
    Path("some.txt").write_text("climb\nsnore\nbatch")
    batch = ["batch", "--out", "out", "--openers", "some.txt", *small]
    result = cli(*batch, "--scheduler", dask.address)
    rows = {row.opener: row for row in read_table(Path("out/openers.csv"))}
    assert (rows["climb"].verdict, rows["batch"].verdict) == ("undecided", "undecided")
    assert rows["climb"].cause.startswith("3 workers died")
    assert rows["batch"].cause.endswith("MemoryError")
    assert (rows["snore"].optimal, rows["snore"].cause) == (True, "")
    assert (result.code, "Given up" in result.out, "ran out" in result.out) == (0, True, False)
    assert "CLIMB is given up" in result.err
    assert cli(*batch, "--json").json["optimal"] == 3
    assert "cause" not in Path("out/openers.csv").read_text()


def test_workers_of_another_version_are_refused(dask, start_batch, cli, small):
    dask.start_worker("old")
    result = cli("batch", "--out", "out", "--scheduler", dask.address, *small)
    assert (result.code, "it has wordtree 0.0.1, but this is" in result.err) == (2, True)
    assert result.err.endswith(f"error: every worker of {dask.address} was refused\n")
    assert not list(Path("out").glob("*.json"))

    dask.start_worker("survivor")
    dask.start_worker("edited")
    wait_until(lambda: worker_count(dask) == 3)
    batch = start_batch(*small, "--json")
    read_until(batch, "the same version number, but other code")
    (dask.folder / "holding").touch()
    out, _ = batch.communicate(timeout=200)
    assert (batch.returncode, json.loads(out)["undecided"]) == (0, 0)


def worker_count(dask):
    with cluster.Client(dask.address, set_as_default=False) as client:
        return len(client.nthreads())


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_however_a_batch_ends_its_searches_stop(dask, start_batch, cli, small, monkeypatch):
    def wait_for_stop():
        wait_until(lambda: dask.has_sign("stopped"))
        for name in ("searching", "stopped"):
            (dask.folder / name).unlink()

    Path("one.txt").write_text("fuzzy")
    small += ["--openers", "one.txt"]
    for ending, code in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        batch = start_batch(*small)
        if ending == signal.SIGINT:
            read_until(batch, "Waiting for workers")
            dask.start_worker("endless")
        wait_until(lambda: dask.has_sign("searching"))
        batch.send_signal(ending)
        _, err = batch.communicate(timeout=200)
        assert (batch.returncode, "Traceback" in err) == (code, False)
        wait_for_stop()

    clock = SimpleNamespace(monotonic=lambda: 1e12 * dask.has_sign("searching"))
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "time", clock)
        result = cli("batch", "--out", "out", "--scheduler", dask.address, "--hours", "1", *small)
    assert (result.code, "The time ran out" in result.out) == (0, True)
    wait_for_stop()

    batch = start_batch(*small)
    wait_until(lambda: dask.has_sign("searching"))
    dask.scheduler.kill()
    _, err = batch.communicate(timeout=200)
    assert (batch.returncode, "Traceback" in err) == (2, False)
    assert err.splitlines()[-1].startswith(f"error: can't reach a scheduler at {dask.address}")
    wait_for_stop()


@pytest.mark.parametrize("listens", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler(cli, small, monkeypatch, listens):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        address = f"127.0.0.1:{port.getsockname()[1]}"
        result = cli("batch", "--out", "out", "--scheduler", address, *small)
    assert result.refuses(f"can't reach a scheduler at tcp://{address}")
    assert not Path("out").exists()


class LoadingWorker:
    is_admitted = is_ready = is_gone = False
    refusal = ""

    def __init__(self, client, address, threads):
        self.address = address

    def admit(self, game, memory, then):
        pass

    def dismiss(self):
        self.is_gone = True


@pytest.fixture
def roll(monkeypatch):
    """Call a cluster's roll with these workers present. Returns all that it has said."""
    monkeypatch.setattr(cluster, "RemoteWorker", LoadingWorker)
    said = []
    pool = cluster.Cluster("tcp://127.0.0.1:1", None, 1, said.append)

    def call(*present, paused=()):
        pool._call_roll(None, dict.fromkeys(present, 1), set(paused))
        return said

    yield call
    pool._loop.close()


def test_workers_that_keep_dying_as_they_load_end_the_batch(roll):
    for restart in range(2 * cluster.TRIES):
        roll("compiling", f"dying {restart}")
    with pytest.raises(InputError, match="keep stopping while they load the game"):
        roll("dying again")


def test_a_paused_worker_is_let_go(roll):
    roll("full")
    [warning] = roll(paused=["full"])
    assert ("full is paused" in warning, "--memory-limit" in warning) == (True, True)


@pytest.mark.parametrize("address", ["", "localhost", "http://localhost:1", "localhost:99999"])
def test_a_bad_address(cli, address):
    assert cli("batch", "--out", "out", "--scheduler", address).refuses("is not like tcp://")
    assert not Path("out").exists()


def test_without_dask_a_local_batch_runs_and_a_cluster_says_what_to_install(small, tmp_path):
    script = """if True:
        import sys
        sys.modules["dask"] = sys.modules["distributed"] = None
        from wordtree.cli.main import main
        print(main(sys.argv[1:]), main([*sys.argv[1:], "--scheduler", "tcp://127.0.0.1:1"]))"""
    process = start_python("-c", script, "batch", "--out", "out", "--json", *small, cwd=tmp_path)
    out, err = process.communicate(timeout=200)
    assert out.endswith("0 2\n")
    assert err.endswith('pip install ".[cluster]"\n')
