"""An order of openers in which each search can reuse much of the one before.

A *group* is the openers with the same letters. They share their largest bucket, and many of the
positions a guess further on. Groups that have most of their letters in common share some too.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

_LEADERS = 32  # So many of the best groups go first, in the order of their best openers.
_TIERS = (0.02, 0.08)  # The next best follow, up to these shares of all groups.
_SHARED_LETTERS = 3


def in_groups(best_first: Sequence[str], largest: int) -> list[list[str]]:
    """Return the groups in order, each cut into parts of at most `largest` openers.

    Within a tier, the groups with the same three commonest letters follow each other. Those
    triples come in a scrambled order, so that the pace so far is a fair sample of the pace to come.

    >>> in_groups(["tarse", "crane", "stare", "react", "rates"], 2)
    [['tarse', 'stare'], ['rates'], ['crane'], ['react']]
    """
    uses = Counter(letter for opener in best_first for letter in set(opener))
    groups = defaultdict[str, list[str]](list)
    for opener in best_first:
        letters = sorted(set(opener), key=lambda letter: (-uses[letter], letter))
        groups["".join(letters)].append(opener)

    def sort_key(rank: int, letters: str) -> tuple[int, int, int, list[int]]:
        tier = sum(rank > share * len(groups) for share in _TIERS)
        scrambled = zlib.crc32(letters[:_SHARED_LETTERS].encode())
        return min(rank, _LEADERS), tier, scrambled, [-uses[letter] for letter in letters]

    ordered = (
        groups[letters] for _, letters in sorted(enumerate(groups), key=lambda f: sort_key(*f))
    )
    return [group[i : i + largest] for group in ordered for i in range(0, len(group), largest)]
