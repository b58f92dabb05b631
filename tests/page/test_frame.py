"""What all the views share."""

import re

from playwright.sync_api import expect

from tests.page.files import TREES, write_tree
from tests.page.steps import enter, go_to, on_a_small_phone, pick, press, sees
from wordtree import Game, Sheet, load_sheet, load_tree, save_sheet
from wordtree.model.rules import Move, pattern_of
from wordtree.model.tree import Pin
from wordtree.views.card import odds, streak_text

VIEWS = ["Explore", "Drill", "Card", "Openers", "File", "Play"]
LOW = """controls => controls
    .filter(control => control.checkVisibility() && control.getBoundingClientRect().height < 44)
    .map(control => control.textContent)"""


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def test_every_view_fits_a_phone_and_names_its_controls(visit):
    page = visit("play?file=everyday-3.sheet.json")
    page.set_viewport_size({"width": 320, "height": 640})
    expect(page.get_by_role("button", name="Next guess")).to_be_in_viewport(ratio=1)
    for view in VIEWS:
        go_to(page, view)
        assert page.title().startswith(view)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.locator("button, .button, summary, nav a, select").evaluate_all(LOW) == []
        assert not re.search(r"(?<!\()nyt-", page.locator("body").inner_text())  # With no gloss.
        assert not re.search(r"(?<!\.)sheet", page.locator("body").inner_text(), re.IGNORECASE)
        roles = ("button", "link", "textbox", "searchbox", "combobox", "img")
        lines = page.get_by_role("main").aria_snapshot().splitlines()
        assert not [line for line in lines if line.strip(" -:") in roles]


def test_a_tree_of_one_answer(visit, cli):
    assert cli("page", write_tree(["שלום"]), "-o", "page.html").code == 0
    page = visit(path="page.html")
    first, last = (page.locator(".current .tile").nth(n).bounding_box()["x"] for n in (0, 3))
    assert first > last  # Hebrew runs from the right.
    go_to(page, "Explore")
    expect(page.locator(".figures dd")).to_have_text(["1.000", "1", "1", "1"])
    go_to(page, "Drill")
    press(page, "Show me")
    sees(page, "The tree plays שלום")


def test_the_appearance_follows_the_device_until_it_is_chosen(visit):
    page = visit("play?file=raise.json&move=raise:ybbyg")
    body, yellow = page.locator("body"), page.locator(".board [data-colour=yellow]").first
    light, usual = style(body, "backgroundColor"), style(yellow, "backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert style(body, "backgroundColor") != light
    press(page, "Appearance")
    page.get_by_label("Light").check()
    page.get_by_label("High contrast").check()
    page.reload()
    assert style(body, "backgroundColor") == light
    assert style(yellow, "backgroundColor") != usual
    assert style(yellow, "borderRadius") == "50%"


def test_a_newcomer_chooses_and_the_plain_address_then_opens_that(visit):
    page = visit()
    page.set_viewport_size({"width": 375, "height": 553})
    for want in range(3):
        expect(page.get_by_role("region").nth(want).get_by_role("link").first).to_be_in_viewport()
    page.get_by_role("radio", name="hard").check()
    page.get_by_role("link", name="Your own opener").click()
    sees(page, "Type your opener")
    go_to(page, "Explore")
    go_to(page, "Play")
    expect(visit().get_by_label("Strategy")).to_have_value("own.hard")
    page.get_by_label("Strategy").select_option("raise.json")
    go_to(page, "Drill")
    press(page, "Show me")
    again = visit()
    sees(again, "Play RAISE")
    go_to(again, "Drill")
    expect(again.locator(".figures dd").last).to_have_text("1")


def offers(page, want):
    links = page.get_by_role("region", name=want).get_by_role("link").all()
    return {link.get_attribute("href").partition("=")[2]: link.inner_text() for link in links}


def test_the_first_screen_gives_each_offers_cost_and_risk(visit):
    page = visit()
    [widest] = offers(page, "Never to lose").values()
    assert f"Never loses on the {len(Game().suggestible):,} accepted words" in widest
    [(quickest, cost)] = offers(page, "The fewest guesses").items()
    mean = load_tree(TREES / "likely.json").stats.mean
    assert (quickest, f"{mean:.2f} guesses" in cost) == ("likely.json", True)
    sheets = {path.name: load_sheet(path) for path in TREES.glob("streak-*.json")}
    for mode in ("normal", "hard"):
        page.get_by_role("radio", name=mode).check()
        cards = offers(page, "To keep a streak")
        assert set(cards) == {file for file, sheet in sheets.items() if sheet.game.mode == mode}
        for file, text in cards.items():
            sheet = sheets[file]
            assert f"A card of {len(sheet.entries)} entries" in text
            assert f"Keeps a 500-day streak {streak_text(sheet.risk)} of the time" in text
    assert list(offers(page, "The fewest guesses")) == ["likely.hard.json"]


def test_with_no_streak_card_the_first_screen_offers_the_others(visit, cli):
    names = ["everyday-3", "everyday-4", "everyday-20.hard"]
    assert cli("page", *names, "-o", "page.html").code == 0
    page = visit(path="page.html")
    [safe], small = offers(page, "Never to lose").values(), offers(page, "Little to learn")
    assert safe.endswith("if every word of your own fits")
    assert "A card of 10 entries" in small["everyday-4.sheet.json"]
    page.get_by_role("radio", name="hard").check()
    [(smallest, cost)] = offers(page, "Little to learn").items()
    assert f"Loses {odds(load_sheet(TREES / smallest).risk)}" in cost


def test_no_figure_is_broken_across_lines(visit):
    page = visit("explore?file=any-word.json")
    page.set_viewport_size({"width": 320, "height": 640})
    assert len({part.bounding_box()["y"] for part in page.locator(".figures dd").all()}) == 1
    assert page.locator(".figures dd").first.bounding_box()["height"] < 30


def test_sharing(visit):
    device = "navigator.share = async data => { window.shared = data }"
    page = visit("play?file=raise.json", before=device)
    enter(page, "ybbyg")
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("put the file on any static host")
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    assert link.endswith("#play?file=raise.json&move=raise:ybbyg")
    press(page, "Done")
    pick(page, "shore")
    press(page, "All green")
    press(page, "Share the squares")
    assert page.evaluate("shared") == {"text": "wordtree 2/6\n🟨⬜⬜🟨🟩\n🟩🟩🟩🟩🟩"}


def test_words_of_15_letters_fit_a_phone(visit, cli):
    words = ["characteristics", "interchangeable", "internationally"]
    game = Game(answers=words, guesses=["uncopyrightable"])
    entry = Pin((Move("uncopyrightable", pattern_of("uncopyrightable", words[0])),), words[0])
    save_sheet(Sheet(game.id, ("uncopyrightable",), (entry,)), "card.json")
    assert cli("page", "card.json", "-o", "page.html").code == 0
    page = on_a_small_phone(visit("explore?word=internationally", "page.html"))
    for view in ("Explore", "Drill", "Card", "Play"):
        go_to(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert page.locator(".tile").first.bounding_box()["width"] > 12
