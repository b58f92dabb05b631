"""Weights as a user meets them. The search itself is tested against brute force elsewhere."""

import json
from pathlib import Path

import pytest

from tests import oracle
from tests.games import ANSWERS, GUESSES
from wordtree import Game, InputError, load_tree, solve
from wordtree.model.history import last_days

WEIGHTS = {word: 1 + n**3 for n, word in enumerate(ANSWERS)}


def game_with(weights, **options):
    return Game(answers=ANSWERS, guesses=GUESSES, weights=weights, **options)


@pytest.fixture
def weighted(small):
    Path("counts.json").write_text(json.dumps(WEIGHTS))
    return [*small, "--weights", "counts.json"]


def test_whole_weights_are_used_as_they_are():
    game = game_with(WEIGHTS)
    assert ({word: game.weight(word) for word in ANSWERS}, game.notes) == (WEIGHTS, ())


@pytest.mark.parametrize("scale", [1e-9, 0.5, 10**9])
def test_other_weights_are_scaled_and_none_vanishes(scale):
    game = game_with({word: weight**2 * scale for word, weight in WEIGHTS.items()})
    assert 999_000 < game.total_weight <= 1_000_000
    assert (game.weight(ANSWERS[0]), len(game.notes)) == (1, 1)
    ratio = game.weight(ANSWERS[-1]) / game.weight(ANSWERS[-2])
    assert ratio == pytest.approx((WEIGHTS[ANSWERS[-1]] / WEIGHTS[ANSWERS[-2]]) ** 2, rel=1e-4)


def test_a_missing_answer_a_stranger_and_a_weight_of_zero():
    game = game_with({"batch": 0, "catch": 7, "hatch": 3, "climb": 9})
    assert [game.weight(word) for word in ("batch", "catch", "store", "climb")] == [0, 7, 3, 0]
    assert ("batch" in game.net, "batch" in game.answers, len(game.notes)) == (True, False, 2)
    assert solve("shore", game, memory=1).tree.play("batch")


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ({"batch": -1}, "0 or more"),
        ({"batch": "3"}, "not a number"),
        ({"climb": 1}, "no answer"),
        ("likley", "no weights named"),
    ],
)
def test_bad_weights(weights, cause):
    with pytest.raises(InputError, match=cause):
        game_with(weights)


def test_a_weighted_file_verifies_alone(cli, weighted):
    result = cli("solve", "shore", *weighted, "--json").json
    tree = load_tree(result["file"])
    assert result["total"] == sum(len(tree.play(word)) * WEIGHTS[word] for word in ANSWERS)
    assert result["weight"] == sum(WEIGHTS.values())
    assert result["mean"] == round(result["total"] / result["weight"], 4)
    assert sum(result["histogram"]) == len(ANSWERS)
    for name in ("counts.json", "answers.txt", "guesses.txt"):
        Path(name).unlink()
    assert cli("verify", result["file"], "--json").json["total"] == result["total"]


@pytest.mark.parametrize("place", ["weight", "swap", "sum", "total"])
def test_a_changed_weight_or_total_is_invalid(cli, weighted, place):
    path = Path(cli("solve", "shore", *weighted, "--json").json["file"])
    document = json.loads(path.read_text())
    weights = document["game"]["weights"]
    if place == "weight":
        weights["values"][3] += 1
    elif place == "swap":
        weights["values"][:2] = weights["values"][1::-1]
    else:
        (weights if place == "sum" else document["stats"])["total"] += 1
    path.write_text(json.dumps(document))
    assert cli("verify", path).code == 1


def test_a_weight_of_zero_puts_no_space_in_a_default_name(cli, small):
    Path("counts.json").write_text(json.dumps(WEIGHTS | {"batch": 0}))
    file = cli("solve", "shore", *small, "--weights", "counts.json", "--json").json["file"]
    assert (" " in file, cli("verify", file).code) == (False, 0)


def test_next_gives_the_chances_and_the_dates(cli):
    advice, game = cli("next", "raise:y..yG", "--json").json, Game()
    assert advice["weights"] == [*map(game.weight, advice["answers"])]
    assert advice["weights"] == sorted(advice["weights"], reverse=True)
    assert advice["past"]["store"] == str(last_days(game.history)["store"])


def test_luck_is_by_weight(cli, weighted):
    buckets = oracle.buckets("climb", ANSWERS).values()
    weights = [sum(map(WEIGHTS.get, bucket)) for bucket in buckets]
    [first, _] = cli("review", "climb", "match", *weighted, "--json").json["moves"]
    more = sum(weight for weight in weights if weight > WEIGHTS["match"])
    assert first["luck"] == round((more + WEIGHTS["match"] / 2) / sum(weights), 4)


def test_show_puts_the_heaviest_branch_first(cli, weighted):
    file = cli("solve", "shore", *weighted, "--json").json["file"]
    buckets = oracle.buckets("shore", ANSWERS)
    steps = cli("show", file, "--depth", "1", "--json").json[1:]
    weights = [sum(map(WEIGHTS.get, buckets[step["after"][0][6:]])) for step in steps]
    assert weights == sorted(weights, reverse=True)
    assert steps[0]["left"] < max(step["left"] for step in steps)


def test_of_equally_few_the_lightest_are_lost():
    for light in ("catch", "hatch", "latch", "match"):
        game = game_with(dict.fromkeys(ANSWERS, 5) | {light: 4}, mode="hard", max_guesses=4)
        assert solve("batch", game, fewest_lost=True, memory=1).lost_answers == (light,)


def test_a_batch_has_weighted_rows_and_a_folder_of_its_own(cli, weighted, small):
    cli("batch", *weighted)
    cli("batch", *small)
    [table] = Path("trees/all").glob("*counts*/openers.csv")
    opener, _, total, *_ = table.read_text().splitlines()[1].split(",")
    best = cli("best", *weighted, "--json").json["openers"][0]
    assert (opener, int(total)) == (best["opener"], best["total"])
