import re

import pytest
from playwright.sync_api import expect

from tests.page.files import CARD, CARD_GAME, TRAP, TREES, write_tree
from tests.page.steps import (
    board,
    enter,
    follow,
    go_to,
    guess_shown,
    is_in_view,
    moves_in,
    on_a_small_phone,
    paste,
    pick,
    play_out,
    press,
    sees,
    settle,
    use_word,
    words_left,
)
from wordtree import Game, load_tree
from wordtree.formats.own.sheet_json import load_sheet
from wordtree.model.position import fitting
from wordtree.model.rules import Move, pattern_of


def test_whole_games_follow_the_tree(visit):
    page, tree = visit("play?file=tarse.hard.json"), load_tree(TREES / "tarse.hard.json")
    for answer in ("woozy", "mamma"):
        guesses = play_out(page, answer)
        sees(page, f"Won in {len(guesses)} guesses")
        moves = board(page)
        assert guesses == [tree.guess_after(moves[:turn]) for turn in range(len(moves))]
        press(page, "New game")


def test_tapping_undoing_and_coming_back(visit):
    page = visit("play?file=raise.json")
    page.get_by_role("button", name="Letter 1, R: grey").click()
    page.get_by_role("button", name="Letter 4, S: grey").click()
    page.get_by_role("button", name="Letter 5, E: grey").dblclick()
    press(page, "Next guess")
    moves = (Move("raise", "y..yG"),)
    left = fitting(Game().net.words, moves)
    sees(page, f"Guess 2 of 6 · {len(left)} ")
    assert sorted(words_left(page)) == left
    go_to(page, "Explore")
    go_to(page, "Play")
    page.reload()
    assert board(page) == moves
    press(page, "Undo")
    assert (board(page), guess_shown(page)) == ((), "raise")
    press(page, "All green")
    sees(page, "Won in 1 guess")
    sees(page, "RAISE, with 5,814 words left, 3,249 likely")


def test_the_keyboard_and_pasted_squares(visit):
    page = visit("play?file=raise.json")
    for key in "g g Backspace 1 ArrowRight y ArrowLeft ArrowLeft b b x Enter".split():
        page.keyboard.press(key)
    assert board(page) == (Move("raise", "Gy..."),)
    page.keyboard.press("Control+z")
    paste(page, "🟨⬛️⬜🟦🟩\n")
    page.keyboard.press("Enter")
    assert board(page) == (Move("raise", "y..yG"),)


def test_an_opener_can_be_typed_without_finding_the_field(visit):
    page = visit("play?file=own")
    page.locator(".current").click()
    expect(page.get_by_label("Your word")).to_be_focused()
    page.reload()
    page.keyboard.type("crane\n")
    assert guess_shown(page) == "crane"
    expect(page.locator(".messages")).to_have_text(
        "CRANE is safe, if the answer is a plausible word.A win can still be forced after it."
    )


def test_an_entry_is_explained_where_the_answers_alone_need_none(visit):
    moves = "torch:bbgbb&move=lambs:bgbbb&move=wedge:byybb&move=punky:bbbbb"
    page = visit(f"play?file=everyday-4.sheet.json&move={moves}")
    sees(page, "Any listed answer that fits wins, if the answer is on the list.So does the card's")


def test_an_impossible_pattern_gets_the_nearest_ones(visit):
    page = visit("play?file=raise.json")
    enter(page, "ggggy")
    sees(page, "No word gives these colours")
    offered = moves_in(page.locator(".notice"))
    assert (board(page), len(offered), offered[0]) == ((), 3, Move("raise", "GGGGG"))
    assert all(fitting(Game().answers.words, [move]) for move in offered)
    page.locator(".correction").last.click()
    assert board(page) == offered[-1:]


def test_leaving_the_tree(visit):
    page = visit("play?file=tarse.hard.json&move=tarse:bgbby")
    field = page.get_by_label("Your word")
    for word, reply in [
        ("cat", "CAT has 3 letters, not 5"),
        ("xaexx", "XAEXX is not in the guess list"),
        ("clout", "CLOUT is illegal in hard mode, as letter 2 must be A"),
        (" Gazed", "It leaves the tree"),
    ]:
        field.fill(word)
        field.press("Enter")
        sees(page, reply)
    enter(page, pattern_of("gazed", "caked"))
    press(page, "Undo")
    assert guess_shown(page) == "gazed"
    enter(page, pattern_of("gazed", "camel"))
    sees(page, "You have left the tree")
    left = fitting(Game().answers.words, board(page))
    assert sorted(words_left(page)) == left
    assert len(play_out(page, "camel")) <= 4


def test_an_answer_that_is_off_the_list(visit):
    page = visit("play?file=raise.json")
    enter(page, pattern_of("raise", "raids"))
    while "Other words that fit" not in page.get_by_role("main").inner_text():
        enter(page, pattern_of(guess_shown(page), "raids"))
    sees(page, "The answer is off the list")
    expect(page.get_by_role("button", name="RAIDS", exact=True)).to_be_visible()
    play_out(page, "raids")
    sees(page, "The answer is RAIDS")


def test_a_sheet_names_its_entries_and_leaves_the_rest_free(visit, card_page):
    page, entry = visit("play", card_page), load_sheet(CARD).entries[0]
    answer = fitting(CARD_GAME.answers.words, entry.after)[-1]
    assert play_out(page, answer)[:4] == ["tines", "rhabd", "clomp", entry.play]
    press(page, "New game")
    for guess in ("tines", "rhabd", "clomp"):
        enter(page, pattern_of(guess, "jazzy"))
    expect(page.locator(".statement")).to_contain_text(re.compile("[Aa]ny .* that fits"))
    pick(page, "jazzy")
    press(page, "All green")
    sees(page, "Won in 4 guesses")


def test_a_lost_game_is_shown_as_lost(visit, cli):
    assert cli("page", write_tree(TRAP, max_guesses=3), "-o", "page.html").code == 0
    page = visit(path="page.html")
    for _ in range(3):
        enter(page, ".gggg")
    sees(page, "This game is lost")
    play_out(page, "match")
    sees(page, "Found in 5 guesses")
    go_to(page, "Explore")
    expect(page.locator(".histogram tr.lost")).to_have_text(["41 lost", "51 lost"])
    expect(page.locator("summary")).to_contain_text("2 lost")
    press(page, "LATCH")
    sees(page, "LATCH is lost: it takes 4 guesses")


@pytest.mark.parametrize(
    ("words", "tiles"),
    [
        ("größe grüße maßen niños", "GRÖßE"),
        ("дом дым лом сом", "ДОМ"),
        ("48/6+1=9 56/7+1=9 9*8-2=70 <b>&+%=1", "48/6+1=9"),
        ("𐐨𐐩𐐪𐐫 𐐩𐐨𐐪𐐫 𐐫𐐩𐐨𐐨", "𐐀𐐁𐐂𐐃"),
        ("internationally interchangeable characteristics", "CHARACTERISTICS"),
    ],
    ids=["latin", "cyrillic", "equations", "beyond the BMP", "15 letters"],
)
def test_any_alphabet(visit, cli, words, tiles):
    assert cli("page", write_tree(words.split()), "-o", "page.html").code == 0
    page, answer = visit(path="page.html"), max(words.split())
    assert page.locator(".current .tile").all_inner_texts() == list(tiles)
    guesses = play_out(page, answer)
    page.reload()
    assert [move.guess for move in board(page)] == guesses
    go_to(page, "Explore")
    page.get_by_label("Find an answer").fill(answer)
    assert [move.guess for move in moves_in(page.locator(".game"))] == guesses


@pytest.mark.parametrize("button", ["Next guess", "All green"])
def test_the_colours_go_on_a_word_that_is_still_in_the_field(visit, button):
    page = visit("play?file=raise.json")
    page.get_by_label("Your word").fill("cran")
    page.get_by_role("button", name="Letter 1, R: grey").click()
    press(page, button)
    sees(page, "CRAN has 4 letters, not 5")
    assert board(page) == ()
    page.get_by_label("Your word").fill("crane")
    press(page, button)
    assert board(page) == (Move("crane", "y...." if button == "Next guess" else "GGGGG"),)


@pytest.mark.parametrize("file", ["raise.json", "own", "everyday-20.hard.sheet.json"])
def test_a_newcomer_on_a_small_phone_sees_what_to_do(visit, file):
    page = on_a_small_phone(visit("open"))
    follow(page, f"play?file={file}")
    settle(page)
    guide = page.get_by_text("tap each tile here")
    assert all(map(is_in_view, [guide, page.locator(".current")]))


@pytest.mark.parametrize(("answer", "rows"), [(None, 1), (None, 4), ("natch", 4)])
def test_a_small_phone_shows_the_offers_after_a_wrong_colour(visit, answer, rows):
    """No word fits the last row, or else only one that is off the list."""
    page = on_a_small_phone(visit("play?file=own"))
    words = ["fuzzy", "crane", "moist", "batch"][-rows:]
    for word in words:
        use_word(page, word)
        enter(page, pattern_of(word, answer or "patch") if answer or word != "batch" else "ygggg")
    settle(page)
    offers = page.locator(".correction").all()
    assert offers
    assert all(map(is_in_view, offers))


def test_it_says_why_a_card_leaves_its_opening(visit):
    page = visit("play?file=everyday-4.sheet.json")
    for guess in ("torch", "lambs"):
        enter(page, pattern_of(guess, "short"))
    sees(page, "Your rows have 5 green or yellow tiles, so the opening stops here.")
    follow(page, "play?file=everyday-4.sheet.json&move=torch:bbbbb&move=fuzzy:bbbbb")
    sees(page, "You have left the card, which plays LAMBS in row 2.")


def test_turkish_words_are_shown_and_typed_as_they_are_spelt(visit, cli):
    tree = write_tree(["kirik", "kırık", "ılıca", "ileri"])  # noqa: RUF001
    assert cli("page", tree, "-o", "page.html").code == 0
    page = visit(path="page.html")
    expect(page.locator(".word")).to_have_text(["İLERİ", "KİRİK", "KIRIK", "ILICA"])
    for typed in ("ILICA", "KİRİK", "KIRIK"):
        use_word(page, typed)
        sees(page, f"Play {typed}")
