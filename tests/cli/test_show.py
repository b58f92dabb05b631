import re
import sys
from pathlib import Path

import pytest

from tests import oracle
from tests.conftest import ROOT
from wordtree import Game
from wordtree.batch.table import read_table
from wordtree.model.rules import Move, capitals
from wordtree.model.words import named_set
from wordtree.views.tiles import tiles

TREE = ROOT / "trees" / "raise.json"


def test_the_largest_buckets_come_first(cli):
    out = cli("show", TREE, "--weights", "equal").out
    sizes = [int(size) for size in re.findall(r"^  raise:\S+ +(\d+) left", out, re.MULTILINE)]
    buckets = oracle.buckets("raise", Game().answers.words)
    assert sizes == sorted(map(len, buckets.values()), reverse=True)
    assert "\x1b" not in out


def test_branches_with_no_listed_answer_are_left_out_unless_asked(cli):
    def shown(*options):
        return {row["after"][0][6:] for row in cli("show", TREE, *options, "--json").json[1:]}

    assert shown() == oracle.buckets("raise", Game().answers.words).keys()
    assert shown("--unlisted") == oracle.buckets("raise", Game().net.words).keys()
    off_list = f"raise:{min(shown('--unlisted') - shown())}"
    assert " 0 left" in cli("show", TREE, off_list).out


def test_a_table_of_openers(cli, batch):
    batch()
    rows = read_table(Path("out/openers.csv"))
    winners = [row for row in rows if row.verdict == "wins"]
    shown = cli("show", "out", f"BATCH,{winners[-1].opener}", "--json").json
    assert [row["opener"] for row in shown["best"]] == [row.opener for row in winners]
    assert all(row["opener"] in named_set("common") for row in shown["common"])
    last = 1 + sum(row.total < winners[-1].total for row in winners)
    assert [(row["verdict"], row["rank"]) for row in shown["asked"]] == [
        ("loses", None),
        ("wins", last),
    ]
    assert "(a game with its own words or weights, hard mode)" in cli("show", "out/openers.csv").out
    assert cli("show", "out", "bacth").refuses('no row for "bacth". Did you mean batch?')
    assert cli("show", "out", "--hard").refuses("is a table of openers")


def test_another_programs_tree_is_no_table_though_it_plays_verdict(cli):
    Path("games.csv").write_text("verdict\nverdict,example\nverdict,kitchen\n")
    assert "3 left  VERDICT" in cli("show", "games.csv").out


def test_a_shipped_table_names_its_game(cli):
    assert re.match(r"openers.hard.csv \(the .*, hard mode", cli("show", "openers.hard").out)


def test_moves_and_depth(cli):
    for depth in (1, 2):
        rows = cli("show", TREE, "RAISE:bbbbb", "--depth", depth, "--json").json
        assert {row["after"][0] for row in rows} == {"raise:....."}
        assert max(len(row["after"]) for row in rows) == 1 + depth


def test_safe_positions_are_marked(cli):
    def longest(answers):
        below = (longest(b) for guess in answers for b in oracle.buckets(guess, answers).values())
        return 1 + max(below, default=0)

    rows = cli("show", TREE, "raise:y..yG", "--json").json
    for row in rows:
        answers = Game().net.words
        for move in row["after"]:
            answers = oracle.buckets(move[:5], answers)[move[6:]]
        assert row["safe"] == (len(row["after"]) + longest(answers) <= 6)
    assert {row["safe"] for row in rows} == {True, False}


def test_one_game(cli):
    out = cli("show", TREE, "--answer", "WOOZY").out
    assert "1  raise:.....  ⬛⬛⬛⬛⬛   244 left" in out
    assert "1 left *  (woozy)" in out
    assert "woozy:GGGGG  🟩🟩🟩🟩🟩" in out


def test_a_game_by_a_sheet(cli, small):
    cli("sheet", "shore", *small, "--max-guesses", "4", "-o", "s.json")
    assert "2  climb:" in cli("show", "s.json", "--answer", "match").out
    assert "(a free choice)" in cli("show", "s.json", "--answer", "store").out
    assert "any that fits *" in cli("show", "s.json", "shore:G.GGG").out


def test_colour_only_on_a_terminal(monkeypatch):
    moves = [Move("raise", "y..yG")]
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert re.sub("\x1b.*?m", "", tiles(moves)) == " R  A  I  S  E "
    monkeypatch.setenv("NO_COLOR", "1")
    assert tiles(moves) == "raise:y..yG"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["slate:....."], "it plays RAISE first"),
        (["raise:GGGGy"], "no answer left gives"),
        (["raise:GGGGG"], "the game is over"),
        (["--answer", "qajaq"], "not in the net plausible"),
        (["raise:.....", "--answer", "woozy"], "not both"),
    ],
)
def test_bad_requests(cli, args, cause):
    assert cli("show", TREE, *args).refuses(cause)


def test_a_wrong_tree_is_not_shown(cli):
    result = cli("show", TREE, "--hard")
    assert (result.code, result.out) == (1, "")
    assert "illegal in hard mode" in result.err


def test_turkish_words_are_typed_and_shown_as_they_are_spelt(cli):
    Path("tr.txt").write_text("KİRİK\nKIRIK\nILICA\nİLERİ", encoding="utf-8")
    for word in ("KİRİK", "KIRIK", "ILICA"):
        options = ["--answers", "tr.txt", "--strategy", "entropy", "-o", f"{word}.json"]
        assert cli("solve", word, *options).code == 0
        assert f"it plays {word}" in cli("show", f"{word}.json", "İLERİ:GGGGG").err
    assert cli("show", "ILICA.json", "ILICA:y.y..").code == 0
    assert capitals("raise") == "RAISE"
