"""The history, and the forecast that is fitted to it."""

from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from wordtree import Game, InputError
from wordtree.model.forecast import forecast
from wordtree.model.history import Day, days_lacking, last_days, shipped_history

TODAY, DAY = date.today(), timedelta(days=1)


def test_the_weights_after_the_shipped_history():
    game = Game()
    words = {"zonal": 200, "carer": 54, "baked": 1, "cigar": 2, "sissy": 54, "qajaq": 0}
    assert {word: game.weight(word) for word in words} == words
    assert (game.total_weight, Counter(game.weights.values())[200]) == (137_651, 448)


def test_the_forecast_follows_a_change_in_the_game():
    old = [day.word for day in shipped_history() if day.date.year == 2023][:60]
    past = {word: date(2026, 10, 18) + number * DAY for number, word in enumerate(old)}
    unrepeated = next(day.word for day in shipped_history() if day.date == date(2023, 12, 1))
    assert (Game().weight(unrepeated), Game(past=past).weight(unrepeated)) == (2, 200)


def test_a_gap_and_a_word_with_no_date_count_for_nothing():
    def weights(*days):
        return forecast(Game().answers.words, [*shipped_history(), *days])

    assert weights(Day("zonal", date(2026, 10, 18))) == weights(Day("zonal", date(2026, 12, 30)))
    undated = weights(Day("zonal"))
    assert (undated["zonal"], undated["carer"]) == (undated["cigar"], 54)
    assert weights(Day("sissy")) == weights()  # Its date is known already.


def test_a_date_leaves_out_that_day_and_all_after():
    past = {"zonal": date(2026, 11, 2), "sager": date(2026, 11, 3)}
    assert Game(past=past, date="2026-11-02") == Game()
    game = Game(past=past, date=datetime(2026, 11, 3, 9))
    assert (game.weight("zonal") < 5, "sager" in game.answers) == (True, False)
    assert max(last_days(Game(date="2026-02-02").history).values()) == date(2026, 2, 1)


def test_a_past_word_becomes_an_answer():
    game = Game("nyt-2026b", past=["PRATE"])
    assert ("prate" in game.answers, game.notes) == (
        True,
        ("the history adds to the answers: prate",),
    )
    assert game.id.weights.name == "likely + past"
    assert "prate" not in Game("nyt-2026b", past=["prate"], exclude=["prate"]).answers


def test_a_day_to_come_is_left_out_and_not_named():
    game = Game(past={"zonal": TODAY + DAY})
    assert (game, game.notes) == (
        Game(),
        ("the history has 1 day still to come, which is left out",),
    )
    assert Game(past={"zonal": TODAY}).weight("zonal") < 200


@pytest.mark.parametrize(
    ("past", "cause"),
    [
        ("file.txt", "must be a list of words"),
        (Path("file.txt"), "must be a list of words"),
        ([Day("zzzzz", None, 7)], 'line 7: "zzzzz" is not a word that the game accepts'),
        ({"zonal": "2026-11-02", "carer": "2026-11-02"}, "2 words share one day"),
        ({"zonal": date(2021, 6, 19)}, "when cigar was the answer"),
        ({"zonal": "2016-11-07"}, "before the game began"),
        ({"zonal": "soon"}, "is not a date"),
    ],
)
def test_a_history_that_cannot_be_true(past, cause):
    with pytest.raises(InputError, match=cause):
        Game(past=past)


def test_the_note_counts_the_days_that_the_history_lacks(cli):
    assert days_lacking(shipped_history(), date(2026, 10, 18)) == 0
    lacking = (TODAY - date(2026, 10, 18)).days
    assert f"up to 2026-10-17, and lacks {lacking:,} days" in cli("next", "tonal:.GGGG").err
    Path("past.txt").write_text("2026-11-02 zonal\n")
    result = cli("next", "tonal:.GGGG", "--past", "past.txt", "--json")
    assert f"up to 2026-11-02, and lacks {lacking - 1:,} days" in result.err
    assert result.json["past"]["zonal"] == "2026-11-02"
    assert "history" not in cli("next", "tonal:.GGGG", "--weights", "equal").err
