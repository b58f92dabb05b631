"""The sheet search and the sheet verifier, against brute force and on real games."""

import json
import shlex
from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import ANSWERS, GUESSES, english_game, small_games
from tests.oracle import Oracle
from tests.solving.sheets.slipping import games_by_sheet
from wordtree import Game, find_openings, find_sheet, load_sheet, verify
from wordtree.model.rules import MODES


def all_games(sheet, answers):
    return [game for answer in answers for game in games_by_sheet(sheet, answers, answer)]


@settings(max_examples=200)
@given(small_games(), st.data(), st.sampled_from(["answers", "accepted"]))
def test_small_sheets_are_the_smallest(game, data, vocabulary):
    opener = data.draw(st.sampled_from(game.guesses.words))
    truth = Oracle(game := game.changed(vocabulary=vocabulary))
    result, least = find_sheet(opener, game, memory=1), truth.opener_entries(opener)
    assert result.wins == (least < inf)
    if result.wins:
        games = all_games(result.sheet, truth.answers)
        assert (len(result.sheet.entries), result.smallest) == (least, True)
        assert max(length for _, length in games) <= game.max_guesses
        mean = sum(chance * length for chance, length in games) / len(truth.answers)
        assert result.mean == pytest.approx(mean, abs=1e-4)


@pytest.mark.parametrize("mode", MODES)
def test_a_sheet_with_entries_below_entries(mode):
    game = english_game(2, ".[ao].e[rd]", 24, 40, mode, 5 if mode == "normal" else 6)
    truth = Oracle(game)
    for opener in ("qajaq", *game.guesses.words[::16]):
        result = find_sheet(opener, game, memory=1)
        assert (len(result.sheet.entries) if result.wins else inf) == truth.opener_entries(opener)


@pytest.mark.parametrize(
    ("lists", "mode", "opening", "vocabulary", "entries"),
    [
        ("nyt-2022", "normal", "spilt,chard,gnome", "answers", 5),
        ("nyt-2022", "normal", "trace,blond", "answers", 23),
        ("nyt-2022", "normal", "salet", "accepted", 48),
        ("nyt-2022", "hard", "salet", "accepted", 55),
        ("nyt-2022", "hard", "scamp", "answers", 41),
        ("nyt-2023", "normal", "spilt,chard,gnome", "answers", 28),
    ],
)
def test_exact_minima(lists, mode, opening, vocabulary, entries):
    game = Game(lists, mode=mode, vocabulary=vocabulary, free="answers")
    result = find_sheet(opening, game, minutes=inf)
    assert (len(result.sheet.entries), result.smallest) == (entries, True)


def test_a_search_that_is_cut_short_claims_no_proof():
    result = find_sheet("raise", Game("nyt-2026"), minutes=1e-6)
    assert not result.smallest
    assert verify(result.sheet).valid


@pytest.mark.parametrize("words", [1, 2, 3, 4])
def test_searching_for_an_opening(words):
    game = Game(answers=ANSWERS, guesses=GUESSES, max_guesses=max(4, words + 1))
    results = find_openings(words, game, memory=1)
    standings = [(len(found.sheet.entries), found.sheet.words, found.mean) for found in results]
    assert standings == sorted(standings)
    assert {len(result.sheet.opening) for result in results} == {words}
    if words == 1:
        assert standings[0][0] == min(Oracle(game).opener_entries(word) for word in GUESSES)


@pytest.fixture
def make(cli, small):
    return lambda *args: cli("sheet", *args, *small, "--max-guesses", "4")


def test_the_card(make, cli):
    out = " ".join(make("shore", "-o", "s.json").out.split())
    assert "SHORE: 1 entry" in out
    assert "SHORE .y... CLIMB _____ +H batch catch hatch 41.7% of games need an entry" in out
    assert "that fits all your colours: one of the 12 answers of answers.txt" in out
    assert "--free dictionary allows any ordinary word" in out
    assert "Proven the smallest" in out
    assert " ".join(cli("show", "s.json").out.split()) in out


def test_pins_become_entries(make):
    result = make("shore", "--pin", "shore:G.GGG blunt", "--json").json
    assert (result["wins"], result["entries"]) == (True, 2)
    assert "blunt" in [entry.play for entry in load_sheet(result["file"]).entries]


def test_a_vocabulary_may_lose(make):
    result = make("shore", "--vocabulary", "answers")
    assert result.code == 1
    assert "with this vocabulary loses" in result.out
    assert not Path("trees").exists()
    assert "only because of the vocabulary. With CLIMB it wins, and no fewer" in result.out


def test_the_command_after_a_loss_wins(make, cli):
    command = shlex.split(make("shore", "--vocabulary", "answers").out.splitlines()[-2])
    assert cli(*command[3:]).code == 0
    assert cli("verify", *Path("trees").iterdir()).code == 0


def test_running_out_of_time_is_no_verdict(cli):
    assert cli("sheet", "--words", "3", "--minutes", "1e-9").refuses("time ran out")


def test_the_names_that_a_search_may_take_are_checked_first(make, monkeypatch):
    taken = Path(make("--words", "2", "--json").json["file"])
    assert make("--words", "2").code == 0
    taken.write_text("mine")
    monkeypatch.delattr("wordtree.cli.sheet.find_openings")
    assert make("--words", "2").refuses("was not made by this request")
    assert taken.read_text() == "mine"


def test_a_ranking_of_openings(make):
    result = make("--words", "1", "--json").json
    assert result["entries"] == result["openings"][0]["entries"]
    assert load_sheet(result["file"]).opening == tuple(result["opening"])


@pytest.mark.parametrize(
    ("entries", "error"),
    [
        ([], "the rule allows a game that is not won in 4 guesses. Its game: shore:.y... batch:"),
        ([("shore:.y...", "climx")], "climx is not in the guess list"),
        ([("shore:.y...", "climb"), ("shore:yyyyy", "climb")], "no game reaches the entry"),
        ([("shore:.y...", "fuzzy"), ("shore:.y...", "climb")], "is overruled"),
    ],
)
def test_a_damaged_sheet(make, cli, entries, error):
    make("shore", "-o", "s.json")
    sheet = json.loads(Path("s.json").read_text())
    sheet["entries"] = [{"after": [after], "play": play} for after, play in entries]
    Path("s.json").write_text(json.dumps(sheet))
    result = cli("verify", "s.json")
    assert result.code == 1
    assert error in result.out


def test_an_illegal_entry(make, cli):
    make("shore", "-o", "s.json")
    assert "climb is illegal in hard mode" in cli("verify", "s.json", "--hard").out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "give an opening"),
        (["shore", "--words", "2"], "give an opening"),
        (["--words", "2", "--hard"], "at most 1"),
        (["--words", "5"], "at most 4"),
        (["--words", "1", "--pin", "shore:..... fuzzy"], "--pin needs an opening"),
        (["shorx"], "not in the guess list"),
    ],
)
def test_bad_requests(make, args, cause):
    assert make(*args).refuses(cause)


def test_a_mean_that_is_too_dear_is_marked_as_an_estimate(cli, small, monkeypatch):
    exact = cli("sheet", "fuzzy", *small, "--max-guesses", "20", "--json").json
    monkeypatch.setattr("wordtree.solving.sheets.result.QUICK_EFFORT", 0)
    rough = cli("sheet", "fuzzy", *small, "--max-guesses", "20", "--json").json
    assert (exact["estimated"], rough["estimated"]) == (False, True)
    assert rough["mean"] == pytest.approx(exact["mean"], abs=0.3)
    assert "an estimated" in " ".join(
        cli("sheet", "fuzzy", *small, "--max-guesses", "20").out.split()
    )


def test_a_generous_limit_is_settled_without_playing_every_game(cli, monkeypatch):
    monkeypatch.setattr("wordtree.solving.sheets.result.QUICK_EFFORT", 1_000_000)
    result = cli("sheet", "raise", "--max-guesses", "20", "--minutes", "0.05", "--json").json
    assert (result["entries"], result["smallest"], result["estimated"]) == (0, True, True)
