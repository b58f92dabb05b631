"""The rule for defaults, and the names that results give their games."""

import json
import pickle
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.games import ANSWERS
from wordtree import Game, best_openers, follow_rule, load_tree, save_tree, solve, verify
from wordtree.model.tree import walk
from wordtree.model.words import named_set

OFFENSIVE = set(named_set("offensive").words)


def parts(game):
    return len(game.answers), len(game.net), bool(game.id.weights), len(game.avoided)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (3249, 5814, True, 92)),
        ({"net": "answers"}, (3249, 3249, True, 92)),
        ({"net": "accepted"}, (3249, 14855 - 92, True, 92)),
        ({"weights": "equal"}, (3249, 5814, False, 92)),
        ({"add": ["aahed"]}, (3250, 5815, True, 92)),
        ({"exclude": ["cigar"]}, (3248, 5814, True, 92)),
        ({"lists": "nyt-2026c"}, (3249, 3249, False, 0)),
        ({"lists": "nyt-2026c", "net": "accepted"}, (3249, 14855, False, 0)),
        ({"answers": ANSWERS}, (12, 12, False, 0)),
        ({"guesses": ANSWERS}, (3249, 3249, False, 0)),
    ],
)
def test_each_option_changes_only_its_own_part(options, expected):
    assert parts(Game(**options)) == expected


def test_the_defaults_of_sheets_and_of_rules_of_thumb():
    real, plain = Game(), Game("nyt-2026c")
    games = real.for_sheets(sized=True), real.for_sheets(), plain.for_sheets(sized=True)
    assert [(game.slips, game.habit) for game in games] == [(0.01, True), (0, False), (0, False)]
    assert parts(real.for_sheets()) == parts(real.for_rules_of_thumb()) == (3249, 3249, True, 92)
    assert len(Game(net="plausible").for_sheets().net) == 5814
    assert "winey" not in real.for_sheets().vocabulary


def test_a_game_is_a_value():
    game = Game(mode="hard")
    assert game == Game().changed(mode="hard") == pickle.loads(pickle.dumps(game)) != Game()
    with pytest.raises(FrozenInstanceError):
        game.mode = "normal"
    with pytest.raises(TypeError, match="no option 'hard'"):
        Game(hard=True)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({}, "the real game, normal mode"),
        ({"mode": "hard", "net": "answers"}, "the real game, hard mode, listed answers only"),
        (
            {"add": ["aalii"], "weights": "equal"},
            "the real game plus aalii, normal mode, all answers alike",
        ),
        ({"lists": "nyt-2022"}, "the plain game on nyt-2022, normal mode, 6 guesses"),
        ({"answers": ["abc", "bbd"]}, "its own 2 answers among 2 words, normal mode, 6 guesses"),
    ],
)
def test_a_game_is_named_in_a_players_words(options, name):
    assert str(Game(**options).id) == name


def test_an_offensive_word_is_never_chosen_but_may_be_played(cli):
    word = min(OFFENSIVE)
    assert OFFENSIVE.isdisjoint(node.guess for _, node in walk(follow_rule("halving").root))
    assert OFFENSIVE.isdisjoint(
        row["opener"] for row in cli("rank", "--top", 20000, "--json").json["openers"]
    )
    assert word not in cli("solve", f"{word[:4]}q").err.partition("Did you mean")[2]
    assert verify(solve(word, optimal=False).tree).valid


def test_a_banned_word_is_no_opener_whatever_the_vocabulary():
    game = Game(answers=ANSWERS, vocabulary="answers", ban=["whomp"])
    assert [row.opener for row in best_openers(game, 2, among="whomp,climb")] == ["climb"]


def edited(change, name="raise.json"):
    document = json.loads((ROOT / "trees" / name).read_text())
    change(document["game"])
    Path("edited.json").write_text(json.dumps(document))
    return "edited.json"


def test_weights_that_are_upside_down_are_not_called_likely(cli):
    upside_down = {word: 201 - weight for word, weight in Game().weights.items()}
    save_tree(solve("tarse", Game(weights=upside_down), optimal=False).tree, "tree.json")
    Path("tree.json").write_text(Path("tree.json").read_text().replace("own-weights", "likely"))
    result = cli("verify", "tree.json")
    assert (result.code, "its own weights that sum to 515,398" in result.out) == (0, True)
    assert "likely" not in result.out + cli("verify", "tree.json", "--json").out


@pytest.mark.parametrize("name", ["nyt-2026b ", "nyt\N{HYPHEN}2026b", "the real game"])
def test_a_list_with_a_name_like_ours_is_given_by_its_size(cli, tight, name):
    cli("solve", "climb", *tight, "--proof", "proof.json")
    Path("proof.json").write_text(Path("proof.json").read_text().replace("answers.txt", name))
    out = cli("verify", "proof.json").out
    assert ("holds (its own 12 answers among 17 words, " in out, name in out) == (True, False)


def test_a_false_record_of_the_avoided_words_is_invalid(cli):
    result = cli("verify", edited(lambda game: game["avoid"].update(count=1)))
    assert (result.code, "the set offensive" in result.out) == (1, True)


def test_to_name_a_list_asks_for_the_plain_game_on_it(cli):
    report = cli("verify", "raise", "--lists", "nyt-2022", "--json").json
    assert (report["valid"], report["weight"]) == (True, 2309)
    assert report["game"].keys().isdisjoint(["net", "weights", "avoid"])
    assert cli("verify", "raise", "--add", "aahed", "--json").json["game"]["net"]["count"] == 5815


def test_an_earlier_releases_file_under_a_default_name_is_never_lost(cli):
    save_tree(solve("tarse", "nyt-2026b").tree, old := Path("trees/tarse.json"))
    before = old.read_bytes()
    assert cli("solve", "tarse").refuses(f"rename it to {Path('trees/tarse.nyt-2026b.json')}")
    assert old.read_bytes() == before


def test_an_opener_that_loses_needs_no_name(cli):
    save_tree(load_tree("tarse.hard"), "trees/tarse.hard.json")
    result = cli("solve", "tarse", "--hard")
    assert (result.code, "--net answers" in result.out) == (1, True)


FEW = {"exclude": [w for n, w in enumerate(Game().answers.words) if n % 60], "net": "answers"}


def test_an_equally_weighted_tree_is_checked_on_another_list(cli):
    save_tree(solve("raise", Game(weights="equal", **FEW)).tree, "tree.json")
    assert cli("verify", "tree.json", "--lists", "nyt-2022", "--json").json["weight"] == 2309


@pytest.mark.parametrize("options", [{"weights": {"zzzzq": 0, "batch": 3}}, {"exclude": ["zzzzq"]}])
def test_a_guess_that_was_added_as_an_answer_and_is_none_is_recorded(options):
    tree = solve("crane", Game(answers=["batch", "catch", "zzzzq"], **options)).tree
    assert (tree.game.guesses.name, verify(tree).errors) == ("nyt-2026c + zzzzq", ())


def test_an_answer_that_is_added_to_a_kept_tree_gets_its_forecast(cli):
    save_tree(
        solve("raise", Game(past={"agora": "2026-11-07", "prate": "2026-11-08"}, **FEW)).tree,
        "old.json",
    )
    cli("solve", "raise", "--keep", "old.json", "--add", "sulci", "-o", "new.json")
    gained = load_tree("new.json").stats.weight - load_tree("old.json").stats.weight
    assert gained == Game(add=["sulci"]).weight("sulci") == 54


def test_an_older_tree_moves_to_the_real_game(cli):
    save_tree(solve("tarse", "nyt-2026b").tree, "old.json")
    result = cli("solve", "tarse", "--keep", "old.json", "--lists", "real", "-o", "new.json")
    assert (result.code, load_tree("new.json").game) == (0, Game().id)


def test_among_takes_one_word_or_very_many(cli, small):
    for words in (["climb"], ["climb"] * 60):
        ranked = cli("best", *small, "--among", ",".join(words), "--json").json["openers"]
        assert [row["opener"] for row in ranked] == ["climb"]
