"""What a column of cells holds: words, or counts, dates and labels."""

import re
from collections import Counter, defaultdict
from itertools import islice, pairwise
from typing import NamedTuple

from wordtree import limits
from wordtree.formats.lists.rows import Row

SAMPLE = 200  # So many rows, or columns, show what a table is like.

LETTERS, EQUATION, DIGITS, OTHER = range(4)  # The lower, the likelier to be a list's words.

_DATE = re.compile(r"\d+([-/.])\d+\1\d+")


class Shape(NamedTuple):
    kind: int
    length: int


def shape_of(cell: str) -> Shape:
    if cell.isalpha():
        return Shape(LETTERS, len(cell))
    if cell.isdecimal():
        return Shape(DIGITS, len(cell))
    is_other = _DATE.fullmatch(cell) or not set(cell).isdisjoint(".,:% ")
    return Shape(OTHER if is_other else EQUATION, len(cell))


class Column:
    def __init__(self, number: int, cells: list[str]) -> None:
        self.number, self._cells = number, cells
        self._counts = Counter(map(shape_of, reversed(cells)))  # A heading must not win a tie.
        [(self.shape, _)] = self._counts.most_common(1)

    def share(self, shape: Shape) -> float:
        return self._counts[shape] / len(self._cells)

    @property
    def is_labels(self) -> bool:
        """Is it a few values over and over, such as "noun" and "verb"?"""
        return len(self._cells) >= max(8, 4 * len(set(self._cells)))

    @property
    def may_be_words(self) -> bool:
        kind, length = self.shape
        if kind == OTHER or not limits.SHORTEST_WORD <= length <= limits.LONGEST_WORD:
            return False
        numbers = [int(cell) for cell in self._cells if shape_of(cell) == (DIGITS, length)]
        is_index = len(numbers) > 2 and all(abs(b - a) == 1 for a, b in pairwise(numbers))
        return self.share(self.shape) > 0.5 and not is_index and not self.is_labels


def columns_of(rows: list[Row]) -> list[Column]:
    """The columns that the last rows have something in."""
    columns = defaultdict(list)
    for row in rows[-SAMPLE:]:
        filled = ((number, cell) for number, cell in enumerate(row.cells) if cell)
        for number, cell in islice(filled, SAMPLE):
            columns[number].append(cell)
    return [Column(number, cells) for number, cells in sorted(columns.items())]


def likeliest(columns: list[Column]) -> list[Column]:
    """The columns that are likeliest to have the words. Several are equally likely."""
    best = min((not column.may_be_words, column.shape.kind) for column in columns)
    return [column for column in columns if (not column.may_be_words, column.shape.kind) == best]
