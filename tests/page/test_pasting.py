"""The game's share text gives the colours, and the player the words."""

import pytest
from playwright.sync_api import expect

from tests.page.steps import board, enter, paste, press, sees, use_word
from wordtree.model.rules import read_moves

SHARED = "Wordle 1,234 3/6*\n\n🟨⬛️⬛️🟨🟩\n🟩⬛⬛🟩🟩\n🟩🟩🟩🟩🟩\nhttps://example.org/wordle"
GAME = tuple(read_moves("raise:y..yG stere:G..GG shore:GGGGG"))


def test_a_whole_game_asks_for_each_word(visit):
    page = visit("play?file=raise.json")
    page.set_viewport_size({"width": 375, "height": 553})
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
    sees(page, "Won in 3 guesses")
    assert board(page) == GAME


@pytest.mark.parametrize(
    "text", [SHARED, SHARED.replace("\n", ""), SHARED.translate(str.maketrans("🟨🟩⬛", "🟦🟧⬜"))]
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
