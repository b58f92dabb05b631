"""The rules of thumb: against the figures of their published versions, and against plain Python."""

import sys
from collections import Counter
from math import prod
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.games import small_games
from wordtree import Game, follow_rule, load_tree, verify
from wordtree.heuristics.player import Player
from wordtree.heuristics.rule_trees import tree_of
from wordtree.heuristics.rules_of_thumb import frequency_openers
from wordtree.model.tree import games_of, walk

ORIGINAL = Game("original")


def game_for(tree, answer):
    return next(game.guesses for game in games_of(tree.root) if game.answer == answer)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("halving", {"opener": "oater", "total": 8713, "worst": 6}),
        ("positional", {"opener": "stare", "total": 8535, "lost": 16}),
        ("information", {"opener": "irate", "total": 8429, "lost": 0}),
        ("minimax", {"opener": "arise", "total": 8272}),
        ("entropy", {"opener": "soare"}),
        ("elimination", {"opener": "xylic", "total": 13955, "lost": 65}),
    ],
)
def test_published_figures(cli, name, figures):
    result = cli("solve", "--strategy", name, "--lists", "original", "--json")
    found, path = result.json, Path(f"trees/{figures['opener']}.original.{name}.json")
    assert found.items() >= (figures | {"file": str(path), "optimal": False}).items()
    checked = cli("verify", path, "--json")
    assert (checked.json["total"], len(checked.json["errors"])) == (found["total"], found["lost"])
    assert result.code == checked.code == (not found["wins"]) == bool(found["lost"])
    assert cli("show", path).code == 0


def test_halving_in_detail():
    answers = ORIGINAL.answers.words
    have = Counter(letter for answer in answers for letter in set(answer))
    weight = {letter: 2 * min(c, len(answers) - c) / len(answers) for letter, c in have.items()}
    score = {word: round(sum(map(weight.get, set(word))), 9) for word in ORIGINAL.guesses.words}
    best = max(score.values())
    assert [word for word in score if score[word] == best] == ["oater", "orate", "roate"]
    assert round(best, 2) == 3.58
    tree = follow_rule("halving", ORIGINAL)
    assert game_for(tree, "green") == ["oater", "cupid", "blawn", "green"]


def test_frequency_over_all_its_openers():
    with Player(ORIGINAL, 0, 1) as player:
        trees = {word: tree_of("frequency", player, word) for word in frequency_openers(player)}
    games = len(trees) * len(ORIGINAL.answers)
    assert len(trees) == 64
    assert game_for(trees["saint"], "linen") == ["saint", "given", "linen"]
    assert round(sum(tree.stats.total for tree in trees.values()) / games, 3) == 4.055
    assert round(100 * sum(tree.lost for tree in trees.values()) / games, 1) == 2.5


def test_the_seed_draws_the_opener(cli, small):
    def opener(seed):
        args = ["solve", "--strategy", "frequency", "--seed", seed, *small, "--json"]
        return cli(*args).json["opener"]

    assert opener(1) == opener(1)
    assert len(set(map(opener, range(6)))) > 1


def plain_rule(name, answers, legal):
    n = len(answers)
    have = Counter(letter for answer in answers for letter in set(answer))
    there = Counter(tile for answer in answers for tile in enumerate(answer))

    def sizes(word):
        return Counter(oracle.pattern(word, answer) for answer in answers).values()

    def halving(word):
        return sum(min(have[letter], n - have[letter]) for letter in set(word))

    score = {
        "halving": halving,
        "positional": lambda word: sum(
            2 * there[i, c] + (word.index(c) == i) * (have[c] - there[i, c])
            for i, c in enumerate(word)
        ),
        "information": lambda word: (
            halving(word) + sum(min(there[tile], n - there[tile]) for tile in enumerate(word))
        ),
        "minimax": lambda word: (-max(sizes(word)), word in answers),
        "entropy": lambda word: (-prod(size**size for size in sizes(word)), word in answers),
    }[name]
    if (n <= 2 and name != "entropy") or (name == "halving" and set(have.values()) == {n}):
        return answers[0]
    return max(answers if name == "positional" else sorted(legal), key=score)


@settings(max_examples=120)
@given(small_games(), st.sampled_from("halving positional information minimax entropy".split()))
def test_each_guess_is_the_one_that_the_rule_names(game, name):
    tree, truth = follow_rule(name, game, threads=1), oracle.Oracle(game)
    assert verify(tree, game).is_playable
    for moves, node in walk(tree.root):
        answers = [a for a in truth.answers if all(oracle.pattern(g, a) == p for g, p in moves)]
        assert node.guess == plain_rule(name, answers, truth.position(moves)[0])


def test_an_opening_and_pins_come_before_the_rule(cli, small):
    args = ["climb,shore", "--strategy", "entropy", "--pin", "climb:..... shore:GGGG. fuzzy"]
    assert cli("solve", *args, *small).refuses("never reached")
    args[-1] = "climb:..... shore:G.GGG fuzzy"
    path = cli("solve", *args, *small, "--json").json["file"]
    assert game_for(load_tree(path), "store")[:3] == ["climb", "shore", "fuzzy"]
    assert cli("verify", path).code == 0


def test_a_lost_game_is_named(cli, small):
    result = cli("solve", "batch", "--strategy", "positional", "--max-guesses", "4", *small)
    assert result.code == 1
    assert "loses 1 of 12 games" in result.out
    assert "found too late: match" in result.out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["solve"], "give an opener"),
        (["solve", "--strategy", "luck"], "invalid choice"),
        (["solve", "--strategy", "entropy", "--any"], "conflicts"),
        (["solve", "--strategy", "elimination", "--hard"], "can't play hard mode"),
        (["solve", "--strategy", "elimination", "--answers", "es.txt"], "XYLIC, which is not in"),
        (["solve", "--strategy", "frequency", "--answers", "es.txt"], "knows only English"),
        (["compare", "luck"], 'no strategy "luck"'),
        (["compare", "--opener", "raize"], "not in the guess list"),
        (["compare", "--plot", "plot.txt"], "must end in .png"),
        (["rank", "--by", "worst", "--letters"], "not both"),
        (["lowscore", "qajaq"], "not in the answer list"),
    ],
)
def test_bad_input(cli, args, cause):
    Path("es.txt").write_text("niños sueño", "utf-8")
    assert cli(*args).refuses(cause)
    assert not Path("trees").exists()


def test_without_the_extras(cli, small, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert cli("solve", "--strategy", "frequency").refuses('pip install ".[frequency]"')
    assert cli("compare", "--plot", "plot.png").refuses('pip install ".[plot]"')
    result = cli("compare", *small, "--json")
    names = {row["name"] for row in result.json["strategies"]}
    assert names == {"optimal", "halving", "positional", "information", "minimax", "entropy"}
    assert "frequency is left out" in result.err


def test_compare(cli):
    result = cli("compare", "positional", "--lists", "original", "--plot", "p.png", "--json")
    best, rule = result.json["strategies"]
    assert best.items() >= {"name": "optimal", "opener": "salet", "total": 7920, "lost": 0}.items()
    assert (rule["lost"], sum(rule["histogram"]), rule["worst"]) == (16, 2315, 9)
    assert rule["hardest"][0].items() >= {"answer": "watch", "trap": "_atch"}.items()
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


def test_compare_when_no_tree_wins(cli, small):
    result = cli("compare", "minimax", *small, "--max-guesses", "2")
    assert (result.code, "optimal" in result.out) == (0, False)
    assert "no optimal tree" in result.err
    assert "_atch: batch catch hatch latch match" in cli("compare", *small, "--hard").out


@pytest.mark.parametrize(
    ("by", "openers", "value", "decimals"),
    [
        ("average", "roate", 60.42, 2),
        ("worst", "aesir arise raise reais serai", 168, 0),
        ("entropy", "soare", 5.886, 3),
        ("buckets", "trace", 150, 0),
    ],
)
def test_rank(cli, by, openers, value, decimals):
    ranked = cli("rank", "--by", by, "--lists", "original", "--json").json["openers"]
    best = [row for row in ranked if row["value"] == ranked[0]["value"]]
    assert [row["opener"] for row in best] == openers.split()
    assert round(best[0]["value"], decimals) == value
    assert f" {value}\n" in cli("rank", "--by", by, "--lists", "original", "--top", "1").out


def test_letter_counts(cli):
    rows = cli("rank", "--letters", "--lists", "nyt-2022", "--json").json["letters"]
    counts = {row["letter"]: row["answers"] for row in rows}
    assert (counts["e"], counts["a"], counts["j"]) == (1053, 906, 27)
    assert rows[0]["by_place"][4] == sum(word[4] == "e" for word in Game("nyt-2022").answers.words)
    assert "1,053" in cli("rank", "--letters", "--lists", "nyt-2022").out
