"""`best`: pairs, the fewest lost, and searches that are cut short."""

import random
from itertools import combinations
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.engine.test_search import EVERY_METHOD, searching
from tests.games import (
    ANSWERS,
    GUESSES,
    crowded_game,
    english_game,
    small_games,
    with_random_weights,
    with_sets,
)
from tests.oracle import Oracle
from tests.solving.losses.oracle import LossOracle
from wordtree import Game, InputError, Solver, best_openers, solve, verify
from wordtree.solving.openers import search
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.search import rank_openers

SMALL = Game(answers=ANSWERS, guesses=GUESSES)


def pair_total(truth, first, second):
    def forced(moves):
        is_second_due = len(moves) == 1 and oracle.may_follow(second, *moves[0], truth.mode)
        return second if is_second_due else None if moves else first

    return truth.forced_total(forced, truth.answers)


def ranked(scored, top):
    return [(opening, score) for score, opening in sorted(scored)[:top] if score < inf]


def in_better_order(truth, pair):
    return min((pair_total(truth, *order), ",".join(order)) for order in (pair, pair[::-1]))


def varied(game, seed):
    """The game with or without sets, and with or without weights."""
    rng = random.Random(seed)
    game = with_sets(rng, game) if seed & 1 else game
    return with_random_weights(rng, game) if seed & 2 else game


def check_pairs(game, top, threads=1, first=None, among=None):
    truth, contest = Oracle(game), Contest(game, top, 2, first, among)
    if first:
        scored = [(pair_total(truth, first, word), f"{first},{word}") for word in contest.among]
    else:
        scored = [in_better_order(truth, pair) for pair in combinations(contest.among, 2)]
    with searching(game, threads, tuning=EVERY_METHOD) as engine:
        found = rank_openers(engine, contest)
    assert (found, found.proven, contest.size) == (ranked(scored, top), True, len(scored))
    return found


@settings(max_examples=70)
@given(small_games(), st.integers(0, 999), st.sampled_from([1, 2]), st.sampled_from([1, 3, 20]))
def test_pairs_against_brute_force(game, seed, threads, top):
    game = varied(game.changed(mode="normal", max_guesses=game.max_guesses + 1), seed)
    words = game.guesses.words
    if len(game.vocabulary) > 1:
        check_pairs(game, top, threads)
        check_pairs(game, top, threads, words[seed % len(words)], "accepted")


@settings(max_examples=60)
@given(small_games(), st.integers(0, 999), st.sampled_from(["hard", "ultra"]))
def test_a_second_word_is_played_wherever_it_is_legal(game, seed, mode):
    game = varied(game.changed(mode=mode, max_guesses=game.max_guesses + 1), seed)
    if len(words := game.guesses.words) > 1 and len(game.vocabulary) > 1:
        for opening, total in check_pairs(game, 3, 1, words[seed % len(words)], "accepted"):
            report = verify(solve(opening, game, threads=1, memory=1).tree, game)
            assert (report.valid, report.total) == (True, total)


@pytest.mark.parametrize("seed", [0, 3])
def test_pairs_over_several_blocks_and_jobs(monkeypatch, seed):
    monkeypatch.setattr(search, "_SECOND_WORDS_PER_JOB", 50)
    game = varied(english_game(1, "s...e", 20, 130, "normal", 5), seed)
    assert len(check_pairs(game, 4, among=game.guesses.words[::7])) == 4
    assert len(check_pairs(game, 4, first=game.guesses.words[70], among="accepted")) == 4


@pytest.mark.parametrize("seed", [0, 2])
def test_the_bound_on_pairs_holds_with_rare_labels(seed):
    """Brute force is too slow here, so each pair's own search is the check."""
    game = varied(crowded_game(7, "normal", 6), seed)
    among = sorted(game.guesses.words, key=lambda word: -len(set(word)))[:40:10]
    assert len(oracle.buckets(among[0], game.answers.words)) > 256
    with Solver(game, memory=8) as solver:
        pairs = combinations(sorted(among, key=lambda word: (-game.weight(word), word)), 2)
        scored = [(solver.solve(pair).tree.stats.total, ",".join(pair)) for pair in pairs]
        assert solver.best_openers(2, words=2, among=among) == ranked(scored, 2)


@settings(max_examples=100)
@given(small_games(), st.integers(0, 999), st.sampled_from([1, 2]), st.sampled_from([1, 3, 50]))
def test_the_fewest_lost_against_brute_force(game, seed, threads, top):
    game = varied(game.changed(max_guesses=min(game.max_guesses, 4)), seed)
    truth, scored = LossOracle(game), []
    for opener in game.vocabulary.words:
        lost = truth.opener_loss(opener)
        scored.append((*lost, None if any(lost) else truth.opener_total(opener), opener))
    with searching(game, threads) as engine:
        found = rank_openers(engine, Contest(game, top, fewest_lost=True))
    rows = [(r.lost_weight, r.lost, r.total, r.opener) for r in found]
    assert rows == sorted(scored)[:top]
    assert found.proven


def test_an_opener_outside_the_vocabulary_may_win_where_all_of_it_lose():
    trap = ["shore", "snore", "store"]
    game = Game(answers=trap, guesses=["blunt"], vocabulary="answers", max_guesses=2)
    assert best_openers(game, memory=1) == []
    assert best_openers(game, among="accepted", memory=1) == [("blunt", 6)]


def test_the_command_ranks_pairs(cli, small):
    result = cli("best", "--words", 2, "--top", 3, *small, "--json")
    assert (result.code, result.json["proven"], len(result.json["openers"])) == (0, True, 3)
    for row in result.json["openers"]:
        stats = solve(row["opener"], SMALL, memory=1).tree.stats
        assert row == {"opener": row["opener"], "total": stats.total, "mean": stats.mean}
    assert "of 136 pairs" in cli("best", "--words", 2, *small).out


def test_the_command_fixes_the_first_word_and_keeps_to_a_set(cli, small, tmp_path):
    (tmp_path / "mine.txt").write_text("climb\nfuzzy\nshore\nblunt\n")
    mine = ["--among", "mine.txt", "--ban", "blunt", "--top", 9, *small, "--json"]
    rows = cli("best", "--first", "FUZZY", *mine).json["openers"]
    assert {row["opener"] for row in rows} == {"fuzzy,climb", "fuzzy,shore"}
    rows = cli("best", *mine).json["openers"]
    assert {row["opener"] for row in rows} == {"climb", "fuzzy", "shore"}


def test_the_command_counts_the_games_lost(cli, small):
    limit = ["--fewest-lost", "--max-guesses", 2, *small]
    result = cli("best", *limit, "--json")
    [row] = result.json["openers"]
    assert (result.code, result.json["proven"], row["total"]) == (1, True, None)
    assert cli("solve", row["opener"], *limit, "--json").json["lost"] == row["lost"]
    assert f"{row['opener']}  {row['lost']:5}{row['won']:5}\n" in cli("best", *limit).out
    assert cli("best", "--fewest-lost", *small).code == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--words", 2, "--hard"], "needs --first"),
        (["--words", 3], "1 word or for 2"),
        (["--words", 1, "--first", "climb"], "conflicts"),
        (["--words", 2, "--fewest-lost"], "single openers"),
        (["--words", 2, "--max-guesses", 1], "the limit is 1 guess"),
        (["--first", "climp"], "Did you mean climb"),
        (["--among", "usual"], "no file, and no set"),
        (["--minutes", 0], "above 0"),
    ],
)
def test_refusals(cli, small, args, cause):
    assert cli("best", *args, *small).refuses(cause)


def test_one_word_makes_no_pair():
    with pytest.raises(InputError, match="too few words"):
        best_openers(SMALL, words=2, among=["climb"])


def stall_after_a_result(monkeypatch):
    """Each job that finds a leader waits to be stopped."""
    try_opener = search._OpenerSearch._try_opener

    def stalling(running, opener):
        try_opener(running, opener)
        while len(running._winners):
            running._engine.heed()

    monkeypatch.setattr(search._OpenerSearch, "_try_opener", stalling)


def test_when_the_minutes_run_out_it_prints_what_it_has(cli, small, monkeypatch):
    nothing = cli("best", "--minutes", "1e-12", *small, "--json")
    assert (nothing.code, nothing.json["openers"], nothing.json["proven"]) == (2, [], False)
    stall_after_a_result(monkeypatch)
    result = cli("best", "--minutes", 0.02, *small)
    assert (result.code, "best so far" in result.out, "Not proven" in result.out) == (0, True, True)


def test_after_ctrl_c_it_prints_what_it_has(cli, small, monkeypatch):
    def interrupt(meter, done, total, news):
        if "leads with" in news:
            raise KeyboardInterrupt

    stall_after_a_result(monkeypatch)
    monkeypatch.setattr("wordtree.views.progress._Meter.__call__", interrupt)
    result = cli("best", *small, "--json")
    [row] = result.json["openers"]
    assert (result.code, result.json["proven"]) == (130, False)
    assert row["total"] == solve(row["opener"], SMALL, memory=1).tree.stats.total
