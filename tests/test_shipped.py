"""The files that come with wordtree."""

import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.conftest import ROOT
from wordtree import Game, load_sheet, load_tree, solve, verify
from wordtree.model.tree import walk
from wordtree.model.words import named_set


def test_the_package_takes_each_file_of_trees():
    listed = subprocess.run(["git", "ls-files", "trees"], cwd=ROOT, capture_output=True, text=True)
    if not listed.stdout:
        pytest.skip("only a clone knows which files are its own")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    included = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included == {name: f"wordtree/{name}" for name in ["wordlists", *listed.stdout.split()]}


def test_a_shipped_file_is_known_by_its_name(cli):
    assert "TORCH" in cli("show", "everyday-4").out
    assert cli("verify", "raise", "--add", "carer,jammy,bruin").code == 0
    assert cli("convert", "tarse.hard", "--to", "games", "-o", "games.txt").code == 0
    names = cli("page", "raise", "everyday-4", "openers.hard", "--json").json
    assert [*names["trees"], *names["sheets"], *names["tables"]] == [
        "raise.json",
        "everyday-4.sheet.json",
        "openers.hard.csv",
    ]
    assert verify("raise").valid
    assert load_sheet("everyday-4").opening[0] == "torch"


def test_the_users_own_file_comes_before_a_shipped_one(cli, small):
    cli("solve", "shore", *small, "-o", "raise")
    assert "all 12 games" in cli("verify", "raise").out


def test_a_star_is_expanded_where_the_shell_does_not(cli, small):
    for name in ("a.json", "b.json", "[a].json"):
        cli("solve", "shore", *small, "-o", Path("mine", name))
    assert len(cli("verify", "mine/*.json", "--json").json) == 3
    assert cli("verify", "mine/[a].json", "--json").json["file"] == str(Path("mine/[a].json"))
    assert cli("verify", "mine/*.tree").refuses("can't read")


@pytest.mark.parametrize(("name", "mode"), [("likely", "normal"), ("likely.hard", "hard")])
def test_the_trees_for_likely_answers(name, mode):
    tree = load_tree(name)
    assert verify(tree).valid
    assert tree == solve(tree.root.guess, Game(mode=mode)).tree


@pytest.mark.parametrize("name", ["raise", "aesir", "tarse", "likely", "likely.hard", "any-word"])
def test_a_shipped_tree_wins_on_every_plausible_word_and_plays_no_offensive_one(name):
    tree = load_tree(name)
    assert all(len(tree.play(word)) <= 6 for word in named_set("plausible").words)
    assert not any(node.guess in named_set("offensive") for _, node in walk(tree.root))


def test_a_review_ranks_the_opener_by_the_shipped_table(cli):
    assert cli("review", "tarse", "parse", "--json").json["opener_rank"] == 2


def test_a_shipped_name_may_be_in_capitals(cli):
    assert cli("show", "EVERYDAY-4").out == cli("show", "everyday-4").out != ""


def test_a_refusal_names_the_game_that_the_options_made(cli):
    result = cli("show", "everyday-4", "--hard")
    assert (result.code, result.out) == (1, "")
    assert "is not valid in this game (the plain game on nyt-2026b, hard mode" in result.err


@pytest.mark.parametrize("name", ["raise.json", "everyday-4.sheet.json"])
def test_our_own_file_is_no_list(cli, name):
    assert cli("next", "raise:.....", "--answers", ROOT / "trees" / name).refuses(
        "wordtree wrote, and not a list"
    )
