"""`review --date` and `review --games`: each game is graded by what was known that morning."""

from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.solving.advice.test_outcomes import followed, is_marked_down
from wordtree import Game, InputError, Solver, pattern, review
from wordtree.model.history import shipped_history

# The forecast on a few hundred words makes each day cheap.
LAST = shipped_history()[-1]
DAY = LAST.date + timedelta(1)
WORDS = [word for word in Game().answers.words if word.startswith("sp")]
SMALL = Game(answers=WORDS, weights="likely")
UNUSED = [word for word in WORDS if SMALL.weight(word) == 200]


@pytest.fixture
def options(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(WORDS))
    return ["--answers", "answers.txt", "--weights", "likely", "--memory", "1"]


def test_days_played_by_the_advice_of_their_morning_are_never_marked_down():
    past, games = [], []
    for number, answer in enumerate([*UNUSED[:4], UNUSED[0]]):
        with Solver(SMALL.changed(past=past), memory=1) as solver:
            moves = followed(solver, [("spiel", pattern("spiel", answer))], answer)
        past.append((answer, DAY + timedelta(number)))
        games.append((past[-1][1], [guess for guess, _ in moves]))
    for game, given in [(SMALL, games), (SMALL.changed(past=past), games[::-1])]:
        series = review(games=given, game=game, memory=1)
        assert [one.date for one in series.games] == [day for day, _ in given]
        assert not any(is_marked_down(grade) for one in series.games for grade in one.moves[1:])
        last = next(one for one in series.games if one.date == games[-1][0])
        assert last.game.weights == SMALL.changed(past=past[:-1]).id.weights


def test_only_the_history_before_the_day_counts(cli, options):
    def weight(*more):
        return cli("review", "spiel", UNUSED[0], *options, *more, "--json").json["moves"][0][
            "weight"
        ]

    Path("past.csv").write_text(f"{DAY},{UNUSED[0]}\n")
    Path("today.csv").write_text(f"{date.today()},{UNUSED[0]}\n")
    assert weight("--past", "past.csv", "--date", DAY) == weight() == SMALL.total_weight
    assert weight("--past", "today.csv") == weight() != weight("--past", "past.csv")
    assert weight("--date", "2023-01-01") == SMALL.changed(date="2023-01-01").total_weight
    assert review(["spiel"], SMALL, date="2023-01-01")[0].weight == weight("--date", "2023-01-01")


def test_an_earlier_game_with_no_date_is_history_too():
    first, second = review(games=[f"spiel {UNUSED[0]}"] * 2, game=SMALL, memory=1).games
    assert first.moves[0].weight == SMALL.total_weight
    assert second.moves[0].weight == SMALL.changed(past=UNUSED[:1]).total_weight


def test_the_figures_of_a_series(cli, small):
    lines = ["2026-01-03 climb latch", "2026-01-01 shore", "2026-01-04 fuzzy shore snore"]
    Path("games.txt").write_text("\n".join([*lines, "2026-01-02 batch catch hatch match"]))
    args = "review", *small, "--max-guesses", "3"
    series = cli(*args, "--games", "games.txt", "--json").json
    assert [series[key] for key in ("won", "mean", "streak")] == [3, 2.0, 2]
    single = cli(*args, "fuzzy", "shore", "snore", "--json").json
    assert series["games"][2] == {"date": "2026-01-04", **single}
    moves = [move for game in series["games"] for move in game["moves"] if move["total"]]
    wasted = sum((move["total"] - move["best_total"]) / move["weight"] for move in moves)
    assert series["wasted"] == pytest.approx(wasted / 4)
    assert wasted > 0
    assert "You won 3 of 4 games, in 2.00" in cli(*args, "--games", "games.txt").out


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-01 climb latch\n2026-02-13 shore\n",
        "\ufeffDate;1;2;Answer\r\n01/02/2026;CLIMB;LATCH;LATCH\r\n13/02/2026;shore;;\r\n",
        'My games\n\n"Sun, Feb 1, 2026",climb,latch\n"Fri, Feb 13, 2026",shore # lucky\n',
        "2/1/26 7:05 AM\tclimb\tlatch\n2/13/26 21:00\tshore\n",
        "46054,climb,latch\n46066,shore\n",
        "2026-02-01: climb:yy... latch:GGGGG\n2026-02-13: shore:GGGGG\n",
    ],
)
def test_a_file_as_people_save_it(cli, small, text):
    Path("games.txt").write_text(text, "utf-8", newline="")
    games = cli("review", "--games", "games.txt", *small, "--json").json["games"]
    read = [(game["date"], [move["guess"] for move in game["moves"]]) for game in games]
    assert read == [("2026-02-01", ["climb", "latch"]), ("2026-02-13", ["shore"])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no games"),
        ("spiel\nspiel spoek\n", 'line 2: "spoek" is not in the guess list'),
        ("01/02/2026 spiel\n", "may be 2026-01-02 or 2026-02-01"),
        ("2026-02-30 spiel\n", 'line 1: "2026-02-30" is no day'),
        (f"{LAST.date} spiel\n", f"the answer on {LAST.date} was {LAST.word.upper()}"),
        ("spiel:GG...\n", "neither won nor lost"),
    ],
)
def test_a_bad_file_is_refused_before_any_search(cli, options, text, cause):
    Path("games.txt").write_text(text)
    assert cli("review", "--games", "games.txt", *options).refuses(cause)


def test_one_game_or_many(cli):
    assert cli("review").refuses("either the words")
    assert cli("review", "raise", "--games", "games.txt").refuses("either the words")
    assert cli("review", "raise", "--date", "1/2/26").refuses("2026-11-07")
    with pytest.raises(InputError, match="either the words"):
        review()
