"""Games that never repeat an answer, and games that ignore accents."""

import unicodedata
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.games import ANSWERS, GUESSES
from tests.oracle import Oracle
from wordtree import Game, load_tree, solve
from wordtree.formats.foreign.game_lines import games_text
from wordtree.formats.lists.words import read_list

PORTUGUESE = """ações avião braço caçar época fácil irmão lápis limão maçãs órgão praça saúde tênis
    carro""".split()
USED = ["batch", "hatch", "shore"]


@pytest.fixture
def used(small, tmp_path):
    rows = (f"2024-03-0{day},{word.upper()}\n" for day, word in enumerate([*USED, "cigar"], 1))
    (tmp_path / "used.csv").write_text("Date,Answer\n" + "".join(rows))
    return [*small, "--exclude", "used.csv"]


@pytest.fixture
def accents(tmp_path):
    (tmp_path / "pt.txt").write_text("\n".join(PORTUGUESE), "utf-8")
    return ["--answers", "pt.txt", "--guesses", "pt.txt"]


def test_an_excluded_word_is_no_answer_and_stays_a_guess(cli, used):
    truth = Oracle(Game(answers=set(ANSWERS) - set(USED), guesses=GUESSES))
    assert cli("solve", "hatch", *used, "--json").json["total"] == truth.opener_total("hatch")
    game = Game(answers=ANSWERS, exclude=USED, guesses=["climb"])
    assert (game.fitting("catch:.GGGG"), "batch" in game.guesses) == (["latch", "match"], True)


def test_a_tree_outlives_the_day_of_its_exclusions(cli, used):
    first = cli("solve", "climb", *used, "--json").json
    Path("used.csv").write_text("batch hatch shore store")
    second = cli("solve", "climb", *used, "--json").json
    assert first["file"] != second["file"]
    Path("used.csv").unlink()
    for made in (first, second):
        assert cli("verify", made["file"], "--json").json["total"] == made["total"]


def test_a_whole_tree_is_checked_on_the_answers_that_are_left(cli, small, used):
    cli("solve", "climb", *small, "-o", "tree.json")
    tree = load_tree("tree.json")
    total = sum(len(tree.play(answer)) for answer in ANSWERS if answer not in USED)
    result = cli("verify", "tree.json", "--exclude", "used.csv", "--json")
    assert (result.code, result.json["total"]) == (0, total)


@pytest.mark.parametrize(("text", "is_noted"), [("", False), ("zzzzz", True)])
def test_exclusions_that_take_nothing_out(cli, text, is_noted):
    Path("used.txt").write_text(text)
    result = cli("verify", ROOT / "trees" / "raise.json", "--exclude", "used.txt")
    assert (result.code, "all 5,814 games" in result.out) == (0, True)
    game = Game(exclude=read_list(Path("used.txt"), may_be_empty=True))
    assert any("none is excluded" in note for note in game.notes) == is_noted


def test_an_added_answer_is_not_excluded():
    assert "batch" in Game(answers=ANSWERS, exclude=USED, add=["batch"]).answers


@pytest.mark.parametrize(
    ("words", "cause"), [(ANSWERS, "excludes every answer"), (["able"], "have 4 letters")]
)
def test_exclusions_that_are_refused(cli, used, words, cause):
    Path("used.csv").write_text("\n".join(words))
    assert cli("solve", "climb", *used).refuses(cause)


def test_accents_count_unless_they_are_ignored(cli, accents):
    assert cli("solve", "carro", *accents, "--json").json["total"] == 32
    made = cli("solve", "carro", *accents, "--ignore-accents", "--json").json
    assert made["total"] == cli("verify", made["file"], "--json").json["total"] == 34


def test_accents_are_dropped_from_moves_too():
    game = Game(answers=PORTUGUESE, guesses=PORTUGUESE, ignore_accents=True)
    assert game.fitting("carro:yyy.G") == ["braco"]
    for typed in ("BRAÇO", unicodedata.normalize("NFD", "braço"), "braco"):
        assert solve(typed, game, memory=1).tree.root.guess == "braco"
        assert game.fitting(f"{typed}:.yyyG") == ["carro"]


@pytest.mark.parametrize("option", ["--exclude used.csv", "--ignore-accents"])
def test_another_programs_tree_for_such_a_game(cli, used, accents, option):
    is_accents = option == "--ignore-accents"
    game = [*(accents if is_accents else used[:4]), "--mode", "normal", *option.split()]
    made = cli("solve", "carro" if is_accents else "climb", *game, "--json").json
    cli("convert", made["file"], "--to", "games", "-o", "games.txt")
    Path("games.txt").write_text(Path("games.txt").read_text().replace("braco", "braço"), "utf-8")
    assert cli("convert", "games.txt", *game, "--to", "json", "-o", "again.json").code == 0
    for checked in (["games.txt", *game], ["again.json"]):
        result = cli("verify", *checked, "--json")
        assert (result.code, result.json["total"]) == (0, made["total"])
    assert load_tree("again.json").game == load_tree(made["file"]).game


def test_another_programs_tree_for_a_named_list_less_some(cli, used):
    games = games_text(load_tree("tarse.hard")).splitlines(keepends=True)
    Path("games.txt").write_text("".join(g for g in games if g[-6:-1] not in [*USED, "cigar"]))
    cli("convert", "games.txt", "--exclude", "used.csv", "--to", "json", "-o", "tree.json")
    assert (
        "all 3,245 games (its own 3,245 answers with the guesses of nyt-2026c"
        in cli("verify", "tree.json").out
    )


def test_a_game_that_gives_the_first_letter(cli):
    for kind, words in {"answers": Game().answers, "guesses": Game().guesses}.items():
        Path(f"{kind}.txt").write_text("\n".join(w for w in words.words if w.startswith("s")))
    by_hand = cli(
        "solve", "slate", "--answers", "answers.txt", "--guesses", "guesses.txt", "--json"
    )
    result = cli("solve", "slate", "--lists", "nyt-2026c", "--starts", "S", "--json")
    assert result.json["file"] == str(Path("trees/slate.nyt-2026c-starts-s.json"))
    assert load_tree(result.json["file"]).root == load_tree(by_hand.json["file"]).root
    real = cli("solve", "slate", "--starts", "s", "--json").json
    for file in (result.json["file"], real["file"]):
        assert cli("verify", file).code == 0
    assert real["weight"] == Game().weight_of(w for w in Game().answers.words if w[0] == "s")
    assert "words that start with S" in cli("solve", "slate", "--starts", "s", "--add", "sulci").out
    assert cli("solve", "slate", "--starts", "s", "--add", "bruin").refuses("can't add")
    assert Game(starts="s").for_sheets().free.name == "dictionary"
    assert cli("solve", "crane", "--starts", "s").refuses("not in the guess list")
    assert cli("solve", "slate", "--starts", "sl").refuses("starts with one letter")
    assert cli("solve", "slate", "--starts", "7").refuses("no word of nyt-2026c starts with 7")
