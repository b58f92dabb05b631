"""The three outcomes of `next`, and the same order in `review`."""

import random
from math import inf

import pytest

from tests import oracle
from tests.solving.losses.oracle import LossOracle
from tests.solving.losses.test_least_loss import tight_game
from wordtree import Game, InputError, Solver, advise, review
from wordtree.model.rules import MODES


def outcome_of(loss):
    return "no_sure_win" if loss[0] else "win_on_list" if loss[1] else "win"


def followed(solver, moves, answer):
    """The game of a player who plays the advice at every turn."""
    moves = list(solver.game.moves(moves))
    while moves[-1][0] != answer and (guess := solver.advise(moves).guess):
        moves.append((guess, oracle.pattern(guess, answer)))
    return moves


def is_marked_down(grade):
    return grade.best != grade.guess or grade.gave_up_win or grade.wasted > 0


@pytest.mark.parametrize("mode", MODES)
def test_advice_and_grades_against_brute_force(mode):
    outcomes = set()
    for rng in (random.Random(f"{mode} {seed}") for seed in range(40)):
        game = tight_game(rng, mode, rng.choice([2, 3, 3, 4]))
        truth, opener = LossOracle(game), rng.choice(game.guesses.words)
        buckets = oracle.buckets(opener, truth.answers)
        colours = max(buckets, key=lambda colours: truth.loss_of(buckets[colours])[::-1])
        words, moves = buckets[colours], [(opener, colours)]
        if not (weight := truth.weight_of(words)):
            continue
        legal, left = truth.position(moves)
        least, tried = truth.least_loss(words, legal, left), rng.choice(sorted(legal))
        tried_loss = truth.loss_after(tried, words, legal, left)
        with Solver(game, threads=1, memory=1) as solver:
            advice, trial = solver.advise(moves), solver.advise(moves, try_=tried)
            grade = solver.review([*moves, (tried, oracle.pattern(tried, words[0]))])[1]
            listed = [word for word in words if game.weight(word)]
            games = {answer: followed(solver, moves, answer) for answer in listed}
        outcomes.add(advice.outcome)
        assert (advice.outcome, advice.wins) == (outcome_of(least), least == (0, 0))
        assert truth.loss_of(advice.lost) == truth.loss_after(advice.guess, words, legal, left)
        assert (truth.loss_of(advice.lost), advice.chance) == (least, 1 - least[0] / weight)
        assert (advice.total or inf) == (trial.total or inf) == truth.total(words, legal, left)
        if advice.outcome == "win_on_list":
            rest = tuple(word for word in words if word not in advice.lost)
            assert advice.mean == truth.total(rest, legal, left) / weight
        assert (trial.outcome, trial.tried_outcome) == (advice.outcome, outcome_of(tried_loss))
        assert (grade.chance, grade.lost) == (1 - tried_loss[0] / weight, tried_loss[1])
        assert (grade.best_chance, grade.best_lost) == (advice.chance, least[1])
        assert truth.loss_after(grade.best, words, legal, left) == least
        assert truth.weight_of(w for w in listed if games[w][-1][0] != w) == least[0]
        assert not any(map(is_marked_down, review(games[listed[0]], game, memory=1)[1:]))
    assert len(outcomes) == 3


@pytest.fixture(scope="module")
def hard():
    with Solver(Game(mode="hard"), memory=16) as solver:
        yield solver


def test_every_listed_answer_is_won_where_an_unlisted_word_may_be_lost(hard):
    advice = hard.advise("tarse:.Gyyy")
    assert (advice.outcome, advice.wins, len(advice.answers)) == ("win_on_list", False, 5)
    assert set(advice.lost) < set(advice.net)
    for answer in advice.answers:
        moves = followed(hard, "tarse:.Gyyy", answer)
        assert moves[-1] == (answer, "GGGGG")
        assert not any(map(is_marked_down, hard.review(moves)[1:]))


def test_a_likely_answer_is_won_where_no_win_is_sure(hard):
    assert hard.advise("raise:y..yG").outcome == "no_sure_win"
    assert followed(hard, "raise:y..yG", "swore")[-1] == ("swore", "GGGGG")


@pytest.mark.parametrize(
    ("moves", "code", "outcome", "text"),
    [
        ("plast:.GGGG", 0, "win", "A win can be forced, on"),
        ("tarse:.Gyyy", 1, "win_on_list", "3 unlisted words could be lost"),
        ("raise:y..yG", 1, "no_sure_win", "Your chance of a win is 99.9%"),
    ],
)
def test_the_command_tells_each_outcome(cli, moves, code, outcome, text):
    told, result = cli("next", moves, "--hard"), cli("next", moves, "--hard", "--json")
    assert (told.code, result.code, result.json["outcome"]) == (code, code, outcome)
    assert text in told.out
    assert f"Play {result.json['guess'].upper()}" in told.out
    assert ("No win can be forced" in told.out) == (outcome == "no_sure_win")
    assert (result.json["gamble"] is None) == result.json["wins"] == (code == 0)


def test_no_offensive_word_is_chosen_or_listed(hard):
    avoided = hard.game.avoided.words
    advice = hard.advise("raise:..... clout:..y..", top=10**5)
    assert {*advice.net, *advice.off_list, *(best.guess for best in advice.best)}.isdisjoint(
        avoided
    )
    for word in avoided[::12]:  # Each may be played, and may even be the answer.
        others = [guess for guess in hard.game.guesses.words if guess[1:] == word[1:]]
        move = (min(others, key=lambda guess: guess in avoided), ".GGGG")
        try:
            advice = hard.advise([move])
        except InputError:
            continue
        assert {*advice.answers, *advice.net, *advice.off_list, advice.guess}.isdisjoint(avoided)
    grades = hard.review([avoided[0]])
    assert grades[0].pattern == "GGGGG"


def test_where_only_an_offensive_word_fits_it_is_not_named():
    game = Game()
    word = game.avoided.words[0]
    moves = [(guess, oracle.pattern(guess, word)) for guess in ("raise", "clout", "nymph", "badge")]
    others = [w for w in game.suggestible.words if all(oracle.pattern(g, w) == c for g, c in moves)]
    moves += [(guess, oracle.pattern(guess, word)) for guess in others[:1]]
    with pytest.raises(InputError, match="only words that wordtree never suggests"):
        advise(moves, game)
    assert review([*moves, ("fuzzy", oracle.pattern("fuzzy", word))], game)[-1].best is None
