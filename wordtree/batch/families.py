"""An order of openers in which each search leaves most for the next.

A *family* is the openers with the same letters. They share their largest bucket, and many of the
positions a guess further on. Families that have most of their letters in common share some too.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

_LEADERS = 32  # So many of the best families go first, in the order of their best openers.
_TIERS = (0.02, 0.08)  # The next best follow, up to these shares of all families.
_CLAN_LETTERS = 3


def in_families(best_first: Sequence[str], largest: int) -> list[list[str]]:
    """The openers in runs of at most `largest`, each from one family.

    Within a tier, the families with the same three commonest letters follow each other. Those
    clans come in a scrambled order, so that the pace so far is a fair sample of the pace to come.

    >>> in_families(["tarse", "crane", "stare", "react", "rates"], 2)
    [['tarse', 'stare'], ['rates'], ['crane'], ['react']]
    """
    uses = Counter(letter for opener in best_first for letter in set(opener))
    families = defaultdict[str, list[str]](list)
    for opener in best_first:
        letters = sorted(set(opener), key=lambda letter: (-uses[letter], letter))
        families["".join(letters)].append(opener)

    def place(rank: int, letters: str) -> tuple[int, int, int, list[int]]:
        tier = sum(rank > share * len(families) for share in _TIERS)
        clan = zlib.crc32(letters[:_CLAN_LETTERS].encode())
        return min(rank, _LEADERS), tier, clan, [-uses[letter] for letter in letters]

    ordered = (
        families[letters] for _, letters in sorted(enumerate(families), key=lambda f: place(*f))
    )
    return [family[i : i + largest] for family in ordered for i in range(0, len(family), largest)]
