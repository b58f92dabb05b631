"""`solve` and `best` on the command line."""

from pathlib import Path

import pytest

from wordtree import load_tree


def test_solve_prints_the_figures_and_the_file(cli, small):
    result = cli("solve", "CLIMB", *small, "-o", "new/tree.json")
    stats = load_tree("new/tree.json").stats
    assert result.code == 0
    assert f"Proven optimal: mean {stats.total / 12:.4f} guesses" in result.out
    assert "guesses  games" in result.out
    assert str(Path("new/tree.json")) in result.out
    assert cli("verify", "new/tree.json").code == 0


def test_solve_as_json(cli):
    result = cli("solve", "tarse", "--lists", "nyt-2022", "--json").json
    assert result.pop("search_seconds") > 0
    assert sum(result.pop("histogram")) == 2309
    assert result == {
        "wins": True,
        "total": 7883,
        "weight": 2309,
        "mean": 3.414,
        "worst": load_tree(result["file"]).stats.worst,
        "optimal": True,
        "file": str(Path("trees/tarse.nyt-2022.json")),
    }


def test_a_loss_gives_its_reason_and_writes_nothing(cli, small):
    args = ["solve", "batch", *small, "--hard", "--max-guesses", "4"]
    reason = "after batch:.GGGG these 4 answers can't all be found in 3 more guesses: "
    reason += "catch hatch latch match (the trap _ATCH)"
    result = cli(*args)
    assert (result.code, result.out.splitlines()[0]) == (1, f"BATCH loses in hard mode: {reason}")
    assert cli(*args, "--json").json.items() >= {"wins": False, "reason": reason}.items()
    assert not Path("trees").exists()


@pytest.mark.parametrize(
    ("args", "name"),
    [
        (["tarse"], "tarse.json"),
        (["tarse", "--net", "answers", "--weights", "equal"], "tarse.net-answers.equal.json"),
        (["tarse", "--lists", "nyt-2026c"], "tarse.nyt-2026c.json"),
        (["tarse", "--any"], "tarse.any.json"),
        (["raise,clout"], "raise-clout.json"),
        (
            ["salet", "--hard", "--lists", "original", "--max-guesses", "7"],
            "salet.original.hard.max7.json",
        ),
    ],
)
def test_default_file_names(cli, args, name):
    result = cli("solve", *args, "--json").json
    assert Path(result["file"]) == Path("trees", name)
    assert load_tree(result["file"]).stats.optimal == ("--any" not in args)


def test_only_the_same_request_replaces_a_file(cli, small):
    path = Path(cli("solve", "climb", *small, "--json").json["file"])
    assert cli("solve", "climb", *small).code == 0
    assert cli("solve", "climb", *small, "--pin", "climb:..... shore").code == 0
    assert len(list(path.parent.iterdir())) == 2
    before = path.read_bytes()
    Path("answers.txt").write_text("batch\ncatch\n")
    assert cli("solve", "climb", *small).refuses("not made by this request")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "required"),
        (["slove"], "invalid choice"),
        (["solve", "raize"], '"raize" is not in the guess list'),
        (["solve", "raise,"], "an opening is a word"),
        (["solve", "raise", "--fast"], "--fast"),
        (["solve", "raise", "--lists", "nyt"], "--lists"),
        (["solve", "raise", "--threads", "0"], "--threads"),
        (["solve", "raise", "--threads", "5000"], "threads"),
        (["solve", "raise", "--memory", "1000000000"], "not enough memory"),
        (["solve", "raise", "--hard", "--mode", "ultra"], "conflicts"),
        (["solve", "raise", "--answers", "gone.txt"], "can't read gone.txt"),
        (["solve", "raise", "-o", "."], "it is a folder"),
        (["solve", "raise", "-o", "keep.json/tree.json"], "is not a folder"),
        (["solve", "mine", "--answers", "keep.json"], "one of the word lists"),
        (["solve", "raise,clout", "--max-guesses", "1"], "the limit is 1 guess"),
        (["solve", "raise", "--pin", "clout"], "is not a pin"),
        (["solve", "raise", "--pin", "slate:..... clout"], "conflicts with the opening"),
        (["solve", "raise", "--pin", "raise:GGGGy clout"], "no answer left gives raise:GGGGy"),
        (["solve", "raise", "--pin", "raise:GGGGG clout"], "the game ends"),
        (["solve", "raise", "--pin", "raise:G.... clout", "--hard"], "letter 1 must be R"),
        (
            ["solve", "raise", "--pin", "raise:..... clout", "--pin", "raise:..... count"],
            "conflicts",
        ),
        (["verify", "gone.json"], "can't read gone.json"),
        (["verify", "keep.json"], "keep.json is no tree"),
        (["batch", "--out", "new", "--hours", "nan"], "--hours"),
        (["batch", "--out", "new", "--openers", "keep.json"], "not in the guess list"),
        (["batch", "--out", "keep.json"], "is not a folder"),
        (["batch", "--out", "."], "choose a new folder"),
        (["best", "--top", "0"], "--top"),
    ],
)
def test_bad_input_gets_one_line_and_touches_nothing(cli, tmp_path, args, cause):
    Path("keep.json").write_text("mine")
    if args[:1] == ["solve"] and "-o" not in args:
        args = [*args, "-o", "keep.json"]
    assert cli(*args).refuses(cause)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"keep.json": "mine"}


def test_best(cli, small):
    [first, second] = cli("best", "--top", "2", *small, "--json").json["openers"]
    assert first["total"] == cli("solve", first["opener"], *small, "--json").json["total"]
    assert (first["total"], first["opener"]) < (second["total"], second["opener"])
    assert f"1  {first['opener']}" in cli("best", *small).out


def test_best_when_every_opener_loses(cli, small):
    result = cli("best", *small, "--max-guesses", "2")
    assert (result.code, result.out[:18]) == (1, "Every opener loses")


def test_a_tree_that_can_lose_gives_its_chance_of_a_streak(cli):
    args = "solve", "--strategy", "positional", "--lists", "original", "-o", "tree.json"
    assert cli(*args, "--json").json["streak"] == pytest.approx((1 - 16 / 2315) ** 500)
    for command in (args, ("show", "tree.json"), ("verify", "tree.json")):
        assert "The chance of a 500-day streak is 3%." in cli(*command).out
