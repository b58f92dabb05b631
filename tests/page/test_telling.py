"""What Play tells a player is true, whole, and in the player's words."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.page.files import PLAIN, first_fit_tree
from tests.page.positions import address_of, replies
from tests.page.steps import board, enter, guess_shown, press, sees, settle, use_word, words_left
from wordtree import Game, save_tree
from wordtree.model.history import last_days, shipped_history
from wordtree.model.position import fitting
from wordtree.model.rules import Move, pattern_of, read_moves
from wordtree.page.bundle import bundle

ON_THE_LIST = "if the answer is on the list"


def own(moves, mode="normal", row=None):
    return address_of(mode, read_moves(moves), row)


def percent(text):
    return float(re.search(r"([\d.]+)% of games from here, if the answer is on the list", text)[1])


def test_every_promise_names_its_condition(visit, plain_page):
    page, slats = visit(path=plain_page), "tarse:yy.y. build:...y."
    cases = [
        (own(slats), f"that fits wins, {ON_THE_LIST}."),
        ("play?file=everyday-4.sheet.json&move=torch:bbbbb", f", {ON_THE_LIST}."),
        (own("crane:..... mould:.G... booby:.GG.G woozy:GGG.G"), "wins, whatever the answer."),
    ]
    said = replies(page, [address for address, _ in cases])
    assert [
        r.statement for r, (_, part) in zip(said, cases, strict=True) if part not in r.statement
    ] == []
    [reply] = replies(page, [own(slats, row="pitch")])
    assert reply.trial.startswith(f"PITCH is safe, {ON_THE_LIST}.")
    expect(page.locator(".off-list")).to_contain_text("SLATS")
    real, widest = replies(visit(), ["play?file=raise.json", "play?file=any-word.json"])
    assert real.statement.endswith(", if the answer is a plausible word.")
    assert widest.statement.endswith(", whatever the answer.")


def test_with_no_sure_win_the_advice_and_an_idea_get_their_odds(visit, plain_page):
    page = visit(own("adieu:.y.G.", "hard"), plain_page)
    suggestion = guess_shown(page).upper()
    statement = page.locator(".statement").inner_text()
    assert statement.startswith(f"{suggestion} wins")
    assert "No win is certain" in statement
    # After DETER, `wordtree next` goes on to find 102 of these 111 answers.
    assert percent(statement) >= 100 * 102 / 111 - 1
    for word in ("dozed", "model"):
        use_word(page, word)
        assert 50 < percent(page.locator(".trial").inner_text()) <= percent(statement) < 100


def test_a_word_that_beats_the_advice_takes_its_place(visit, plain_page):
    """Here the search's verdict is spoilt on its way, as if it had missed the best word."""
    spoil = """const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    Object.defineProperty(Worker.prototype, "onmessage", { set(listener) {
        set.call(this, ({ data }) => {
            if (data.guess) [data.guess, data.chances.found] = ["snore", 7];
            listener({ data });
        });
    } });"""
    page = visit(own("raise:y..yG", "hard"), plain_page, before=spoil)
    sees(page, "SNORE wins 70% of games")
    use_word(page, "spree")
    expect(page.locator(".statement")).to_contain_text("SPREE wins at least 90% of games")
    expect(page.get_by_role("main")).not_to_contain_text("70%")


def test_a_last_guess_that_finds_no_listed_answer_is_explained(visit, plain_page):
    moves = "crane:..G.G slate:G.G.G shade:GGG.G shake:GGG.G shame:GGG.G"
    unlisted = "batch:.GGGG catch:.GGGG hatch:.GGGG latch:.GGGG match:.GGGG"
    page = visit(path=plain_page)
    misfit, rare = replies(page, [own(moves, row="mummy"), own(unlisted, row="natch")])
    assert misfit.trial.startswith("MUMMY can't be the answer, as row 1 shows")
    assert rare.trial.startswith("NATCH fits, but is not on the list. As your last guess, it wins")


def test_an_opener_that_can_lose_gets_its_odds(visit, plain_page):
    page = visit("play?file=own.hard", plain_page)
    use_word(page, "adieu")
    trial = page.locator(".trial").inner_text()
    assert trial.startswith("ADIEU is not safe, but wins at least")
    assert 95 < percent(trial) < 100


def test_the_suggestion_can_be_asked_for_after_an_idea(visit):
    page = visit(own("crane:..G.G slate:G.G.G"))
    suggestion = guess_shown(page).upper()
    page.get_by_label("Hide the suggestion").check()
    use_word(page, "mummy")
    expect(page.get_by_role("main")).not_to_contain_text(f"with {suggestion}")
    press(page, "Show the suggestion")
    press(page, f"Back to {suggestion}")
    assert guess_shown(page) == suggestion.lower()


def test_it_asks_about_a_slip_when_no_likely_answer_is_left(visit):
    page, game = visit("play?file=any-word.json"), Game()
    opener = guess_shown(page)
    likely = {pattern_of(opener, word) for word in game.answers.words}
    enter(page, min({pattern_of(opener, word) for word in game.suggestible.words} - likely))
    sees(page, "No likely answer is left. Or is a colour wrong?")
    page.locator(".correction").first.click()
    assert board(page)[0].pattern in likely
    expect(page.get_by_role("main")).not_to_contain_text("colour wrong")


def test_a_refusal_gives_its_reason(visit):
    page = visit(own("raise:y..yG", row="mouse"))
    press(page, "All green")
    sees(page, "MOUSE can't be the answer, as row 1 shows that the answer must have R.")
    page.evaluate("address => { location.hash = address }", own("raise:y..yG", "ultra"))
    expect(page.get_by_label("Strategy")).to_have_value("own.ultra")
    use_word(page, "share")
    sees(page, "SHARE is illegal in ultra mode, as row 1 shows that the answer has no A.")


def test_each_reason_is_true_of_the_answer_and_false_of_the_word(visit):
    rng = random.Random(4)
    triples = [["".join(rng.choices("abc", k=4)) for _ in range(3)] for _ in range(2_000)]
    cases = [(word, Move(guess, pattern_of(guess, answer))) for word, guess, answer in triples]
    script = f"""text => {{
        const {{ whyUnplayable }} = {bundle("play/reasons.js")};
        const game = {{ length: 4, mode: "ultra", isGuess: () => true }};
        return JSON.parse(text).map(([word, [guess, pattern]]) =>
            whyUnplayable(game, word, [{{ guess, pattern }}]));
    }}"""

    def holds(clue, word):
        letter = clue.removesuffix("s")[-1].lower()
        number = int(re.search(r"\d|$", clue.replace("one", "1").replace(" no ", "0"))[0] or 1)
        if clue.startswith("letter"):
            return (word[number - 1] == letter) == ("must" in clue)
        return word.count(letter) >= number if "must" in clue else word.count(letter) == number

    reasons = visit().evaluate(script, json.dumps(cases))
    for (word, move), (_, _, answer), reason in zip(cases, triples, reasons, strict=True):
        assert (reason is None) == bool(fitting([word], [move]))
        if reason:
            clue = reason.removesuffix(".").partition("shows that ")[2]
            assert (holds(clue, answer), holds(clue, word)) == (True, False)


def test_the_menu_shows_a_long_name_in_full(visit):
    page = visit("play?file=everyday-4.sheet.json")
    page.set_viewport_size({"width": 320, "height": 553})
    name, menu = page.locator("#chosen"), page.get_by_label("Strategy")
    assert name.inner_text() == menu.locator(":checked").inner_text()
    assert name.inner_text().count(",") >= 3
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    inner, outer = name.bounding_box(), menu.bounding_box()
    assert all(inner[size] < outer[size] for size in ("width", "height"))


@pytest.mark.parametrize("limit", [2, 6])
def test_of_equal_guesses_the_commoner_is_suggested(visit, cli, limit):
    words = ["caner", "caper", "jammy", "gammy", "fuzzy"]
    save_tree(first_fit_tree(Game(answers=words, guesses=words, max_guesses=limit)), "tree.json")
    assert cli("page", "tree.json", "-o", "page.html").code == 0
    said = replies(visit(path="page.html"), [own("fuzzy:....."), own("fuzzy:....G")])
    assert [reply.word for reply in said] == ["CAPER", "JAMMY"]


def test_with_weights_the_words_come_by_their_chances_and_past_answers_are_marked(visit, cli):
    game, moves = Game(PLAIN, weights="likely"), read_moves("tarse:yy.y. build:...y.")
    save_tree(first_fit_tree(game), "tree.json")
    assert cli("page", "tree.json", "-o", "page.html").code == 0
    page = visit(f"play?file=tree.json&move={moves[0]}&move={moves[1]}", "page.html")
    settle(page)
    left, shown = game.fitting(moves), words_left(page)
    assert list(shown) == sorted(left, key=game.weight, reverse=True) != left
    for word, note in shown.items():
        chance = float(note.partition("%")[0]) / 100
        assert chance == pytest.approx(game.weight(word) / game.weight_of(left), rel=0.05)
        day = last_days(shipped_history()).get(word)
        assert note.partition("%")[2] == (f" used {day.year}" if day else "")
