"""Strategies with a net, a vocabulary or a free set."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.page.files import CARD, CARD_GAME, TRAP, first_fit_tree, saved
from tests.page.steps import enter, go_to, guess_shown, open_files, play_out, sees, use_word
from wordtree import Game, save_tree, verify
from wordtree.formats.own.sheet_json import load_sheet, save_sheet
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Pin

ANSWERS = ["batch", "catch", "crane", "slate"]
GUESSES = [*ANSWERS, *TRAP, "natch", "climb", "whelm", "craze", "plate"]


def small(**options):
    return Game(answers=ANSWERS, guesses=GUESSES, **options)


def test_the_replay_agrees_with_verify(visit, cli):
    climb = Pin((Move("batch", ".GGGG"),), "climb")
    choices = [
        {"net": "accepted"},
        {"net": ["hatch", "craze"], "free": "dictionary"},
        {"free": "accepted"},
        {"free": "common", "vocabulary": "answers"},
        {"ban": ["climb"], "ignore_accents": True},
    ]
    games = [small(max_guesses=limit, **options) for options in choices for limit in (4, 6)]
    cases = [(Sheet(g.id, ("batch",), entries), g) for g in games for entries in [(), (climb,)]]
    cases += [(Sheet(game.id, ("batch",), (climb,), (climb,)), game) for game in games]
    cases += [(first_fit_tree(game), game) for game in games if not game.id.free]
    files = {f"{n}.json": saved(strategy) for n, (strategy, _) in enumerate(cases)}
    reports = [verify(strategy, game) for strategy, game in cases]
    notices = open_files(visit("open"), files)
    for (_, game), report, notice in zip(cases, reports, notices, strict=True):
        if not report.is_playable:
            assert all(error in notice for error in report.errors)
            continue
        assert f"mean {report.total / len(ANSWERS):.4f}, worst {report.worst}" in notice
        outcome = f"loses {len(report.lost)} of" if report.lost else "wins all"
        assert f"{outcome} {len(game.net)} games" in notice
    assert 10 < sum(report.valid for report in reports) < len(reports) - 5


def test_a_named_set_is_cut_down_as_python_cuts_it(visit, cli):
    sheet, game = load_sheet(CARD), CARD_GAME.changed(free="dictionary")
    wider = replace(sheet, game=game.id)
    errors = verify(wider, game).errors
    [notice] = open_files(visit("open"), {"sheet.json": saved(wider)})
    assert all(error in notice for error in errors[:10])
    assert "sha256" not in notice
    assert errors


def test_a_net_is_played_and_shown(visit, cli):
    save_tree(first_fit_tree(small(net="accepted")), "net.json")
    assert cli("page", "net.json", "-o", "page.html").code == 0
    page = visit(path="page.html")
    expect(page.get_by_label("Strategy")).to_contain_text("any accepted word")
    sees(page, "12 words left, 4 likely")
    assert play_out(page, "natch") == [*TRAP, "natch"]
    go_to(page, "Explore")
    sees(page, "It wins on any of the 12 accepted words. Mean, worst and total count the 4 listed")
    page.get_by_label("Find an answer").fill("natch")
    sees(page, "NATCH takes 6 guesses")


def test_a_free_set_is_the_players_to_pick_from(visit, cli):
    game = small(free=["hatch"], max_guesses=4)
    save_sheet(Sheet(game.id, ("slate",), ()), "own.json")
    assert cli("page", "own.json", "-o", "page.html").code == 0
    page = visit(path="page.html")
    enter(page, "..yy.")
    assert guess_shown(page) in ANSWERS
    use_word(page, "hatch")
    sees(page, "HATCH is safe")
    expect(page.locator(".trial")).not_to_contain_text("leaves the card")
    use_word(page, "natch")
    sees(page, "It leaves the card")
    go_to(page, "Card")
    sees(page, "an answer, or a word of own free set")


def test_a_game_that_ignores_accents_takes_them_from_the_player(visit, cli):
    game = Game(answers=["braço", "braçe", "traço"], guesses=["prato"], ignore_accents=True)
    save_tree(first_fit_tree(game), "plain.json")
    assert cli("page", "plain.json", "-o", "page.html").code == 0
    page = visit(path="page.html")
    use_word(page, "TRAÇO")
    assert guess_shown(page) == "traco"
