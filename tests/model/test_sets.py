"""The net, the vocabulary and the free set, as a user meets them. The fuzzer has the searches."""

import json
from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.conftest import ROOT
from tests.games import GUESSES, english_game, small_games, with_sets
from tests.oracle import Oracle
from wordtree import (
    Game,
    InputError,
    advise,
    find_sheet,
    follow_rule,
    load_sheet,
    load_tree,
    solve,
    verify,
)
from wordtree.model.rules import Move
from wordtree.model.tree import walk
from wordtree.model.words import named_set
from wordtree.views.card import known_letters


def test_each_set_holds_the_answers():
    game = Game("nyt-2026b", net="common", vocabulary="common", free="dictionary", ban=["banks"])
    answers, net = set(game.answers.words), set(game.net.words)
    assert len(answers) == 3242
    assert answers < net < set(game.free.words) < set(game.guesses.words)
    assert set(game.vocabulary.words) == net - {"banks"}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--net", "dictonary"], "no file, and no set"),
        (["--net", "strange.txt"], '"zzzzz" is not in the guess list'),
        (["--ban", "zzzzz"], "not in the guess list"),
        (["--strategy", "entropy", "--net", "accepted"], "a rule of thumb"),
        (["--net", "guesses.txt", "-o", "guesses.txt"], "one of the word lists"),
    ],
)
def test_bad_sets(cli, small, args, cause):
    Path("strange.txt").write_text("climb\nzzzzz\n")
    assert cli("solve", "shore", *small, *args).refuses(cause)


def test_a_tree_with_a_net(cli, small):
    result = cli("solve", "shore", *small, "--net", "accepted", "--json").json
    assert result["file"] == str(Path("trees/shore.answers.guesses.net-accepted.json"))
    saved = json.loads(Path(result["file"]).read_text())
    assert (saved["version"], saved["tree"]["left"]) == (4, len(GUESSES))
    assert sum(saved["stats"]["histogram"]) == 12
    assert load_tree(result["file"]).play("fuzzy")[-1] == ("fuzzy", "GGGGG")
    for command in ("verify", "show"):
        assert (
            "on the 12 answers; worst 3 on the 17 words of the net"
            in cli(command, result["file"]).out
        )


def test_a_tree_plays_a_banned_answer_only_where_it_fits(cli, small):
    result = cli("solve", "shore", *small, "--ban", "batch,catch,hatch,latch,match", "--json").json
    for after, node in walk(load_tree(result["file"]).root):
        assert "atch" not in node.guess or all(oracle.pattern(g, node.guess) == c for g, c in after)
    assert cli("verify", result["file"]).code == 0


def test_a_file_is_checked_against_a_wider_set(cli):
    sheet = cli(
        "verify", ROOT / "tests/stored/strategies-1/raise.sheet.json", "--free", "dictionary"
    )
    assert (sheet.code, "the rule allows a game that is not won" in sheet.out) == (1, True)
    tree = cli("verify", ROOT / "trees/raise.json", "--net", "dictionary", "--json")
    assert (tree.code, "roses" in tree.json["missed"]) == (1, True)


def test_a_word_outside_the_vocabulary_is_an_error(cli, small):
    cli("solve", "shore", *small, "--max-guesses", "3", "--ban", "fuzzy", "-o", "tree.json")
    text = Path("tree.json").read_text()
    Path("tree.json").write_text(text.replace('"ban": ["fuzzy"]', '"ban": ["climb"]'))
    assert "climb is banned" in cli("verify", "tree.json").out


def test_best_keeps_to_the_vocabulary(cli, small):
    ranked = cli("best", *small, "--vocabulary", "answers", "--top", "99", "--json").json
    assert "climb" not in [row["opener"] for row in ranked["openers"]]


def test_a_rule_of_thumb_takes_no_net():
    with pytest.raises(InputError, match="no net"):
        follow_rule("entropy", Game(net="dictionary"))


@settings(max_examples=100)
@given(small_games(), st.randoms(use_true_random=False))
def test_advice_with_sets(game, rng):
    game = with_sets(rng, game)
    truth, opener, answer = (
        Oracle(game),
        rng.choice(game.guesses.words),
        rng.choice(game.answers.words),
    )
    if opener == answer or game.max_guesses == 1:
        return
    moves = [(opener, oracle.pattern(opener, answer))]
    words, (legal, left) = oracle.buckets(opener, truth.answers)[moves[0][1]], truth.position(moves)
    advice, guess = advise(moves, game, memory=1), rng.choice(sorted(legal))
    assert sorted(advice.answers + advice.net) == list(words)
    assert (advice.total or inf) == truth.total(words, legal, left)
    for choice in advice.best:
        assert choice.total == truth.guess_total(choice.guess, words, legal, left)
    tried = advise(moves, game, try_=guess, memory=1)
    assert tried.total == advice.total
    assert (tried.tried.total or inf) == truth.guess_total(guess, words, legal, left)


def fewest_words(truth, words, legal, left):
    """Every set of words that some smallest sheet plays."""
    least = truth.least_entries(words, legal, left)
    guesses = [
        g for g in legal if least and truth.entries_after(g, words, legal, left) == least - 1
    ]
    ways = {way | {g} for g in guesses for way in ways_after(truth, g, words, legal, left)}
    return ways or {frozenset()}


def ways_after(truth, guess, words, legal, left):
    ways = {frozenset()}
    for colours, bucket in oracle.buckets(guess, words).items():
        below = fewest_words(truth, bucket, truth.legal_after(legal, guess, colours), left - 1)
        ways = {way | more for way in ways for more in below}
    return ways


def test_a_sheet_has_the_fewest_different_words():
    saved = 0
    for seed in range(8):
        game = english_game(seed, "[^aq]{3}e[rd]", 40, 10, "normal", 4)
        truth, opener = Oracle(game), game.answers.words[seed]
        if sheet := find_sheet(opener, game, memory=1).sheet:
            ways = ways_after(truth, opener, truth.free, *truth.position([]))
            assert sheet.words == min(map(len, ways))
            saved += len(sheet.entries) - sheet.words
    assert saved > 0


def test_an_entry_is_known_by_its_letters_alone():
    opening, seen = ("eerie", "treat"), {}
    for answer in Game().answers.words:
        moves = [Move(guess, oracle.pattern(guess, answer)) for guess in opening]
        assert seen.setdefault(known_letters(moves), moves) == moves


def test_an_everyday_card():
    game = Game("nyt-2026b", free="dictionary", vocabulary="common")
    result = find_sheet("trick,bowed,lymph,fangs", game)
    assert (len(result.sheet.entries), result.smallest) == (18, True)
    assert result.sheet.words <= 10


def test_the_least_total_that_wins_on_every_word():
    tree = solve("parts", Game("nyt-2026", net="accepted")).tree
    assert (tree.stats.total, tree.root.left, verify(tree).net_worst) == (11487, 14855, 6)


def test_a_ban_holds_when_the_lists_are_named_again(cli, small):
    cli("solve", "shore", *small, "--ban", "fuzzy", "-o", "tree.json")
    checked = [
        cli("verify", "tree.json", *more, "--json").json for more in (small[:4], ["--add", "fuzzy"])
    ]
    assert [result["game"].get("ban") for result in checked] == [["fuzzy"], ["fuzzy"]]


def test_off_the_list_the_answers_stay_in_the_vocabulary():
    words = ["batch", "catch", "hatch", "latch"]
    game = Game(answers=["chill"], guesses=words, vocabulary="answers", max_guesses=3)
    assert advise("batch:.GGGG", game, memory=1).best[0].guess == "chill"


def test_a_bare_sheet_suits_a_person(cli):
    file = cli("sheet", "tiled,camps,wrong", "--minutes", "inf", "--json").json["file"]
    assert cli("verify", file, "--free", "dictionary").code == 0
    sheet, answers = load_sheet(file), Game().answers
    assert all(e.play in named_set("common") or e.play in answers for e in sheet.entries)
    assert find_sheet("tiled,camps,wrong", minutes=inf).sheet == sheet


def test_a_sheet_on_your_own_guesses_has_no_sets(cli, small):
    assert load_sheet(cli("sheet", "shore", *small, "--json").json["file"]).game.sets == {}


def test_the_shipped_tree_wins_on_any_word():
    tree = load_tree(ROOT / "trees" / "any-word.json")
    assert (verify(tree, Game(net="accepted")).valid, tree.root.guess in named_set("common")) == (
        True,
        True,
    )
