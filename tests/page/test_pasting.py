"""The game's share text gives the colours, and the player the words."""

import pytest
from playwright.sync_api import expect

from tests.page.steps import (
    board,
    enter,
    is_in_view,
    on_a_small_phone,
    paste,
    press,
    sees,
    use_word,
)
from wordtree.model.rules import read_moves

SHARED = "Wordle 1,234 3/6*\n\n🟨⬛️⬛️🟨🟩\n🟩⬛⬛🟩🟩\n🟩🟩🟩🟩🟩\nhttps://example.org/wordle"
GAME = tuple(read_moves("raise:y..yG stere:G..GG shore:GGGGG"))


def test_a_whole_game_asks_for_each_word(visit):
    page = on_a_small_phone(visit("play?file=raise.json"))
    paste(page, SHARED)
    expect(page.locator(".wordless")).to_have_count(3)
    sees(page, "Which word was row 1?")
    expect(page.get_by_label("Your word")).to_be_in_viewport(ratio=1)
    press(page, "It was RAISE")
    page.reload()  # A phone may close the page while the player looks the words up.
    use_word(page, "mummy")
    sees(page, "No word gives these colours in every row.")
    use_word(page, "stere")
    expect(page.get_by_label("Your word")).to_be_focused()
    use_word(page, "share")
    sees(page, "SHARE can't be the answer, as row 1 shows that the answer has no A.")
    use_word(page, "shore")
    assert is_in_view(page.get_by_text("Won in 3 guesses", exact=True))
    assert board(page) == GAME


@pytest.mark.parametrize(
    "text", [SHARED, SHARED.replace("\n", ""), SHARED.translate(str.maketrans("🟨🟩⬛", "🟪🟧⬜"))]
)
def test_a_phone_pastes_into_the_field_and_the_rows_played_keep_their_words(visit, text):
    page = visit("play?file=raise.json")
    enter(page, "y..yg")
    page.get_by_label("Your word").focus()
    page.keyboard.insert_text(text)
    sees(page, "2 words to go")
    assert (board(page), page.get_by_label("Your word").input_value()) == (GAME[:1], "")


def test_a_paste_loses_no_game(visit):
    page = visit("play?file=own&move=crane:bbbbb")
    moves = board(page)
    paste(page, "Wordle is at 5 today")
    paste(page, "🟩🟩🟩🟩🟩🟩\n🟩🟩🟩🟩🟩🟩")
    sees(page, "Those squares are not in rows of 5.")
    assert board(page) == moves
    paste(page, SHARED)
    sees(page, "3 words to go")
    press(page, "Last game")
    assert board(page) == moves


def test_a_finished_game_gives_no_word_to_a_pasted_one(visit):
    page = visit("play?file=own&move=raise:ybbyg&move=stere:gbbgg&move=shore:ggggg")
    paste(page, SHARED)
    sees(page, "3 words to go")
    assert board(page) == ()


def test_rows_that_only_look_like_the_pasted_ones_can_be_given_other_words(visit):
    page = visit("play?file=own&move=raise:ybbyg")
    paste(page, SHARED)
    sees(page, "2 words to go")
    press(page, "Other words")
    sees(page, "Which word was row 1?")
    expect(page.locator(".wordless")).to_have_count(3)


@pytest.mark.parametrize("is_used", [True, False], ids=["in the row", "in the field"])
def test_the_word_in_hand_is_kept(visit, is_used):
    page = visit("play?file=own&move=raise:ybbyg")
    page.get_by_label("Your word").fill("stere")
    if is_used:
        page.keyboard.press("Enter")
        page.get_by_label("Your word").focus()
    page.keyboard.insert_text(SHARED)
    sees(page, "1 word to go")
    assert board(page) == GAME[:2]


def test_words_that_were_entered_with_other_colours_are_kept(visit):
    page = visit("play?file=own&move=raise:bbbbb&move=stere:bybbb&row=shore:bbbbb")
    paste(page, SHARED)
    press(page, "Keep RAISE, STERE, SHORE")
    assert board(page) == GAME


@pytest.mark.parametrize("address", ["file=raise.json", "file=own&move=crane:bbbbb"])
def test_a_game_of_one_row_asks_for_its_word(visit, address):
    page = visit(f"play?{address}")
    paste(page, "Wordle 1,234 1/6\n\n🟩🟩🟩🟩🟩")
    sees(page, "Which word was row 1?")
    use_word(page, "shore")
    sees(page, "Won in 1 guess")
