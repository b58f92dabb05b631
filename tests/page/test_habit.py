"""Cards that count slips, follow the habit, or have an opening of several words in hard mode."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.page.steps import board, enter, follow, guess_shown, press, sees, settle, use_word
from wordtree import Game, Sheet, verify
from wordtree.model.free_pick import streak
from wordtree.page.content import StrategyFile
from wordtree.page.document import page_html

ANSWERS = ["batch", "baked", "baker", "bagel", "babel", "found", "mound", "round"]
GAME = Game(answers=ANSWERS, guesses=["basis", "bland"], max_guesses=4, slips=0.1, habit=True)


@pytest.fixture
def open_card(visit, tmp_path):
    """The page works out the card's figures for itself."""

    def opened(view, game=GAME, opening=("basis",)):
        sheet = Sheet(game.id, opening, ())
        report = verify(replace(sheet, risk=0), game)
        card = StrategyFile("card", replace(sheet, risk=report.risk), game)
        (tmp_path / "page.html").write_text(page_html([card]), "utf-8")
        return visit(view, tmp_path / "page.html"), report

    return opened


def test_explore_counts_the_slips_and_names_the_habits_picks(open_card):
    page, report = open_card("explore?move=basis:ggbbb&word=batch")
    expect(page.locator(".figures dd").first).to_have_text(f"{report.total / len(ANSWERS):.3f}")
    sees(page, "with your own words picked by the habit, and one in 10 wasted.")
    sees(page, "The habit picks BATCH.")
    sees(page, "BATCH is won 999 times in 1,000")  # Only three slips in a row lose it.


def test_the_drill_holds_the_player_to_the_habit(open_card):
    page, _ = open_card("drill")
    for _ in range(20):
        if board(page) and board(page)[0].pattern == "GG...":
            use_word(page, "baked")
            sees(page, "No. BAKED fits, but is against the habit.")
            sees(page, "The habit picks BATCH.")
            return
        press(page, "Any that fits")
        press(page, "Next")
    raise AssertionError("the drill never asked")


def test_the_first_screen_offers_a_card_with_its_streak(open_card):
    page, report = open_card("start", GAME.changed(slips=0.01, max_guesses=5))
    offer = page.get_by_role("region", name="To keep a streak")
    expect(offer).to_contain_text(f"Keeps a 500-day streak {streak(report.risk):.0%} of the time")


def test_an_opening_goes_on_while_its_next_word_is_legal(open_card):
    page, _ = open_card("play", GAME.changed(mode="hard"), ("bland", "found"))
    enter(page, "...gg")
    assert guess_shown(page) == "found"
    follow(page, "play?move=bland:gbybb")
    settle(page)
    sees(page, "FOUND is not allowed now in hard mode, so the opening stops here.")
    assert guess_shown(page) == "batch"
    follow(page, "card")
    sees(page, "Play BLAND, FOUND, but stop as soon as hard mode does not allow the next word.")


def test_play_suggests_a_listed_answer_where_the_habit_picks_none(open_card):
    game = Game(answers=["clone", "found"], guesses=["clonk", "glint"], free="accepted", habit=True)
    page, _ = open_card("play?move=glint:bgbgb", game, ("glint",))
    assert guess_shown(page) == "clone"
