"""Replaying a sheet, and printing it: against every game that its player can have."""

import json
import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.conftest import ROOT
from tests.games import ANSWERS, GUESSES, english_game, small_games, with_random_weights, with_sets
from tests.solving.sheets.slipping import games_by_sheet, habit_picks, lost_by_sheet, opening_word
from wordtree import Game, Sheet, find_sheet, load_sheet, load_tree, save_sheet, verify
from wordtree.formats.recorded_game import own_game
from wordtree.model.position import start_of
from wordtree.model.rules import Move, fitting
from wordtree.model.tree import Pin
from wordtree.model.words import named_set
from wordtree.views.card import card

SHIPPED = sorted((ROOT / "trees").glob("*.sheet.json"))
VERSION_4 = ROOT / "tests/stored/strategies-4/chimp-robed-slant.sheet.json"


def random_sheet(rng, game):
    """Entries go anywhere that a game can reach, below free choices too."""
    opening = rng.choices(game.guesses.words, k=rng.randint(1, 3))
    stop_at = rng.choice([None, 1, 2, 4])
    sheet = Sheet(game.id, tuple(opening[: game.max_guesses]), (), stop_at=stop_at)
    for _ in range(rng.randint(0, 5)):
        answer, at = rng.choice(game.net.words), start_of(game, free_play=True)
        for _ in range(rng.randint(1, 3)):
            guess = sheet.guess_after(at.after) or rng.choice(at.choices)
            if guess == answer or at.guesses_left == 1:
                break
            at = at.then(Move(guess, oracle.pattern(guess, answer)))
        is_above_others = any(e.after[: len(at.after)] == at.after for e in sheet.entries)
        words = [word for word in at.choices if game.may_enter(word, at.after)]
        if words and not (is_above_others or sheet.guess_after(at.after)):
            sheet = replace(sheet, entries=(*sheet.entries, Pin(at.after, rng.choice(words))))
    return sheet


@st.composite
def sheets_and_games(draw):
    game, rng = draw(small_games()), random.Random(draw(st.integers(0, 2**32)))
    if len(game.guesses) <= 16 and rng.random() < 0.6:
        game = with_sets(rng, game)
    game = with_random_weights(rng, game) if rng.random() < 0.5 else game
    return random_sheet(rng, game), game


@settings(max_examples=200)
@given(sheets_and_games())
def test_the_verifier_tries_every_free_choice(sheet_and_game):
    sheet, game = sheet_and_game
    games = [
        (chance * game.weight(answer), length)
        for answer in game.net.words
        for chance, length in games_by_sheet(sheet, game.free.words, answer)
    ]
    report, longest = verify(sheet, game), max(length for _, length in games)
    risk = sum(weight for weight, length in games if length > game.max_guesses) / game.total_weight
    assert report.valid == report.wins == (longest <= game.max_guesses)
    assert (report.worst, report.net_worst) == (max(n for weight, n in games if weight), longest)
    assert report.total == pytest.approx(sum(weight * n for weight, n in games), abs=1e-4)
    assert report.risk == pytest.approx(risk, abs=1e-12)
    assert verify(replace(sheet, risk=risk), game).valid
    assert not verify(replace(sheet, risk=abs(risk - 1e-6)), game).valid


def with_picking(rng, game):
    return game.changed(slips=rng.choice([0, 0.01, 0.3]), habit=rng.random() < 0.7)


@settings(max_examples=150)
@given(sheets_and_games(), st.randoms())
def test_slips_and_the_habit_against_brute_force(sheet_and_game, rng):
    game = with_picking(rng, sheet_and_game[1])
    sheet, any_pick = replace(sheet_and_game[0], game=game.id), verify(*sheet_and_game)
    report = verify(replace(sheet, risk=lost_by_sheet(sheet, game)), game)
    assert report.risk == pytest.approx(lost_by_sheet(sheet, game), abs=1e-12)
    assert report.streak == (1 - report.risk) ** 500
    assert (report.valid, report.wins) == (True, any_pick.wins)
    others = report.risk_with_no_slips, report.risk_with_usual_slips
    assert others == pytest.approx([lost_by_sheet(sheet, game.changed(slips=p)) for p in (0, 0.01)])


def test_the_mean_counts_the_slips():
    """The mean number of guesses is the sum, over each limit, of the share that it loses."""
    game = Game(answers=ANSWERS, guesses=GUESSES, slips=0.2, habit=True)
    sheet = Sheet(game.id, ("shore",), ())
    shares = [lost_by_sheet(sheet, game.changed(max_guesses=n)) for n in range(1, 30)]
    assert verify(sheet).total == pytest.approx(12 * (1 + sum(shares)), abs=1e-4)


def test_the_risk_depends_neither_on_compiling_nor_on_the_room_for_sets(monkeypatch):
    game = Game(answers=Game().answers.words[::30], max_guesses=3, habit=True)
    sheet = Sheet(game.id, ("fuzzy",), ())
    plain = verify(sheet, game)
    monkeypatch.setattr("wordtree.verifier.random_play._MOST_SETS", 1)
    monkeypatch.setattr("wordtree.verifier.random_play._LEAST_SETS", 1)
    monkeypatch.setattr("wordtree.verifier.random_play._PLAIN_EFFORT", 0)
    cramped = verify(sheet, game)
    assert (cramped.risk, cramped.total) == pytest.approx((plain.risk, plain.total))
    assert plain.risk == pytest.approx(lost_by_sheet(sheet, game))


def test_the_risk_of_a_real_opening_with_no_entries():
    """The figure is that of a separate program in C++. It has plurals and offensive picks."""
    game = load_sheet(VERSION_4).game
    report = verify(Sheet(game, ("chimp", "robed", "slant"), ()))
    assert round(100 * report.risk, 5) == 0.36760


@settings(max_examples=50)
@given(sheets_and_games(), st.randoms())
def test_a_sheet_plays_an_answer(sheet_and_game, rng):
    game = with_picking(rng, sheet_and_game[1])
    sheet, answer = replace(sheet_and_game[0], game=game.id), rng.choice(game.net.words)
    moves, words = sheet.play(answer), game.free.words
    for turn, (guess, colours) in enumerate(moves):
        forced = sheet.guess_after(moves[:turn])
        assert guess in ([forced] if forced else habit_picks(words, game.habit))
        assert (colours, guess == answer) == (oracle.pattern(guess, answer), turn == len(moves) - 1)
        words = oracle.buckets(guess, words).get(colours)


def test_a_published_strategy_that_stops_early():
    """The figures are those of Ballpark-Figures/wordle."""
    game = Game("original")
    report = verify(Sheet(game.id, ("slant", "price"), (), stop_at=3), game)
    assert round(report.total / report.weight, 5) == 3.66998
    assert round(100 * (1 - report.risk), 2) == 99.37


class Reader:
    """A player who has only the printed card, and does what it says."""

    def __init__(self, text):
        rule = " ".join(text.split("\n\n")[1].split())
        opening, stop = re.match(r"Play (.+?)(, but stop .*?|)\. ", rule).groups()
        self.opening = opening.lower().split(", ")
        self.stop_at = int(tiles[1]) if (tiles := re.search(r"(\d+) green", stop)) else None
        self.mode = mode[1] if (mode := re.search(r"(\w+) mode does not allow", stop)) else "normal"
        self.habit = "no plurals or past tenses" in rule and "different consonants" in rule
        self.lines, above = [], {}
        table = next((part for part in text.split("\n\n") if "  your rows " in part), "")
        heading, *lines = table.split("\n")
        for line in lines:
            seen, play = line[2 : heading.index("play")], line[heading.index("play") :].split()[0]
            indent, cells = len(seen) - len(seen.lstrip()), seen.split()
            above = {left: rows for left, rows in above.items() if left < indent}
            rows = zip(map(str.lower, cells[::2]), cells[1::2], strict=True)
            above[indent] = (*above.get(max(above, default=0), ()), *rows)
            self.lines.append((above[indent], play.lower()))

    def guess_after(self, rows):
        if word := opening_word(self.opening, self.stop_at, self.mode, rows):
            return word
        plays = [play for seen, play in self.lines if seen == rows]
        assert len(plays) <= 1
        return plays[0] if plays else None


def assert_plays_the_same(text, sheet, game):
    """Where both are free and neither has a line further on, they can't differ."""
    reader = Reader(text)
    leading = [*(rows for rows, _ in reader.lines), *(entry.after for entry in sheet.entries)]
    leading = {rows[:turn] for rows in leading for turn in range(len(rows))}
    waiting = [start_of(game, free_play=True)]
    for at in waiting:
        guess = reader.guess_after(at.after)
        assert guess == sheet.guess_after(at.after)
        for word in [guess] if guess else at.choices if at.after in leading else ():
            waiting += at.buckets(word)
    order = [[(word, [".yG".index(c) for c in cs]) for word, cs in r] for r, _ in reader.lines]
    assert order == sorted(order)


def simulated_risk(text, game, rng, games):
    """The share of games lost by a player who has only the text, and who slips as it says."""
    reader, lost = Reader(text), 0
    slips = float(re.search(r"if ([\d.]+)% of your own words are slips", text)[1]) / 100
    buckets, picks = cache(oracle.buckets), cache(lambda words: habit_picks(words, reader.habit))
    guess_after, answers = cache(reader.guess_after), game.answers.words

    @cache
    def words_after(rows):
        return (
            buckets(rows[-1][0], words_after(rows[:-1]))[rows[-1][1]] if rows else game.free.words
        )

    for answer in rng.choices(answers, list(map(game.weight, answers)), k=games):
        rows, guess = (), None
        for _ in range(game.max_guesses):
            if guess != answer and (guess_after(rows) or rng.random() >= slips):
                guess = guess_after(rows) or rng.choice(picks(words_after(rows)))
                rows += ((guess, oracle.pattern(guess, answer)),)
        lost += guess != answer
    return lost / games


def test_a_player_with_only_the_text_loses_as_often_as_it_says(cli):
    game = english_game(2, ".[ao].e[rd]", 80, 60, "hard", 5).changed(slips=0.1, habit=True)
    save_sheet(
        find_sheet(["qajaq", game.answers.words[0]], game, entries=4, minutes=0.02).sheet, "s.json"
    )
    text, games = cli("show", "s.json").out, 20_000
    said = float(re.search(r"You lose .*? \(([\d.]+)%\)", " ".join(text.split()))[1]) / 100
    error = (said * (1 - said) / games) ** 0.5
    assert simulated_risk(text, game, random.Random(0), games) == pytest.approx(said, abs=4 * error)


def test_a_card_gives_its_streak_in_three_ways():
    game = english_game(2, ".[ao].e[rd]", 30, 10, "normal", 7).changed(slips=0.02, habit=True)
    sheet = find_sheet("qajaq", game, entries=2, minutes=0.02).sheet
    ways = game, game.changed(slips=0), game.changed(habit=False)
    streaks = [f"{(1 - lost_by_sheet(sheet, way)) ** 500:.0%}" for way in ways]
    *_, heading, meant, steady, plain = card(sheet, game, verify(sheet))
    assert (heading.strip(), len(set(streaks))) == ("Your chance of a 500-day streak:", 3)
    assert meant.endswith(f" {streaks[0]}  if 2% of your own words are slips")
    assert steady.endswith(f" {streaks[1]}  if every word of your own fits")
    assert plain.endswith(f" {streaks[2]}  without the habit, with those slips")


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_card_is_played_from_its_text(cli, path):
    sheet, text = load_sheet(path), cli("show", path).out
    assert_plays_the_same(text, sheet, own_game(sheet, {}))
    assert ("never" in text) == ("never loses if every word of your own fits" in text)
    assert ("never" in text) == (sheet.risk is None)


@pytest.mark.parametrize(
    ("name", "opening", "entries", "mean", "risk"),
    [
        ("everyday-4", 4, 10, 4.94, 0),
        ("everyday-3", 3, 30, 4.24, 0),
        ("everyday-20.hard", 1, 20, 4.21, 0.006),
        ("everyday.hard", 1, 111, 4.11, 0),
    ],
)
def test_the_released_cards(name, opening, entries, mean, risk, tmp_path):
    sheet = load_sheet(ROOT / "trees" / f"{name}.sheet.json")
    report = verify(sheet)
    assert (len(sheet.opening), len(sheet.entries)) == (opening, entries)
    assert (report.valid, report.wins) == (True, risk == 0)
    assert report.total / report.weight <= mean
    assert report.risk <= risk
    save_sheet(sheet, tmp_path / "again.json")
    assert load_sheet(tmp_path / "again.json") == sheet
    assert verify(tmp_path / "again.json").valid


@pytest.mark.parametrize(
    ("name", "entries", "streak"),
    [("5", 5, 0.67), ("15", 15, 0.81), ("30.hard", 30, 0.49), ("60.hard", 60, 0.76)],
)
def test_the_streak_cards(name, entries, streak):
    sheet = load_sheet(f"streak-{name}")
    report, common = verify(sheet), named_set("common")
    assert (report.valid, len(sheet.entries), report.streak >= streak) == (True, entries, True)
    assert (sheet.game.slips, sheet.game.habit, sheet.game.is_real) == (0.01, True, True)
    assert all(word in common for word in sheet.opening)
    assert all(e.play in common or fitting([e.play], e.after) for e in sheet.entries)


def test_the_larger_card_for_normal_mode_holds_the_smaller():
    small, large = load_sheet("streak-5"), load_sheet("streak-15")
    assert (small.request, set(small.entries) <= set(large.entries)) == (large.request, True)


def test_a_stored_sheet_of_version_4(tmp_path):
    sheet, report = load_sheet(VERSION_4), verify(VERSION_4)
    assert (sheet.game.slips, sheet.game.habit, sheet.game.avoid.name) == (0.01, True, "offensive")
    assert (report.valid, report.risk) == (True, pytest.approx(sheet.risk))
    save_sheet(sheet, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == VERSION_4.read_bytes()


@settings(max_examples=100)
@given(sheets_and_games())
def test_any_card_is_played_from_its_text(sheet_and_game):
    sheet, game = sheet_and_game
    assert_plays_the_same("\n".join(card(sheet, game, verify(sheet, game))), sheet, game)


@pytest.fixture
def losing(cli):
    """After SHORE, three guesses find only three of the five answers of the trap _ATCH."""
    game = Game(answers=ANSWERS, guesses=GUESSES, max_guesses=4)
    save_sheet(Sheet(game.id, ("shore",), (), risk=2 / 12), "s.json")
    return Path("s.json")


def test_a_sheet_that_loses_as_it_states(cli, losing):
    result, report = cli("verify", losing), cli("verify", losing, "--json").json
    assert result.code == 0
    assert "CAN LOSE, as it states: about one game in 6, or 2 of 12" in result.out
    assert "The chance of a 500-day streak is under 1%." in result.out
    assert (report["valid"], report["wins"], report["risk"]) == (True, False, pytest.approx(1 / 6))
    shown = " ".join(cli("show", losing).out.split())
    assert "You lose about one game in 6 (16.7%)" in shown
    assert "never" not in shown
    assert cli("verify", losing, "--max-guesses", "5", "--json").json["risk"] == pytest.approx(
        1 / 12
    )


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"risk": 0.1}, 1, "states a risk of 0.1, but its risk is 0.1666"),
        ({"risk": 0}, 1, "states a risk of 0, "),
        ({"risk": None}, 2, "risk must be a number"),
        ({"risk": 2}, 2, "risk must be from 0 to 1"),
        ({"stop_at": 0}, 2, "stop_at must be 1 or more"),
    ],
)
def test_a_false_risk(cli, losing, change, code, cause):
    losing.write_text(json.dumps(json.loads(losing.read_text()) | change))
    for command in (["verify"], ["show"], ["verify", "--max-guesses", "6"]):
        result = cli(*command, losing)
        assert (result.code, cause in result.out + result.err) == (code, True)


def test_a_curve_must_pass_through_the_sheet(cli, losing):
    sheet = load_sheet(losing)
    assert verify(replace(sheet, curve=(2 / 12, 0))).valid
    assert "curve does not give 0 entries" in verify(replace(sheet, curve=(0.1, 0))).errors[0]


def drawn_text(cli, *args):
    """An SVG file has each text as a comment."""
    assert cli("show", *args, "--plot", "p.svg").out == "Wrote p.svg\n"
    return re.findall(r"<!-- (.*?) -->", Path("p.svg").read_text())


def test_a_poster_has_each_bucket_with_its_guess_and_size(cli):
    path = ROOT / "tests/stored/strategies-2/climb.json"
    root, texts = load_tree(path).root, drawn_text(cli, path)
    drawn = [("".join(texts[n : n + 5]), *texts[n + 5 : n + 7]) for n in range(7, len(texts), 7)]
    answers = oracle.buckets("climb", load_tree(path).game.answers.words)
    assert sorted(drawn) == sorted(
        ("CLIMB", root.then[colours].guess.upper(), str(len(words)))
        for colours, words in answers.items()
    )
    assert [left for *_, left in drawn] == sorted((left for *_, left in drawn), reverse=True)


def test_pictures_of_a_sheet(cli, losing):
    assert "any" in drawn_text(cli, losing)
    assert cli("show", losing, "shore:.y...", "--plot", "p.png").refuses("nothing to draw")
    save_sheet(replace(load_sheet(losing), curve=(2 / 12, 0)), losing)
    assert "With 0 entries: loses about one game in 6" in drawn_text(cli, losing)
    assert cli("show", losing, "--hard", "--plot", "p.png").refuses("its own game")
    assert cli("show", losing, "--plot", "p.bmp").refuses("must end in .png")
    assert cli("show", losing, "--plot", "p.png").code == 0
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
