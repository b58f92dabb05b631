"""The page's checker, which must agree with `wordtree verify`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.files import CARD, CARD_GAME, PLAIN, TRAP, TREES, saved, without_words, write_tree
from tests.page.steps import enter, go_to, open_files, play_out, press, sees
from tests.verifier.test_trees import ANSWERS_HASH, DETOUR, LISTS, TREE
from wordtree import Game, load_tree, verify
from wordtree.formats.lists.words import read_list
from wordtree.formats.own.sheet_json import load_sheet, save_sheet
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Pin

GAME = json.loads(TREE)["game"]
DEEP = '{"guess": "a", "left": 1, "then": {"x": ' * 20_000 + '"a"' + "}}" * 20_000

# Changes to the tree that `verify` finds fault with.
FALSEHOODS = [
    ('"ranch"', '"rancx"'),
    ('"GG...": "ranch",', ""),
    ('"GG..."', '"__proto__": "raise", "GG..."'),
    ('"GG..."', '"GGGGG": "raise", "GG..."'),
    ('"left": 2', '"left": 3'),
    ('"total": 9', '"total": 8'),
    ('"mean": 2.25', '"mean": 2.251'),
    ('"worst": 3', '"worst": 4'),
    ("[0, 3, 1]", "[0, 3]"),
    ('"count": 4', '"count": 3'),
    ('"optimal"}', '"any"}'),
    ('"optimal"}', '"imported"}'),
    ('["raise"]', '["raise", "clout"]'),
    ('"pins": []', '"pins": [{"after": ["raise:....."], "play": "cloud"}]'),
]

# A change that leaves no tree, and what the page says of it.
DAMAGE = [
    ("}}\n}", "}}", "not valid JSON"),
    (TREE, "", "It is empty"),
    (TREE, "null", '"format" is not wordtree'),
    (TREE, '{"format": "constructor"}', '"format" is not wordtree'),
    ('"version": 1', '"version": 5', "needs a page from a newer wordtree"),
    (ANSWERS_HASH, "0" * 64, "not those of the recorded answers"),
    ('"normal"', '"easy"', "game/mode must be one of"),
    ('"left": 2', '"left": true', "tree/then/...../left must be a whole number"),
    ('"left": 2, ', "", "left is missing"),
    ('"ranch"', "null", "must be an object"),
    ('"ranch"', DEEP, "more than 250 guesses deep"),
]


def first_fault(path):
    """As `verify` words it. The page does not know which lists were files."""
    return verify(path).errors[0].removesuffix(": that file has changed since")


def test_it_names_the_fault_that_verify_names(visit, cli):
    files = LISTS | {f"{n}.json": TREE.replace(*change) for n, change in enumerate(FALSEHOODS)}
    for name, text in files.items():
        Path(name).write_text(text)
    page = visit("open")
    for name, notice in list(zip(files, open_files(page, files), strict=True))[len(LISTS) :]:
        assert first_fault(name) in notice


def test_a_missing_leaf_is_named_without_the_list(visit):
    leaves = {"1.json": '"GG...": "ranch",', "2.json": '"GGGG.": "cloud"'}
    for notice in open_files(visit("open"), {n: TREE.replace(t, "") for n, t in leaves.items()}):
        assert "tree has no next guess for an answer" in notice
        assert "Run wordtree verify to see which" in notice


def test_games_and_nuls_are_not_taken_as_lists(visit, cli):
    assert cli("convert", TREES / "raise.json", "--to", "games", "-o", "games.txt").code == 0
    files = {"games.txt": Path("games.txt").read_bytes(), "nuls": bytes(64), "0.json": bytes(64)}
    games, *nuls = open_files(visit("open"), files)
    assert 'If it is a tree, run "wordtree convert games.txt --to json -o tree.json"' in games
    assert all("NUL bytes, so it is damaged or is not text. Copy it again" in n for n in nuls)


@pytest.mark.parametrize(
    ("data", "added"),
    [
        ("\n".join(TRAP).encode(), ["patch"]),
        ("".join(f"{n}. {word}\n" for n, word in enumerate(TRAP, 1)).encode(), []),
        ("\n".join(["Answer", *TRAP]).encode(), []),
        ("\n".join(["bâtch", *TRAP]).encode("cp1252"), []),
    ],
    ids=["added", "numbered", "headed", "Windows-1252"],
)
def test_a_sheet_carries_the_words_of_its_own_list(visit, cli, data, added):
    Path("mine.txt").write_bytes(data)
    own = read_list(Path("mine.txt"))
    save_sheet(Sheet(Game(answers=own, guesses=own, add=added).id, ("batch",), ()), "sheet.json")
    sheet = {"sheet.json": Path("sheet.json").read_bytes()}
    assert "is valid" in open_files(visit("open"), sheet)[0]
    opened, listed = open_files(visit("open"), sheet | {"mine.txt": data})
    assert ("is not needed" in listed, "is valid" in opened) == (True, True)


def test_a_namesake_is_kept_apart_and_outlives_a_reload(visit, cli):
    page, text = visit("open"), write_tree(TRAP).read_text()
    assert "this one is raise.json (2)" in open_files(page, {"raise.json": text})[0]
    go_to(page, "Play")
    enter(page, ".gggg")
    page.reload()
    sees(page, "Play CATCH")
    go_to(page, "File")
    choices = page.get_by_role("option").count()
    open_files(page, {"raise.json": text})
    assert page.get_by_role("option").count() == choices
    page.get_by_label("Strategy").select_option("raise.json")
    sees(page, "Play RAISE")
    go_to(page, "File")
    press(page, "Remove raise.json (2)")
    page.reload()
    assert page.get_by_role("option").count() == choices - 1


def test_it_says_why_a_file_is_no_tree(visit):
    files = {f"{n}.json": TREE.replace(old, new) for n, (old, new, _) in enumerate(DAMAGE)}
    files["hard.json"] = TREE.replace('"ranch"', DETOUR).replace("normal", "hard")
    long = {"name": "long", "count": 1, "sha256": "", "words": ["a" * 40]}
    files["long.json"] = json.dumps(json.loads(TREE) | {"game": GAME | {"answers": long}})
    files["image.json"] = b"\x89PNG\xff"
    files["renamed.json"] = (TREES / "raise.json").read_text().replace("nyt-2026c", "nyt-2023")
    files["other.tree"] = "salet BBBBB1 courd"
    causes = [cause for *_, cause in DAMAGE]
    causes += ["letter 1 must be R", "40 letters, but must have from 3 to 15"]
    causes += ["must be saved as UTF-8", "sha256 of its answers is not that of nyt-2023"]
    causes += ["not wordtree's JSON"]
    page = visit("open")
    choices = page.get_by_role("option").count()
    notices = open_files(page, LISTS | files)[len(LISTS) :]
    for notice, cause in zip(notices, causes, strict=True):
        assert cause in notice
    assert page.get_by_role("option").count() == choices


def test_it_says_what_is_wrong_with_a_sheet(visit, tmp_path):
    sheet = load_sheet(CARD)
    first, *others = sheet.entries
    changes = {
        "not won in 6 guesses": {"entries": tuple(others)},
        "is overruled": {"entries": (Pin(first.after, "fuzzy"), *sheet.entries)},
        "no game reaches": {"entries": (*sheet.entries, Pin(first.after * 2, "fuzzy"))},
        "illegal in hard mode": {"game": replace(sheet.game, mode="hard")},
        "legax is not in the guess list": {"entries": (Pin(first.after, "legax"), *others)},
    }
    files = {}
    for number, change in enumerate(changes.values()):
        save_sheet(replace(sheet, **change), tmp_path / "sheet.json")
        files[f"{number}.json"] = (tmp_path / "sheet.json").read_bytes()
    for notice, cause in zip(open_files(visit("open"), files), changes, strict=True):
        assert "is not valid" in notice
        assert cause in notice


def test_a_sheet_that_would_take_for_ever_is_refused(visit, cli):
    sheet = Sheet(Game(PLAIN, max_guesses=30, free="accepted").id, ("qajaq",), ())
    [notice] = open_files(visit("open"), {"sheet.json": saved(sheet)})
    assert "too many free choices" in notice


def test_a_tree_on_lists_that_the_page_lacks(visit):
    page = visit("open")
    files = {"bom.json": "\ufeff" + TREE, "wide.json": TREE.replace("\n", "\r\n").encode("utf-16")}
    notices = open_files(page, files)
    assert 'lacks the list "answers.txt", so the tree was replayed against its own' in notices[0]
    for notice in notices:
        assert "is valid: it wins all 4 games" in notice
        assert 'lacks the guess list "guesses.txt"' in notice
    page.get_by_role("main").get_by_role("link", name="Play").last.click()
    sees(page, "4 answers left")
    enter(page, "ggggb")
    sees(page, "No listed answer gives these colours")
    for _ in range(5):
        page.keyboard.press("Backspace")
    assert play_out(page, "cloud") == ["raise", "clout", "cloud"]


def test_a_sheet_needs_its_list_and_is_held_to_every_free_choice(visit, cli):
    game = load_tree(write_tree(TRAP)).game
    files = {}
    for limit in (5, 4):
        sheet = Sheet(replace(game, max_guesses=limit), ("batch",), ())
        files[f"{limit}.json"] = without_words(saved(sheet))
    page = visit("open")
    assert all('without the list "words.txt"' in notice for notice in open_files(page, files))
    safe, unsafe, _ = open_files(page, files | {"words": "\r\n".join(TRAP[::-1]).upper()})
    assert "it wins all 5 games if every word of your own fits" in safe
    assert "not won in 4 guesses" in unsafe


def test_words_that_were_added_to_a_named_list_need_no_file(visit, cli):
    sheet = load_sheet(CARD)
    save_sheet(replace(sheet, game=CARD_GAME.changed(add=["qqqqq"]).id), "sheet.json")
    [notice] = open_files(visit("open"), {"sheet.json": Path("sheet.json").read_bytes()})
    assert "it wins all 3,170 games" in notice
    assert "lacks" not in notice


def test_a_dropped_tree_may_lose_games(visit, cli):
    page = visit()
    text = write_tree(TRAP, max_guesses=3).read_text()
    files = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "dropped.json"));
            return transfer;
        }""",
        text,
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    sees(page, "dropped.json can be played, but it loses 2 of 5 games")
    go_to(page, "Explore")
    sees(page, "Lost games")


def test_names_stay_text(visit, cli):
    name = "</script><b>x"
    tree = write_tree(TRAP, name)
    assert cli("page", tree, "--answers", "words.txt", "-o", "page.html").code == 0
    page = visit("explore?word=xxxxx", "page.html")
    expect(page.get_by_role("contentinfo")).to_contain_text("tree.json · its own 5 answers")
    sees(page, "is not among its own 5 answers")
    go_to(page, "File")
    document = json.loads(tree.read_text())
    document["request"]["strategy"] = "<img src=x>"
    [notice] = open_files(page, {"<b>.json": json.dumps(document)})
    assert all(text in notice for text in ("<b>.json is valid", "<img src=x> tree"))
    assert page.locator("b, img").count() == 0
