"""`Solver`, and the small helpers that a program builds on."""

import gc
import pickle
import threading
import weakref
from dataclasses import asdict

import pytest

import wordtree
from tests.games import ANSWERS, GUESSES
from wordtree import Game, InputError, Solver, advise, pattern, review, solve, verify
from wordtree.engine.workspace import Workspace
from wordtree.model.flat_tree import FlatTree
from wordtree.model.tree import Node

GAME = Game(answers=ANSWERS, guesses=GUESSES, mode="hard", max_guesses=4)


@pytest.fixture
def memos(monkeypatch):
    """A weak reference to each memo that is made. The garbage collector is off."""
    made, start = [], Workspace.__init__

    def watched(self, *args):
        start(self, *args)
        made.append(weakref.ref(self.memo))

    monkeypatch.setattr(Workspace, "__init__", watched)
    solve("climb", GAME, memory=1)  # Compiling leaves cycles of its own.
    made.clear()
    gc.disable()
    yield made
    gc.enable()


def test_a_solver_answers_every_question_on_one_engine(memos):
    with Solver(GAME, memory=1) as solver:
        found = (
            solver.solve("climb").tree,
            solver.advise("fuzzy:....."),
            solver.review("climb match"),
            solver.find_sheet("climb"),
            solver.best_openers(3),
        )
        assert [bool(memo() is None) for memo in memos] == [False]
    assert memos[0]() is None
    assert found == (
        solve("climb", GAME).tree,
        advise("fuzzy:.....", GAME),
        review("climb match", GAME),
        wordtree.find_sheet("climb", GAME),
        wordtree.best_openers(GAME, 3),
    )


@pytest.mark.parametrize("opener", ["climb", "batch"])
def test_a_call_frees_its_memory_and_threads_before_it_returns(memos, opener):
    solve(opener, GAME, memory=1, threads=3)
    assert [memo() for memo in memos] == [None]
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("wordtree")]


def test_a_solver_goes_on_after_ctrl_c():
    def interrupt(*_):
        raise KeyboardInterrupt

    with Solver(Game("nyt-2022"), memory=16) as solver:
        with pytest.raises(KeyboardInterrupt):
            solver.best_openers(progress=interrupt)
        assert solver.solve("raise").tree.stats.total == 7990


def test_a_wrong_tree_is_never_returned(monkeypatch):
    wrong = FlatTree.of(Node("climb", 12, {".....": Node("error", 1, {})}))
    monkeypatch.setattr("wordtree.engine.Engine.grow", lambda *_: wrong)
    with pytest.raises(AssertionError, match="the engine's tree is wrong"):
        solve("climb", GAME, memory=1)


def test_what_one_function_returns_as_moves_the_others_take():
    loss = solve("batch", GAME, memory=1).loss
    assert set(loss.answers) <= set(GAME.fitting(loss.after)) == set(GAME.fitting(loss.after[0]))
    assert not advise(loss.after, GAME, memory=1).wins
    moves = solve("climb", GAME, memory=1).tree.play(" HATCH")
    assert moves[-1] == ("hatch", "GGGGG")
    assert all(colours == pattern(guess, "hatch") for guess, colours in moves)
    assert review(moves, GAME, memory=1) == review([guess for guess, _ in moves], GAME, memory=1)
    sheet = wordtree.find_sheet(
        "climb", Game(answers=ANSWERS, guesses=GUESSES, max_guesses=4)
    ).sheet
    assert solve("climb", Game(answers=ANSWERS, guesses=GUESSES), pins=sheet.entries).wins


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pattern("raise", "cat"), '"raise" has 5 letters, but "cat" has 3'),
        (lambda: GAME.fitting("raise:....."), "not in the guess list"),
        (lambda: solve("climb", GAME, memory=1).tree.play("fuzzy"), "never finds FUZZY"),
        (lambda: review("climb:..... error", GAME), "every guess with its colours"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_every_public_type_has_a_short_repr(tmp_path):
    with Solver(Game("nyt-2022"), memory=16) as solver:
        solution, found = solver.solve("raise"), solver.find_sheet("raise", minutes=0.001)
        values = [
            solver,
            solver.game,
            solution,
            solution.tree,
            solution.tree.root,
            found,
            found.sheet,
        ]
        values += [series := solver.review(games=["raise cloud"]), *series.games]
        values += [solver.advise("raise:....."), *solver.review("raise cloud")]
    values += [verify(solution.tree), verify(solution.tree, Game()), solve("batch", GAME).loss]
    values += [*wordtree.best_openers(GAME), solve("batch", GAME, proof=tmp_path / "proof").proof]
    losers = wordtree.best_openers(GAME.changed(max_guesses=2), fewest_lost=True)
    values += [losers, *losers]
    public = {value for value in vars(wordtree).values() if isinstance(value, type)}
    assert set(map(type, values)) == public - {InputError}
    assert max(len(repr(value)) for value in values) < 200


def test_a_rankings_rows_are_pairs_and_go_into_a_data_frame():
    """pandas makes a data frame by calling `asdict` on each dataclass that has no `__iter__`."""
    winner, loser = wordtree.best_openers(GAME, 2, among="climb,batch", fewest_lost=True)
    total = solve("climb", GAME).tree.stats.total
    assert (winner, loser) == (("climb", total), ("batch", 1))
    assert (dict([winner]), hasattr(winner, "__iter__")) == ({"climb": total}, False)
    assert [asdict(row) for row in pickle.loads(pickle.dumps([winner, loser]))] == [
        {
            "opener": "climb",
            "mean": round(total / 12, 4),
            "total": total,
            "lost": 0,
            "lost_weight": 0,
        },
        {"opener": "batch", "mean": None, "total": None, "lost": 1, "lost_weight": 1},
    ]
