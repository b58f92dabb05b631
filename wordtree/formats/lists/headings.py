"""Telling a title, a header or a row of totals from the rows that have words."""

import math
import re
from dataclasses import replace

from wordtree.errors import Note
from wordtree.formats.lists.columns import (
    NAME_OF_WORDS,
    NO_VALUE,
    Column,
    columns_of,
    is_grid,
    shape_of,
)
from wordtree.formats.lists.tables import Table, cleaned, pieces
from wordtree.formats.spreadsheets import BOOLEANS, numbers_of
from wordtree.model.words import quoted

MOST_HEADINGS = 5

_TITLE = re.compile(rf"{NAME_OF_WORDS.pattern}|wordle|wordlist|list|numbers?|sep=|\D+1|.*:")
_NAME = re.compile(
    r"(count|rank|score|date|day|id|no|n|note|hint|label|weight|meaning|definition|tag|type)s?"
    r"|freq(uency)?|index|prob(ability)?|share|total|mean|value|pos|token|terms?|entry|vocab|text"
    rf"|name|class|seen|used|anzahl|datum|\w+_\w+|{NAME_OF_WORDS.pattern}"
)
_TOTALS = {"total", "totals", "total:", "sum", "grand total"}


def drop_headings(table: Table, note: Note) -> None:
    """The last heading names the columns, if it has a cell for each."""
    for _ in range(MOST_HEADINGS if table.lines else 0):
        top = table.rows[0]  # Tables that were joined each bring their header.
        kept = [
            row for row, cells in enumerate(table.rows) if row and (cells != top or not top[1:])
        ]
        below = replace(table, rows=[table.rows[row] for row in kept])
        if not ((columns := columns_of(below)) and _is_heading(table, below, columns)):
            return
        note(f"{table.at(0)}: {quoted(' '.join(pieces(top)))} was taken as a heading")
        table.rows, table.lines = below.rows, [table.lines[row] for row in kept]
        names, is_words = cleaned(top), is_grid(below, columns)
        is_header = len(top) in (below.width, 1 + max(c.number for c in columns)) and len(top) > 1
        if is_words and table.delimiter == " ":  # Spaces split a title as they do a header.
            is_header = is_header and (text := " ".join(map(str, top))) != text.capitalize()
            names = [""] * len(top)
        table.header = names if is_header and not (is_words and len(pieces(top)) < 2) else []
        if any(map(NAME_OF_WORDS.fullmatch, table.header)) and pieces(top)[1:]:
            return


def _is_heading(table: Table, below: Table, columns: list[Column]) -> bool:
    """A top row that is neither a heading nor words stays, to be reported with its line."""
    top = dict(enumerate(cleaned(table.rows[0])))
    best, *others = columns[:1] if is_grid(below, columns) else columns
    own = [top.get(best.number, "")] if others else pieces(table.rows[0])  # Its would-be words.
    beside = {column: cell for column in others if (cell := top.get(column.number))}
    misfits = [word for word in own if shape_of(word) != best.shape]
    is_title = any(map(_TITLE.fullmatch, own)) or own in (["x"], ["0"])  # As R and pandas write.
    if any(_is_value(cell, column) for column, cell in beside.items()):
        return bool(misfits) and own[0] == "word" and not best.doubts[-1]
    if 2 * len(misfits) > len(own):
        return is_title or bool(others) or len(own) == 2 or len({*map(len, own)}) > 1
    # It could be words. Two signs make it a heading, but one alone leaves that in doubt.
    is_named = is_title or bool(others and _NAME.fullmatch(own[0]))
    is_misplaced = any(column.repeats or column.is_figures for column in beside)
    names = [cell for column, cell in beside.items() if is_named or column.is_figures]
    is_phrase = len(columns) == 1 < len(own) and own[-1] == "words"
    signs = is_named + is_misplaced + any(map(_NAME.fullmatch, misfits + names)) + is_phrase
    if own[4:] or signs > 1 or not (is_title or is_misplaced):
        return not own[4:] and (signs > 1 or not {"word", "answer"}.isdisjoint(beside.values()))
    rest = below.column(best.number) if others else [w for row in below.rows for w in pieces(row)]
    if rest[1:] and rest == sorted(rest) and (is_title or own[-1] <= rest[0]):
        return own + rest != sorted(own + rest)  # Only a sorted list shows which it is.
    advice = "Put # before a heading, or move a word further down"
    raise table.error(0, f"{quoted(' '.join(own))} may be a heading or a word. {advice}")


def _is_value(cell: str, column: Column) -> bool:
    is_figure = re.search(r"(?<![a-z])\d", cell) and column.is_figures
    is_flag = cell in BOOLEANS or (column.is_flags and cell in ("yes", "no"))
    return bool(is_figure or is_flag or cell in column.cells[1:] or NO_VALUE.fullmatch(cell))


def is_header_alone(table: Table) -> bool:
    names = cleaned(table.rows[0]) if len(table.lines) == 1 and not table.header else [""]
    return all(map(_NAME.fullmatch, names)) and ("word" in names or len({*map(len, names)}) > 1)


def drop_totals(table: Table, column: Column, note: Note) -> None:
    """TOTAL is a word too. In the words' column, it labels only a row that sums the others."""
    if not table.lines[1:] or _TOTALS.isdisjoint(last := cleaned(table.rows[-1])):
        return
    word = "".join(last[column.number :][:1])
    if shape_of(word) != column.shape or (word in _TOTALS and _sums(table)):
        note(f"{table.at(-1)}: this was taken as a row of totals")
        del table.rows[-1], table.lines[-1]
    elif word in _TOTALS and not pieces(last)[1:] and pieces(table.rows[-2])[1:]:
        raise table.error(-1, f'is "{word}" a word? Move it up, or delete it')


def _sums(table: Table) -> bool:
    """The ranks 1, 2 and 3 add up only by chance."""
    for column in columns_of(table):
        *parts, total = (figure or 0 for figure in numbers_of(table.column(column.number))[0])
        if math.isclose(sum(parts), total, rel_tol=1e-3) and max(parts) < total and parts != [1, 2]:
            return True
    return False
