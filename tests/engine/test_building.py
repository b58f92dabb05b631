"""Compiling kernels apart from each other, in this process and in its children."""

import sys

import numpy as np
import pytest

from wordtree.engine.runtime import building
from wordtree.engine.runtime.jit import kernel, make_ready, task
from wordtree.engine.runtime.structs import Ints

HAS_BIT, AS_BITSET = (f"kernel:wordtree.engine.runtime.bits:{n}" for n in ("has_bit", "as_bitset"))


@kernel
def is_even(number: int) -> bool:
    return number == 0 or is_odd(number - 1)


@kernel
def is_odd(number: int) -> bool:
    if number < 0:
        raise ValueError("below zero")
    return number != 0 and is_even(number - 1)


@kernel
def halvings(number: int, is_first: bool) -> int:
    return 0 if number <= 1 else 1 + halvings(number // 2, False)


@task("cycles")
def describe(number: int) -> int:
    return 10 * halvings(number, True) + is_even(number)


@task("cycles")
def describe_ends(numbers: Ints) -> tuple[int, int]:
    return describe(numbers[0]), describe(numbers[-1])


def test_a_task_calls_another_and_refuses_an_array_of_the_wrong_kind():
    assert describe_ends(np.array([7, 0, 8], np.int64)) == (20, 31)
    for wrong in (np.zeros(2, np.float64), np.zeros((2, 2), np.int64)):
        with pytest.raises(TypeError, match="a kernel needs"):
            describe_ends(wrong)


def test_kernels_call_each_other_in_cycles_and_pass_errors_on():
    make_ready("cycles")
    assert [describe(number) for number in (0, 7, 8)] == [1, 20, 31]
    with pytest.raises(ValueError, match="below zero"):
        describe(-1)


@pytest.fixture
def nothing_compiled(monkeypatch):
    monkeypatch.setattr(building, "_COMPILED", {})


@pytest.mark.usefixtures("nothing_compiled")
def test_a_child_compiles_a_kernel_and_all_that_it_calls():
    build = building._Build([AS_BITSET])
    with building._child_for(build), build.changed:
        assert build.changed.wait_for(lambda: build.done == 3, timeout=120)
    names = sorted(symbol.split(":")[2] for symbol in building._COMPILED)
    assert names == ["as_bitset", "clear", "set_bit"]


@pytest.mark.usefixtures("nothing_compiled")
def test_a_kernel_that_a_child_fails_on_is_given_back():
    build = building._Build(["kernel:wordtree.engine:no_such_kernel"])
    with build.changed, building._child_for(build):
        assert build.changed.wait(timeout=120)
    assert (build.done, len(build.waiting)) == (0, 1)


@pytest.mark.usefixtures("nothing_compiled")
def test_a_build_needs_no_child(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert len(building.bitcode_of([HAS_BIT, AS_BITSET], 4)) == 4
