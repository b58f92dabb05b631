"""The files that a player opens: their lists, their keeping and their removal."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.page.files import PLAIN, TRAP, TREES, first_fit_tree, saved, without_words
from tests.page.steps import enter, follow, go_to, open_files, press, sees, use_word
from wordtree import Game, Sheet
from wordtree.formats.lists.words import read_list

STORED = ROOT / "tests" / "stored"
FILL = """() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
        try { localStorage.setItem(`filler ${size}`, "x".repeat(size)) } catch {}
    }
}"""


def tree_of(words, guesses=()):
    return saved(first_fit_tree(Game(answers=words, guesses=[*words, *guesses])))


def keys(page):
    return sorted(page.evaluate("Object.keys(localStorage)"))


@pytest.mark.parametrize("is_old", [False, True], ids=["with its words", "without"])
def test_a_tree_is_valid_however_its_list_was_saved(visit, cli, is_old):
    """The three lists have one name, and Python reads the first two as no plain list is read."""
    page = visit("open")
    for text in ("Answer\n" + "\n".join(TRAP), "KIRIK\nİLERİ\nIŞIĞI\nÇİZGİ", "\n".join(TRAP[1:])):
        Path("mine.txt").write_text(text, encoding="utf-8")
        own = read_list(Path("mine.txt"))
        tree = saved(first_fit_tree(Game(answers=own, guesses=own)))
        files = {"tree.json": without_words(tree) if is_old else tree}
        for together in (files, files | {"mine.txt": text}):
            notice, *_ = open_files(page, together)
            assert f"is valid: it wins all {len(own)} games" in notice


def test_a_kept_tree_keeps_its_guess_list(visit, cli):
    tree, page = {"tree.json": without_words(tree_of(TRAP, ["climb"]))}, visit("open")
    open_files(page, tree | {"guesses.txt": "\n".join([*TRAP, "climb"])})
    page.reload()
    assert "lacks" not in open_files(page, tree)[0]
    page.reload()
    go_to(page, "Play")
    use_word(page, "whelm")
    sees(page, "WHELM is not in the guess list")
    use_word(page, "climb")
    sees(page, "CLIMB is safe")


def test_two_tabs_keep_two_files_of_one_name(visit, cli):
    first, second = visit("open"), visit("open")
    open_files(first, {"mine.json": tree_of(TRAP)})
    expect(second.locator(".held span")).to_have_text(["mine.json"])
    assert "this one is mine.json (2)" in open_files(second, {"mine.json": tree_of(TRAP[1:])})[0]
    for page in (first, visit("open")):
        expect(page.locator(".held span")).to_have_text(["mine.json", "mine.json (2)"])


def test_a_kept_file_outlives_a_page_that_takes_its_name(visit, cli):
    page = visit("open")
    open_files(page, {"mine.json": tree_of(TRAP)})
    page.evaluate("""() => {
        localStorage["wordtree-file/raise.json"] = localStorage["wordtree-file/mine.json"];
        localStorage.removeItem("wordtree-file/mine.json");
    }""")
    page.reload()
    press(page, "Remove raise.json (2)")
    assert keys(page) == []


def test_a_file_in_the_wrong_place_is_sent_to_the_right_one(visit):
    places = {
        TREES / "openers.hard.csv": 'It is a table. A page shows its openers: run "wordtree page"',
        STORED / "strategies-2" / "batch.proof.json": 'a proof. Check it with "wordtree verify"',
        STORED / "batch-2" / "batch.manifest": 'run "wordtree page" on the folder',
        STORED / "page-2" / "mine.drill.json": "a drill's progress. Import it under Drill",
    }
    page = visit("open")
    notices = open_files(page, {path.name: path.read_bytes() for path in places})
    for notice, place in zip(notices, places.values(), strict=True):
        assert place in notice
    go_to(page, "Drill")
    page.get_by_label("Import").set_input_files(TREES / "everyday-4.sheet.json")
    sees(page, "It is a card. Open it under File")


def test_a_full_storage_is_named_and_removing_makes_room(visit, cli):
    page = visit("open")
    open_files(page, {"large.json": tree_of(TRAP, Game().answers.words[:99])})
    page.evaluate(FILL)
    [notice] = open_files(page, {"small.json": tree_of(TRAP[1:])})
    assert "storage is full. Remove a kept file" in notice
    sees(page, "small.json (until a reload)")
    press(page, "Remove large.json")
    page.reload()
    expect(page.locator(".held span")).to_have_text(["small.json"])


def test_removing_leaves_nothing_behind(visit, cli):
    page = visit("open")
    open_files(page, {"mine.json": tree_of(TRAP)})
    go_to(page, "Play")
    enter(page, ".gggg")
    press(page, "New game")
    go_to(page, "Drill")
    press(page, "Show me")
    go_to(page, "File")
    before = keys(page)
    assert {key.partition("/")[0] for key in before} >= {"wordtree-game", "wordtree-drill"}
    press(page, "Remove mine.json")  # It asks about the progress, and is told no.
    assert keys(page) == before
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Remove mine.json")
    sees(page, "mine.json was removed")
    assert keys(page) == []


def test_progress_that_another_strategy_shares_is_not_removed(visit, cli):
    page, tree = visit("open"), tree_of(TRAP)
    open_files(page, {"one.json": tree, "other.json": tree})
    go_to(page, "Drill")
    press(page, "Show me")
    go_to(page, "File")
    press(page, "Remove other.json")
    [progress] = (key for key in keys(page) if key.startswith("wordtree-drill"))
    assert json.loads(page.evaluate("key => localStorage[key]", progress))["turn"] == 1


def test_removing_a_file_in_another_tab_leaves_nothing_behind(visit, cli):
    page = visit("open")
    open_files(page, {"mine.json": tree_of(TRAP)})
    other = visit("play?file=mine.json")
    enter(other, ".gggg")
    page.wait_for_function("() => Object.values(localStorage).some(t => t.includes('move='))")
    press(page, "Remove mine.json")
    sees(other, "This page does not hold mine.json")
    other.evaluate("dispatchEvent(new Event('focus'))")
    assert keys(other) == []


def test_a_picture_and_an_empty_file_are_named_for_what_they_are(visit):
    page, picture = visit("open"), ROOT / "docs" / "page.png"
    empty, cut, unnamed = open_files(
        page, {"e.json": "", "c.json": '{"a', "p": picture.read_bytes()}
    )
    assert (empty.endswith("It is empty."), "It is a picture" in unnamed) == (True, True)
    assert cut.endswith("It is cut short or damaged, so it is not valid JSON. Copy it again.")
    page.get_by_label("Choose files").set_input_files(picture)
    sees(page, "It is a picture, and the page reads only wordtree's JSON files.")


def test_a_card_of_another_game_is_not_offered_on_the_first_screen(visit, cli):
    page = visit("start")
    before = page.locator(".wants").inner_text()
    go_to(page, "File")
    game = Game(answers=TRAP, slips=0.01)
    sheet = Sheet(game.id, ("batch",), ())
    cards = {"safe.json": saved(sheet), "tree.json": saved(first_fit_tree(game))}
    assert all("is valid" in notice for notice in open_files(page, cards))
    follow(page, "start")
    assert page.locator(".wants").inner_text() == before


def test_a_long_check_shows_its_progress_and_leaves_the_page_usable(visit, cli):
    sheet = Sheet(Game(PLAIN, mode="hard", free="dictionary").id, ("raise",), (), risk=0.5)
    # Each of the check's pauses lasts until a timer fires, as it would on a very busy machine.
    slowly = """const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function () {
        setTimeout(postMessage.bind(this, 0), 500);
    }"""
    page = visit("open", before=slowly)
    file = {"name": "slow.json", "mimeType": "application/json", "buffer": saved(sheet)}
    page.get_by_label("Choose files").set_input_files(file)
    sees(page, "Playing every game's guess")
    go_to(page, "Play")
    enter(page, ".....")
    sees(page, "Guess 2 of 6")
    go_to(page, "File")
    expect(page.get_by_role("progressbar", name="Checking slow.json")).to_be_visible()
    press(page, "Stop")
    sees(page, "You stopped its check.")
