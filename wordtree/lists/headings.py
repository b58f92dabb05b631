"""Telling a title, a header or a row of totals from a list's words."""

import re
from pathlib import Path

from wordtree.errors import InputError, Note
from wordtree.lists.columns import SAMPLE, columns_of, likeliest, shape_of
from wordtree.lists.rows import Row

_NAME = re.compile(
    r"(word|answer|solution|opener|equation|prime|number|wordle|wordlist|list|palabra|mot)s?"
    r"|guess(es)?|wort|wörter|lösung|parol[ae]|woord(en)?|слово|слова|sep="
)


def names_words(cell: str) -> bool:
    """Is it what people call a list, or a column of words?"""
    return bool(_NAME.fullmatch(cell))


def is_heading(row: Row, below: list[Row], path: Path, note: Note) -> bool:
    """A first row that is neither a heading nor words is left to be reported with its line."""
    words, usual = row.words[:SAMPLE], likeliest(columns_of(below))[0].shape
    misfits = [word for word in words if shape_of(word) != usual]
    is_named = any(map(names_words, words))
    sample = below[-SAMPLE:]
    has_figures_below = 2 * sum(map(_has_digit, sample)) > len(sample)
    if has_figures_below and not _has_digit(row):
        return is_named or len(words) > 1 or bool(misfits)
    if len(words) == 1:
        if is_named and not misfits:
            return _is_out_of_order(row, below, path, note)
        return is_named or words[0].endswith(":")
    if is_named:
        return any(word.isalpha() for word in misfits)
    return not has_figures_below and 2 * len(misfits) > len(words)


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


def _is_out_of_order(row: Row, below: list[Row], path: Path, note: Note) -> bool:
    """A first line such as "words" may be a word itself. Only a sorted list shows which."""
    [first], rest = row.words, [word for other in below for word in other.words]
    if first in rest:
        return True
    if len(rest) < 2 or rest != sorted(rest):
        raise InputError(
            f'{path.name}, line {row.line}: "{first}" may be a heading or a word. '
            "Put # before a heading, or move a word further down"
        )
    if first < rest[0]:
        note(f'{path.name}, line {row.line}: "{first}" was taken as a word, not as a heading')
    return first > rest[0]
