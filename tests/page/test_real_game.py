"""Play on the real game: its three outcomes, its weights, and the player's own history."""

import datetime
import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.page.files import content_of
from tests.page.positions import address_of, replies, verdicts
from tests.page.steps import (
    enter,
    follow,
    go_to,
    guess_shown,
    play_out,
    press,
    sees,
    settle,
    use_word,
    words_left,
)
from wordtree import Game
from wordtree.model.forecast import forecast
from wordtree.model.history import Day, shipped_history
from wordtree.model.position import position_after
from wordtree.model.rules import read_moves
from wordtree.model.words import named_set
from wordtree.page.bundle import bundle
from wordtree.solving.engines import open_engine


def own(moves, mode="hard", row=None):
    return address_of(mode, read_moves(moves), row)


def test_the_three_outcomes(visit):
    games = ["tarse:GG...", "tarse:.Gyyy", "raise:y..yG"]
    every, listed, odds = replies(visit(), list(map(own, games)))
    assert re.match(r"(A win can be|Any) .*, if the answer is a plausible word\.", every.statement)
    assert listed.statement.startswith(
        f"A win can be forced with {listed.word}, if the answer is on the list."
    )
    game = Game(mode="hard")
    at = position_after(game, read_moves(games[1]))
    lost = re.findall("[A-Z]{5}", listed.statement.partition("could still be lost")[2])
    assert len(lost) == 3  # `wordtree next` gives up no fewer.
    assert {word.lower() for word in lost} <= {*at.answers} - {*game.answers.words}
    assert re.match(r"\w+ wins 99\.\d% of games from here.*No win is certain", odds.statement)


def test_its_advice_goes_by_weight(visit):
    """The fewest words would be lost by giving up SWORE, which is much the likeliest."""
    page = visit(own("raise:y..yG"))
    assert len(play_out(page, "swore")) <= 5


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_its_outcomes_agree_with_the_engine(visit, mode):
    game = Game(mode=mode)
    cases = [(at, wins) for at, wins in verdicts(game, 11, 14) if len(at.answers) < 200]
    said = replies(visit(), [address_of(mode, at.after) for at, _ in cases])
    assert [reply.wins for reply in said] == [wins for _, wins in cases]
    narrow = game.changed(net="answers")
    with open_engine(narrow, 1, 32) as engine:
        for (at, _), reply in zip(cases, said, strict=True):
            if game.weight_of(at.answers):
                loses = engine.losing_answers(position_after(narrow, at.after))
                assert bool(loses) == ("No win is certain" in reply.statement)


def test_no_offensive_word_is_suggested_or_listed_but_one_may_be_played(visit):
    offensive, moves = named_set("offensive"), "raise:..... clout:..y.."
    page = visit(own(moves))
    assert guess_shown(page) not in offensive
    shown = re.findall("[A-Z]{5}", page.get_by_role("main").inner_text())
    assert not [word for word in shown if word.lower() in offensive]
    follow(page, own("raise:.....", "normal"))
    use_word(page, word := offensive.words[0])
    expect(page.locator(".trial")).to_contain_text(f"{word.upper()} is")


def test_the_forecast_is_pythons(visit, default_page):
    rng, game = random.Random(5), Game()
    start = shipped_history()[-1].date

    def own_days(count):
        dates = sorted(start + datetime.timedelta(n) for n in rng.sample(range(1, 600), count))
        words = rng.choices(rng.choice([game.answers, game.net]).words, k=count)
        return [Day(w, rng.choice([d, d, d, None])) for w, d in zip(words, dates, strict=True)]

    histories = [[*shipped_history(), *own_days(count)] for count in (0, 1, 30, 400)]
    script = f"""([content, text]) => {{
        const {{ Lists }} = {bundle("files/lists.js")};
        const {{ forecast }} = {bundle("game/forecast.js")};
        const named = new Lists(JSON.parse(content)).sets;
        return JSON.stringify(JSON.parse(text).map(h => forecast([...named.listed], h, named)));
    }}"""
    days = json.dumps([[day[:2] for day in history] for history in histories], default=str)
    found = json.loads(visit().evaluate(script, [json.dumps(content_of(default_page)), days]))
    assert found == [list(forecast(game.answers.words, history).values()) for history in histories]


def history_of(page):
    return page.evaluate("localStorage['wordtree-history'] ?? ''").splitlines()


def test_a_finished_game_joins_the_history_the_forecast_and_the_streak(visit):
    moves = read_moves("raise:y..yG")
    on_that_day = "Date.prototype.getTime = () => Date.parse('2026-11-01T12:00')"
    page = visit("play?file=raise.json", before=on_that_day)
    enter(page, "y..yg")
    settle(page)
    assert float(words_left(page)["swore"].removesuffix("%")) > 20
    play_out(page, "swore")
    sees(page, "Your streak: 1 game")
    press(page, "New game")
    enter(page, "y..yg")
    settle(page)
    game = Game(past={"swore": "2026-11-01"})
    for word, note in words_left(page).items():
        share = game.weight(word) / game.weight_of(game.fitting(moves))
        assert float(note.partition("%")[0] or 0) / 100 == pytest.approx(share, rel=0.05)
    assert words_left(page)["swore"].endswith("used 2026")


def test_the_streak_follows_wins_losses_and_changes_of_mind(visit):
    page = visit("play?file=own")

    def play(*words):
        for word in words:
            use_word(page, word)
            enter(page, "ggggg" if word == "watch" else ".gggg")

    play("batch", "watch")
    press(page, "New game")
    play("catch", "watch")
    sees(page, "Your streak: 2 games")
    press(page, "Undo")
    sees(page, "Your streak: 1 game")
    press(page, "Undo")
    press(page, "New game")
    play("batch", "catch", "hatch", "latch", "match", "patch")
    sees(page, "Your streak: 0 games")
    play("watch")  # To go on to the answer is still the same lost game.
    assert [line.split()[1] for line in history_of(page)] == ["won", "lost"]
    press(page, "Don't count this game")
    sees(page, "Your streak: 1 game")
    follow(page, "play?file=own&move=crane:ggggg")  # A friend's game is not the player's.
    press(page, "Undo")
    assert len(mine := history_of(page)) == 1

    go_to(page, "Drill")
    with page.expect_download() as download:
        press(page, "Export")
    page.evaluate("localStorage.clear()")
    page.get_by_label("Import").set_input_files(download.value.path())
    sees(page, "Your history has 1 game more.")
    assert history_of(page) == mine
