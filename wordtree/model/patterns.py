"""`pattern_of` for many pairs at once. A batch needs some ten thousand for each of its trees."""

import numpy as np
from numpy.typing import NDArray

from wordtree.model.rules import GREEN, GREY, YELLOW

_COLOURS = np.array([GREY, YELLOW, GREEN])


def patterns_of(guesses: str, answers: str, length: int) -> list[str]:
    """The pattern of each guess for its answer. The words of each kind are run together.

    >>> patterns_of("seaseerror", "essayelder", 5)
    ['yyyy.', 'G...G']
    """
    guess, answer = _by_place(guesses, length), _by_place(answers, length)
    is_open, is_earlier = guess != answer, np.tri(length, k=-1, dtype=bool)[:, :, None]
    unmatched = ((guess[:, None] == answer) & is_open).sum(axis=1, dtype=np.uint8)
    taken = ((guess[:, None] == guess) & is_open & is_earlier).sum(axis=1, dtype=np.uint8)
    colours = _COLOURS.take(np.where(is_open, taken < unmatched, np.uint8(2)).T)
    patterns: list[str] = colours.ravel().view(f"U{length}").tolist()
    return patterns


def _by_place(words: str, length: int) -> NDArray[np.uint32]:
    letters = np.frombuffer(words.encode("utf-32-le"), "<u4")
    return letters.reshape(-1, length).T.copy()
