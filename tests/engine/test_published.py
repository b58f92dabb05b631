"""Real games. The totals are Alex Selby's, or from his solver."""

import pytest

from tests.conftest import ROOT
from tests.engine.test_search import searching, solved
from wordtree import Game, load_tree, solve, verify
from wordtree.batch.pool import Attempt
from wordtree.batch.table import (
    Row,
    TableGame,
    best_first,
    read_table,
    read_table_game,
    winning_row,
)
from wordtree.formats.own.tree_json import tree_text
from wordtree.model.position import start_of
from wordtree.model.restoring_game import restored_game

OPTIMA = {
    ("original", "normal"): {"salet": 7920, "raise": 8014},
    ("original", "hard"): {"salet": 8122, "raise": None},
    ("original", "ultra"): {"salet": 8125},
    ("nyt-2022", "normal"): {"tarse": 7883, "raise": 7990, "aesir": 8090, "pipes": 8503},
    ("nyt-2022", "hard"): {"salet": 8097, "aesir": 8296, "fugie": 8618},
    ("nyt-2023", "normal"): {"tarse": 11219},
    ("nyt-2023", "hard"): {"tarse": 11627, "least": 11654, "salet": None},
    ("nyt-2026", "normal"): {"raise": 11417, "tarse": 11261},
    ("nyt-2026", "hard"): {"tarse": 11671},
}

# Published by Greg Baker as winners in hard mode.
BAKER = """alert alien aline alone arles artel carse earst lares least liane litre parse parte prate
    ratel reast reist rinse roast sacre salet scare seral slane snare stale stare stire store strae
    tares tarse teras toile torse trade trice trine""".split()

KEPT = ["raise", "aesir", "tarse", "tarse.hard", "stare.hard"]
PROVEN_TABLES = {"hard": Game(mode="hard"), "normal": Game()}
TABLES = PROVEN_TABLES | {
    "hard.listed": Game(mode="hard", net="answers"),
    "any-word": Game("nyt-2026b", net="accepted"),
}


def table_rows(name):
    return read_table(ROOT / "trees" / f"openers.{name}.csv")


def verified_total(solution):
    if not solution.wins:
        return None
    report = verify(solution.tree)
    assert report.errors == ()
    return report.total


@pytest.mark.parametrize(("lists", "mode"), OPTIMA)
def test_optima(lists, mode):
    expected = OPTIMA[lists, mode]
    with searching(Game(lists, mode=mode), 2, 32 << 20) as search:
        assert {word: verified_total(solved(search, word)) for word in expected} == expected


def test_five_guesses():
    assert verified_total(solve("palet", Game("original", mode="hard", max_guesses=5))) == 8206


def test_a_pin():
    assert verified_total(solve("raise", Game("nyt-2022"), pins=["raise:..... clout"])) == 8008


@pytest.mark.parametrize(("lists", "winners"), [("nyt-2022", 39), ("nyt-2023", 18)])
def test_bakers_openers(lists, winners):
    with searching(Game(lists, mode="hard"), 2, 32 << 20) as search:
        assert sum(bool(verified_total(solved(search, word, "any"))) for word in BAKER) == winners


@pytest.mark.parametrize(
    ("mode", "opener", "nodes"),
    [("normal", "duras", 15214), ("hard", "girts", 11232), ("ultra", "salet", 8303)],
)
def test_node_count_signature(mode, opener, nodes):
    """A refactoring keeps these counts. A change to the search states its own."""
    with searching(Game("nyt-2022", mode=mode), 1, 32 << 20) as search:
        solved(search, opener)
        assert search.nodes == nodes


def test_node_count_signature_of_the_real_game():
    with searching(Game(mode="hard"), 1, 32 << 20) as search:
        assert solved(search, "plans").tree.stats.total == 464340
        assert search.nodes == 66389


def test_a_deep_game_needs_verdicts_in_normal_mode_too():
    """Without them, this bucket's search takes over two million nodes to find its traps."""
    words = Game("original").guesses.words
    with searching(Game(answers=words, guesses=words), 1, 32 << 20) as search:
        buckets = start_of(search.game).buckets("lants")
        totals = [search.position_total(at) for at in buckets if len(at.answers) == 174]
        assert 572 in totals
        assert search.nodes < 200_000


@pytest.mark.parametrize(("threads", "memory"), [(1, 1), (2, 64)])
@pytest.mark.parametrize("name", KEPT)
def test_the_kept_trees_are_rebuilt_byte_for_byte(name, threads, memory):
    path = ROOT / "trees" / f"{name}.json"
    tree = load_tree(path)
    assert verify(tree).valid
    game = restored_game(tree.game, is_sheet=False)
    again = solve(tree.request.opening, game, threads=threads, memory=memory)
    assert tree_text(again.tree).encode() == path.read_bytes()


def test_the_kept_tables_are_finished():
    for name, game in TABLES.items():
        rows = table_rows(name)
        assert sorted(row.opener for row in rows) == list(game.suggestible.words)
        assert all(row.is_finished(optimal=name in PROVEN_TABLES) for row in rows)
        assert rows == best_first(rows)
        assert read_table_game(ROOT / "trees" / f"openers.{name}.csv") == TableGame.of(game.id)


@pytest.mark.parametrize("name", TABLES)
def test_a_kept_table_agrees_with_the_engine(name):
    game, sample = TABLES[name], table_rows(name)[::1000]
    attempts = [Attempt(row.opener, "optimal" if row.optimal else "any", None) for row in sample]
    with searching(game, 2, 32 << 20) as search:
        wins = search.each(lambda attempt: attempt(search), attempts)
    found = [wins[tried].row if wins[tried] else Row(tried.opener, "loses") for tried in attempts]
    assert found == sample


@pytest.mark.parametrize("name", ["raise", "aesir", "tarse", "likely", "likely.hard"])
def test_a_kept_trees_opener_agrees_with_its_row(name):
    tree = load_tree(ROOT / "trees" / f"{name}.json")
    rows = table_rows(tree.game.mode)
    place = rows.index(winning_row(tree.root.guess, tree.stats))
    assert (place == 0) == name.startswith("likely")


def test_an_opener_that_wins_with_the_net_wins_on_the_listed_answers():
    real, listed = (
        {row.opener for row in table_rows(name) if row.verdict == "wins"}
        for name in ("hard", "hard.listed")
    )
    assert real < listed
    assert {"tarse", "stare"} <= listed - real
