"""`review` of one game."""

from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.games import ANSWERS, small_games
from tests.oracle import Oracle
from wordtree import Game, review
from wordtree.batch import opened_table
from wordtree.batch.table import Row, TableGame, table_text

OLD = ["--lists", "nyt-2022"]


@settings(max_examples=100)
@given(small_games(), st.data())
def test_a_review_against_brute_force(game, data):
    truth, answer = Oracle(game), data.draw(st.sampled_from(game.answers.words))
    answers, moves, expected = truth.answers, [], []
    while answers and len(moves) < game.max_guesses:
        legal, left = truth.position(moves)
        guess = data.draw(st.sampled_from(sorted(legal)))
        total, best = (
            truth.guess_total(guess, answers, legal, left),
            truth.total(answers, legal, left),
        )
        expected.append((len(answers), total, best, total == inf > best))
        moves.append((guess, oracle.pattern(guess, answer)))
        answers = oracle.buckets(guess, answers).get(moves[-1][1])
    grades = review([guess for guess, _ in moves] + [answer] * bool(answers), game, memory=1)
    assert [
        (g.left, g.total or inf, g.best_total or inf, g.gave_up_win) for g in grades
    ] == expected


def test_a_real_review(cli):
    first, second, *_ = cli("review", "raise", "clout", "nymph", *OLD, "--json").json["moves"]
    assert (first["left"], first["total"], first["best"]) == (2309, 7990, None)
    assert (second["left"], second["total"], second["best_total"]) == (167, 479, 461)


def test_a_review_points_to_the_move_that_gave_up_the_win(cli):
    out = cli("review", "raise", "score", "shore", "snore", "spore", "store", "swore", *OLD).out
    assert out.count("gave up a forced win") == 1


def test_luck(cli, small):
    sizes = [len(b) for b in oracle.buckets("climb", ANSWERS).values()]
    [first, _] = cli("review", "climb", "batch", *small, "--json").json["moves"]
    assert first["luck"] == round((sum(s for s in sizes if s > 1) + sizes.count(1) / 2) / 12, 4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["raise", "clout", "raise"], "also comes earlier"),
        (["raise", "clout", "rough", "--hard"], "is illegal"),
        (["raise", "xxxxx"], "not in the guess list"),
    ],
)
def test_bad_games(cli, words, cause):
    assert cli("review", *words).refuses(cause)


def test_a_review_of_moves_is_that_of_their_words(cli):
    words = cli("review", "raise", "clout", "nymph", *OLD)
    assert cli("review", "raise:.....", "clout:.....", "nymph:GGGGG", *OLD) == words
    assert f"{1 + 479 / 167:.2f}" in words.out


def test_a_review_blames_one_move_and_sees_no_luck_in_the_last_answer(cli, small):
    game = "shore fuzzy blunt fuzzy latch".split()
    result = cli("review", *game, *small, "--max-guesses", "4")
    grades = cli("review", *game, *small, "--max-guesses", "4", "--json").json["moves"]
    assert sum(grade["gave_up_win"] for grade in grades) == 2
    assert result.out.count("gave up") == 1
    left, *_, luck, _ = result.out.splitlines()[4].split()
    assert (left, luck) == ("1", "-")


@pytest.mark.parametrize(
    ("last", "mode", "rank"),
    [
        (Row("qajaq", "loses"), "normal", 2),
        (Row("qajaq", "loses"), "hard", None),
        (Row("qajaq", "undecided"), "normal", None),
        (Row("qajaq", "wins", 12000, 3.7867, 6), "normal", None),
    ],
)
def test_only_a_finished_table_of_the_game_ranks_an_opener(cli, monkeypatch, last, mode, rank):
    monkeypatch.setattr(opened_table, "TREES", Path())
    rows = [Row("parse", "wins", 7000, 3.4711, 6, True), last]
    text = table_text(rows, TableGame.of(Game("nyt-2022", mode=mode).id))
    Path("openers.normal.csv").write_text(text)
    assert cli("review", "tarse", "parse", *OLD, "--json").json["opener_rank"] == rank


def test_a_review_has_no_hindsight(cli):
    def grades(answer):
        words = "raise", "feted", "gilpy", "caner", answer
        return cli("review", *words, "--lists", "nyt-2026", "--json").json["moves"]

    off, on = grades("carer"), grades("maker")
    assert off[:3] == on[:3]
    assert [off[3][key] for key in ("left", "total", "best")] == [5, 13, "baker"]
    assert [grade["on_list"] for grade in off] == [True] * 4 + [False]


def test_a_review_gives_a_common_word_beside_an_obscure_best(cli):
    grade = cli("review", "raise", "shore", "store", *OLD, "--json").json["moves"][1]
    keys = "best", "best_total", "common", "common_total"
    assert [grade[key] for key in keys] == ["potch", 22, "notch", 23]
    plain = cli("review", "raise", "shore", "store", *OLD, "--vocabulary", "common", "--json")
    assert [plain.json["moves"][1][key] for key in keys] == ["notch", 23, None, None]


def test_share_text_is_not_enough_for_a_review(cli):
    assert cli("review", "Wordle 1,234 2/6\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩").refuses("but not your words")


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Wordle 1,234 X/6*\n⬛🟨⬛⬛⬛", "means --hard"), ("⬜⬜🟦⬜⬜", "each guess")],
)
def test_share_text_of_any_colours_asks_for_the_words(cli, text, advice):
    assert cli("review", *text.split()).refuses(advice)


def test_a_review_of_an_opener_that_loses_names_the_best(cli, monkeypatch):
    monkeypatch.setattr(opened_table, "TREES", Path())
    rows = [Row("salet", "wins", 8097, 3.5067, 6, True), Row("raise", "loses")]
    game = TableGame.of(Game("nyt-2022", mode="hard").id)
    Path("openers.hard.csv").write_text(table_text(rows, game))
    out = cli("review", "raise", "cloud", "--hard", *OLD).out
    assert "RAISE, gave up a forced win" in out
    assert "RAISE is not one of the 1 that always win. The best is SALET, with 3.51" in out


def test_a_review_tells_an_opener_that_loses_only_unlisted_words(cli):
    out = cli("review", "tarse", "safer", "--hard").out
    assert "Move 1, TARSE, gave up a sure win on the unlisted words" in out
    assert "Move 2" not in out
