import csv
from math import inf
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.batch.batches import contents, write_game
from tests.games import ANSWERS, GUESSES
from tests.oracle import Oracle
from wordtree import Game
from wordtree.batch import pool, schedule
from wordtree.batch.claim import claim
from wordtree.batch.folder import JOURNAL
from wordtree.batch.journal import Journal, Result
from wordtree.batch.table import Row, read_table
from wordtree.engine import Engine
from wordtree.model.words import named_set

TRUTH = Oracle(Game(answers=ANSWERS, guesses=GUESSES, mode="hard", max_guesses=4))
TOTALS = {opener: TRUTH.opener_total(opener) for opener in GUESSES}
WINNERS = sorted((total, opener) for opener, total in TOTALS.items() if total < inf)
BEST = Path("out", f"{WINNERS[0][1]}.json")
DONE = {"wins": len(WINNERS), "loses": len(GUESSES) - len(WINNERS), "undecided": 0}


def test_the_table_and_the_trees(batch, cli, tight):
    assert 0 < len(WINNERS) < len(GUESSES)
    assert batch("--json").json == DONE | {"optimal": len(WINNERS)}
    header, *rows = csv.reader(Path("out/openers.csv").read_text().splitlines())
    assert header[:6] == ["opener", "verdict", "total", "mean", "worst", "optimal"]
    assert [(int(row[2]), row[0]) for row in rows[: len(WINNERS)]] == WINNERS
    losers = sorted(opener for opener, total in TOTALS.items() if total == inf)
    lost = [[opener, "loses", "", "", "", "false"] for opener in losers]
    assert [row[:6] for row in rows[len(WINNERS) :]] == lost
    assert {path.stem for path in Path("out").glob("*.json")} == {word for _, word in WINNERS}
    cli("solve", BEST.stem, *tight, "-o", "alone.json")
    assert BEST.read_bytes() == Path("alone.json").read_bytes()


def test_it_says_what_it_needs_and_what_it_found(batch):
    result = batch()
    assert "more disk" in result.err
    assert f"wordtree verify {BEST}" in result.out


def test_it_prints_the_best_openers_and_the_best_common_ones(cli, small):
    Path("guesses.txt").write_text("rhabd blehs clomb hebes")
    _, best, common, _ = cli("batch", "--out", "out", *small).out.split("\n\n")
    ranked = [row.opener for row in read_table(Path("out/openers.csv"))]
    assert [line.split()[1] for line in best.splitlines()[2:]] == ranked[:10]
    known = [word for word in ranked if word in named_set("common")][:10]
    assert [line.split()[1] for line in common.splitlines()[2:]] == known != ranked[:10]


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("", "real.normal"),
        ("--hard --lists nyt-2022", "nyt-2022.hard"),
        ("--add aalii --max-guesses 5", "real.add-aalii.normal.max5"),
        ("--answers answers.txt --net common", "answers.normal.net-common"),
        (
            "--guesses guesses.txt --vocabulary answers",
            "nyt-2026c.guesses.normal.vocabulary-answers",
        ),
    ],
)
def test_the_default_folder_is_named_for_the_game(cli, small, options, name):
    result = cli("batch", *options.split(), "--hours", "1e-9", "--memory", "1")
    assert [path.parent for path in Path().rglob("openers.csv")] == [Path("trees", "all", name)]
    assert name in result.err


def test_any_then_optimal(batch):
    assert batch("--any", "--json").json == DONE | {"optimal": 0}
    assert batch("--json").json["optimal"] == len(WINNERS)
    finished = contents()
    assert batch("--any", "--json").json["optimal"] == len(WINNERS)
    assert contents() == finished


def test_out_of_time(batch):
    result = batch("--hours", "1e-9", "--json")
    assert (result.code, result.json["undecided"]) == (0, len(GUESSES))
    assert batch("--json").json["undecided"] == 0


def test_some_openers_leave_the_other_rows_alone(batch):
    batch("--any")
    Path("some.txt").write_text(BEST.stem.upper())
    counts = batch("--openers", "some.txt", "--json").json
    assert counts == {"wins": 1, "loses": 0, "undecided": 0, "optimal": 1}
    assert batch("--any", "--json").json == DONE | {"optimal": 1}


def test_an_opener_that_resists_waits_for_a_later_round(batch, monkeypatch):
    efforts, attempt = [], pool.Attempt.__call__

    def noting(self, search):
        efforts.append(self.effort)
        return attempt(self, search)

    monkeypatch.setattr(pool.Attempt, "__call__", noting)
    monkeypatch.setattr(schedule, "FIRST_EFFORT", 1)
    assert batch("--any", "--threads", "1", "--json").json == DONE | {"optimal": 0}
    assert efforts[: len(GUESSES) + 1] == [1] * len(GUESSES) + [schedule.EFFORT_GROWTH]


@pytest.mark.parametrize(
    "words",
    [
        ["48/6+1=9", "-1+2+3=4", "+1+2+3=6", "12*3/4=9", "00000123"],
        ["con", "nul", "1e5", "007", "süß", "мир", "@/@"],
        ["true", "wahr", "vrai", "2024"],
    ],
)
def test_words_that_trouble_file_systems_and_spreadsheets(cli, tmp_path, words):
    command = ["batch", "--out", "out", *write_game(tmp_path, words, words)]
    lines = cli(*command).out.splitlines()[3 : 4 + len(words)]
    assert {line.index(".") + 5 for line in lines[1:]} == {lines[0].index("mean") + 4}
    assert {unquote(path.stem) for path in Path("out").glob("*.json")} == set(words)
    assert {row.opener for row in read_table(Path("out/openers.csv"))} == set(words)
    finished = contents()
    assert not any(line[0] in b"=+-@" for line in finished["openers.csv"].splitlines())
    assert cli(*command, "--hours", "1e-9", "--json").json["optimal"] == len(words)
    assert contents() == finished


def test_another_games_folder_is_refused(batch):
    batch("--any")
    before = contents()
    assert batch("--max-guesses", "5").refuses("holds a batch of another game")
    Path("answers.txt").write_text("batch")
    assert batch().refuses("answers.txt has changed")
    assert contents() == before


@pytest.mark.parametrize(
    ("made", "given", "advice"),
    [
        ({"lists": "nyt-2026b"}, "", "options, with --lists nyt-2026b, to resume"),
        ({"lists": "nyt-2026c", "add": ["aalii"]}, "--add aalii", "with --lists nyt-2026c, to"),
        ({"lists": "original"}, "--lists nyt-2022", "with --lists original, to"),
        ({}, "--lists nyt-2026c", "options, with no --lists, to resume"),
        ({"lists": "original", "mode": "hard"}, "--lists original", "options to resume"),
    ],
)
def test_a_refusal_names_the_lists_that_resume_the_folder(cli, made, given, advice):
    game = Game(**made)
    with claim(Path("out"), game.id):
        Journal(Path("out", JOURNAL), game.id).append(Result(Row("fuzzy", "loses")))
    assert cli("batch", "--out", "out", *given.split()).refuses(advice)


def test_a_batch_that_never_started_leaves_nothing(batch):
    assert batch("--memory", 10**10, "--max-guesses", "5").code == 2
    assert not Path("out").exists()
    assert batch().code == 0


def test_a_wrong_tree_is_never_written(batch, monkeypatch):
    def spoiling(*args, grow=Engine.grow):
        tree = grow(*args)
        tree.guess[-1] = tree.guess[0]
        return tree

    monkeypatch.setattr(Engine, "grow", spoiling)
    with pytest.raises(AssertionError, match="is wrong"):
        batch()
    assert not list(Path("out").glob("*.json"))
