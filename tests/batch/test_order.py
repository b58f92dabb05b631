"""A batch's order and its clock, and what it frees as it goes."""

import gc
import threading
import weakref

import numpy as np
import pytest

from tests.games import ANSWERS
from wordtree import Game
from wordtree.batch import schedule
from wordtree.batch.groups import in_groups
from wordtree.batch.memory import Memory
from wordtree.batch.pool import Attempt, open_local_pool
from wordtree.batch.running import open_batch
from wordtree.batch.time_left import Clock, costs_in_turn
from wordtree.engine import Engine


def test_groups_stay_whole_and_the_best_come_first():
    openers = Game().guesses.words
    groups = in_groups(openers, len(openers))
    assert sorted(opener for group in groups for opener in group) == list(openers)
    assert len(groups) == len(set(map(frozenset, openers)))
    assert all(len(set(map(frozenset, group))) == 1 for group in groups)
    assert set(openers[:30]) <= {opener for group in groups[:40] for opener in group}


def test_a_run_is_done_in_turn_on_one_thread_even_if_a_work_fails():
    def work(engine):
        done.append(threading.get_ident())
        return 1 / (len(done) - 2)

    done = []
    with open_local_pool(Game(answers=ANSWERS, guesses=ANSWERS), 3, Memory(1, 3), print) as pool:
        first, second, third = pool.submit([work] * 3)
        assert (first.result(), third.result()) == (-1, 1)
    assert (type(second.exception()), len(set(done))) == (ZeroDivisionError, 1)


def test_the_clock_goes_by_what_the_rest_will_cost():
    costs = costs_in_turn([["a"], ["b", "c"], ["d"]], {"a": 100, "b": 200, "c": 200, "d": 9000})
    clock, now = Clock(costs, 0), 0
    assert clock.seconds_left(1) is None
    for opener in "abc":
        now += 3 * costs[opener]
        clock.finish(opener, now)
    assert costs["c"] < costs["b"]
    assert clock.seconds_left(now) == pytest.approx(3 * costs["d"])


def test_the_clock_forgets_a_slow_start():
    clock = Clock(dict.fromkeys(map(str, range(100)), 1), 0)
    for opener in range(60):
        clock.finish(str(opener), 20 + opener)
    assert clock.seconds_left(79) == pytest.approx(40)


def test_the_clock_expects_a_batch_that_learns_to_go_on_gaining():
    clock = Clock(dict.fromkeys(map(str, range(100)), 1), 0, learning=0.5)
    for opener in range(1, 26):
        clock.finish(str(opener), opener**0.5)
    assert clock.seconds_left(5) == pytest.approx(5)


def test_what_a_proof_used_is_freed_with_no_collection(monkeypatch):
    def prove(*args, real=Engine.prove):
        proven = real(*args)
        arrays.append(weakref.ref(proven.tied))
        return proven

    arrays = []
    monkeypatch.setattr(Engine, "prove", prove)
    gc.disable()
    try:
        with open_local_pool(
            Game(answers=ANSWERS, guesses=ANSWERS), 1, Memory(1, 1), print
        ) as pool:
            assert pool.submit([Attempt(ANSWERS[0], "optimal", None)])[0].result().row.optimal
        assert [array() is None for array in arrays] == [True]
    finally:
        gc.enable()


def test_a_batch_collects_cycles_as_it_goes(monkeypatch, tmp_path):
    def attempt(*args, real=Attempt.__call__):
        cycle = [np.zeros(1)]
        cycle.append(cycle)
        arrays.append(weakref.ref(cycle[0]))
        del cycle
        return real(*args)

    arrays = []
    monkeypatch.setattr(Attempt, "__call__", attempt)
    monkeypatch.setattr(schedule, "_SAVE_SECONDS", -1)
    with open_batch(tmp_path / "batch", Game(answers=ANSWERS, guesses=ANSWERS), print) as batch:
        batch.run(optimal=False)
        assert [array() is None for array in arrays] == [True] * len(ANSWERS)
