import json
from pathlib import Path

from playwright.sync_api import expect

from tests.page.files import TREES
from tests.page.steps import go_to, moves_in, press, sees
from wordtree import Game, load_tree
from wordtree.formats.sheet_json import load_sheet
from wordtree.model.position import fitting

TREE = "drill?file=raise.json"
# Users' progress is filed under this, so it must never change.
KEY = "wordtree-drill/328ff16651a27a9e"


def asked(page):
    return moves_in(page.locator(".board"))


def reply(page, word):
    """Returns the page's verdict, and goes on to the next question."""
    page.get_by_label("Your word").fill(word)
    page.keyboard.press("Enter")
    verdict = page.locator(".messages").inner_text()
    page.keyboard.press("Enter")
    return verdict


def shows_replies(page, count):
    expect(page.locator(".figures dd").last).to_have_text(str(count))


def stored(page):
    return page.evaluate("({...localStorage})")


def test_a_missed_position_comes_back_and_progress_outlives_a_reload(visit):
    page, tree = visit(TREE), load_tree(TREES / "raise.json")
    assert "not in the guess list" in reply(page, "xxxxx")
    history = [asked(page)]
    assert f"No. The tree plays {tree.guess_after(history[0]).upper()}" in reply(page, "qajaq")
    for _ in range(7):
        history.append(asked(page))
        assert reply(page, tree.guess_after(history[-1]).upper()).startswith("Right")
    assert [turn for turn, moves in enumerate(history) if moves == history[0]] == [0, 3]
    sizes = [len(fitting(Game().answers.words, moves)) for moves in dict.fromkeys(history)]
    assert sizes == sorted(sizes, reverse=True)
    question = asked(page)
    page.reload()
    shows_replies(page, 8)
    expect(page.locator(".figures dd").nth(1)).to_have_text("7")
    assert (asked(page), list(stored(page))) == (question, [KEY])
    page.get_by_label("Strategy").select_option("tarse.json")
    shows_replies(page, 0)


def test_a_sheet_asks_its_entries_among_free_positions(visit):
    name = "tines-rhabd-clomp.sheet.json"
    page, sheet, kinds = visit(f"drill?file={name}"), load_sheet(TREES / name), []
    while kinds.count(False) < 3:
        assert len(kinds) < 20
        moves = asked(page)
        assert len(moves) >= len(sheet.opening)
        entry, answers = sheet.guess_after(moves), fitting(Game().answers.words, moves)
        kinds.append(bool(entry))
        if kinds.count(bool(entry)) == 1:
            press(page, "Any that fits")
            sees(page, f"No. The sheet plays {entry.upper()}" if entry else "Right")
            page.keyboard.press("Enter")
        elif not entry and kinds.count(False) == 2:
            assert "QAJAQ does not fit" in reply(page, "qajaq")
        else:
            assert reply(page, entry or answers[-1]).startswith("Right")
    assert kinds.count(True) > kinds.count(False)


def test_export_erase_and_import(visit, tmp_path):
    page = visit(TREE)
    reply(page, "qajaq")
    with page.expect_download() as download:
        press(page, "Export")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    assert json.loads(Path(path).read_text())["positions"] == [
        {"after": "raise:.....", "asked": 1, "streak": 0, "due": 3}
    ]
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Erase")
    shows_replies(page, 0)
    page.get_by_label("Import").set_input_files(path)
    shows_replies(page, 1)
    reply(page, "qajaq")
    page.get_by_label("Import").set_input_files(path)  # An older file takes nothing away.
    sees(page, "Imported 1 position")
    assert len(json.loads(stored(page)[KEY])["positions"]) == 2
    page.get_by_label("Strategy").select_option("tarse.json")
    shows_replies(page, 0)
    page.get_by_label("Import").set_input_files(path)
    sees(page, "the progress of another strategy")


def test_two_tabs_add_up(visit):
    first, second = visit(TREE), visit(TREE)
    reply(first, "qajaq")
    second.wait_for_function("() => localStorage.length > 0")
    reply(second, "qajaq")
    shows_replies(second, 2)


def test_progress_that_cannot_be_read_is_kept(visit):
    page, newer = visit(TREE), '{"format": "wordtree-drill", "version": 2}'
    for text, warning in [(newer, "A newer page"), ('{"form', "damaged")]:
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        page.reload()
        reply(page, "qajaq")
        sees(page, warning)
        shows_replies(page, 1)
        assert stored(page)[KEY if text == newer else f"{KEY}/damaged"] == text
    assert json.loads(stored(page)[KEY])["turn"] == 1


def test_it_works_without_storage(visit):
    refusal = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    page = visit(TREE, before=refusal)
    reply(page, "qajaq")
    go_to(page, "Play")
    go_to(page, "Drill")
    shows_replies(page, 1)
    sees(page, "won't store your progress")


def test_another_tab_does_not_bring_back_what_was_erased(visit):
    page = visit(TREE)
    reply(page, "qajaq")
    reply(page, "qajaq")
    # This is what Erase in another tab leaves.
    erased = json.loads(stored(page)[KEY]) | {"turn": 0, "positions": []}
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(erased)])
    reply(page, "qajaq")
    shows_replies(page, 1)
