"""A game in progress can't be lost by accident."""

import pytest
from playwright.sync_api import expect

from tests.page.steps import (
    board,
    enter,
    go_to,
    guess_shown,
    is_in_view,
    moves_in,
    pick,
    press,
    sees,
    settle,
    use_word,
)
from wordtree.model.rules import Move, pattern_of

RAISE = "play?file=raise.json"


def play_rows(page, answer, rows):
    for _ in range(rows):
        enter(page, pattern_of(guess_shown(page), answer))
    return board(page)


def colours(page):
    return page.locator(".current .tile").evaluate_all("all => all.map(t => t.dataset.colour)")


def test_any_row_can_be_edited_in_place(visit):
    page = visit(RAISE)
    enter(page, "y....")
    use_word(page, "count")
    enter(page, "g....")
    page.get_by_role("button", name="Edit row 1").click()
    page.get_by_role("button", name="Letter 2, A: grey").press("Space")
    press(page, "Save row")
    press(page, "Next guess")  # The row that was refused is still in hand.
    assert board(page) == (Move("raise", "yy..."), Move("count", "G...."))
    page.get_by_role("button", name="Edit row 2").press("Enter")
    use_word(page, "clout")
    press(page, "Save row")
    assert board(page) == (Move("raise", "yy..."), Move("clout", "G...."))
    sees(page, "Guess 3 of 6")


def test_an_edit_may_pass_through_rows_that_no_word_fits(visit):
    page = visit(f"{RAISE}&move=raise:bbbbb&move=clout:bbbbb")
    page.get_by_role("button", name="Edit row 1").press("Enter")
    enter(page, "ggggy")
    sees(page, "No word gives these colours in every row")
    page.reload()
    page.get_by_role("button", name="Edit row 1").press("Enter")
    press(page, "Remove")
    assert board(page) == (Move("clout", "....."),)
    sees(page, "Guess 2 of 6")


def test_the_players_word_and_its_colours_are_kept(visit):
    page = visit(f"{RAISE}&move=raise:ybbyg")
    pick(page, "shore")
    page.keyboard.type("gy")
    for leave in (page.reload, lambda: [go_to(page, view) for view in ("Explore", "Play")]):
        leave()
        assert (guess_shown(page), colours(page)[:3]) == ("shore", ["green", "yellow", "grey"])


def test_the_game_outlives_a_reload_elsewhere_and_the_back_button(visit):
    page = visit(RAISE)
    play_rows(page, "woozy", 1)
    go_to(page, "Explore")
    go_to(page, "Play")
    moves = play_rows(page, "woozy", 2)
    page.go_back()
    page.go_back()
    sees(page, "Guess 4 of 6")
    go_to(page, "Card")
    page.reload()
    go_to(page, "Play")
    assert board(page) == board(visit()) == moves


def test_new_game_and_a_link_can_be_undone(visit):
    page = visit(RAISE)
    moves = play_rows(page, "woozy", 2)
    press(page, "New game")
    page.reload()
    assert board(page) == ()
    press(page, "Undo")
    assert board(page) == moves
    linked = visit(f"{RAISE}&move=crane:ggggb")
    assert board(linked) == (Move("crane", "GGGG."),)
    press(linked, "Last game")
    assert board(linked) == moves


def test_no_number_of_old_bookmarks_loses_the_game(visit):
    page = visit(RAISE)
    page.set_viewport_size({"width": 375, "height": 553})
    moves = play_rows(page, "woozy", 2)
    page.evaluate(f"location.hash = '{RAISE}&move=crane:bbbbb&move=moist:bbbbb'")
    expect(page.get_by_role("button", name="Back to my game")).to_be_in_viewport(ratio=1)
    press(page, "Back to my game")
    assert board(page) == moves
    for word in ("crane", "slate"):
        page.evaluate(f"location.hash = '{RAISE}&move={word}:ggggg'")
        sees(page, f"The answer is {word.upper()}")
    press(page, "New game")
    play_rows(page, "array", 1)
    page.reload()
    page.get_by_text("Games before that").click()
    press(page, ", ".join(move.guess.upper() for move in moves))
    assert board(page) == moves


def test_undo_takes_back_each_change_in_turn(visit):
    page = visit(f"{RAISE}&move=raise:ybbbb&move=count:bybbb")

    def edit(row, *keys):
        page.get_by_role("button", name=f"Edit row {row}").press("Enter")
        page.keyboard.type("".join(keys))

    changes = [
        lambda: edit(2, "bg", "\n"),
        lambda: edit(1, "ggggy\n"),
        lambda: page.locator(".correction").last.click(),
        lambda: [edit(1), press(page, "Remove")],
        lambda: enter(page, pattern_of(guess_shown(page), "worry")),
        lambda: edit(1, "ggggg\n"),
        lambda: press(page, "New game"),
        lambda: press(page, "Last game"),
    ]
    boards = [board(page)]
    for change in changes:
        change()
        boards.append(board(page))
        assert boards[-1] != boards[-2]
    page.reload()
    for before in boards[-2::-1]:
        settle(page)
        press(page, "Undo")
        assert board(page) == before


@pytest.mark.parametrize("control", [".played", ".stack > .actions button", "button.word"])
def test_the_searchs_reply_leaves_the_focus_where_it_is(visit, control):
    page = visit(RAISE)
    focus_while_thinking = """([address, control]) => new Promise(done => {
        addEventListener("hashchange", () => {
            document.querySelector(control).focus();
            done(document.querySelector(".play").ariaBusy);
        });
        location.hash = address;
    })"""
    address = f"{RAISE}&move=raise:ybbbb&move=count:bybbb"
    assert page.evaluate(focus_while_thinking, [address, control]) == "true"
    assert guess_shown(page)
    expect(page.locator(control).first).to_be_focused()


def test_only_cancel_drops_an_edit(visit):
    page = visit(f"{RAISE}&move=raise:bbbbb&move=clout:bbbbb")

    def edit(row):
        page.keyboard.press("Shift")
        page.get_by_role("button", name=f"Edit row {row}").click()

    edit(1)
    page.keyboard.type("y")
    edit(2)
    page.get_by_label("Your word").fill("coun")
    edit(1)
    sees(page, "COUN has 4 letters, not 5")
    page.get_by_label("Your word").fill("count")
    edit(1)
    page.keyboard.type("g")
    press(page, "Cancel")
    assert board(page) == (Move("raise", "y...."), Move("count", "....."))
    edit(2)
    page.keyboard.type("bg")
    go_to(page, "Explore")
    go_to(page, "Play")
    assert board(page) == (Move("raise", "y...."), Move("count", ".G..."))


def test_the_play_tab_opens_the_strategy_that_was_chosen(visit):
    page, chooser = visit("card?file=everyday-4.sheet.json"), "Strategy"
    page.get_by_label(chooser).select_option("own")
    sees(page, "Type your opener")
    go_to(page, "Drill")
    page.reload()
    go_to(page, "Play")
    expect(page.get_by_label(chooser)).to_have_value("own")
    page.evaluate("location.hash = 'card?file=everyday-4.sheet.json'")  # As the first screen does.
    expect(page.get_by_label(chooser)).to_have_value("everyday-4.sheet.json")
    go_to(page, "Play")
    expect(page.get_by_label(chooser)).to_have_value("everyday-4.sheet.json")


def test_a_second_slip_does_not_lose_the_game(visit):
    page = visit(RAISE)
    moves = play_rows(page, "woozy", 2)
    press(page, "New game")
    page.keyboard.type("y")
    press(page, "New game")
    press(page, "Undo")
    assert board(page) == moves


def test_an_old_tab_catches_up_when_the_player_returns_to_it(visit):
    old, new = visit(RAISE), visit(RAISE)
    moves = play_rows(new, "woozy", 2)
    old.wait_for_function("() => Object.values(localStorage).some(text => text.split('move=')[2])")
    old.evaluate("dispatchEvent(new Event('focus'))")  # Here every tab is always in front.
    assert board(old) == moves


def test_the_game_is_kept_without_storage(visit):
    refusal = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    page = visit(RAISE, before=refusal)
    moves = play_rows(page, "woozy", 2)
    go_to(page, "Card")
    go_to(page, "Play")
    page.reload()
    assert board(page) == moves


@pytest.mark.parametrize("width", [375, 1280])
def test_a_double_tap_is_one_action(visit, width):
    page = visit(RAISE)
    page.set_viewport_size({"width": width, "height": 700})
    page.keyboard.type("b")
    page.get_by_role("button", name="Next guess").dblclick()
    assert (len(board(page)), colours(page)) == (1, ["grey"] * 5)
    page.keyboard.type("b\n\n")
    assert len(board(page)) == 2


def test_each_row_that_could_be_wrong_gets_an_offer(visit):
    page = visit(f"{RAISE}&move=raise:ybbbb")
    use_word(page, "count")
    enter(page, "g....")
    offered = moves_in(page.locator(".correction"))
    assert Move("raise", "yy...") in offered
    assert {move.guess for move in offered} == {"raise", "count"}


@pytest.mark.parametrize(
    ("answer", "warning"), [("shaws", "The answer is off the list"), ("shave", "This game is lost")]
)
def test_warnings_are_in_view_on_a_small_phone(visit, answer, warning):
    page = visit("play?file=own")
    page.set_viewport_size({"width": 375, "height": 553})
    for word in "crane slate shade shake shame shape".split()[: 6 if answer == "shave" else 5]:
        use_word(page, word)
        enter(page, pattern_of(word, answer))
    guess_shown(page)
    offers = page.locator(".correction").all() or [page.get_by_label("Your word")]
    for part in [page.get_by_role("main").get_by_text(warning), *offers, page.locator(".current")]:
        assert is_in_view(part)
