"""`pattern_of` for many pairs at once, in NumPy. A tree's replay needs some twenty thousand.

Here a pattern is a number in base 3, with a digit for each tile: 0 grey, 1 yellow and 2 green.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtree.model.rules import GREEN, GREY, YELLOW

Letters = NDArray[Any]
"""Words as numbers above 0, so that `letters[0]` has the first letter of each."""

Patterns = NDArray[np.unsignedinteger]

_BLOCK = 256  # Guesses whose patterns are worked out at once.
_COLOURS = GREY + YELLOW + GREEN
_DIGITS = str.maketrans(_COLOURS, "012")


def letters_of(words: Iterable[str], length: int) -> Letters:
    letters = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    return letters.reshape(-1, length).T.astype(np.min_scalar_type(letters.max(initial=0)), "C")


def pattern_numbers(guesses: Letters, answers: Letters) -> Patterns:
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


def pattern_texts(numbers: Patterns, length: int) -> list[str]:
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


def pattern_table(answers: Sequence[str], guesses: Sequence[str]) -> Patterns:
    """Return a row for each answer, with a number for the pattern that it gives each guess.

    Long words have millions of patterns, so there each guess numbers only those that it gets.
    """
    length = len(guesses[0])
    rows, columns = letters_of(answers, length)[:, :, None], letters_of(guesses, length)[:, None]
    kinds = min(3**length, len(answers))
    table = np.zeros((len(answers), len(guesses)), np.min_scalar_type(kinds - 1))
    for start in range(0, len(guesses), _BLOCK):
        block = pattern_numbers(columns[:, :, start : start + _BLOCK], rows)
        if block.itemsize > 1:
            for column in block.T:
                column[:] = np.unique(column, return_inverse=True)[1]
        table[:, start : start + _BLOCK] = block
    return table
