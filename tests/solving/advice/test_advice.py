"""`next` on the plain game. `test_outcomes.py` has it with nets and weights."""

import io
from math import inf

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.games import small_games
from tests.solving.losses.oracle import LossOracle
from wordtree import Game, advise
from wordtree.model.words import rarity

OLD = ["--lists", "nyt-2022"]


@settings(max_examples=300)
@given(small_games(), st.data(), st.sampled_from([1, 3, 99]))
def test_advice_against_brute_force(game, data, top):
    opener, truth = data.draw(st.sampled_from(game.guesses.words)), LossOracle(game)
    buckets = oracle.buckets(opener, truth.answers)
    assume(buckets and game.max_guesses > 1)
    colours = max(buckets, key=lambda colours: len(buckets[colours]))
    answers, (legal, left) = buckets[colours], truth.position([(opener, colours)])
    advice = advise([f"{opener}:{colours}"], game, top, memory=1)
    assert advice.answers == answers
    assert (advice.total or inf) == truth.total(answers, legal, left)
    if not advice.wins:
        assert truth.total(advice.trap, legal, left) == inf
        guess, found, proven_best = advice.gamble
        least = truth.least_loss(answers, legal, left)
        assert (truth.loss_after(guess, answers, legal, left), proven_best) == (least, True)
        assert found == len(answers) - least[1]
        return

    def total(guess, limit=left):
        return truth.guess_total(guess, answers, legal, limit)

    def choice(guess):
        return (
            guess,
            total(guess),
            min(w for w in range(1, left + 1) if total(guess, w) == total(guess)),
        )

    useful = [g for g in legal if list(oracle.buckets(g, answers).values()) != [answers]]
    ranked = sorted(
        (choice(g) for g in useful if total(g) < inf), key=lambda c: (c[1], rarity(c[0]), c[0])
    )
    assert list(advice.best[:top]) == ranked[:top]
    assert set(advice.best) <= set(ranked)
    assert advice.safe == tuple(answer for answer in answers if total(answer) < inf)
    assert set([c for c in ranked if c[0] in answers][:1]) <= set(advice.best)
    assert min(c[1:] for c in advice.best) == min(c[1:] for c in ranked)


@pytest.mark.parametrize(
    ("args", "left", "total"),
    [
        (["raise:....."], 167, 461),
        (["raise:y..yG"], 10, 22),
        (["raise:y..yG", "--hard"], 10, None),
        (["tarse:yG...", "--hard"], 32, 100),
    ],
)
def test_real_positions(cli, args, left, total):
    result = cli("next", *args, *OLD, "--json")
    assert result.code == (total is None)
    assert result.json.items() >= {"left": left, "total": total, "wins": bool(total)}.items()


def test_both_kinds_of_tie(cli):
    advice = cli(
        "next", "raise:.....", "lumpy:.GGGG", "chant:.....", "--lists", "nyt-2026b", "--json"
    ).json
    assert advice["answers"] == ["bumpy", "dumpy", "jumpy"]
    kinds = {(c["guess"] in advice["answers"], c["total"], c["worst"]) for c in advice["best"]}
    assert kinds == {(True, 6, 3), (False, 6, 2)}


def test_when_no_win_can_be_forced(cli):
    out = " ".join(cli("next", "raise:y..yG", "--hard", *OLD).out.split())
    assert "No win can be forced" in out
    assert "score shore snore spore store swore" in out
    assert "9 of the 10 answers" in out
    assert "No guess does better" in out


def test_a_word_off_the_list(cli):
    result = cli("next", "zebra:GGG..", *OLD)
    assert "No answer of nyt-2022 fits" in result.out
    assert "zebus" in result.out


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["title:.yyyG"], "a grey T never comes before a yellow T. Did you mean title:"),
        (["raise:G....", "rough:.GGGG"], "rough:.GGGG after raise:G..... Did you mean"),
        (["raise:G....", "clout:.....", "--hard"], "letter 1 must be R"),
        (["raise:.....", "raise:.....", "--mode", "ultra"], "would not have given"),
        (["raise:GGGGG", "clout:....."], "was won at"),
        (["raize:....."], "not in the guess list"),
        (["raise"], "not a move"),
        (["raise:.....", "clout:.....", "--max-guesses", "1"], "the limit is 1 guess"),
        ([], "give your moves"),
    ],
)
def test_moves_that_cannot_have_happened(cli, moves, cause):
    assert cli("next", *moves).refuses(cause)


def test_the_end_of_a_game(cli):
    assert cli("next", "raise:GGGGG")[:2] == (0, "Won: the answer is RAISE.\n")
    assert "The game is lost" in cli("next", "raise:.....", "--max-guesses", "1").out


def test_it_asks_for_each_row_on_a_terminal(cli, monkeypatch):
    typed = io.StringIO("raise y..y\nraise .....\nundo\nraise: y..yG\nshore GGGGG\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    result = cli("next", *OLD)
    assert "4 colours" in result.err
    assert [text in result.out for text in ("167 left", "10 left", "Won")] == [True] * 3


CARER = "raise:yG..y", "feted:...G.", "gilpy:.....", "--lists", "nyt-2026"


def test_advice_names_its_condition_and_the_words_off_the_list(cli):
    out = cli("next", *CARER).out
    assert "A win can be forced, if the answer is on the list" in out
    assert "off the list: carer caber caner" in out
    assert "if the answer is on the list" in cli("next", *CARER, "--try", "baker").out


def test_of_equal_totals_the_safest_off_the_list_and_then_the_commonest_is_first():
    moves = [("lumpy", ".GGGG"), ("chant", "....."), ("grill", ".....")]
    game = Game(answers=["bumpy", "dumpy"], max_guesses=5)
    advice = advise(moves, game, top=99_999)
    assert advice.off_list == ("jumpy",)
    safe = dict(zip((choice.guess for choice in advice.best), advice.off_list_safe, strict=True))
    for guess, count in safe.items():
        patterns = [oracle.pattern(guess, word) for word in ("bumpy", "dumpy", "jumpy")]
        assert count == (patterns.count(patterns[-1]) == 1)
    order = [(total, -safe[guess], rarity(guess), guess) for guess, total, _ in advice.best]
    assert (order, set(safe.values())) == (sorted(order), {0, 1})
    assert advise(moves, game).best == advice.best[:5]


def test_a_word_off_the_list_is_safe_only_if_its_bucket_can_be_won():
    game = Game(answers=["batch", "catch", "hatch"], mode="hard", max_guesses=4)
    advice = advise("watch:.GGGG", game)
    assert advice.off_list == ("latch", "match", "patch", "natch")
    assert set(advice.off_list_safe) == {0}
    assert set(advise("watch:.GGGG", game.changed(max_guesses=6)).off_list_safe) == {2}


@pytest.mark.parametrize(
    ("moves", "common", "rare"),
    [
        ("caber:GG.GG caper:GG.GG cater:GG.GG", "carer", "caner"),
        ("hammy:.GGGG mammy:.GGGG", "jammy", "gammy"),
    ],
)
@pytest.mark.parametrize("lists", ["nyt-2022", "nyt-2026b"])
def test_the_commoner_word_is_preferred(moves, common, rare, lists):
    guesses = [choice.guess for choice in advise(moves, Game(lists), top=99_999).best]
    assert common in guesses[: guesses.index(rare) if rare in guesses else None]


def test_a_tried_word_spoils_nothing(cli):
    args = "next", "raise:.....", "--try", "CLOUT", *OLD
    text, result = cli(*args).out, cli(*args, "--json")
    assert (result.json["tried"], result.json["total"]) == (
        {"guess": "clout", "wins": True, "total": 479},
        461,
    )
    assert "479, against the best, 461" in text
    answers = cli("next", "raise:.....", *OLD, "--json").json["answers"]
    assert {w for w in answers if w in (text + result.out).lower()} == {"clout"}


def test_a_tried_word_that_loses_or_cannot_be_played(cli, small):
    args = "next", "shore:.y...", *small, "--max-guesses", "3"
    assert cli(*args, "--try", "batch")[:2] == (
        1,
        "BATCH is not safe: a win can be forced now, but not after it.\n"
        "Your chance of a win with it is 40.0%.\n",
    )
    assert cli(*args, "--try", "fuzzy", "--hard").refuses("is illegal")
    assert cli("next", "shore:GGGGG", *small, "--try", "batch").refuses("the game is over")
