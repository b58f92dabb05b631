"""A new page loses none of a player's games or progress, though its strategies have changed.

Each folder of samples comes from the real page of a release. On it, every shipped strategy was
drilled, and played for two rows of a game whose answer is WOOZY. The folder has the browser's
storage and the exports. `strategies.json` has the words that those strategies played.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.page.files import TRAP, TREES, first_fit_tree
from tests.page.steps import board, enter, follow, go_to, guess_shown, press, sees, use_word
from wordtree import Game, Sheet, load_sheet, load_tree, save_sheet, save_tree
from wordtree.model.rules import Move, pattern_of, read_moves
from wordtree.model.tree import Pin

RELEASES = [ROOT / "tests" / "stored" / f"page-{number}-shipped" for number in (2, 3)]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def read(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def export_of(release, file):
    return release / file.replace(".json", ".drill.json")


def upgraded(visit, release, more=None):
    page = visit("open")
    storage = read(release / "storage.json") | (more or {})
    page.evaluate("storage => Object.assign(localStorage, storage)", storage)
    page.reload()
    return page


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path()


def drilled_on(page, file):
    """The entries or positions that the drill counts as learnt, and as begun."""
    follow(page, f"drill?file={file}")
    learnt, learning = map(int, page.locator(".figures dd").all_inner_texts()[:2])
    return learnt, learnt + learning


def still_applies(release, file):
    """The same two counts for one file's old progress, wherever today's plays the same word."""
    plays = read(release / "strategies.json")[file]["plays"]
    if (TREES / file).exists():
        today = (load_sheet if "sheet" in file else load_tree)(TREES / file)
        plays = {k: word for k, word in plays.items() if today.guess_after(read_moves(k)) == word}
    positions = [at for at in read(export_of(release, file))["positions"] if at["after"] in plays]
    return sum(at["streak"] >= 3 for at in positions), len(positions)


def assert_nothing_is_lost(page, release):
    # A strategy may get more, from another that plays the same words.
    expected = {file: still_applies(release, file) for file in read(release / "strategies.json")}
    for file, (learnt, begun) in expected.items():
        shown = drilled_on(page, file)
        assert (shown[0] >= learnt, shown[1] >= begun) == (True, True), file
    assert expected["everyday-4.sheet.json"][0] >= 2
    assert sum(begun for _, begun in expected.values()) > 25


@each_release
def test_stored_progress_is_kept_wherever_the_same_word_is_played(visit, release):
    assert_nothing_is_lost(upgraded(visit, release), release)


@each_release
def test_every_export_is_accepted(visit, release):
    page = visit("drill?file=raise.json")
    for file in read(release / "strategies.json"):
        follow(page, "drill?file=everyday-20.hard.sheet.json")
        page.get_by_label("Import").set_input_files(export_of(release, file))
        sees(page, "you now have")
        follow(page, "open")
    page.reload()
    assert_nothing_is_lost(page, release)


@each_release
def test_every_game_goes_on_under_the_strategy_that_it_began_with(visit, release):
    page = upgraded(visit, release)
    for file, old in read(release / "strategies.json").items():
        follow(page, f"play?file={file}")
        assert [move.guess for move in board(page)] == old["woozy"][:2], file
        for guess in old["woozy"][2:]:
            assert guess_shown(page) == guess, file
            enter(page, pattern_of(guess, "woozy"))
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if ".json" in key]


def test_a_new_game_takes_todays_strategy(visit):
    page = upgraded(visit, RELEASES[0])
    follow(page, "play?file=everyday-3.sheet.json")
    page.reload()
    sees(page, "This game goes on with the earlier card that it began with.")
    assert board(page)[0].guess == "tiger"
    press(page, "New game")
    assert guess_shown(page) == load_sheet(TREES / "everyday-3.sheet.json").opening[0] != "tiger"
    page.get_by_label("Strategy").select_option("everyday-3.sheet.json (earlier)")
    sees(page, "This is an earlier version of the card.")
    press(page, "Last game")
    assert board(page)[0].guess == "tiger"


def test_a_changed_card_names_the_entries_to_learn_again(visit):
    page, sheet = upgraded(visit, RELEASES[0]), load_sheet(TREES / "everyday-4.sheet.json")
    old = read(RELEASES[0] / "strategies.json")["everyday-4.sheet.json"]["plays"]
    again = [e for e in sheet.entries if old.get(" ".join(map(str, e.after))) != e.play]
    assert drilled_on(page, "everyday-4.sheet.json")[0] == 10 - len(again) < 10
    page.get_by_text(f"This card has changed: {len(again)} entr").click()
    expect(page.locator(".again strong")).to_have_count(len(again))
    assert sorted(page.locator(".again strong").all_inner_texts()) == sorted(
        entry.play.upper() for entry in again
    )
    # To remove the earlier card takes nothing from today's.
    go_to(page, "File")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Remove everyday-4.sheet.json (earlier)")
    page.reload()
    assert drilled_on(page, "everyday-4.sheet.json")[0] == 10 - len(again)
    expect(page.locator(".upgrade")).to_have_count(0)


def test_a_card_that_is_gone_is_named_and_kept(visit):
    page = upgraded(visit, RELEASES[0])
    follow(page, "drill?file=raise.json")
    page.get_by_role("link", name="TINES, RHABD, CLOMP card").click()
    sees(page, "This card no longer comes with the page.")
    sees(page, "Play TINES, RHABD, CLOMP")


def test_progress_that_the_release_between_did_not_show_comes_back(visit):
    """The player saw "Learnt 0" there, and began again."""
    begun = read(export_of(RELEASES[1], "everyday-4.sheet.json"))
    begun["positions"] = [begun["positions"][0] | {"asked": 1, "streak": 0}]
    page = upgraded(visit, RELEASES[0], {f"wordtree-drill/{begun['strategy']}": json.dumps(begun)})
    learnt, _ = still_applies(RELEASES[0], "everyday-4.sheet.json")
    assert drilled_on(page, "everyday-4.sheet.json")[0] == learnt
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Erase")
    page.reload()
    assert drilled_on(page, "everyday-4.sheet.json") == (0, 0)


def test_an_export_holds_the_progress_with_every_strategy(visit):
    page = upgraded(visit, RELEASES[1])
    follow(page, "drill?file=raise.json")
    path = exported(page)
    assert all(strategy["name"] for strategy in read(path)["strategies"])
    page.evaluate("localStorage.clear()")
    page.reload()
    page.get_by_label("Import").set_input_files(path)
    sees(page, "Imported.")
    assert_nothing_is_lost(page, RELEASES[1])


def test_a_game_follows_its_strategy_and_not_its_files_name(visit, cli):
    game = Game(answers=TRAP, guesses=["climb"])
    entry = Pin((Move("batch", ".GGGG"),), "climb")
    save_sheet(Sheet(game.id, ("batch",), (entry,)), "mine.json")
    assert cli("page", "mine.json", "-o", "page.html").code == 0
    page = visit("play", "page.html")
    enter(page, ".gggg")
    go_to(page, "Drill")
    use_word(page, "climb")

    Path("mine.json").rename("renamed.json")
    save_tree(first_fit_tree(game), "mine.json")
    assert cli("page", "mine.json", "renamed.json", "-o", "page.html").code == 0
    page.reload()
    follow(page, "play?file=mine.json")
    assert board(page) == ()
    follow(page, "play?file=renamed.json")
    assert (board(page), guess_shown(page)) == (entry.after, "climb")

    # No release came with this card, so the page has only the copy that it stored.
    save_sheet(Sheet(game.id, ("batch",), (Pin(entry.after, "match"),)), "renamed.json")
    assert cli("page", "renamed.json", "-o", "page.html").code == 0
    page.reload()
    assert (board(page), guess_shown(page)) == (entry.after, "climb")
    go_to(page, "Card")
    page.get_by_text("This card has changed: 1 entry to learn again.").click()
    sees(page, "MATCH was CLIMB")
