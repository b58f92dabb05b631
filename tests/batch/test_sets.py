"""A batch with a net, a vocabulary, excluded answers or no accents."""

import json
import shutil
from pathlib import Path

import pytest

from tests.batch.batches import contents, write_game
from tests.conftest import ROOT
from tests.games import ANSWERS, GUESSES
from wordtree import Game
from wordtree.batch.table import read_table

NO_TIME = ("--hours", "1e-9")
STORED = ROOT / "tests" / "stored" / "batch-2"
SETS = {
    "net": "--net accepted",
    "vocabulary": "--vocabulary answers",
    "ban": "--ban climb,blunt,knelt",
    "files": "--net some.txt --vocabulary some.txt",
    "exclude": "--exclude gone.txt",
}


@pytest.fixture
def game(small, tmp_path):
    (tmp_path / "answers.txt").write_text(" ".join(set(ANSWERS) - {"latch"}))
    (tmp_path / "some.txt").write_text("latch knelt")
    (tmp_path / "gone.txt").write_text("match")
    return [*small, "--max-guesses", "4"]


@pytest.mark.parametrize("sets", SETS.values(), ids=SETS)
def test_each_opener_gets_what_solve_gives_it(cli, game, sets):
    cli("batch", "--out", "plain", *game)
    game += sets.split()
    assert cli("batch", "--out", "out", *game, "--threads", "3").code == 0
    rows = read_table(Path("out/openers.csv"))
    assert rows != read_table(Path("plain/openers.csv"))
    assert sorted(row.opener for row in rows) == sorted(GUESSES)
    for row in rows:
        code = cli("solve", row.opener, *game, "-o", "alone.json").code
        assert row.verdict == ["wins", "loses"][code]
        assert code or Path("alone.json").read_bytes() == contents()[f"{row.opener}.json"]
    assert cli("verify", *Path("out").glob("*.json")).code == 0


@pytest.mark.parametrize("sets", SETS.values(), ids=SETS)
def test_it_resumes_with_the_same_sets_alone(cli, game, sets):
    command = ["batch", "--out", "out", *game, *sets.split(), "--json"]
    cli(*command, "--any")
    counts, finished = cli(*command).json, contents()
    assert counts["optimal"] == counts["wins"] > 0
    assert cli("batch", "--out", "out", *game).refuses("another game")
    Path("out/batch.journal").unlink()
    assert cli(*command, *NO_TIME).json["wins"] == counts["wins"]
    assert (cli(*command).json, contents()) == (counts, finished)


def test_a_tree_that_was_made_without_the_net_proves_nothing(cli, game):
    cli("batch", "--out", "plain", *game)
    command = ["batch", "--out", "out", *game, "--net", "accepted", *NO_TIME, "--json"]
    cli(*command)
    for name in ("climb.json", "batch.journal"):
        shutil.copy(Path("plain", name), "out")
    assert cli(*command).json["undecided"] == len(GUESSES)


def test_openers_are_spelt_as_the_game_spells_them(cli, tmp_path):
    game = write_game(tmp_path, ["braço", "carro", "maçãs"], ["carro"])
    Path("some.txt").write_text("BRAÇO\nbraco", "utf-8")
    result = cli("batch", *game, "--ignore-accents", "--openers", "some.txt", "--json")
    [tree] = Path("trees/all").glob("*.normal.unaccented/*.json")
    assert (result.json["optimal"], tree.name) == (1, "braco.json")


def test_a_stored_folder_of_version_2_opens_whole(cli, tmp_path):
    game = [*write_game(tmp_path, ANSWERS, GUESSES), "--hard", "--max-guesses", "4"]
    shutil.copytree(STORED, "out")
    assert json.loads(contents()["batch.manifest"])["version"] == 2
    sets = ["--net", "accepted", "--vocabulary", "common", "--ban", "fuzzy"]
    counts = cli("batch", "--out", "out", *game, *sets, *NO_TIME, "--json").json
    assert counts == {"wins": 1, "loses": 1, "undecided": 15, "optimal": 1}
    stored = contents(STORED)
    lines = stored.pop("openers.csv").splitlines()
    assert all(map(bytes.startswith, contents()["openers.csv"].splitlines(), lines))
    assert stored.items() <= contents().items()


def test_a_stored_folder_of_version_3_opens_whole(cli, tmp_path):
    game = [*write_game(tmp_path, ANSWERS, GUESSES), "--hard", "--max-guesses", "4"]
    shutil.copytree(stored := STORED.with_name("batch-3"), "out")
    rows = (f"{word},{n}" for n, word in enumerate(ANSWERS, 10))
    Path("counts.csv").write_text("\n".join(["word,count", *rows]))
    counts = cli("batch", "--out", "out", *game, "--weights", "counts.csv", *NO_TIME, "--json").json
    assert counts == {"wins": 1, "loses": 1, "undecided": 15, "optimal": 1}
    assert contents(stored).items() <= contents().items()


def test_a_stored_folder_of_version_4_opens_whole(cli):
    """It is of the real game less most of its answers, so its manifest has the key `avoid`."""
    shutil.copytree(stored := STORED.with_name("batch-4"), "out")
    Path("gone.txt").write_text("\n".join(set(Game().answers.words) - set(ANSWERS)))
    Path("some.txt").write_text("climb match")
    game = "--exclude gone.txt --net answers --weights equal --hard --max-guesses 4".split()
    counts = cli("batch", "--out", "out", *game, "--openers", "some.txt", *NO_TIME, "--json").json
    assert counts == {"wins": 1, "loses": 1, "undecided": 0, "optimal": 1}
    assert contents(stored).items() <= contents().items()
    assert cli("verify", stored / "climb.json").code == 0
