"""Telling a title, a header or a row of totals from a list's words."""

import re
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.lists.columns import LETTERS, SAMPLE, columns_of, likeliest, shape_of
from wordtree.formats.lists.rows import Row

_NAME_OF_WORDS = re.compile(
    r"(word|answer|solution|opener|equation|prime|lemma|target|palabra|mot)s?"
    r"|guess(es)?|wort|wörter|lösung|parol[ae]|woord(en)?|слово|слова"
)
_IN_TITLES = {"wordle", "wordlist", "list", "number", "numbers", "sep="}
_NO_VALUE = {"na", "nan", "none", "null", "unknown"}
_LONGEST_PHRASE = 3  # Words in a title such as "valid words".
_SORTED_BY_INTENT = 8  # So many words are not in order by chance.


def names_words(cell: str) -> bool:
    """Is it what people call a column of words?"""
    return bool(_NAME_OF_WORDS.fullmatch(cell))


def is_heading(row: Row, below: list[Row], path: Path) -> bool:
    """A first row that is neither a heading nor words is left to be reported with its line."""
    top = _TopRow(row, below[-SAMPLE:])
    if top.has_figures_below:
        return top.heads_figures()
    if top.names and len(top.words) == 1 and not top.misfits:
        return _is_out_of_order(row, below, path)
    return top.is_title()


class _TopRow:
    def __init__(self, row: Row, below: list[Row]) -> None:
        self.words, self._has_digit = row.words[:SAMPLE], _has_digit(row)
        columns = columns_of(below)
        self._column, self._is_single_column = likeliest(columns)[0], len(columns) == 1
        self._is_table = len(row.cells) > 1 and len({column.shape for column in columns}) > 1
        self._cell = "".join(row.cells[self._column.number :][:1])
        self.misfits = [word for word in self.words if shape_of(word) != self._column.shape]
        self.has_figures_below = 2 * sum(map(_has_digit, below)) > len(below)
        names = {word for word in self.words if names_words(word) or word in _IN_TITLES}
        on_every_row = set(below[0].words) & set(below[-1].words) if below[1:] else set()
        self.names = names - on_every_row

    def heads_figures(self) -> bool:
        """Above rows with counts or dates, a heading has words in place of those."""
        if self._has_digit:
            names_in_prose = bool(self.names) and any(map(str.isalpha, self.misfits))
            return names_in_prose or (self._cell.isdigit() and self._column.shape.kind == LETTERS)
        others = (word for word in self.words if word != self._cell and word not in _NO_VALUE)
        return bool(self.names) or any(map(str.isalpha, others)) or self.words == self.misfits

    def is_title(self) -> bool:
        """Above words alone, a heading names the list, or has little that could be in it."""
        if self.names:
            is_phrase = self._is_single_column and len(self.words) <= _LONGEST_PHRASE
            return bool(self.misfits) or self._is_table or is_phrase
        if len(self.words) == 1:
            return self.words[0].endswith(":")
        is_table_row = self._is_table and shape_of(self._cell) == self._column.shape
        return 2 * len(self.misfits) > len(self.words) and not is_table_row


def may_be_heading(words: list[str], text: str) -> bool:
    """Does the first word stand out: by its meaning, out of order, or by its capital?"""
    first, *rest = words
    is_out_of_order = len(rest) >= _SORTED_BY_INTENT and first > rest[0] and rest == sorted(rest)
    typed, others = [*text.split(maxsplit=1), "", ""][:2]
    is_capital = typed == first.title() != first and (others.islower() or others.isupper())
    return names_words(first) or is_out_of_order or is_capital


def is_footer(row: Row, above: list[Row]) -> bool:
    """TOTAL is a word too. It labels a row that sums a column, or has gaps that the others lack."""
    if not above or not {"total", "totals", "sum", "grand total"} & set(row.cells):
        return False
    columns = zip(row.cells, *(other.cells for other in above), strict=False)
    return len(row.words) < min(len(other.words) for other in above) or any(
        _count(last) == sum(map(_count, cells)) > 0 for last, *cells in columns
    )


def _count(cell: str) -> int:
    return int(re.sub(r"\D", "", cell)[:20] or 0)


def _has_digit(row: Row) -> bool:
    return any(re.search(r"\d", cell) for cell in row.cells)


def _is_out_of_order(row: Row, below: list[Row], path: Path) -> bool:
    """A first line such as "words" may be a word itself. Only a sorted list shows which."""
    [first], rest = row.words, [word for other in below for word in other.words]
    if first not in rest and (len(rest) < 2 or rest != sorted(rest)):
        raise InputError(
            f'{path.name}, line {row.line}: "{first}" may be a heading or a word. '
            "Put # before a heading, or move a word further down"
        )
    return first in rest or first > rest[0]
