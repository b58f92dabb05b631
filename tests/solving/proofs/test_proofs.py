"""Proofs of totals, as a user meets them. `test_proof_rules.py` tries to fool the checker."""

import json
import re
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.games import ANSWERS, GUESSES
from tests.oracle import Oracle
from wordtree import Game, best_openers, limits, load_proof, load_tree, solve, verify


def rewrite(path, change):
    proof = json.loads(Path(path).read_text())
    change(proof)
    Path(path).write_text(json.dumps(proof))


def test_a_winner_gets_a_proof_that_carries_its_tree(cli, tight):
    solved = cli("solve", "climb", *tight, "--proof", "p.json", "--json").json
    assert solved["proof"] == "p.json"
    assert json.loads(Path("p.json").read_text())["total"] == solved["total"]
    assert load_proof("p.json").tree == load_tree(solved["file"])
    checked = cli("verify", "p.json")
    assert (checked.code, "hard mode, 4 guesses" in checked.out) == (0, True)
    assert f"opens CLIMB wins every game with a total below {solved['total']}." in checked.out
    claim = cli("verify", "p.json", "--json").json["claim"]
    assert (claim["total"], claim["opening"]) == (solved["total"], ["climb"])
    assert (
        cli("show", "p.json").out.splitlines()[1:]
        == cli("show", solved["file"]).out.splitlines()[1:]
    )


def test_a_proof_names_its_pins(cli, small):
    pin = "fuzzy:..... batch"
    cli("solve", "fuzzy", "--pin", pin, *small, "--proof", "p.json")
    checked = cli("verify", "p.json")
    assert (checked.code, pin in checked.out) == (0, True)
    rewrite("p.json", lambda proof: proof["request"].update(pins=[]))
    assert cli("verify", "p.json").code == 1


def test_a_proof_of_an_opening_that_ends_where_its_next_word_is_illegal(cli, tight):
    cli("solve", "climb,shore", *tight, "--proof", "p.json")
    branches = load_proof("p.json").tree.root.then
    assert (branches["....."].guess, branches["G...."].guess) == ("shore", "catch")
    assert cli("verify", "p.json").code == 0


def test_a_first_tree_gets_no_proof(cli, tight):
    result = cli("solve", "climb", *tight, "--any", "--proof", "p.json", "--json")
    assert (result.code, result.json["proof"], Path("p.json").exists()) == (0, None, False)
    assert "need not be optimal" in result.err


@pytest.mark.parametrize(
    ("limit", "code", "claim"),
    [
        (4, 0, "any opener wins every game with a total below"),
        (2, 1, "any opener wins every game."),
    ],
)
def test_the_best_opener_or_that_there_is_none(cli, small, limit, code, claim):
    for _ in range(2):  # The second run replaces the file.
        found = cli("best", *small, "--max-guesses", limit, "--proof", "p.json", "--json")
    assert (found.code, found.json["proof"]) == (code, "p.json")
    assert [load_proof("p.json").total] == ([r["total"] for r in found.json["openers"]] or [None])
    checked = cli("verify", "p.json")
    assert (checked.code, claim in checked.out) == (0, True)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--proof", "p.json", "--words", "2"], "every single opener"),
        (["--proof", "p.json", "--among", "answers"], "every single opener"),
        (["--proof", "p.json", "--minutes", "1"], "every single opener"),
        (["--proof", "answers.txt"], "one of the word lists"),
        (["--proof", "answers.txt/p.json"], "not a folder"),
    ],
)
def test_bad_requests_of_best(cli, small, args, cause):
    assert cli("best", *small, *args).refuses(cause)


@pytest.fixture(scope="module")
def real_proof(tmp_path_factory):
    """Real words in hard mode, so that lemmas of totals cite each other, and losses too."""
    path, words = tmp_path_factory.mktemp("proof") / "p.json", Game("nyt-2026b").answers.words
    answers = [word for word in words if word[1] == "a"][::2]
    game = Game(answers=answers, guesses=[*words[::30], "fuzzy"], mode="hard", max_guesses=7)
    assert solve("fuzzy", game, proof=path, threads=1, memory=8).wins
    return path.read_text()


def citing(proof):
    """The first lemma with a total that cites another such, and the numbers of the two."""
    lemmas = dict(enumerate(proof["lemmas"], 1))
    pairs = ((n, by) for n in lemmas for by in lemmas[n].get("by", ()) if "total" in lemmas[by])
    number, cited = next(pairs)
    return lemmas[number], number, cited


def raise_a_bound(proof):
    proof["lemmas"][-1]["total"] += 1


def cite_in_a_circle(proof):
    _, number, cited = citing(proof)
    proof["lemmas"][cited - 1]["by"] = [number]


def lower_the_total(proof):
    proof["total"] -= 1
    proof["stats"]["total"] -= 1


@pytest.mark.parametrize(
    ("damage", "code", "message"),
    [
        (lambda proof: None, 0, "holds"),
        (raise_a_bound, 1, r"lemma \d+ fails: nothing shows that \w+ costs \d+ or more"),
        (lambda proof: proof["lemmas"].pop(), 1, r"its lemmas show a total of \d+ or more"),
        (lambda proof: citing(proof)[0].pop("by"), 1, r"lemma \d+ fails: nothing shows"),
        (cite_in_a_circle, 1, r"cites lemma \d+, which is not an earlier one"),
        (lambda proof: proof["lemmas"][-1].pop("total"), 1, r"nothing shows that \w+ loses"),
        (lambda proof: proof["lemmas"][-1].update(total=2**62), 1, "nothing shows"),
        (lambda proof: proof["lemmas"][-1].update(has=["?"]), 1, "facts are not true"),
        (lambda proof: proof["lemmas"][-1].update(has=["e"], lacks=["e"]), 1, "facts are not true"),
        (lambda proof: proof["game"].update(mode="normal"), 1, "nothing shows"),
        (lambda proof: proof["game"].update(max_guesses=8), 1, "its lemmas show a total"),
        (lambda proof: proof["game"].update(max_guesses=3), 1, "its tree fails"),
        (lambda proof: proof.update(total=proof["total"] + 1), 1, "not that of its tree"),
        (lower_the_total, 1, "its tree fails: stats gives a total"),
        (lambda proof: proof["tree"]["then"].popitem(), 1, "its tree fails"),
        (lambda proof: proof["request"].update(opening=[]), 1, "has no opening"),
        (lambda proof: proof["request"].update(opening=["crane"]), 1, "opening plays crane"),
        (lambda proof: proof.update(every_opener=True), 1, r"nothing shows that \w+ costs"),
        (lambda proof: proof.update(after=["fuzzy:....."]), 1, "it has moves"),
        (lambda proof: proof.pop("tree"), 2, "tree is missing"),
        (lambda proof: proof.pop("total"), 2, "total is missing"),
        (lambda proof: proof["lemmas"][0].update(total=0.5), 2, "must be a whole number"),
        (lambda proof: proof["lemmas"][0].update(by=[0] * limits.CELLS), 2, "over the limit"),
    ],
)
def test_a_damaged_proof(cli, real_proof, damage, code, message):
    Path("p.json").write_text(real_proof)
    rewrite("p.json", damage)
    result = cli("verify", "p.json")
    assert (result.code, bool(re.search(message, result.out + result.err))) == (code, True)


def test_a_proof_fails_with_a_wider_guess_list(cli, real_proof):
    Path("p.json").write_text(real_proof)
    game = Game(answers=load_proof("p.json").game.answers.words, mode="hard", max_guesses=7)
    assert "nothing shows" in verify("p.json", game).errors[0]


def test_the_check_shows_its_progress(cli, real_proof):
    Path("p.json").write_text(real_proof)
    calls, count = [], len(load_proof("p.json").lemmas)
    assert verify("p.json", progress=lambda *call: calls.append(call)).valid
    assert (count, count, "checking lemmas") in calls


def test_a_proof_that_could_not_be_read_back_says_so(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(limits, "CELLS", 50)
    best_openers(Game(answers=ANSWERS, guesses=GUESSES), proof=tmp_path / "p.json", memory=1)
    assert "`verify` will refuse it" in caplog.text


@pytest.mark.parametrize(("name", "total"), [("match", None), ("batch", 32)])
def test_a_stored_proof_of_version_3_holds(cli, name, total):
    path = ROOT / "tests" / "stored" / "proof-3" / f"{name}.proof.json"
    report, proof = cli("verify", path, "--json").json, load_proof(path)
    assert (report["valid"], report["claim"]["total"]) == (True, total)
    assert (proof.game.avoid.name, bool(proof.lemmas)) == ("offensive", True)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_proof_with_words_of_fifteen_letters(mode, tmp_path):
    words = [f"{first}nternationali{last}" for first in "bcdfgh" for last in "xyz"]
    game = Game(answers=words, guesses=words, mode=mode, max_guesses=8)
    proof = solve(words[0], game, proof=tmp_path / "p.json", memory=1).proof
    assert (proof.total, bool(proof.lemmas)) == (Oracle(game).opener_total(words[0]), True)
    assert verify(tmp_path / "p.json").valid
