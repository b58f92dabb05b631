"""Traps: words that differ in one place only."""

from collections import defaultdict
from collections.abc import Sequence


def largest_trap(words: Sequence[str]) -> tuple[str, list[str]]:
    """Return the shape and the words of the largest trap among these words.

    >>> largest_trap(["batch", "catch", "cable"])
    ('_atch', ['batch', 'catch'])
    """
    traps = defaultdict(list)
    for word in words:
        for place in range(len(word)):
            traps[f"{word[:place]}_{word[place + 1 :]}"].append(word)
    return max(traps.items(), key=lambda trap: len(trap[1]))
