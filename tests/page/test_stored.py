"""What each release of the page left in a browser, and the links that it made, still open."""

import json

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.page.steps import board, go_to, guess_shown, moves_in, press, sees
from wordtree.model.rules import read_moves

STORED = ROOT / "tests" / "stored"
FILES = ("climb.json", "shore.sheet.json")


@pytest.fixture
def revisit(visit, cli):
    """Open the page of the stored strategies in a browser that holds a release's storage."""
    paths = [STORED / "strategies-1" / name for name in FILES]
    assert cli("page", *paths, "-o", "page.html").code == 0

    def open_with(release):
        storage = json.loads((STORED / release / "storage.json").read_text())
        page = visit(path="page.html")
        page.evaluate("storage => Object.assign(localStorage, storage)", storage)
        page.reload()
        return page

    return open_with


def test_the_first_releases_progress(revisit):
    page = revisit("page-1")
    for file in FILES:
        page.evaluate("file => { location.hash = `drill?file=${file}` }", file)
        expect(page.get_by_label("Strategy")).to_have_value(file)
        expect(page.locator(".figures dd")).to_have_text(["0", "1", "0", "2"])


@pytest.mark.parametrize(
    ("link", "moves"),
    [
        ("play?file=raise.json&move=raise:bbbby&move=crane:bbbby", "raise:....y crane:....y"),
        ("play?move=tarse:bbbbb", "tarse:....."),
        ("explore?file=raise.json&move=raise:bbbby", "raise:....y"),
    ],
)
def test_the_first_releases_links(visit, link, moves):
    shown = visit(link).locator(".board, details[open] > summary")
    expect(shown.first).to_be_visible()
    assert moves_in(shown) == tuple(read_moves(moves))


def test_the_second_releases_file_games_and_progress(revisit):
    page = revisit("page-2")
    expect(page.get_by_label("Strategy")).to_have_value("mine.json")
    assert (board(page), guess_shown(page)) == (tuple(read_moves("shore:.y...")), "match")
    sees(page, "Show the words that fit")
    press(page, "Last game")
    assert board(page) == tuple(read_moves("shore:G.GGG"))
    go_to(page, "Drill")
    page.get_by_label("Import").set_input_files(STORED / "page-2" / "mine.drill.json")
    sees(page, "you now have 0 learnt and 1 learning")


def test_the_third_releases_pasted_colours_undo_and_progress(revisit):
    page = revisit("page-3")
    sees(page, "2 words to go")
    expect(page.locator(".earlier button")).to_have_text(["SHORE"])
    for _ in range(2):
        press(page, "Undo")
    assert board(page) == tuple(read_moves("shore:.y..."))
    go_to(page, "Drill")
    expect(page.locator(".figures dd")).to_have_text(["0", "1", "0", "1"])


def test_the_third_releases_card_with_weights_and_a_risk(revisit):
    page = revisit("page-3")
    page.get_by_label("Strategy").select_option("risky.json")
    go_to(page, "Card")
    sees(page, "Play SHORE, FUZZY, but stop as soon as your rows have 1 green or yellow tile")
    sees(page, "You lose about one game in 13 (7.69%)")


def test_the_fourth_releases_copy_history_and_export(revisit):
    """Its card has slips and the habit, and is not on this page."""
    page = revisit("page-4")
    sees(page, "This card no longer comes with the page.")
    assert board(page) == tuple(read_moves("shore:.y..."))
    sees(page, "Your streak: 1 game")
    go_to(page, "Card")
    sees(page, "if 1% of your own words are slips")
    page.evaluate("localStorage.clear()")
    go_to(page, "Drill")
    page.get_by_label("Import").set_input_files(STORED / "page-4" / "wordtree-progress.json")
    sees(page, "you now have 0 learnt and 1 learning.Your history has 1 game more.")
