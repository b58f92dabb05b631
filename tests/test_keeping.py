"""`--keep`: a changed game changes as little as it can."""

from math import inf
from pathlib import Path

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.conftest import ROOT
from tests.games import small_games
from tests.oracle import Oracle
from wordtree import Game, find_sheet, load_sheet, load_tree, solve, verify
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
    old, game = load_tree(ROOT / "trees/raise.json"), Game("nyt-2026b")
    tree = solve("raise", game, keep=old).tree
    assert sum(tree.play(word) == old.play(word) for word in Game().answers.words) >= 3100
    assert (verify(tree).valid, tree.stats.optimal) == (True, False)


def test_the_kept_sheet_on_a_wider_list():
    path = ROOT / "trees/raise.sheet.json"
    old, result = load_sheet(path), find_sheet("raise", Game("nyt-2026b"), keep=path)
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
