"""Traps: words that differ in one place only."""

from collections import defaultdict
from collections.abc import Sequence


def traps_of(words: Sequence[str]) -> dict[str, list[str]]:
    """Return the words by each shape that they fit, such as "_atch". A word may be alone in one."""
    traps = defaultdict(list)
    for word in words:
        for place in range(len(word)):
            traps[f"{word[:place]}_{word[place + 1 :]}"].append(word)
    return traps


def largest_trap(words: Sequence[str]) -> tuple[str, list[str]]:
    """Return the shape and the words of the largest trap among these words.

    >>> largest_trap(["batch", "catch", "cable"])
    ('_atch', ['batch', 'catch'])
    """
    return max(traps_of(words).items(), key=lambda trap: len(trap[1]))
