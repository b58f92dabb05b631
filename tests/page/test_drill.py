import json
from functools import cache
from math import inf
from pathlib import Path

from playwright.sync_api import expect

from tests.page.files import CARD, CARD_GAME, PLAIN, TRAP, TREES
from tests.page.steps import go_to, is_in_view, moves_in, press, sees, settle
from wordtree import Game, load_tree, save_tree, solve
from wordtree.formats.own.sheet_json import load_sheet
from wordtree.model.position import fitting
from wordtree.model.rules import buckets_of, read_moves
from wordtree.model.tree import walk

TREE = "drill?file=raise.json"


def identity_of(tree):
    """Users' progress is filed under this, so it must never change."""
    game, digest = tree.game, 0xCBF29CE484222325
    plays = (f"{' '.join(map(str, after))} {node.guess}" for after, node in walk(tree.root))
    head = ["tree", game.mode, str(game.max_guesses), game.answers.sha256, game.net.sha256]
    for byte in "\n".join([*head, *sorted(plays)]).encode():
        digest = (digest ^ byte) * 0x100000001B3 % 2**64
    return f"{digest:016x}"


KEY = f"wordtree-drill/{identity_of(load_tree(TREES / 'raise.json'))}"


def asked(page):
    return moves_in(page.locator(".board"))


def reply(page, word):
    """Returns the page's verdict, and goes on to the next question."""
    page.get_by_label("Your word").fill(word)
    page.keyboard.press("Enter")
    settle(page)
    verdict = page.locator(".messages").inner_text()
    page.keyboard.press("Enter")
    return verdict


def shows_replies(page, count):
    expect(page.locator(".figures dd").last).to_have_text(str(count))


def stored(page):
    return {k: v for k, v in page.evaluate("({...localStorage})").items() if "-drill/" in k}


def test_a_missed_position_comes_back_and_progress_outlives_a_reload(visit):
    page, tree = visit(TREE), load_tree(TREES / "raise.json")
    assert "not in the guess list" in reply(page, "xxxxx")
    history = [asked(page)]
    assert f"No. The tree plays {tree.guess_after(history[0]).upper()}" in reply(page, "qajaq")
    for _ in range(7):
        history.append(asked(page))
        assert reply(page, tree.guess_after(history[-1]).upper()).startswith("Right")
    assert [turn for turn, moves in enumerate(history) if moves == history[0]] == [0, 3]
    game = Game()
    sizes = [game.weight_of(game.fitting(moves)) for moves in dict.fromkeys(history)]
    assert sizes == sorted(sizes, reverse=True)
    question = asked(page)
    page.reload()
    shows_replies(page, 8)
    expect(page.locator(".figures dd").nth(1)).to_have_text("7")
    assert (asked(page), list(stored(page))) == (question, [KEY])
    page.get_by_label("Strategy").select_option("tarse.json")
    shows_replies(page, 0)


def test_a_sheet_asks_its_entries_among_free_positions(visit, card_page):
    page, sheet, kinds = visit("drill", card_page), load_sheet(CARD), []
    while kinds.count(False) < 3:
        assert len(kinds) < 20
        moves = asked(page)
        assert len(moves) >= len(sheet.opening)
        entry, answers = sheet.guess_after(moves), fitting(CARD_GAME.answers.words, moves)
        kinds.append(bool(entry))
        if kinds.count(bool(entry)) == 1:
            press(page, "Any that fits")
            sees(page, f"No. The card plays {entry.upper()}" if entry else "Right")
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
    play = load_tree(TREES / "raise.json").guess_after(read_moves("raise:....."))
    [drilled] = json.loads(Path(path).read_text())["strategies"]
    assert drilled["positions"] == [
        {"after": "raise:.....", "play": play, "asked": 1, "streak": 0, "due": 3}
    ]
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Erase")
    shows_replies(page, 0)
    page.get_by_label("Import").set_input_files(path)
    shows_replies(page, 1)
    reply(page, "qajaq")
    page.get_by_label("Import").set_input_files(path)  # An older file takes nothing away.
    sees(page, "you now have 0 learnt and 2 learning")
    assert len(json.loads(stored(page)[KEY])["positions"]) == 2
    assert drilled["name"].startswith("RAISE optimal tree")


def progress_file(*positions, **changes):
    """As the first release exported it. Each position is its pattern, replies and streak."""
    scores = [{"after": f"raise:{p}", "asked": n, "streak": s, "due": 3} for p, n, s in positions]
    head = {"format": "wordtree-drill", "version": 1, "strategy": KEY.split("/")[1], "turn": 20}
    return json.dumps(head | {"positions": scores} | changes)


def import_progress(page, text):
    file = {"name": "old.drill.json", "mimeType": "application/json", "buffer": text.encode()}
    page.get_by_label("Import").set_input_files(file)


def test_an_import_unlearns_nothing_and_counts_as_the_screen_does(visit):
    mine = progress_file((".....", 3, 3), ("....y", 1, 0))
    page = visit(TREE, before=f"localStorage.setItem({KEY!r}, {mine!r})")
    expect(page.locator(".figures dd").first).to_have_text("1")
    theirs = [(".....", 9, 0), ("....y", 4, 4), ("y...y", 2, 0), ("no such place", 1, 1)]
    import_progress(page, progress_file(*theirs))
    sees(page, "you now have 2 learnt and 1 learning")
    assert page.locator(".figures dd").all_inner_texts()[:2] == ["2", "1"]


def test_an_import_keeps_the_longer_streak_however_often_the_other_was_asked(visit):
    mine = progress_file((".....", 9, 0), ("....y", 9, 1), ("y....", 2, 2))
    page = visit(TREE, before=f"localStorage.setItem({KEY!r}, {mine!r})")
    import_progress(page, progress_file((".....", 3, 3), ("....y", 2, 2), ("y....", 7, 1)))
    sees(page, "you now have 1 learnt and 2 learning")
    assert [at["streak"] for at in json.loads(stored(page)[KEY])["positions"]] == [3, 2, 2]


def test_of_another_strategys_progress_only_the_same_words_are_taken(visit):
    page, tree = visit(TREE), load_tree(TREES / "raise.json")
    other = json.loads(progress_file((".....", 3, 3), ("....y", 3, 3), strategy="0" * 16))
    for position in other["positions"]:
        position["play"] = tree.guess_after(read_moves("raise:....."))
    import_progress(page, json.dumps(other))
    expect(page.locator(".figures dd")).to_contain_text(["1", "0"])


def test_the_verdict_and_then_the_question_are_in_view_on_a_small_phone(visit):
    page = visit("drill?file=everyday-4.sheet.json")
    page.set_viewport_size({"width": 375, "height": 553})
    for _ in range(4):
        press(page, "Any that fits")
        parts = page.locator(".messages .notice-title"), page.get_by_role("button", name="Next")
        assert all(map(is_in_view, parts))
        press(page, "Next")
        assert all(map(is_in_view, [page.locator(".board"), page.get_by_label("Your word")]))
    page.get_by_label("Your word").fill("xxxxx")
    press(page, "Check")
    assert is_in_view(page.locator(".problem"))


def test_an_import_goes_to_its_own_strategy(visit):
    page = visit("drill?file=tarse.json")
    import_progress(page, progress_file(strategy="0" * 16, name="CRANE sheet"))
    sees(page, "CRANE sheet is not on this page. Its progress is kept for when you open it")
    import_progress(page, progress_file((".....", 3, 3)))
    sees(page, "you now have 1 learnt")
    expect(page.get_by_label("Strategy")).to_have_value("raise.json")
    shows_replies(page, 20)


def test_a_double_tap_on_check_leaves_the_correction(visit):
    page = visit(TREE)
    page.get_by_label("Your word").fill("qajaq")
    page.get_by_role("button", name="Check").dblclick()
    sees(page, "No. The tree plays")


def test_the_browser_is_asked_to_keep_progress(visit):
    page = visit(TREE, before="navigator.storage.persist = async () => (window.asked = true)")
    sees(page, "Safari may still clear it after a week")
    reply(page, "qajaq")
    assert page.evaluate("window.asked")


def test_two_tabs_add_up(visit):
    first, second = visit(TREE), visit(TREE)
    reply(first, "qajaq")
    second.wait_for_function(f"() => localStorage.getItem({KEY!r})")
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


def test_an_equally_good_word_is_no_miss(visit, cli):
    """Each word gets the mark that brute force gives it."""
    answers = [*TRAP[:4], "vivid"]
    game = Game(
        answers=answers, guesses=["climb", "cable", "plumb", "fuzzy", "cramp"], max_guesses=5
    )
    tree = solve("vivid", game, threads=1, memory=16).tree
    save_tree(tree, "tree.json")
    assert cli("page", "tree.json", "-o", "page.html").code == 0
    page, after = visit("drill", "page.html"), tuple(read_moves("vivid:....."))
    left = tuple(fitting(answers, after))

    @cache
    def total(guess, words, guesses):
        def least(bucket):
            return min(total(word, tuple(bucket), guesses - 1) for word in game.guesses.words)

        return len(words) + sum(map(least, buckets_of(guess, words).values())) if guesses else inf

    best, marks = total(tree.guess_after(after), left, 4), set()
    for word in game.guesses.words:
        assert asked(page) == after
        mark = reply(page, word).partition(".")[0]
        equal = "Right" if word == tree.guess_after(after) else "Just as good"
        assert mark == (equal if total(word, left, 4) == best else "No"), word
        marks.add(mark)
    assert marks == {"Right", "Just as good", "No"}


def test_a_card_that_stops_early_asks_whether_to_stop(visit):
    page, sheet = (
        visit("drill?file=everyday-3.sheet.json"),
        load_sheet(TREES / "everyday-3.sheet.json"),
    )
    said = set()
    for _ in range(30):
        moves = asked(page)
        is_fork = page.get_by_role("heading", name="Stop, or go on?").count() == 1
        verdict = reply(page, sheet.guess_after(moves) or Game(PLAIN).fitting(moves)[0])
        assert verdict.startswith("Right")
        said |= {
            text
            for text in ("opening goes on with", "opening stops here")
            if is_fork and text in verdict
        }
        if len(said) == 2:
            return
    raise AssertionError(said)
