"""The least weight lost, and then the fewest words, against brute force."""

import random
import shlex

import pytest

from tests.engine.test_search import searching
from tests.fuzz_engine import random_tuning
from tests.games import ALPHABETS, invented_game, with_random_weights, with_sets
from tests.oracle import Oracle
from tests.solving.losses.fuzzing import check_counts, check_losses
from wordtree import Game, solve
from wordtree.model.rules import MODES


def tight_game(rng, mode, limit):
    """A game with a net and weights, in which most openers lose."""
    words = rng.randint(12, 30)
    game = invented_game(rng, words, words + rng.randint(0, 8), mode, limit, 4, ALPHABETS[0])
    listed = rng.sample(game.answers.words, rng.randint(words // 3, words))
    game = game.changed(answers=listed, net=game.answers.words)
    return with_random_weights(rng, with_sets(rng, game) if rng.random() < 0.2 else game)


@pytest.mark.parametrize("limit", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("mode", MODES)
def test_the_least_loss_against_brute_force(mode, limit):
    for seed in range(3 if mode == "normal" and limit > 3 else 8):
        rng = random.Random(f"{mode} {limit} {seed}")
        game = tight_game(rng, mode, limit)
        with searching(game, 1, rng.choice([256, 1 << 16]), random_tuning(rng)) as engine:
            check_counts(rng, engine, truth := Oracle(game))
            check_losses(rng, engine, truth)


def test_a_likely_answer_is_never_given_up_for_two_unlikely_ones():
    """After FUZZY, CLIMB tells every word apart but the two likely ones."""
    weights = {"batch": 1, "catch": 1, "hatch": 50, "latch": 1, "match": 1, "patch": 50}
    game = Game(answers=weights, guesses=["fuzzy", "climb"], max_guesses=3, weights=weights)
    assert solve("fuzzy", game, fewest_lost=True).lost_answers == (
        "batch",
        "catch",
        "latch",
        "match",
    )
    equal = game.changed(weights="equal")
    assert len(solve("fuzzy", equal, fewest_lost=True).lost_answers) == 1


def test_tarse_in_hard_mode_loses_only_unlisted_words(cli):
    loss = cli("solve", "tarse", "--hard", "--any")
    assert (loss.code, "loses only to unlisted words" in loss.out) == (1, True)
    commands = [shlex.split(line)[3:] for line in loss.out.splitlines() if "python -m" in line]
    listed, least = (cli(*command, "--json").json for command in commands)
    assert listed["wins"]
    assert [least[key] for key in ("lost_weight", "lost", "fewest")] == [0, 24, True]
    assert set(least["lost_answers"]).isdisjoint(Game().answers.words)


def test_no_offensive_word_is_offered_to_save_a_vocabulary():
    """Only one word tells this trap apart, and the real game avoids it."""
    word = next(word for word in Game().avoided.words if len(set(word)) == 5)
    trap = [f"{letter}1234" for letter in word[:2] + "0"]
    game = Game(answers=trap, guesses=["56789", word], vocabulary="answers", max_guesses=3)
    assert solve("56789", game, memory=1).loss.saved_by == (word,)
    assert solve("56789", game.changed(avoid_offensive=True), memory=1).loss.saved_by == ()
