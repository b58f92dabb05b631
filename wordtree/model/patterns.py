"""`pattern_of` for many pairs at once, in NumPy. A tree's replay needs some twenty thousand.

Here a pattern is a number in base 3, with a digit for each tile: 0 grey, 1 yellow and 2 green.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtree.model.rules import GREEN, GREY, YELLOW

Letters = NDArray[Any]
"""Words as numbers above 0, so that `letters[0]` has the first letter of each."""

_COLOURS = GREY + YELLOW + GREEN
_DIGITS = str.maketrans(_COLOURS, "012")


def letters_of(words: Iterable[str], length: int) -> Letters:
    letters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    return letters.reshape(-1, length).T.astype(np.min_scalar_type(letters.max(initial=0)), "C")


def pattern_numbers(guesses: Letters, answers: Letters) -> NDArray[np.unsignedinteger]:
    """Return the pattern of each guess for its answer. The two are broadcast together."""
    is_open = guesses != answers
    open_guesses, open_answers = guesses * is_open, answers * is_open
    numbers = np.zeros(is_open.shape[1:], np.min_scalar_type(3 ** len(guesses) - 1))
    for place, letter in enumerate(guesses):
        unmatched = (open_answers == letter).view(np.uint8).sum(axis=0, dtype=np.uint8)
        taken = (open_guesses[:place] == letter).view(np.uint8).sum(axis=0, dtype=np.uint8)
        is_green = ~is_open[place]
        numbers *= 3
        numbers += is_green.view(np.uint8) + (is_green | (taken < unmatched)).view(np.uint8)
    return numbers


def pattern_texts(numbers: NDArray[np.unsignedinteger], length: int) -> list[str]:
    digits = numbers[:, None] // 3 ** np.arange(length)[::-1] % 3
    texts: list[str] = np.array([*_COLOURS]).take(digits).ravel().view(f"U{length}").tolist()
    return texts


@lru_cache(1024)
def pattern_number(text: str, length: int) -> int:
    """Return the number of a pattern, or 3 ** length if the text is no pattern of that length.

    >>> pattern_number("..yG", 4), pattern_number("0012", 4), pattern_number("yG", 4)
    (5, 81, 81)
    """
    is_pattern = len(text) == length and not text.strip(_COLOURS)
    return int(text.translate(_DIGITS), 3) if is_pattern else int(3**length)


def patterns_of(guesses: str, answers: str, length: int) -> list[str]:
    """Return the pattern of each guess for its answer. The words of each kind are run together.

    >>> patterns_of("seaseerror", "essayelder", 5)
    ['yyyy.', 'G...G']
    """
    numbers = pattern_numbers(letters_of([guesses], length), letters_of([answers], length))
    return pattern_texts(numbers, length)
