"""`wordtree page`, without a browser."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.page.files import TRAP, TREES, content_of, write_tree
from wordtree import Game
from wordtree.formats.own.layout import game_json
from wordtree.page import bundle

TABLE = "opener,verdict,total,mean,worst,optimal\nraise,loses,,,,false\ntarse,wins,9,2.25,3,true\n"


def test_the_default_page_is_small_and_always_the_same(cli, default_page):
    Path("trees/all").mkdir(parents=True)
    Path("trees/all/other.json").write_text("not read")
    result = cli("page", "-o", "page.html", "--json")
    assert (result.code, result.json["trees"][0]) == (0, "likely.json")
    assert "everyday-4.sheet.json" in result.json["sheets"]
    assert "openers.hard.csv" in result.json["tables"]
    assert result.json["bytes"] == Path("page.html").stat().st_size < 3e6
    assert Path("page.html").read_bytes() == default_page.read_bytes()


def test_with_nothing_to_show_it_says_what_to_do(cli):
    Path("empty").mkdir()
    assert cli("page", "empty", "-o", "page.html").refuses("wordtree solve")
    assert cli("page", "gone.json", "-o", "page.html").refuses("can't read gone.json")
    assert cli("page", *["tree.json"] * 201, "-o", "page.html").refuses("200 files at most")
    assert not Path("page.html").exists()


def test_only_a_page_is_replaced(cli):
    tree = write_tree(TRAP)
    Path("index.html").write_text("<!doctype html><p>My own site")
    for name in ("tree.json", "words.txt", "index.html"):
        before = Path(name).read_bytes()
        assert cli("page", tree, "-o", name).refuses("wordtree did not make")
        assert Path(name).read_bytes() == before
    assert cli("page", tree, "-o", ".").refuses("it is a folder")
    assert [cli("page", tree, "-o", "page.html").code for _ in range(2)] == [0, 0]


def test_an_invalid_tree_is_refused_if_named_and_left_out_of_a_folder(cli):
    tree = write_tree(TRAP)
    Path("bad.json").write_text(tree.read_text().replace('"total": 15', '"total": 14'))
    result = cli("page", tree, "bad.json", "-o", "page.html")
    assert (result.code, result.out, len(result.err.splitlines())) == (1, "", 1)
    assert "bad.json is not valid" in result.err
    assert not Path("page.html").exists()
    result = cli("page", ".", "-o", "page.html", "--json")
    assert (result.json["trees"], "left out: bad.json" in result.err) == (["tree.json"], True)


def test_game_options_change_the_game_and_void_the_claim_of_optimality(cli):
    result = cli("page", TREES / "raise.json", "--max-guesses", 5, "-o", "page.html")
    assert (result.code, "raise.json loses" in result.err) == (0, True)
    [shown] = content_of("page.html")["strategies"]
    assert shown["game"]["max_guesses"] == 5
    assert not shown["stats"]["optimal"]
    assert cli("page", TREES / "raise.json", "--hard", "-o", "page.html").code == 1


def test_each_file_comes_once_under_a_name_of_its_own(cli):
    tree = write_tree(TRAP)
    Path("other").mkdir()
    shutil.copy(tree, "other")
    result = cli("page", tree, "other/tree.json", tree.resolve(), "-o", "page.html", "--json")
    assert result.json["trees"] == ["tree.json", "tree.json (2)"]


def test_a_table_has_only_the_game_that_is_known(cli):
    Path("batch").mkdir()
    game = game_json(Game("original", mode="ultra", max_guesses=5).id)
    manifest = {"format": "wordtree-batch", "version": 1, "game": game}
    Path("batch/batch.manifest").write_text(json.dumps(manifest))
    Path("batch/tarse.json").write_text("not read")
    for name in ("batch/openers.csv", "openers.nyt-2022.hard.csv", "mine.csv"):
        Path(name).write_text(TABLE)
    result = cli("page", "batch", "openers.nyt-2022.hard.csv", "mine.csv", "-o", "page.html")
    tables = content_of("page.html")["tables"]
    assert [(table["mode"], table["lists"], table["maxGuesses"]) for table in tables] == [
        ("ultra", "original", 5),
        (None, None, None),
        (None, None, None),
    ]
    assert tables[0]["rows"] == "tarse w 9 2.25 3 1\nraise l"
    assert "mine.csv does not say which mode" in result.err


@pytest.mark.parametrize("text", [TABLE.split()[0], TABLE.replace("2.25", "nan"), TABLE + "a,b"])
def test_a_bad_table_is_refused(cli, text):
    Path("openers.hard.csv").write_text(text)
    assert cli("page", "openers.hard.csv", "-o", "page.html").refuses("openers.hard.csv")


def test_the_page_carries_the_licences_of_what_it_holds(default_page):
    lines = set(default_page.read_text(encoding="utf-8").splitlines())
    assert lines >= set((ROOT / "wordlists" / "LICENSE").read_text().splitlines())
    assert lines >= set((ROOT / "wordlists" / "SCOWL-COPYRIGHT").read_text("utf-8").splitlines())
    assert re.search("Copyright .*", (ROOT / "LICENSE").read_text())[0] in lines


def test_another_solvers_tree_may_be_a_csv_file(cli):
    Path("games.csv").write_text("".join(",".join(TRAP[: n + 1]) + "\n" for n in range(5)))
    Path("words.txt").write_text("\n".join(TRAP))
    result = cli("page", "games.csv", "--answers", "words.txt", "-o", "page.html", "--json")
    assert result.json["trees"] == ["games.csv"]


@pytest.mark.parametrize("entry", ["main.js", "search/worker.js"])
def test_no_script_can_end_its_element(entry):
    assert not re.search(r"</script|<!--", bundle.bundle(entry), re.IGNORECASE)


def test_a_module_that_the_bundler_would_misread_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "SCRIPTS", tmp_path)
    (tmp_path / "main.js").write_text("export default 1;\n")
    with pytest.raises(ValueError, match="export default"):
        bundle.bundle("main.js")
