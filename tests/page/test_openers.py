import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.files import PLAIN
from tests.page.steps import press, sees
from wordtree import Game
from wordtree.batch.table import COLUMNS, Row, TableGame, best_first, table_text
from wordtree.cli.main import main
from wordtree.model.words import named_set

BEST = "tarse slart plast salet least trape reast tares clast leapt".split()


def invented_rows():
    """Every guess has a row, and about half of them win. CLAST and LEAPT tie for ninth."""
    rng, game = random.Random(1), Game(PLAIN)
    others = [word for word in game.guesses.words if word not in (*BEST, "raise")]
    winners = [word for word in others if word.startswith("cra") or rng.random() < 0.5]
    totals = {word: 11_968 + min(place, 8) for place, word in enumerate(BEST)}
    totals |= {word: rng.randint(12_000, 14_000) for word in winners} | {"xylyl": 14_001}
    rows = [Row(w, "wins", t, round(t / len(game.answers), 4), 6, True) for w, t in totals.items()]
    return best_first([*rows, *(Row(w, "loses") for w in game.guesses.words if w not in totals)])


ROWS = invented_rows()
WINNERS = [row for row in ROWS if row.verdict == "wins"]


@pytest.fixture(scope="module")
def default_page(tmp_path_factory):
    """Here it has two invented tables, which stay the same when the shipped ones are made anew."""
    folder = tmp_path_factory.mktemp("tables")
    for mode in ("hard", "normal"):
        game = TableGame.of(Game(PLAIN, mode=mode).id)
        (folder / f"openers.{mode}.csv").write_text(table_text(ROWS, game), encoding="utf-8")
    assert main(["page", str(folder), "-o", str(folder / "page.html")]) == 0
    return folder / "page.html"


def openers(page):
    return [word.lower() for word in page.locator("td.opener").all_inner_texts()]


def table_of(rows, game):
    lines = [f"{row},{','.join(TableGame.of(game.id))}" for row in rows]
    return "\n".join([",".join([*COLUMNS, *TableGame._fields]), *lines])


def test_does_my_opener_win(visit):
    page = visit("openers")
    field, last = page.get_by_label("Find an opener"), WINNERS[-1]
    expect(page.get_by_role("contentinfo")).to_contain_text(
        re.compile(r"3,\d{3} answers · .* hard mode")
    )
    field.fill("Raise")
    sees(page, "RAISE loses in hard mode")
    field.fill("xxxxx")
    sees(page, "XXXXX is not in this table")
    field.fill(last.opener)
    sees(page, f"{len(WINNERS):,} of {len(WINNERS):,} winners. Its optimal tree")
    page.reload()
    expect(page.locator("tr[aria-current]")).to_be_in_viewport()
    expect(page.locator("tr[aria-current]")).to_contain_text(f"{last.mean:.4f}")
    field.fill("arse")
    assert openers(page) == [row.opener for row in ROWS if "arse" in row.opener]
    page.get_by_role("cell", name="TARSE").click()
    sees(page, "TARSE wins in hard mode")
    sees(page, f"It ranks 1 of {len(WINNERS):,} winners. Its optimal tree has a mean of 3.6915")
    expect(page.locator(".means .marker")).to_have_text("TARSE")


def test_it_sorts_and_scrolls_with_few_rows_in_the_page(visit):
    page = visit("openers")
    assert openers(page)[:20] == [row.opener for row in ROWS[:20]]
    page.get_by_role("region", name="Openers").press("End")
    expect(page.get_by_role("cell", name=ROWS[-1].opener.upper())).to_be_in_viewport()
    page.get_by_role("region", name="Openers").evaluate("table => table.scrollBy(0, -400)")
    expect(page.get_by_role("cell", name=ROWS[-30].opener.upper())).to_be_attached()
    drawn, words = openers(page), [row.opener for row in ROWS]
    assert len(drawn) < 50
    assert drawn == words[words.index(drawn[0]) :][: len(drawn)]
    press(page, "Opener")
    assert openers(page)[:20] == sorted(row.opener for row in ROWS)[:20]
    press(page, "Mean")
    press(page, "Mean")
    assert openers(page)[0] == WINNERS[-1].opener
    expect(page.locator("[aria-sort=descending]")).to_have_text("Mean")


def test_a_page_of_one_unfinished_table(visit, cli):
    Path("openers.csv").write_text(
        "opener,verdict,total,mean,worst,optimal\nabc,undecided,,,,false"
    )
    assert cli("page", "openers.csv", "-o", "page.html").code == 0
    page = visit(path="page.html")
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Openers", "File"])
    page.get_by_label("Find an opener").fill("abc")
    sees(page, "ABC is undecided")


def test_a_table_for_any_word_with_unproven_totals(visit, cli):
    rows = ["aaa,wins,7,2.3333,3,true", "bbb,wins,8,2.6667,3,false", "ccc,loses,,,,false"]
    path = Path("openers.any-word.csv")
    path.write_text(table_of(rows, Game(PLAIN, net="accepted")))
    assert cli("page", path, "-o", "page.html").err == ""
    page = visit(path="page.html")
    field = page.get_by_label("Find an opener")
    field.fill("aaa")
    sees(page, "AAA wins in normal mode on any accepted word")
    sees(page, "no optimum for 1 opener")
    expect(page.locator("td.rank")).to_have_text(["1", "", ""])
    field.fill("bbb")
    sees(page, "That is not proven optimal, so it has no rank")
    expect(page.locator("tr[aria-current]")).to_contain_text("≤ 2.6667")
    field.fill("ccc")
    sees(page, "No tree that opens with it finds every accepted word")


def test_several_batches_get_names_that_tell_them_apart(visit, cli):
    games = {"old": Game("original"), "new": Game(PLAIN), "weighed": Game(PLAIN, weights="likely")}
    for name, game in games.items():
        Path(name).mkdir()
        Path(name, "batch.manifest").touch()
        Path(name, "openers.csv").write_text(table_of(["tarse,wins,9,2.25,3,true"], game))
    assert cli("page", *games, "-o", "page.html").code == 0
    page, title = visit(path="page.html"), "Openers, normal mode"
    titles = [f"{title} (old)", f"{title} (new)", f"{title}, likely answers first"]
    expect(page.get_by_role("option")).to_have_text(titles)


def test_equal_totals_share_a_rank(visit):
    page = visit("openers?word=leapt")
    sees(page, f"It ranks 9 of {len(WINNERS):,} winners, in a tie with CLAST")
    assert page.locator("td.rank").all_inner_texts()[7:11] == ["8", "9", "9", "11"]


def test_a_phone_shows_the_matches_and_their_count(visit):
    page = visit("openers")
    page.set_viewport_size({"width": 375, "height": 553})
    page.get_by_label("Find an opener").press_sequentially("cra")
    matches = [row.opener for row in ROWS if "cra" in row.opener]
    expect(page.get_by_text(f"{len(matches)} openers with CRA")).to_be_in_viewport(ratio=1)
    best = next(word for word in matches if word.startswith("cra")).upper()
    expect(page.get_by_role("button", name=best)).to_be_in_viewport(ratio=1)
    press(page, best)
    sees(page, f"{best} wins in hard mode")


@pytest.mark.parametrize("width", [320, 390, 600, 700, 900, 1050, 1280])
def test_long_words_and_sorted_headers_fit_their_cells(visit, cli, width):
    rows = ["wormwood,wins,123456,3.4567,6,false", "mammoths,undecided,,,,false"]
    Path("openers.csv").write_text("\n".join(["opener,verdict,total,mean,worst,optimal", *rows]))
    assert cli("page", "openers.csv", "-o", "page.html").code == 0
    page = visit(path="page.html")
    page.set_viewport_size({"width": width, "height": 600})
    expect(page.locator("td.opener")).to_have_count(2)
    spilt = "cells => cells.filter(c => c.scrollWidth > c.clientWidth).map(c => c.textContent)"
    headers = page.locator(".sort:visible")
    assert headers.all_inner_texts()[:4] == ["Rank", "Opener", "Verdict", "Mean"]
    for header in headers.all():
        header.click()
        assert page.locator("td, .sort").evaluate_all(spilt) == []


def test_common_words_only(visit):
    page = visit("openers")
    page.get_by_label("Common words only").check()
    page.reload()
    expect(page.get_by_role("cell", name="LEAST")).to_be_visible()
    assert openers(page)[:10] == [r.opener for r in ROWS if r.opener in named_set("common")][:10]
    field = page.get_by_label("Find an opener")
    field.fill("cra")
    sees(page, "common openers with CRA")
    field.fill("least")
    sees(page, "Among common words only, it ranks 1 of")
    field.fill("tarse")
    sees(page, "The table shows common words only, and TARSE is not one")


def test_any_row_can_be_marked(visit):
    page = visit("openers")
    for word in ("xylyl", "fuzzy", ROWS[-1].opener, ROWS[-20].opener, ROWS[0].opener):
        page.get_by_label("Find an opener").fill(word)
        expect(page.locator("tr[aria-current] .opener")).to_have_text(word.upper())
        expect(page.locator("tr[aria-current]")).to_be_in_viewport()


def test_the_keyboard_alone_chooses_rows_and_tables(visit):
    page = visit("openers?file=openers.hard.csv")
    table = page.get_by_role("region", name="Openers")
    for key, row in [("ArrowDown", 0), ("ArrowDown", 1), ("End", -1), ("ArrowUp", -2)]:
        table.press(key)
        sees(page, f"{ROWS[row].opener.upper()} {ROWS[row].verdict} in hard mode")
    page.get_by_label("Find an opener").fill("tars")
    page.get_by_role("button", name="TARSE").press("Enter")
    expect(page.locator(".found")).to_be_focused()
    page.get_by_label("Table").press("ArrowDown")
    sees(page, "TARSE wins in normal mode")
    expect(page.get_by_label("Table")).to_be_focused()
    expect(page.get_by_label("Find an opener")).to_have_value("tarse")


def test_an_accent_is_no_bar_either_way(visit, cli):
    rows = ["braço,loses,,,,false", "traco,loses,,,,false"]
    lines = "\n".join(["opener,verdict,total,mean,worst,optimal", *rows])
    Path("openers.csv").write_text(lines, encoding="utf-8")
    assert cli("page", "openers.csv", "-o", "page.html").code == 0
    page = visit(path="page.html")
    for typed, found in [("TRAÇO", "TRACO loses"), ("braço", "BRAÇO loses"), ("braco", "1 opener")]:
        page.get_by_label("Find an opener").fill(typed)
        sees(page, found)


def test_hard_mode_has_both_its_verdicts(visit, cli):
    real = Game(mode="hard")
    rows = ["plast,wins,9,2.25,3,true", "tarse,loses,,,,false"]
    Path("real.csv").write_text(table_of(rows, real))
    rows = ["tarse,wins,8,2,3,true", "plast,wins,9,2.25,3,true"]
    Path("listed.csv").write_text(table_of(rows, real.changed(net="answers")))
    Path("normal.csv").write_text(table_of(rows, Game(net="answers")))
    assert cli("page", "real.csv", "listed.csv", "normal.csv", "-o", "page.html").code == 0
    page = visit("openers?word=tarse", "page.html")
    sees(page, "TARSE loses in hard mode on any plausible word.")
    other = page.locator(".other-verdict")
    expect(other).to_have_text(["On the listed answers alone, it wins, and ranks 1."])
    page.get_by_label("Table").select_option("listed.csv")
    expect(other).to_have_text(["On any plausible word, it loses."])
