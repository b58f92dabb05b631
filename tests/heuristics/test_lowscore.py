import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtree import Game
from wordtree.heuristics.lowscore import Chains, is_all_grey


@pytest.mark.parametrize(("options", "zero"), [(["--non-answers"], 439), ([], 450)])
def test_every_answer_of_the_original_lists(cli, options, zero):
    game, result = Game("original"), cli("lowscore", "--lists", "original", *options, "--json").json
    assert result["zero_score"] == zero
    assert tuple(result["chains"]) == game.answers.words
    for answer, chain in result["chains"].items():
        letters = [letter for word in (answer, *chain) for letter in set(word)]
        assert len(letters) == len(set(letters))
        assert all(
            word in game.guesses and not (options and word in game.answers) for word in chain
        )
    if options:
        assert result["histogram"] == {"3": 8, "4": 435, "5": 1433, "6": 438, "7": 1}
        assert len(result["chains"]["civic"]) == 7


def longest_by_brute_force(words, used):
    free = [word for word in words if used.isdisjoint(word)]
    lengths = (1 + longest_by_brute_force(free[i:], used | set(w)) for i, w in enumerate(free))
    return max(lengths, default=0)


@settings(max_examples=150)
@given(st.lists(st.text("abcdefghijkñ", min_size=3, max_size=3), min_size=1, max_size=25))
def test_the_chain_is_the_longest(words):
    chains = Chains(words)
    for answer in words[:3]:
        assert len(chains.longest(answer)) == longest_by_brute_force(words, set(answer))


def test_the_check_can_fail():
    assert is_all_grey(["fuzzy", "mamma"], "civic")
    assert not is_all_grey(["fuzzy", "mummy"], "civic")
    assert not is_all_grey(["fizzy"], "civic")


def test_only_a_whole_game_gets_a_score(cli):
    assert "Any 6 of them are a whole game that scores zero" in cli("lowscore", "civic").out
    assert cli("lowscore", "CIVIC", "--json").json["score"] == 0
    assert cli("lowscore", "audio", "--json").json["score"] is None
    assert "least score was not looked for" in cli("lowscore", "audio").out
