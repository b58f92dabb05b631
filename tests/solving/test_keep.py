"""`--keep`: a changed game changes as little as it can."""

from dataclasses import replace
from math import inf
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.conftest import ROOT
from tests.games import small_games
from tests.oracle import Oracle
from wordtree import Game, find_sheet, load_sheet, solve, verify
from wordtree.model.tree import walk
from wordtree.model.words import WordList


@settings(max_examples=100)
@given(small_games(), st.data())
def test_a_guess_is_replaced_only_if_it_loses(game, data):
    opener, truth = data.draw(st.sampled_from(game.guesses.words)), Oracle(game)
    old = solve(
        opener, game.changed(answers=WordList("old", game.answers.words[::2])), memory=1
    ).tree
    assume(old)
    solution = solve(opener, game, keep=old, memory=1)
    assert solution.wins == (truth.opener_total(opener) < inf)
    if solution.wins:
        changed = {change.after for change in solution.changes}
        for after, node in walk(solution.tree.root):
            was = old.guess_after(after)
            assert (after in changed) == (was != node.guess)
            if was not in (None, node.guess):
                left = [
                    a for a in truth.answers if all(oracle.pattern(g, a) == c for g, c in after)
                ]
                assert truth.guess_total(was, tuple(left), *truth.position(after)) == inf


def test_the_kept_tree_on_a_wider_list():
    narrow = Game("nyt-2026")
    old = solve("raise", narrow).tree
    assert old.stats.total == 11417
    tree = solve("raise", Game(), keep=old).tree
    assert sum(tree.play(word) == old.play(word) for word in narrow.answers.words) >= 3100
    assert (verify(tree).valid, tree.stats.optimal) == (True, False)


def test_the_kept_sheet_on_a_wider_list():
    path = ROOT / "tests/stored/strategies-1/raise.sheet.json"
    game = Game(free="answers", vocabulary="accepted")
    old, result = load_sheet(path), find_sheet("raise", game, keep=path)
    assert len(set(old.entries) & set(result.sheet.entries)) >= 73
    new = {(entry.after, entry.play) for entry in set(result.sheet.entries) - set(old.entries)}
    assert {(after, now) for after, _, now in result.changes if now} == new


def test_the_changes_are_listed_and_the_old_file_stays(cli, small):
    old = Path(cli("solve", "shore", *small, "--json").json["file"])
    before = old.read_bytes()
    assert "Nothing had to change" in cli("solve", "shore", *small, "--keep", old).out
    result = cli("solve", "shore", *small, "--keep", old, "--add", "fuzzy", "--json").json
    assert result["changes"] == [{"after": ["shore:....."], "was": None, "now": "fuzzy"}]
    assert old.read_bytes() == before
    assert cli("verify", result["file"]).code == 0


def test_a_sheet_keeps_of_a_tree_only_what_it_needs(cli, small):
    args = "shore", *small, "--max-guesses", "4"
    cli("solve", *args, "-o", "tree.json")
    result = cli("sheet", *args, "--keep", "tree.json", "--json").json
    assert (result["entries"], result["changes"]) == (1, [])


def test_what_cannot_be_kept(cli, small):
    cli("solve", "shore", *small, "-o", "old.json")
    assert cli("solve", "climb", *small, "--keep", "old.json").refuses("opens with SHORE")
    assert cli("sheet", "shore", *small, "--keep", "none.json").refuses("can't read")
    assert cli("sheet", "--words", "1", *small, "--keep", "old.json").refuses("needs an opening")


def test_two_kept_strategies_get_two_files(cli, small):
    cli("solve", "shore", *small, "-o", "a.json")
    cli("solve", "shore", *small, "-o", "b.json", "--any")
    files = [
        cli("solve", "shore", *small, "--keep", f"{n}.json", "--json").json["file"] for n in "aba"
    ]
    assert files[0] == files[2] != files[1]


def test_two_old_files_of_one_name_get_two_files(cli, small):
    cli("solve", "shore", *small, "-o", "a/old.json")
    cli("solve", "shore", *small, "-o", "b/old.json", "--pin", "shore:.y... climb")
    files = [cli("solve", "shore", "--keep", f"{n}/old.json", "--json").json["file"] for n in "ab"]
    assert len(set(files)) == sum(Path(file).exists() for file in files) == 2


@pytest.mark.parametrize(
    "options", ["--hard --max-guesses 5", "--max-guesses 4 --free accepted --ban climb"]
)
def test_the_old_files_game_is_kept(cli, small, options):
    cli("sheet", "blunt", *small, *options.split(), "-o", "old.json")
    old = load_sheet("old.json")
    result = cli("sheet", "blunt", "--keep", "old.json", "--json").json
    assert (load_sheet(result["file"]), result["changes"]) == (old, [])
    assert find_sheet("blunt", keep="old.json").sheet == old
    longer = cli("sheet", "blunt", "--keep", "old.json", "--max-guesses", "6", "--json").json
    assert load_sheet(longer["file"]).game == replace(old.game, max_guesses=6)


def test_a_shipped_card_is_kept_whole_by_its_name(cli):
    result = cli("sheet", "calms", "--keep", "everyday.hard", "--minutes", "0.01", "--json").json
    kept, shipped = load_sheet(result["file"]), load_sheet("everyday.hard")
    assert (kept.entries, kept.game.rules, result["changes"]) == (
        shipped.entries,
        shipped.game.rules,
        [],
    )


@pytest.mark.parametrize("command", ["solve", "sheet"])
def test_a_pinned_word_from_outside_the_vocabulary_is_kept(cli, small, command):
    options = "--vocabulary", "answers", "--pin", "shore:.y... climb"
    cli(command, "shore", *small, *options, "-o", "old.json")
    for _ in range(2):
        result = cli(command, "shore", "--keep", "old.json", "--json").json
        assert (result["changes"], cli("verify", result["file"]).code) == ([], 0)
