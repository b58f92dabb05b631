"""Play and Drill with a card that has weights, stops its opening early, and can lose."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.page.files import TRAP
from tests.page.steps import board, enter, guess_shown, press, sees, use_word
from wordtree import Game, verify
from wordtree.model.rules import read_moves
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Pin
from wordtree.page.content import StrategyFile
from wordtree.page.document import page_html
from wordtree.views.card import card_lines, odds

WEIGHTS = dict.fromkeys([*TRAP, "found", "mound", "pound", "round"], 3)
WEIGHTS |= {"hatch": 9, "paper": 5, "payer": 9}
ENTRIES = {
    "batch:.GGGG catch:.GGGG": "latch",
    "batch:..... vivid:....G": "frump",
    "batch:.G... vivid:.....": "payer",
}
GAME = Game(answers=WEIGHTS, guesses=["vivid", "climb", "frump"], weights=WEIGHTS, max_guesses=4)


@pytest.fixture
def card():
    entries = tuple(Pin(tuple(read_moves(after)), play) for after, play in ENTRIES.items())
    sheet = Sheet(GAME.id, ("batch", "vivid"), entries, stop_at=3)
    return replace(sheet, risk=verify(sheet, GAME).risk)


@pytest.fixture
def open_view(visit, card, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(page_html([StrategyFile("card", card, GAME)]), "utf-8")
    return lambda view: visit(view, path)


def test_play_says_where_the_card_can_lose_and_how_to_win_all_the_same(open_view, card):
    page = open_view("play")
    statement = page.locator(".statement")
    expect(statement).to_contain_text(f"This card loses {odds(card.risk)}, if the answer is on")
    expect(page.locator(".trial")).to_have_count(0)
    enter(page, ".gggg")  # Four coloured tiles end the opening.
    assert guess_shown(page) == "hatch"  # The likeliest of the safe words.
    expect(statement).to_contain_text("A win can be forced with HATCH")
    expect(statement).to_contain_text("The card lets you pick any listed answer that fits, which")
    use_word(page, "catch")
    enter(page, ".gggg")
    assert guess_shown(page) == "latch"
    sees(page, "LATCH is not safe, but wins 80% of games")  # All but MATCH, which is 3 of 15.
    expect(statement).to_contain_text("A win can be forced with CLIMB")
    expect(statement).to_contain_text("By the card alone, you can still lose from here.")
    press(page, "New game")
    enter(page, ".....")
    assert guess_shown(page) == "vivid"
    expect(statement).not_to_contain_text("lose")


def test_drill_asks_first_for_the_entries_that_most_games_need(open_view, card):
    page, asked = open_view("drill"), []
    lines = sorted(card_lines(card, GAME), key=lambda line: -line.share)
    assert [line.play for line in lines] == ["payer", "frump", "latch"]
    for _ in range(10):
        asked.append(board(page))
        use_word(page, card.guess_after(asked[-1]) or "hatch")
        sees(page, "Right. The card plays" if card.guess_after(asked[-1]) else "that can lose")
        page.keyboard.press("Enter")
    assert [*filter(card.guess_after, dict.fromkeys(asked))] == [line.at.after for line in lines]
    assert tuple(read_moves("batch:.GGGG")) in asked
