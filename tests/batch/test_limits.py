"""A batch keeps to the cores and the memory that it may use."""

import os
import sys
from types import SimpleNamespace

import proclimits
import psutil
import pytest
from proclimits import _cgroup

from wordtree import Game
from wordtree.batch import memory
from wordtree.batch.memory import Memory
from wordtree.engine import Engine
from wordtree.solving.engines import Footprint

MB = 1 << 20
NO_LIMIT = 2**63 - 4096  # As version 1 of control groups spells it.
REAL = Game(mode="hard")


def group_files(version, cores=None, megabytes=None):
    """The files of a control group, in which 100 MB are in use."""
    if version == 2:
        return {
            "cpu.max": f"{int(cores * 100_000) if cores else 'max'} 100000",
            "cpu.stat": "usage_usec 1",
            "memory.max": megabytes * MB if megabytes else "max",
            "memory.current": 100 * MB,
            "memory.stat": "inactive_file 0",
        }
    return {
        "cpu.cfs_quota_us": int(cores * 100_000) if cores else -1,
        "cpu.cfs_period_us": 100_000,
        "memory.limit_in_bytes": megabytes * MB if megabytes else NO_LIMIT,
        "memory.usage_in_bytes": 100 * MB,
        "memory.stat": "total_inactive_file 0",
    }


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Pretend to be in the group /outer/inner, on a host with 64 cores and 256 GB."""
    if sys.platform != "linux":
        pytest.skip("only Linux has control groups")

    def enter(version, limited, **limits):
        for group in ("outer", "outer/inner"):
            (folder := tmp_path / "cgroup" / group).mkdir(parents=True)
            for name, text in group_files(version, **limits if group == limited else {}).items():
                (folder / name).write_text(f"{text}\n")
        kind, names = ("cgroup2", "") if version == 2 else ("cgroup", "cpu,memory")
        for name, text in {
            "_PROC_SELF_CGROUP": f"0:{names}:/outer/inner",
            "_PROC_SELF_MOUNTINFO": f"9 1 0:9 / {tmp_path}/cgroup rw - {kind} cgroup rw,{names}",
            "_PROC_MEMINFO": f"MemTotal: {256 * MB} kB",
            "_SYS_CPU_ONLINE": "0-63",
        }.items():
            (tmp_path / name).write_text(f"{text}\n")
            monkeypatch.setattr(_cgroup, name, tmp_path / name)
        proclimits.clear_cache()

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=200_000 * MB))
    yield enter
    proclimits.clear_cache()


@pytest.fixture
def engines(monkeypatch):
    """The threads and the megabytes of memo that each engine asks for. It gets a small memo."""
    asked, start = [], Engine.__init__

    def noting(self, game, threads, memo_bytes, tuning):
        asked.append((threads, memo_bytes // MB))
        start(self, game, threads, MB, tuning)

    monkeypatch.setattr(Engine, "__init__", noting)
    return asked


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("limited", ["outer", "outer/inner"])
@pytest.mark.parametrize(
    ("limits", "threads", "is_noted"),
    [
        ({"cores": 2.5}, 3, False),
        ({"cores": 0.5, "megabytes": 8000}, 1, False),
        ({"cores": 8, "megabytes": 1200}, 2, True),
    ],
    ids=str,
)
def test_a_batch_in_a_container(
    cli, small, container, engines, version, limited, limits, threads, is_noted
):
    container(version, limited, **limits)
    result = cli("batch", *small[:4], "--any")
    assert (result.code, engines) == (0, [(threads, 136)])
    assert ("only 1,100 MB of memory is free, so it uses 2 of 8 threads" in result.err) == is_noted


def test_other_searches_take_the_threads_that_fit_unless_told(cli, small, container, engines):
    container(2, "outer", cores=8, megabytes=800)
    cli("solve", "climb", *small)
    cli("solve", "climb", *small, "--threads", 4)
    assert [threads for threads, _ in engines] == [3, 4]


def plan_with(monkeypatch, free, threads, chosen=None, openers=14_855, game=REAL, limit=None):
    monkeypatch.setattr(memory, "free_megabytes", lambda: free)
    return Memory(chosen, openers).plan(game, threads, limit)


@pytest.mark.parametrize("threads", [1, 2, 8, 32, 1024])
@pytest.mark.parametrize("free", [1200, 2000, 4000, 256_000])
def test_the_plan_stays_within_3_gb_and_what_is_free(monkeypatch, free, threads):
    plan = plan_with(monkeypatch, free, threads)
    assert (Footprint.of(REAL).total(plan.threads) + plan.memo) * MB < min(3e9, 0.7 * free * MB)
    assert plan.memo >= 128
    assert bool(plan.note) == (plan.threads < threads)
    assert plan_with(monkeypatch, 256_000, threads, limit=free * MB) == plan


def test_the_memo_grows_with_the_openers_and_keeps_its_share(monkeypatch):
    assert plan_with(monkeypatch, 64_000, 2, openers=100) == (2, 178, "")
    assert plan_with(monkeypatch, 64_000, 2).memo > 1900
    threads, memo, note = plan_with(monkeypatch, 64_000, 32)
    assert (threads >= 9, memo > 500, "unless --memory is given" in note) == (True, True, True)


def test_a_chosen_memo_lifts_the_3_gb_but_not_the_machines_limit(monkeypatch):
    assert plan_with(monkeypatch, 64_000, 32, chosen=9000) == (32, 9000, "")
    assert plan_with(monkeypatch, 10_000, 32, chosen=9000)[:2] == (3, 9000)


def test_a_memo_that_is_too_small_is_not_taken_quietly(monkeypatch):
    assert plan_with(monkeypatch, 500, 1).note.endswith("one thread and a memo of 16 MB")
