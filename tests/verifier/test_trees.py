"""A tree written by hand, damaged once for each of the verifier's checks."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.conftest import ROOT
from wordtree import load_tree
from wordtree.formats.own.tree_json import tree_text

LISTS = {
    "answers.txt": "arise\ncloud\nclout\nranch\n",
    "guesses.txt": "arise\ncloud\nclout\nraise\nranch\n",
}
ANSWERS_HASH, GUESSES_HASH = (hashlib.sha256(text.encode()).hexdigest() for text in LISTS.values())
TREE = """{
  "format": "wordtree",
  "version": 1,
  "game": {
    "mode": "normal",
    "max_guesses": 6,
    "answers": {"name": "answers.txt", "count": 4, "sha256": "ANSWERS"},
    "guesses": {"name": "guesses.txt", "count": 5, "sha256": "GUESSES"}
  },
  "request": {"opening": ["raise"], "pins": [], "strategy": "optimal"},
  "stats": {"total": 9, "mean": 2.25, "worst": 3, "histogram": [0, 3, 1], "optimal": true},
  "tree": {"guess": "raise", "left": 4, "then": {
    ".....": {"guess": "clout", "left": 2, "then": {
      "GGGG.": "cloud"
    }},
    "GG...": "ranch",
    "yyGGG": "arise"
  }}
}
""".replace("ANSWERS", ANSWERS_HASH).replace("GUESSES", GUESSES_HASH)
DETOUR = '{"guess": "clout", "left": 1, "then": {"y....": "ranch"}}'


@pytest.fixture
def check(cli):
    for name, text in LISTS.items():
        Path(name).write_text(text)

    def run(old="", new="", *options):
        assert old in TREE
        Path("tree.json").write_text(TREE.replace(old, new))
        return cli("verify", "tree.json", *options)

    return run


def test_a_true_tree(check):
    result = check()
    assert result.code == 0
    assert "mean 2.2500 guesses, worst 3, total 9" in result.out
    assert "not the claim that it is optimal" in result.out
    assert check("", "", "--json").json.items() >= {"valid": True, "total": 9, "worst": 3}.items()
    newest = TREE.replace('"version": 1', '"version": 4').replace("true", 'true, "weight": 4')
    assert tree_text(load_tree("tree.json")) == newest


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (
            '"ranch"',
            '"rancx"',
            "RANCH: rancx is not in the guess list. Its game: raise:GG... rancx",
        ),
        ('"cloud"', '"arise"', "CLOUD: the tree has no next guess"),
        ('"GG...": "ranch",', "", "RANCH: the tree has no next guess. Its game: raise:GG... ?"),
        ('"max_guesses": 6', '"max_guesses": 2', "CLOUD: takes 3 guesses, but the limit is 2"),
        ('"GG..."', '"GGGGy": "arise", "GG..."', "no answer reaches the branch raise:GGGGy"),
        ('"GG..."', '"GGGGG": "raise", "GG..."', "no answer reaches the branch raise:GGGGG"),
        ('"GG..."', '"?": "raise", "GG..."', "no answer reaches the branch raise:?"),
        ('"GG..."', '"22000"', "RANCH: the tree has no next guess"),
        ('"ranch"', r'"ranch\u0000"', "is not in the guess list"),
        ('"ranch"', '"r"', "RANCH: r is not in the guess list"),
        ('"cloud"', DETOUR.replace("clout", "cloud"), "branch raise:..... clout:GGGG. cloud:y...."),
        ('"left": 2', '"left": 3', "left is 3, but should be 2"),
        ('"left": 2', f'"left": {-(2**62)}', f"left is {-(2**62)}, but should be 2"),
        ('"ranch"', '{"guess": "ranch", "left": 0, "then": {}}', "left is 0, but should be 1"),
        ('"total": 9', '"total": 8', "total of 8, but it is 9"),
        ('"mean": 2.25', '"mean": 2.251', "mean of 2.251, but it is 2.25"),
        ('"worst": 3', '"worst": 4', "worst case of 4, but it is 3"),
        ("[0, 3, 1]", "[0, 3]", "0 games of 3 guesses, but there are 1"),
        ('"count": 4', '"count": 3', "counts 3 answers"),
        (ANSWERS_HASH, "0" * 64, "sha256 of its answers"),
        (GUESSES_HASH, "0" * 64, "sha256 of its guesses"),
        ('"optimal"}', '"any"}', 'its strategy is "any"'),
        ('["raise"]', '["raise", "clout"]', "opening plays clout here"),
        ('"pins": []', '"pins": [{"after": ["raise:....."], "play": "cloud"}]', "follow its pin"),
    ],
)
def test_a_false_claim(check, old, new, error):
    result = check(old, new)
    assert result.code == 1
    assert error in result.out
    assert not check(old, new, "--json").json["valid"]
    Path("again.json").write_text(tree_text(tree := load_tree("tree.json")))
    assert load_tree("again.json") == tree


@pytest.mark.parametrize(
    ("mode", "error"),
    [("hard", "letter 1 must be R"), ("ultra", "would not have given raise:GG...")],
)
def test_an_illegal_guess(check, mode, error):
    assert "illegal" not in check('"ranch"', DETOUR).out
    assert error in check('"ranch"', DETOUR, "--mode", mode).out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("}}\n}", "}}", "not valid JSON"),
        (TREE, "", "is empty"),
        (TREE, "[1]", "not a tree"),
        (TREE, "{}", "not a tree or a sheet"),
        ('"version": 1', '"version": 5', "needs a newer wordtree"),
        ('"normal"', '"easy"', "game/mode must be one of"),
        ('"left": 2', '"left": true', "tree/then/...../left must be a whole number"),
        ('"left": 2, ', "", "left is missing"),
        ('"ranch"', "null", "must be an object"),
        ("[0, 3, 1]", '[0, "3"]', "each item of stats/histogram"),
        ('"ranch"', '{"guess": "a", "left": 1, "then": {"x": ' * 400 + '"a"' + "}}" * 400, "deep"),
        ('"answers.txt"', '"gone.txt"', 'needs the list "gone.txt"'),
    ],
    ids=lambda text: text[:20],
)
def test_the_wrong_shape(check, old, new, cause):
    assert check(old, new).refuses(cause)


def test_a_changed_list_is_not_taken_for_another(check):
    Path("answers.txt").write_text("arise\nranch\n")
    for options in ([], ["--answers", "answers.txt"]):
        first = check("", "", *options, "--json").json["errors"][0]
        assert first.endswith("answers.txt: that file has changed since")


def test_control_characters_stay_off_the_terminal(check):
    out = check('"ranch"', r'"\u001b[2J"').out
    assert "\\x1b[2J" in out
    assert "\x1b" not in out


def test_several_files(check, cli):
    check()
    Path("bad.json").write_text(TREE.replace('"total": 9', '"total": 8'))
    result = cli("verify", "tree.json", "bad.json", "--json")
    assert (result.code, [item["valid"] for item in result.json]) == (1, [True, False])
    assert cli("verify", "gone.json", "tree.json").code == 2


def test_on_other_lists(cli):
    tree = ROOT / "trees" / "raise.json"
    assert cli("verify", tree, "--lists", "nyt-2022").code == 0
    result = cli("verify", tree, "--answers", ROOT / "wordlists" / "original-answers.txt", "--json")
    assert result.code == 1
    assert (
        {"wench"} <= set(result.json["missed"]) <= {*"agora fibre lynch pupal slave wench".split()}
    )


def test_after_an_editor_has_saved_it(check, cli):
    text = json.dumps(json.loads(TREE), indent=1).replace("\n", "\r\n")
    Path("saved.json").write_bytes(text.encode("utf-8-sig"))
    assert cli("verify", "saved.json").code == 0


def test_a_named_list_is_known_by_its_words_under_any_name(cli):
    text = (ROOT / "trees" / "raise.json").read_text().replace("nyt-2026c", "</script><b>x")
    Path("tree.json").write_text(text)
    result = cli("verify", "tree.json")
    assert (result.code, "its own 3,249 answers" in result.out) == (0, True)
