"""Nothing in a file, or beside it, changes what a name means or switches a check off."""

import json
import random
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests import oracle
from tests.conftest import ROOT
from tests.games import ANSWERS, GUESSES
from wordtree import Game, InputError, find_sheet, save_sheet, save_tree, solve, verify
from wordtree.formats.opened import open_any
from wordtree.model.words import WordList

RAISE = ROOT / "trees" / "raise.json"


def edited(source, change, name="edited.json"):
    document = json.loads(Path(source).read_text())
    change(document)
    Path(name).write_text(json.dumps(document))
    return name


def test_a_vocabulary_that_is_renamed_accepted_proves_no_loss(cli):
    Path("one.txt").write_text("tarse")
    options = "--hard", "--vocabulary", "one.txt", "--proof", "proof.json"
    assert cli("solve", "tarse", *options).code == 1
    assert cli("verify", "proof.json").code == 0
    result = cli(
        "verify", edited("proof.json", lambda d: d["game"]["vocabulary"].update(name="accepted"))
    )
    assert (result.code, "vocabulary is not that of accepted" in result.out) == (1, True)


@pytest.mark.parametrize("kind", ["answers", "guesses"])
def test_words_that_a_file_carries_do_not_replace_a_named_list(cli, small, kind):
    cli("solve", "shore", *small, "-o", "tree.json")
    forged = edited("tree.json", lambda d: d["game"][kind].update(name="nyt-2026b"))
    result = cli("verify", forged)
    assert (result.code, f"{kind} is not that of nyt-2026b" in result.out) == (1, True)


@pytest.mark.parametrize("name", ["nyt-2026b", "common", "dictionary"])
def test_a_file_with_the_name_of_a_list_is_ignored(cli, name):
    sheet = edited(ROOT / "trees" / "everyday-4.sheet.json", lambda _: None)
    before = cli("verify", sheet)
    Path(name).write_text("torch\nlambs\nwedge\npunky")
    assert (cli("verify", sheet), before.code) == (before, 0)


def test_a_users_list_with_the_name_of_ours_is_told_apart(cli):
    Path("nyt-2026b").write_text("\n".join(ANSWERS))
    file = cli("solve", "shore", "--answers", "nyt-2026b", "--json").json["file"]
    assert "(its own 12 answers with the guesses of nyt-2026c, " in cli("verify", file).out


@pytest.mark.parametrize("kind", ["vocabulary", "net", "free"])
def test_a_set_does_not_excuse_a_false_total(cli, kind):
    def change(document):
        document["stats"]["total"] = 9000
        game = document["game"]
        game[kind] = game["guesses" if kind == "vocabulary" else "answers"] | {
            "name": "accepted" if kind == "vocabulary" else "answers"
        }

    file = edited(ROOT / "trees" / "tarse.hard.json", change)  # This tree has no net.
    assert "total of 9000" in cli("verify", file).out
    for command in ("verify", "show", "convert --to games -o out.txt", "page -o out.html"):
        result = cli(*command.split(), file, "--json")
        assert (result.code, result.json["valid"]) == (1, False)
    assert not list(Path().glob("out.*"))


@pytest.mark.parametrize(
    "options", ["--lists nyt-2022", "--max-guesses 7", "--weights likely", "--free dictionary"]
)
def test_an_option_does_not_excuse_a_false_total(cli, options):
    assert cli("verify", RAISE, *options.split()).code == 0
    file = edited(RAISE, lambda document: document["stats"].update(total=9000))
    assert "total of 9000" in cli("verify", file, *options.split()).out


def places(value, path=()):
    """Every value of a document, by the keys that lead to it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def change_one(rng, document):
    every = [*places(document)]
    brief = [path for path in every if "words" not in path]
    *path, key = rng.choice(rng.choice([every, brief, brief]))
    parent = reduce(getitem, path, document)
    old, names = parent[key], ["accepted", "answers", "common", "nyt-2026b", "likely", "imported"]
    if rng.random() < 0.2:
        del parent[key]
    elif isinstance(old, bool):
        parent[key] = not old
    elif isinstance(old, int | float):
        parent[key] = old + rng.choice([-1, 1])
    elif isinstance(old, str):
        parent[key] = rng.choice(GUESSES if old in GUESSES else [*names, "ultra", "normal"])
    else:
        parent[key] = reduce(getitem, rng.choice(brief), document)
    return json.dumps(document)


def lengths(strategy, game, answer, moves=()):
    """The guesses of every game that the strategy allows, by the oracle's rules."""
    fits = [w for w in game.free.words if all(oracle.pattern(g, w) == c for g, c in moves)]
    for guess in [word] if (word := strategy.guess_after(moves)) else fits:
        assert guess in oracle.Oracle(game).position(moves)[0] or guess in fits or not moves
        if guess == answer or len(moves) >= game.max_guesses:
            yield len(moves) + 1
        else:
            yield from lengths(
                strategy, game, answer, (*moves, (guess, oracle.pattern(guess, answer)))
            )


@pytest.mark.parametrize("kind", ["tree", "weighted tree", "sheet"])
def test_any_one_change_is_invalid_or_leaves_the_claims_true(tmp_path, kind):
    weights = {word: 1 + n**2 for n, word in enumerate(ANSWERS)} if "weighted" in kind else None
    sets = {"net": ["sease"], "vocabulary": ["climb", "blunt"], "ban": ["blunt"]}
    game = Game(answers=ANSWERS, guesses=GUESSES, max_guesses=4, weights=weights, **sets)
    path, rng, verdicts = tmp_path / "file.json", random.Random(1), []
    if kind == "sheet":
        save_sheet(find_sheet("shore", game, memory=1).sheet, path)
    else:
        save_tree(solve("shore", game, memory=1).tree, path)
    text = path.read_text()
    for _ in range(250):
        try:
            path.write_text(change_one(rng, json.loads(text)))
            verdicts.append(verify(path).valid)
        except (InputError, ValueError):  # A value that was put inside itself is no JSON.
            continue
        if not verdicts[-1]:
            continue
        strategy, own, _ = open_any(path, {}, print)
        claimed = strategy.game
        assert WordList("", ANSWERS).id.sha256 == claimed.answers.sha256
        assert "nyt" not in claimed.answers.name + claimed.guesses.name
        games = {word: max(lengths(strategy, own, word)) for word in own.net.words}
        assert max(games.values()) <= claimed.max_guesses
        if kind != "sheet":
            values = claimed.weights.values if claimed.weights else [1] * len(ANSWERS)
            pairs = zip(sorted(ANSWERS), values, strict=True)
            assert strategy.stats.total == sum(games[word] * weight for word, weight in pairs)
            assert strategy.stats.worst == max(games[word] for word in ANSWERS)
    assert verdicts.count(False) > 50
    assert verdicts.count(True) > 5
