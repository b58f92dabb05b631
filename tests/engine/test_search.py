"""The engine against brute force. Between them, these games reach every pruning rule."""

import random
import string
from contextlib import closing
from functools import partial
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.games import ALPHABETS, crowded_game, english_game, invented_game, small_games
from tests.oracle import Oracle
from wordtree import Game, InputError, solve, verify
from wordtree.engine import Engine, Tuning
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.rules import MODES
from wordtree.model.tree import Request
from wordtree.model.words import WordList
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.search import rank_openers
from wordtree.solving.trees import solve_forced

ONE_SET, ROOMY = 64, 1 << 20  # Bytes of memo.
EVERY_METHOD = Tuning(pairwise_size=3, neighbour_size=3, shortlist_work=0, shortlist_size=3)
NO_METHOD = Tuning(
    sparse_lanes=64,
    pairwise_size=99,
    neighbour_size=99,
    neighbour_room=1,
    shortlist_work=10**9,
    shortlist_size=99,
    easy_size=0,
    largest_core=1,
)


def searching(game, threads=1, memo_bytes=ROOMY, tuning=None):
    return closing(Engine(game, threads, memo_bytes, tuning))


def solved(search, opener, strategy="optimal"):
    request = Request((opener,), strategy=strategy)
    return solve_forced(search, request, forced_moves(search.game, request))


def check(solution, total, truth, game):
    """A win must be a true tree with that total, and a loss must name a set that truly loses."""
    if total == inf:
        loss = solution.loss
        assert all(
            oracle.pattern(g, a) == colours for g, colours in loss.after for a in loss.answers
        )
        assert set(loss.answers) <= set(game.net.words)
        assert truth.total(loss.answers, *truth.position(loss.after)) == inf
    else:
        report = verify(solution.tree, game)
        assert report.errors == ()
        assert report.total == total if solution.tree.stats.optimal else report.total >= total


def check_preference(node, answers, moves, truth):
    """Each guess must be the first of the best: a fitting answer, an answer, then any word.

    Among answers, the heavier comes first.
    """
    for colours, bucket in oracle.buckets(node.guess, answers).items():
        after, child = (*moves, (node.guess, colours)), node.then[colours]
        legal, left = truth.position(after)
        assert child.guess == min(
            legal,
            key=lambda g: (
                truth.guess_total(g, bucket, legal, left),
                g not in bucket,
                -truth.weight(g),
                g,
            ),
        )
        check_preference(child, bucket, after, truth)


@settings(max_examples=250)
@given(small_games(), st.sampled_from([1, 2]), st.sampled_from([ONE_SET, ROOMY]))
def test_every_opener_of_a_small_game(game, threads, memo_bytes):
    truth = Oracle(game)
    with searching(game, threads, memo_bytes) as search:
        for opener in game.guesses.words:
            total, solution = truth.opener_total(opener), solved(search, opener)
            check(solution, total, truth, game)
            check(solved(search, opener, "any"), total, truth, game)
            if solution.wins:
                check_preference(solution.tree.root, game.answers.words, (), truth)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("shape", "max_guesses"), [("..[^q]e[rd]", 5), ("s...e", 4), (".[io]..y", 4), ("[^aq]{5}", 4)]
)
def test_both_sides_of_every_threshold(shape, max_guesses, mode):
    game = english_game(1, shape, *((48, 100) if max_guesses == 4 else (32, 40)), mode, max_guesses)
    truth = Oracle(game)
    for tuning in (EVERY_METHOD, NO_METHOD):
        with searching(game, tuning=tuning) as search:
            for opener in ("qajaq", *game.guesses.words[::15]):
                solution = solved(search, opener)
                check(solution, truth.opener_total(opener), truth, game)
                if solution.wins:
                    check_preference(solution.tree.root, game.answers.words, (), truth)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("length", range(3, 16))
def test_every_length_and_alphabet(length, mode):
    for seed, letters in enumerate(ALPHABETS):
        game = invented_game(random.Random(seed), 16, 24, mode, 3 + seed % 2, length, letters)
        truth = Oracle(game)
        with searching(game) as search:
            for opener in game.guesses.words[::4]:
                check(solved(search, opener), truth.opener_total(opener), truth, game)


@pytest.mark.parametrize("mode", MODES)
def test_more_features_than_one_vector_of_rules_holds(mode):
    others = [(2 * string.ascii_lowercase)[start : start + 8] for start in range(26)]
    for seed in range(6):
        small = invented_game(random.Random(seed), 22, 26, mode, 4, 8, "αβγδεζηθικ")
        game = small.changed(guesses=WordList("wide", [*small.guesses.words, *others]))
        truth = Oracle(game)
        with searching(game, tuning=EVERY_METHOD) as search:
            assert search._workspace.feature_chunks > 4
            for opener in small.guesses.words[::2]:
                check(solved(search, opener), truth.opener_total(opener), truth, game)


def test_a_game_with_rare_labels():
    game = crowded_game(8, "ultra", 4)
    truth, opener = Oracle(game), max(game.guesses.words, key=lambda word: len(set(word)))
    assert len(oracle.buckets(opener, game.answers.words)) > 256
    with searching(game) as search:
        check(solved(search, opener), truth.opener_total(opener), truth, game)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("length", "max_guesses"), [(7, 3), (7, 4), (11, 3), (15, 6)])
def test_rare_labels_change_no_total(mode, length, max_guesses):
    """Brute force is too slow here. But as a game of their own, 250 answers have no rare labels."""
    crowded = crowded_game(length, mode, max_guesses).changed(guesses=WordList("", ["z" * length]))
    for size in (12, 60, 250):
        answers = WordList("part", crowded.answers.words[:size])
        part = crowded.changed(answers=answers, guesses=crowded.guesses)
        openers, totals = ["z" * length, *crowded.guesses.words[::300]], []
        for game in (crowded, part):
            with searching(game) as search:
                total_of = partial(search.guess_total, start_of(part), limit=None)
                totals.append(search.each(total_of, openers))
        assert totals[0] == totals[1]


@settings(max_examples=100)
@given(small_games(), st.sampled_from([1, 2]), st.sampled_from([1, 3, 50]))
def test_best_openers(game, threads, top):
    truth = Oracle(game)
    ranked = sorted((truth.opener_total(opener), opener) for opener in game.guesses.words)
    with searching(game, threads) as search:
        found = rank_openers(search, Contest(game, top))
    assert found == [(opener, total) for total, opener in ranked[:top] if total < inf]


@settings(max_examples=150)
@given(small_games(), st.data())
def test_openings_and_pins(game, data):
    words, answers = st.sampled_from(game.guesses.words), st.sampled_from(game.answers.words)
    opening = data.draw(st.lists(words, min_size=1, max_size=min(2, game.max_guesses)))
    answer, pinned = data.draw(answers), data.draw(words)
    after = tuple((guess, oracle.pattern(guess, answer)) for guess in opening)
    can_pin = answer not in opening and len(opening) < game.max_guesses
    pins = [" ".join([*map(":".join, after), pinned])] if can_pin else []

    def forced(moves):
        is_legal = (oracle.may_follow(opening[-1], *move, game.mode) for move in moves)
        if len(moves) < len(opening) and (all(is_legal) or (can_pin and moves == after[:1])):
            return opening[len(moves)]
        return pinned if can_pin and moves == after else None

    truth = Oracle(game)
    reached = [((opening[0], colours),) for colours in oracle.buckets(opening[0], truth.answers)]
    reached += [after] if can_pin else []
    if any(forced(moves) not in {None, *truth.position(moves)[0]} for moves in reached):
        with pytest.raises(InputError, match="is illegal"):
            solve(opening, game, pins=pins, memory=1)
    else:
        solution = solve(opening, game, pins=pins, memory=1)
        check(solution, truth.forced_total(forced, truth.answers), truth, game)


def test_a_huge_guess_limit_is_no_limit():
    trap = [letter + "ills" for letter in "bdfghjkmnprtw"]
    solution = solve("bills", Game(answers=trap, guesses=trap, max_guesses=10**6), memory=1)
    assert solution.tree.stats.histogram == (1,) * len(trap)


def test_in_hard_mode_guesses_with_equal_buckets_can_differ():
    """BLUNT and KNELT split the trap alike, but KNELT's E is then demanded."""
    trap = ["shore", "snore", "spore", "store", "swore"]
    game = Game(answers=trap, guesses=["blunt", "knelt", "whops"], mode="hard", max_guesses=3)
    assert solve("blunt", game, memory=1).wins
    assert not solve("knelt", game, memory=1).wins
