"""Sheets of a chosen size, stopping early, and bans: against brute force, and as commands."""

import random
from dataclasses import replace
from itertools import combinations
from math import inf
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.games import (
    ALPHABETS,
    ANSWERS,
    GUESSES,
    english_game,
    invented_game,
    with_random_weights,
    with_sets,
)
from tests.oracle import Oracle
from tests.solving.sheets.slipping import SlippingOracle, lost_by_sheet
from wordtree import (
    Game,
    InputError,
    Sheet,
    Solver,
    find_openings,
    find_sheet,
    load_sheet,
    save_sheet,
    verify,
)
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.rules import MODES, read_moves
from wordtree.model.tree import Pin, Request
from wordtree.solving.engines import open_engine
from wordtree.solving.sheets.chosen_size import quick_risk

SMALL = Game(answers=ANSWERS, guesses=GUESSES, max_guesses=4)


def risky_game(rng, mode):
    limit = rng.choice([2, 3, 3, 4, 4, 5])
    game = invented_game(rng, rng.randint(8, 14), 18, mode, limit, rng.randint(3, 4), ALPHABETS[0])
    return with_sets(rng, game) if rng.random() < 0.5 else game


def is_below_a_pick(sheet):
    return any(not sheet.guess_after(entry.after[:-1]) for entry in sheet.entries)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_the_risk_is_the_least_that_brute_force_finds(mode, weighted):
    rng, losing = random.Random(f"{mode}{weighted}"), 0
    for _ in range(25):
        game = (
            with_random_weights(rng, risky_game(rng, mode)) if weighted else risky_game(rng, mode)
        )
        truth, size = SlippingOracle(game), rng.randint(0, 5)
        opening = rng.sample(game.guesses.words, rng.randint(1, 2) if mode == "normal" else 1)
        stop_at = rng.choice([None, 1, 2, 3])
        least = truth.least_risks(opening, stop_at, size)
        result = find_sheet(opening, game, entries=size, stop_at=stop_at, threads=2, memory=1)
        report = verify(result.sheet, game)
        assert (report.valid, report.wins, result.smallest) == (True, result.wins, True)
        assert [point.risk for point in result.curve] == pytest.approx(least, abs=1e-10)
        assert [result.risk, report.risk] == pytest.approx([least[-1]] * 2, abs=1e-10)
        assert len(result.sheet.entries) <= size
        if len(opening) == 1:
            assert result.wins == (truth.opener_entries(opening[0]) <= size)
        losing += not result.wins
    assert losing


@pytest.mark.parametrize(("slips", "habit"), [(0, True), (0.01, True), (0.3, False), (0.3, True)])
@pytest.mark.parametrize("mode", MODES)
def test_the_least_risk_with_slips_and_the_habit(mode, slips, habit):
    rng = random.Random(f"{mode}{slips}{habit}")
    for turn in range(12):
        game = risky_game(rng, mode)
        if turn % 3 == 0:  # Only real words can be plurals or past tenses.
            game = english_game(turn, "[cd][ao].e[rd]", 9, 5, mode, 4)
        game = with_random_weights(rng, game).changed(slips=slips, habit=habit)
        opening, size = rng.sample(game.guesses.words, rng.randint(1, 2)), rng.randint(0, 4)
        stop_at = rng.choice([None, 2])
        least = SlippingOracle(game).least_risks(opening, stop_at, size)
        result = find_sheet(opening, game, entries=size, stop_at=stop_at, minutes=inf, memory=1)
        assert [point.risk for point in result.curve] == pytest.approx(least, abs=1e-10)
        assert lost_by_sheet(result.sheet, game) == pytest.approx(result.risk, abs=1e-10)
        assert (result.smallest, verify(result.sheet, game).valid) == (True, True)


@pytest.mark.parametrize("slips", [0, 0.002])
def test_an_entry_below_a_free_pick_can_be_the_best(slips):
    """CBA is no better than a pick at first, and helps only once the second letter is known."""
    answers = [first + second + "z" for first in "abcd" for second in "efg"]
    game = Game(answers=answers, guesses=["cba", "qqq"], max_guesses=4, slips=slips)
    old = find_sheet("qqq", game, entries=1)
    assert is_below_a_pick(old.sheet)
    least = SlippingOracle(game).least_risks(["qqq"], None, 1)
    assert [point.risk for point in old.curve] == pytest.approx(least)
    new = find_sheet("qqq", game, entries=3, keep=old.sheet)
    assert set(old.sheet.entries) < set(new.sheet.entries)
    assert lost_by_sheet(new.sheet, game) == pytest.approx(new.risk)
    assert new.risk < old.risk


def test_a_kept_entry_can_be_too_late_after_a_slip():
    game = SMALL.changed(slips=0.3)
    entry = Pin(read_moves("shore:.y... batch:.GGGG"), "catch")
    old = Sheet(game.id, ("shore",), (entry,))
    new = find_sheet("shore", game, entries=2, keep=old, memory=1)
    assert entry in new.sheet.entries
    assert new.curve[1].risk == pytest.approx(lost_by_sheet(old, game))


def test_slips_count_where_the_limit_is_far_above_the_words():
    game = SMALL.changed(slips=0.5, max_guesses=20)
    result = find_sheet("shore", game, entries=1, minutes=inf, memory=1)
    least = SlippingOracle(game).least_risks(["shore"], None, 1)
    assert [point.risk for point in result.curve] == pytest.approx(least, rel=1e-6)
    assert find_sheet("shore", game.changed(max_guesses=10**9), entries=1, memory=1).risk == 0


@pytest.mark.parametrize(
    ("opening", "mode", "entries", "most"),
    [("clasp", "hard", 0, 1.98052), ("chimp,robed,slant", "normal", 5, 0.0861)],
)
def test_the_real_games_defaults(opening, mode, entries, most):
    """A separate program in C++ found these risks, with the weights of the stored sheet."""
    stored = load_sheet(ROOT / "tests/stored/strategies-4/chimp-robed-slant.sheet.json").game
    weights = dict(zip(Game().answers.words, stored.weights.values, strict=True))
    result = find_sheet(opening, Game(mode=mode, weights=weights), entries=entries, minutes=0.2)
    assert 100 * result.risk == pytest.approx(most, abs=5e-5)
    assert result.streak == (1 - result.risk) ** 500


@pytest.mark.parametrize("mode", MODES)
def test_the_price_loses_nothing_where_many_entries_save_something(mode):
    game = english_game(2, ".[ao].e[rd]", 22, 8, mode, 4)
    least = SlippingOracle(game).least_risks(["qajaq"], None, 4)
    result = find_sheet("qajaq", game, entries=4, memory=1)
    assert [point.risk for point in result.curve] == pytest.approx(least)
    assert result.smallest
    assert least[0] > least[1] > least[2]


def test_a_ban_can_leave_entries_only_below_free_picks():
    answers = "agf gbi hab hai hgi hhi icc icf ici jcc jeb".split()
    game = Game(answers=answers, guesses=["gga", "qqq"], max_guesses=5, ban=answers)
    result = find_sheet("qqq", game, memory=1)
    assert is_below_a_pick(result.sheet)
    assert len(result.sheet.entries) == Oracle(game).opener_entries("qqq") == 3


def test_a_search_that_is_cut_short_claims_no_proof():
    game = english_game(2, ".[ao].e[rd]", 60, 40, "hard", 5)
    result = find_sheet("qajaq", game, entries=3, minutes=1e-9, memory=1)
    assert (result.smallest, len(result.sheet.entries)) == (False, 3)
    assert verify(result.sheet, game).risk == pytest.approx(result.risk)


@pytest.mark.parametrize("size", [1, 3])
def test_a_sheets_own_risk_is_exact_where_its_curve_is_estimated(size, monkeypatch):
    game = english_game(2, ".[ao].e[rd]", 80, 40, "hard", 4)
    exact = find_sheet("qajaq", game, entries=0, memory=1).risk
    monkeypatch.setattr("wordtree.solving.sheets.free_positions._ALWAYS_EXACT", 6)
    rough = find_sheet("qajaq", game, entries=size, minutes=1e-9, memory=1)
    assert rough.curve_estimated
    assert rough.curve[0].risk == pytest.approx(exact, rel=0.2)
    assert rough.risk == pytest.approx(verify(rough.sheet, game).risk, abs=1e-10)
    assert find_sheet("qajaq", game, entries=0, memory=1).risk == pytest.approx(exact, abs=1e-10)


def test_a_quick_risk_samples_large_positions_within_a_job(monkeypatch):
    """The exact risk of a real position can take minutes."""
    game = english_game(2, ".[ao].e[rd]", 80, 40, "hard", 4)
    monkeypatch.setattr("wordtree.solving.sheets.free_positions._ALWAYS_EXACT", 6)
    exact, request = find_sheet("qajaq", game, entries=0).risk, Request(("qajaq",), entries=0)
    with open_engine(game, 1, 1) as engine:
        quick = engine.within(None, lambda: quick_risk(engine, request, 1))
    assert 1e-6 < abs(quick - exact) < 0.2 * exact


def test_growing_a_sheet_keeps_every_entry():
    rng = random.Random(1)
    for _ in range(40):
        game = with_random_weights(rng, risky_game(rng, rng.choice(MODES)))
        game = game.changed(slips=rng.choice([0, 0.1]), habit=rng.random() < 0.5)
        opener = rng.choice(game.guesses.words)
        with Solver(game, memory=1) as solver:
            old = solver.find_sheet(opener, entries=2)
            new = solver.find_sheet(opener, entries=4, keep=old.sheet)
        assert set(old.sheet.entries) <= set(new.sheet.entries)
        assert verify(new.sheet, game).risk == pytest.approx(new.risk, abs=1e-10)
        assert new.curve[0].risk == pytest.approx(old.curve[0].risk, abs=1e-10)
        assert new.risk <= old.risk + 1e-10


@pytest.mark.parametrize("mode", MODES)
def test_a_banned_answer_is_never_an_entry(mode):
    rng, by_ban = random.Random(mode), 0
    for _ in range(40):
        game = risky_game(rng, mode)
        ban = rng.sample(game.net.words, rng.randint(1, len(game.net)))
        game = game.changed(ban=ban, free="accepted" if rng.random() < 0.3 else "answers")
        with Solver(game, memory=1) as solver:
            for opener in rng.sample(game.guesses.words, 3):
                result, least = solver.find_sheet(opener), Oracle(game).opener_entries(opener)
                assert (len(result.sheet.entries) if result.wins else inf) == least
                if result.wins:
                    assert result.smallest
                    assert not {entry.play for entry in result.sheet.entries} & set(ban)
                by_ban += bool(result.loss and result.loss.banned)
    assert by_ban


def test_the_engine_stops_an_opening_where_the_model_does():
    game = english_game(3, ".[ao]...", 60, 40, "normal", 5)
    opening = game.answers.words[::25][:2]
    with open_engine(game, 1, 1) as engine:
        counts = []
        for stop_at in (None, 1, 2, 3):
            request = Request(opening, stop_at=stop_at)
            positions = forced_moves(game, request, free_play=True).open_positions()
            counts.append(sum(engine.least_entries(at, 2)[0] for at in positions))
            assert engine.opening_entries(start_of(game, True), request, 2) == counts[-1]
    assert len(set(counts)) > 1


def test_a_search_for_an_opening_stops_as_early_as_it_can():
    game = SMALL.changed(max_guesses=5)
    for found in find_openings(2, game, memory=1):
        whole = find_sheet(found.sheet.opening, game, memory=1)
        assert (len(found.sheet.entries), found.mean) <= (len(whole.sheet.entries), whole.mean)
    assert found.sheet.stop_at
    assert {r.sheet.stop_at for r in find_openings(2, game, stop_at=3, memory=1)} == {3}


def test_a_search_for_two_words_that_risk_least():
    game = SMALL.changed(slips=0.1, habit=True)
    truth, pairs = SlippingOracle(game), combinations(GUESSES, 2)
    least = min(truth.least_risks(pair, None, 1)[1] for pair in pairs)
    assert find_openings(2, game, entries=1, memory=1)[0].risk <= least + 1e-10


def test_a_search_for_the_opener_that_risks_least():
    game = SMALL.changed(max_guesses=3, mode="hard")
    least = min(SlippingOracle(game).least_risks([word], None, 1)[1] for word in GUESSES)
    assert find_openings(1, game, entries=1, memory=1)[0].risk == pytest.approx(least)


@pytest.mark.parametrize("terms", [{"entries": -1}, {"entries": 2.5}, {"stop_at": 0}])
def test_bad_numbers(terms):
    with pytest.raises(InputError, match="whole number"):
        find_sheet("shore", SMALL, **terms)


@pytest.fixture
def make(cli, small):
    return lambda *args: cli("sheet", *args, *small, "--max-guesses", "4")


def test_a_card_that_can_lose(make, cli):
    result = make("shore", "--entries", "0")
    out = " ".join(result.out.split())
    assert (result.code, "never" in out) == (1, False)
    assert "You lose about one game in 6 (16.7%)" in out
    assert "0 16.7% about one game in 6 " in out
    assert "1 0% no answer" in out
    assert "Proven the least risk" in out
    found = make("shore", "--entries", "0", "--json").json
    assert (found["wins"], found["risk"]) == (False, pytest.approx(1 / 6))
    assert found["curve"] == [
        pytest.approx({"entries": 0, "risk": 1 / 6, "streak": (5 / 6) ** 500})
    ]
    assert found["file"].endswith(".entries-0.sheet.json")
    assert cli("verify", found["file"]).code == 0


def test_enough_entries_never_lose(make):
    result = make("shore", "--entries", "3", "--json")
    assert (result.code, result.json["wins"], result.json["entries"]) == (0, True, 1)
    assert [point["risk"] for point in result.json["curve"]] == pytest.approx([1 / 6, 0, 0, 0])
    assert load_sheet(result.json["file"]).risk is None


def test_a_sheet_that_never_loses_states_what_slips_cost(make, cli):
    result = make("shore", "--slips", "0.1", "--habit", "--json")
    found, out = result.json, " ".join(cli("show", result.json["file"]).out.split())
    assert (result.code, found["wins"], found["entries"]) == (0, True, 1)
    game = SMALL.changed(slips=0.1, habit=True)
    assert found["risk"] == pytest.approx(lost_by_sheet(load_sheet(found["file"]), game))
    assert "never loses if every word of your own fits" in out
    assert "With slips, you lose about one game in" in out
    assert cli("verify", found["file"], "--slips", "0", "--json").json["streak"] == 1


def test_a_far_better_opener_is_named(make):
    args = "--entries", "0", "--hard"
    game = SMALL.changed(mode="hard")
    risks = {word: SlippingOracle(game).least_risks([word], None, 0)[0] for word in GUESSES}
    rival = make("fuzzy", *args, "--json").json["better_opener"]
    assert rival["risk"] == pytest.approx(risks[rival["opener"]]) == min(risks.values())
    assert f"{rival['opener'].upper()} does far better with as many" in make("fuzzy", *args).out
    assert "far better" not in make(rival["opener"], *args).out


def test_a_hard_opening_goes_on_while_it_is_legal(make, cli):
    found = make("shore,climb", "--hard", "--entries", "1", "--json").json
    sheet, out = load_sheet(found["file"]), " ".join(cli("show", found["file"]).out.split())
    assert sheet.guess_after(read_moves("shore:.....")) == "climb"
    assert sheet.guess_after(read_moves("shore:.y...")) != "climb"
    assert "stop as soon as hard mode does not allow the next word" in out


def test_pins_count_as_entries(make):
    pin = "--pin", "shore:G.GGG blunt"
    found = make("shore", *pin, "--entries", "1", "--json").json
    assert [entry.play for entry in load_sheet(found["file"]).entries] == ["blunt"]
    assert make("shore", *pin, "--entries", "0").refuses(
        "the pins make 1 entry, but --entries is 0"
    )


def test_a_kept_card_keeps_its_stop(make, cli):
    make("shore,climb", "--stop-at", "2", "--entries", "0", "-o", "old.json")
    found = cli("sheet", "shore,climb", "--keep", "old.json", "--entries", "2", "--json").json
    assert found["stop_at"] == load_sheet(found["file"]).stop_at == 2
    assert "have 2 green or yellow tiles or more" in " ".join(
        cli("show", found["file"]).out.split()
    )


def test_a_loss_or_a_long_card_points_to_entries(make, monkeypatch):
    assert "--entries" in make("shore", "--hard").out.splitlines()[-1]
    assert "--entries" not in make("shore").out
    monkeypatch.setattr("wordtree.cli.sheet._EASY_ENTRIES", 0)
    assert "--entries" in make("shore").out.splitlines()[-1]


def test_the_card_with_less_risk_stays(make):
    args = "fuzzy", "--entries", "1", "--hard", "--json"
    path = Path((best := make(*args).json)["file"])
    kept, sheet = path.read_bytes(), load_sheet(path)
    save_sheet(replace(sheet, entries=(), risk=sheet.curve[0], curve=()), path)
    assert (make(*args).json["file"], path.read_bytes()) == (best["file"], kept)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wordtree.solving.sheets.least_risk.RiskSearch._entries", lambda *_: [])
        worse = make(*args)
    assert worse.json["risk"] > best["risk"]
    assert ("has a better sheet" in worse.err, path.read_bytes()) == (True, kept)


def test_a_sheet_that_loses_only_by_its_ban(make, cli):
    Path("answers.txt").write_text("batch catch")
    Path("guesses.txt").write_text("batch catch hatch latch match fuzzy")
    args = "fuzzy", "--free", "accepted"
    assert make(*args).code == 0
    result = make(*args, "--ban", "batch,catch")
    assert result.code == 1
    assert "after fuzzy:..... no sheet without BATCH, CATCH is sure to find" in result.out


@pytest.mark.parametrize("args", [["--entries", "-1"], ["--entries", "10001"], ["--stop-at", "0"]])
def test_bad_options(make, args):
    assert make("shore", *args).refuses("a whole number")


def test_a_tree_is_too_much_to_keep(make):
    tree = ROOT / "tests/stored/strategies-2/climb.json"
    assert make("climb", "--keep", tree, "--entries", "1").refuses("not a tree")
