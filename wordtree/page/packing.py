"""Short texts for the page's word lists, trees and tables. `scripts/files/packed.js` reads them."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from wordtree.batch.table import Row, best_first
from wordtree.model.tree import Node
from wordtree.model.words import WordList

_MOST_SHARED = 9  # One digit.


def packed_list(words: WordList) -> dict[str, object]:
    """Return each word as a digit that counts the letters shared with the last, and the rest.

    >>> packed_list(WordList("example", ["cloud", "clout", "crane"]))
    {'length': 5, 'packed': '0cloud4t1rane'}
    """
    parts = []
    for before, word in pairwise(["", *words.words]):
        shared = 0
        while shared < _MOST_SHARED and before.startswith(word[: shared + 1]):
            shared += 1
        parts.append(f"{shared}{word[shared:]}")
    return {"length": len(words.words[0]), "packed": "".join(parts)}


def packed_tree(root: Node) -> str:
    """Return the guesses, depth first and in the order of their patterns, with spaces between.

    The page finds the patterns again by playing the words. So a leaf, whose guess is the one word
    that is left, can be an empty string.

    >>> leaf = Node("match", 1, {})
    >>> packed_tree(Node("climb", 3, {"y....": Node("batch", 2, {".GGGG": leaf}), "y..y.": leaf}))
    'climb batch  '
    """

    def guesses(node: Node) -> Iterator[str]:
        yield node.guess if node.then else ""
        for pattern in sorted(node.then):
            yield from guesses(node.then[pattern])

    return " ".join(guesses(root))


def packed_table(rows: Iterable[Row]) -> str:
    """Return a line for each run of openers with the same figures, the best first.

    >>> rows = [Row("raise", "loses"), Row("tarse", "wins", 9, 2.25, 3), Row("adieu", "loses")]
    >>> packed_table(rows).splitlines()
    ['tarse w 9 2.25 3 0', 'adieu,raise l']
    """

    def figures(row: Row) -> str:
        if row.verdict != "wins":
            return row.verdict[0]
        return f"w {row.total} {row.mean} {row.worst} {row.optimal:d}"

    runs = groupby(best_first(rows), figures)
    return "\n".join(f"{','.join(row.opener for row in run)} {shared}" for shared, run in runs)
