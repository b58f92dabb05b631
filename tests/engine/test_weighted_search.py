"""The search by weight. `fuzz_engine.py` has it with nets, vocabularies and every tuning."""

import random
from math import inf

import pytest

from tests.engine.test_search import EVERY_METHOD, check, check_preference, searching, solved
from tests.games import (
    ALPHABETS,
    ANSWERS,
    GUESSES,
    english_game,
    invented_game,
    with_random_weights,
)
from tests.oracle import Oracle, buckets
from wordtree import Game, solve
from wordtree.model.position import start_of
from wordtree.model.rules import MODES
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.search import rank_openers


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(12))
def test_every_opener_against_brute_force(seed, mode):
    rng = random.Random(seed)
    game = with_random_weights(rng, invented_game(rng, 10, 18, mode, 3 + seed % 3, 4, ALPHABETS[0]))
    truth = Oracle(game)
    totals = {opener: truth.opener_total(opener) for opener in game.guesses.words}
    with searching(game, 1 + seed % 2, tuning=EVERY_METHOD) as search:
        ranked = rank_openers(search, Contest(game, 3))
        for opener, total in totals.items():
            check(solution := solved(search, opener), total, truth, game)
            if solution.wins:
                check_preference(solution.tree.root, game.answers.words, (), truth)
    assert [total for _, total in ranked] == sorted(t for t in totals.values() if t < inf)[:3]


@pytest.mark.parametrize("mode", MODES)
def test_real_words_with_likely_weights(mode):
    game = english_game(2, "s...e", 36, 60, mode, 4).changed(weights="likely")
    truth = Oracle(game)
    assert len(set(map(game.weight, game.answers.words))) >= 3
    with searching(game, tuning=EVERY_METHOD) as search:
        for opener in ("qajaq", *game.guesses.words[::20]):
            check(solved(search, opener), truth.opener_total(opener), truth, game)


def test_equal_weights_multiply_the_plain_total():
    plain = Game("nyt-2022", mode="hard")
    game = plain.changed(weights=dict.fromkeys(plain.answers.words, 433))
    assert solve("salet", game).tree.stats.total == 433 * 8097


def test_the_heaviest_answer_is_not_always_the_best_guess():
    """CAT leaves BAT and HAT together, but BAH tells every answer apart."""
    weights = {"cat": 5, "bat": 4, "hat": 4, "bah": 4}
    game = Game(answers=weights, guesses=weights, weights=weights)
    with searching(game) as search:
        totals = {guess: total for total, guess in search.best_guesses(start_of(game), 4)}
    assert totals == {guess: Oracle(game).opener_total(guess) for guess in weights}
    assert totals["bah"] < totals["cat"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("guesses", [2, 3, 4])
def test_every_position_of_a_net_with_few_answers(mode, guesses):
    """Here a bucket may hold no answer, and the best guess may split only the net."""
    game = Game(answers=["batch", "shore"], guesses=GUESSES, net=ANSWERS, mode=mode)
    game = game.changed(max_guesses=guesses + 1, weights={"batch": 9, "shore": 2})
    truth = Oracle(game)
    with searching(game) as search:
        for opener in GUESSES:
            for at in start_of(game).buckets(opener):
                words, (legal, left) = tuple(at.answers), truth.position(at.after)
                splitting = (w for w in legal if words not in buckets(w, words).values())
                totals = [(truth.guess_total(w, words, legal, left), w) for w in splitting]
                winners = sorted(pair for pair in totals if pair[0] < inf)
                if len(words) > 1:
                    assert search.best_guesses(at, len(GUESSES)) == winners
