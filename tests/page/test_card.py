import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.files import CARD, CARD_GAME, TREES
from tests.page.steps import moves_in, sees
from wordtree.formats.sheet_json import load_sheet
from wordtree.model.position import fitting, start_of
from wordtree.model.tree import Pin
from wordtree.model.words import named_set
from wordtree.page import StrategyFile, page_html
from wordtree.solving.losses import largest_trap
from wordtree.views.card import known_letters


def test_a_tree_points_to_the_cards(visit):
    page = visit("card")
    page.get_by_role("link", name="TORCH, LAMBS, WEDGE, PUNKY").click()
    expect(page.locator(".entries")).to_be_visible()


def test_a_card_has_every_entry(visit, card_page):
    page, sheet = visit("card", card_page), load_sheet(CARD)
    expect(page.locator(".entries li")).to_have_count(len(sheet.entries))
    plays = [word.lower() for word in page.locator(".entries strong").all_inner_texts()]
    assert plays == sorted(plays, key=lambda word: (-plays.count(word), word))
    line = page.locator(".entries li", has_text="CODEX").locator(".known > *")
    expect(line).to_have_text(["5", "_A_ED +F", "faded faxed fazed"])


@pytest.mark.parametrize("name", ["everyday-4.sheet.json", "everyday.hard.sheet.json"])
def test_the_printed_rule_gives_the_sheet(visit, name):
    page, sheet = visit(f"card?file={name}"), load_sheet(TREES / name)
    sees(page, "if an entry shows all your rows in their colours, play its word")
    lines = page.locator(".entries li").all()
    read = [Pin(moves_in(line), line.locator("strong").inner_text().lower()) for line in lines]
    assert sorted(read) == sorted(sheet.entries)


def test_an_entry_starts_as_the_terminals_line_does(visit):
    name = "everyday-3.sheet.json"
    page, sheet = visit(f"card?file={name}"), load_sheet(TREES / name)
    free = named_set("dictionary").words
    lines = page.locator(".entries li").all()
    assert len(lines) == len(sheet.entries)
    for line in lines:
        moves, (_, known, fits) = moves_in(line), line.locator(".known > *").all_inner_texts()
        assert known == known_letters(moves)
        size = min(len(largest_trap(fitting(free, moves))[1]), 4)
        assert len(largest_trap(fits.split()[:size])[1]) == size


def test_the_share_of_games_that_need_an_entry(visit, card_page):
    page, sheet = visit("card", card_page), load_sheet(CARD)
    met = {word for entry in sheet.entries for word in CARD_GAME.fitting(map(str, entry.after))}
    sees(page, f"{len(met) / len(CARD_GAME.answers):.1%} of games need an entry")


def test_sixty_long_entries_print_on_one_page_without_colour(visit, tmp_path):
    sheet, positions = load_sheet(CARD), [start_of(CARD_GAME)]
    for guess in sheet.opening:
        positions = [bucket for at in positions for bucket in at.buckets(guess)]
    pairs = [at for at in positions if len(at.answers) == 2][:60]
    sheet = replace(sheet, entries=tuple(Pin(at.after, at.answers[0]) for at in pairs))
    path = Path(tmp_path, "page.html")
    path.write_text(page_html([StrategyFile(CARD.name, sheet, CARD_GAME)], []), encoding="utf-8")
    page = visit("card", path)
    expect(page.locator(".entries li")).to_have_count(60)
    page.emulate_media(media="print", color_scheme="dark")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    looks = page.locator(".legend .tile").evaluate_all(
        """tiles => tiles.map(tile => getComputedStyle(tile))
            .map(style => [style.backgroundColor, style.borderTopStyle !== "none"])"""
    )
    black, clear, pale = "rgb(0, 0, 0)", "rgba(0, 0, 0, 0)", "rgb(236, 236, 236)"
    assert looks == [[black, False], [clear, True], [pale, False]]


def test_the_rules_for_paper_avoid_what_webkit_and_firefox_get_wrong(visit, card_page):
    page = visit("card", card_page)
    page.emulate_media(media="print")
    nested = page.evaluate(
        """() => [...document.styleSheets[0].cssRules]
            .filter(rule => rule.conditionText === "print")
            .flatMap(rule => [...rule.cssRules].map(inner => inner.cssRules.length))"""
    )
    assert set(nested) == {0}
    around = page.locator(":has(.entries)")
    assert set(around.evaluate_all("all => all.map(e => getComputedStyle(e).display)")) == {"block"}
