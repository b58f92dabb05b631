import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.games import ANSWERS, GUESSES
from tests.page.files import CARD, CARD_GAME, TREES, saved
from tests.page.steps import COLOURS, go_to, is_in_view, on_a_small_phone, open_files, sees
from tests.page.test_agreement import random_game
from tests.verifier.test_sheets import random_sheet
from wordtree import Game, Sheet, load_sheet, verify
from wordtree.formats.recorded_game import own_game
from wordtree.model.position import start_of
from wordtree.model.tree import Pin
from wordtree.page.content import StrategyFile
from wordtree.page.document import page_html
from wordtree.views.card import card

SHIPPED = sorted(path.name for path in TREES.glob("*.sheet.json"))
LINE = "li:not(.headings) > .line"
LINES = """lines => lines.map(line => [
    line.querySelectorAll(".indent").length,
    line.querySelector(".star").textContent,
    [...line.querySelectorAll(".tiles")].map(row => row.ariaLabel),
    [...line.querySelectorAll("strong, .known, .fits")].map(part => part.textContent),
])"""


def lines_of(page):
    """As the terminal would print them, but with no padding between the columns."""
    for depth, star, rows, rest in page.locator(LINE).evaluate_all(LINES):
        rows = [row.split(": ") for row in rows]
        seen = [f"{word} {''.join(map(COLOURS.get, tiles.split(', ')))}" for word, tiles in rows]
        yield f"{star:2}{'   ' * depth}{' '.join([*seen, *rest])}"


def assert_is_the_terminals(page, sheet, game, report):
    """The page has a player's name for the list, and no word of options."""
    text = "\n".join(card(sheet, game, report))
    _, rule, stuck, *middle, outlook, streaks = text.split("\n\n")
    parts = {".rule": rule, ".stuck": stuck, ".outlook": outlook}
    for part, paragraph in parts.items():
        said = re.sub(" A plural may not.*?more answers.", "", " ".join(paragraph.split()))
        said = said.replace(f"answers of {game.answers.name}", "listed answers")
        expect(page.locator(part)).to_have_text(re.sub('the set ".*?"', "its own set", said))
    rows = streaks.splitlines()[1:]  # Where the terminal has only an estimate, the page is exact.
    said = [re.compile("without the habit") if "estimate" in row else row for row in rows]
    expect(page.locator(".streaks li")).to_have_text(said)
    lines = middle[-1].splitlines()[1:] if middle else []
    starts = [re.match(r"[ *]*", line)[0] for line in lines]
    rests = (" ".join(line[len(s) :].split()) for line, s in zip(lines, starts, strict=True))
    assert list(lines_of(page)) == list(map(str.__add__, starts, rests))


def test_a_tree_points_to_the_cards(visit):
    page = visit("card")
    page.get_by_role("link", name="entries, hard").first.click()
    expect(page.locator(".entries")).to_be_visible()


def test_each_shipped_card_is_the_terminals_and_fills_its_paper(visit):
    page = visit()
    for name in SHIPPED:
        sheet = load_sheet(TREES / name)
        page.evaluate("file => { location.hash = `card?file=${file}` }", name)
        assert_is_the_terminals(page, sheet, own_game(sheet, {}), verify(sheet))
        entries = len(sheet.entries)
        assert pages(page, "Letter") == (1 if entries <= 50 else 2)
        size = page.locator(".card").evaluate("c => c.style.getPropertyValue('--printed-size')")
        assert float(size.removesuffix("pt")) >= (11 if entries <= 20 else 8)


def test_random_cards_are_the_terminals(visit, tmp_path):
    rng, files = random.Random(25), []
    while len(files) < 12:
        game = random_game(rng)
        sheet = random_sheet(rng, game)
        report = verify(sheet, game)
        if len(game.answers) > 1 and len(sheet.entries) >= len(files) // 4:
            sheet = replace(sheet, risk=report.risk if report.risk or report.missed else None)
            files.append(StrategyFile(f"{len(files)}.json", sheet, game, report))
    (tmp_path / "page.html").write_text(page_html(files), encoding="utf-8")
    page = visit(path=tmp_path / "page.html")
    for name, sheet, game, report in files:
        page.evaluate("file => { location.hash = `card?file=${file}` }", name)
        assert_is_the_terminals(page, sheet, game, report)
    assert any(file.strategy.risk for file in files)
    assert any(file.strategy.stop_at and file.strategy.opening[1:] for file in files)


def test_a_card_that_can_lose_never_says_never(visit, cli):
    game = Game(answers=ANSWERS, guesses=GUESSES, max_guesses=4)
    page = visit("open")
    [notice] = open_files(page, {"s.json": saved(Sheet(game.id, ("shore",), (), risk=2 / 12))})
    assert "s.json is valid. Loses about one game in 6, as it states" in notice
    page.reload()
    go_to(page, "Card")
    sees(page, "You lose about one game in 6 (16.7%)")
    expect(page.get_by_role("main")).not_to_contain_text("never")
    go_to(page, "Explore")
    expect(page.locator(".figures dd").last).to_have_text("17%")
    expect(page.locator(".histogram tr.lost")).to_have_text(["51 lost", "61 lost"])
    expect(page.locator("summary", has_text="can lose")).to_contain_text("5 left")
    expect(page.locator(".split .loses")).to_have_count(1)
    page.get_by_label("Find an answer").fill("match")
    sees(page, "MATCH is won 60 times in 100")


def pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_four_words_stand_abreast_on_paper_and_two_and_two_on_a_phone(visit):
    page = visit("card?file=everyday-4.sheet.json")
    rows = page.locator(".moves:has(.tiles:nth-child(4))").first.locator(".tiles")
    page.set_viewport_size({"width": 375, "height": 553})
    first, second, third, fourth = (row.bounding_box()["y"] for row in rows.all())
    assert first == second < third == fourth
    page.emulate_media(media="print")
    assert len({row.bounding_box()["y"] for row in rows.all()}) == 1


def test_forty_long_entries_print_on_one_page_without_colour(visit, tmp_path):
    sheet, positions = load_sheet(CARD), [start_of(CARD_GAME)]
    for guess in sheet.opening:
        positions = [bucket for at in positions for bucket in at.buckets(guess)]
    pairs = [at for at in positions if len(at.answers) == 2][:40]
    sheet = replace(sheet, entries=tuple(Pin(at.after, at.answers[0]) for at in pairs))
    path = Path(tmp_path, "page.html")
    path.write_text(page_html([StrategyFile(CARD.name, sheet, CARD_GAME)]), encoding="utf-8")
    page = visit("card", path)
    expect(page.locator(LINE)).to_have_count(40)
    page.emulate_media(media="print", color_scheme="dark")
    assert [pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]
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


@pytest.mark.parametrize("name", SHIPPED)
def test_a_phone_shows_the_rule_first(visit, name):
    page = on_a_small_phone(visit(f"card?file={name}"))
    assert is_in_view(page.locator(".rule"))
    assert page.locator(".rule + .entries").count() == 1


def test_a_family_of_lines_stays_together_on_paper(visit):
    """Columns of a page's height stand for the pages here, as they break in the same way."""
    page = visit("card?file=everyday.hard.sheet.json")
    assert [pages(page, paper) for paper in ("A4", "Letter")] == [2, 2]
    page.emulate_media(media="print")
    as_pages = "list => Object.assign(list.style, {height: '240mm', columnFill: 'auto'}) && null"
    page.locator(".entries").evaluate(as_pages)
    lefts = "all => all.map(li => new Set([...li.children].map(l => l.offsetLeft)).size)"
    families = page.locator(".entries > li")
    assert set(families.evaluate_all(lefts)) == {1}
    assert max(families.evaluate_all("all => all.map(li => li.children.length)")) > 5
