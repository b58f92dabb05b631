"""The functions that open a `Solver` for one call, and what a `Solver` keeps between calls."""

import inspect
import io
import typing

import pytest

import wordtree
from wordtree import Game, Solver
from wordtree.engine.workspace import Workspace

NAMES = ["solve", "best_openers", "advise", "review", "find_sheet", "find_openings"]


@pytest.mark.parametrize("name", NAMES)
def test_a_function_declares_the_keywords_of_its_method(name):
    declared = set()
    for function in typing.get_overloads(getattr(wordtree, name)) or [getattr(wordtree, name)]:
        hints = typing.get_type_hints(function)
        [options] = typing.get_args(hints.pop("options"))
        declared |= {*hints, *options.__optional_keys__}
    method = inspect.signature(getattr(Solver, name)).parameters.keys() - {"self"}
    assert declared == {*method, "game", "threads", "memory", "return"}


@pytest.fixture
def tables(monkeypatch):
    """The number of rows of each pattern table that is made."""
    made, start = [], Workspace.__init__

    def watched(self, *args):
        start(self, *args)
        made.append(self.row_count)

    monkeypatch.setattr(Workspace, "__init__", watched)
    return made


def test_a_solver_keeps_the_table_of_its_sheets(tables):
    game = Game(answers=["batch", "catch", "shore"])
    with Solver(game, threads=1, memory=1) as solver:
        for opener in ("climb", "raise"):
            assert solver.find_sheet(opener, minutes=0.001).wins
    assert tables == [len(game.for_sheets().free)]


def test_next_keeps_its_table_from_row_to_row(cli, small, tables, monkeypatch):
    typed = io.StringIO("fuzzy .....\nshore .y...\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    assert cli("next", *small).out.count("Play") == 2
    assert tables == [12]
