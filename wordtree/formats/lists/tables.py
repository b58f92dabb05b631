"""Finding the words among rows of cells: under any headings, in one column or in all."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.columns import SAMPLE, columns_of, likeliest
from wordtree.formats.lists.headings import is_footer, is_heading, may_be_heading, names_words
from wordtree.formats.lists.rows import Row, read_rows
from wordtree.model.words import Listed, quoted

_MOST_HEADINGS = 5


def table_entries(text: str, path: Path, note: Note) -> list[Listed]:
    rows, header = read_rows(text, path), list[str]()
    for _ in range(_MOST_HEADINGS):
        if len(rows) < 2 or not is_heading(rows[0], rows[1:], path):
            break
        line, header = row = rows.pop(0)
        note(f"{path.name}, line {line}: {quoted(' '.join(row.words))} was taken as a heading")
    column = _word_column(rows, header, path) if rows else None
    if column is not None:
        note(f"{path.name}: the words were taken from column {column + 1}")
        if is_footer(rows[-1], rows[:-1]):
            note(f"{path.name}, line {rows.pop().line}: this was taken as a row of totals")
    entries = list(islice(_entries(rows, column, path), limits.WORDS + 1))
    if entries and may_be_heading([word for _, word in entries], text):
        line, word = entries[0]
        note(f"{path.name}, line {line}: {quoted(word)} was taken as a word, not as a heading")
    return entries


def _entries(rows: list[Row], column: int | None, path: Path) -> Iterator[Listed]:
    for row in rows:
        words = row.words if column is None else row.cells[column : column + 1]
        if column is not None and not any(words):
            raise InputError(f"{path.name}, line {row.line}: column {column + 1} has no word")
        yield from (Listed(row.line, word) for word in words)


def _word_column(rows: list[Row], header: list[str], path: Path) -> int | None:
    """The one column that has the words, or None if every cell is a word."""
    columns, width = columns_of(rows), mode(len(row.cells) for row in reversed(rows[-SAMPLE:]))
    names = dict(enumerate(header)) if len(header) == width else {}
    named = [column for column in columns if names_words(names.get(column.number, ""))]
    if len(columns) == 1 or width == 1 or (len(rows) == 1 and not named):
        return None
    first, *others = likeliest([column for column in named if column.may_be_words] or columns)
    if not names and all(c.share(first.shape) >= 0.5 and not c.is_labels for c in columns):
        return None
    if others and first.may_be_words:
        raise InputError(
            f"{path.name}, line {rows[0].line}: the words may be in column {first.number + 1} or "
            f'column {others[0].number + 1}: add a header row that calls just one of them "word"'
        )
    return first.number if first.may_be_words or not others else None
