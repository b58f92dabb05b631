from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.games import every_word
from wordtree import InputError
from wordtree.model.patterns import letters_of, pattern_numbers, pattern_texts
from wordtree.model.rules import MODES, Move, broken_rule, parse_move, pattern_of

words = st.text("abcd", min_size=5, max_size=5)


def test_patterns_agree_with_the_oracle():
    some = every_word("abc", 5)
    assert all(pattern_of(g, a) == oracle.pattern(g, a) for g in some for a in some)


@pytest.mark.parametrize("some", [every_word("abc", 5), every_word("aé𐐨", 3), every_word("ab", 8)])
def test_patterns_in_bulk_agree_with_the_oracle(some):
    guesses, answers = zip(*product(some, some), strict=True)
    length = len(some[0])
    numbers = pattern_numbers(letters_of(guesses, length), letters_of(answers, length))
    found = pattern_texts(numbers, length)
    assert found == list(map(oracle.pattern, guesses, answers))


@given(words, words, st.sampled_from(MODES))
def test_legality_agrees_with_the_oracle(guess, answer, mode):
    move = Move(guess, oracle.pattern(guess, answer))
    for word in every_word("abc", 5):
        assert (broken_rule(word, (move,), mode) is None) == oracle.may_follow(word, *move, mode)


@pytest.mark.parametrize(
    "colours", ["y..yG", "Y..Yg", "ybbyg", "yx-yg", "y__yg", "10012", "🟨⬛⬜️🟨🟩", "🟦⬛️⬛🟦🟧"]
)
def test_every_spelling_of_a_pattern(colours):
    assert parse_move(f"Raise:{colours}") == ("raise", "y..yG")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("raise", "not a move"), ("raise:y..y", "4 colours"), ("raise:y..yr", "not a colour")],
)
def test_bad_moves(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_move(text)
