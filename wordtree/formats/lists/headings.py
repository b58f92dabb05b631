"""The rows of a table that are not data: titles, a header, and a row of totals."""

import math
import re
from dataclasses import replace

from wordtree.errors import Note
from wordtree.formats.lists import columns
from wordtree.formats.lists.columns import FLAGS, NO_VALUE, WORD_NAMES, Column, shape_of
from wordtree.formats.lists.tables import MOST_HEADINGS, Table, clean_cell, pieces
from wordtree.formats.text.spreadsheets import numbers_of
from wordtree.model.words import quoted

# What may stand above words. Excel calls a column Column1, and R and pandas call it x and 0.
TITLE = re.compile(rf"({'|'.join(WORD_NAMES)}|wordle|wordlist|list|number)(e?s)?|sep=|\D+1|.*:")
_OTHER_NAME = re.compile(r"(count|rank|score|date|n|note|hint|weight|freq|class|share|text)s?")
_TOTALS = {"total", "totals", "total:", "sum", "grand total"}


def drop_headings(table: Table, note: Note) -> None:
    """Take the headings off the top. The last is the header, if it has a name for each column."""
    for _ in range(MOST_HEADINGS if table.lines else 0):
        top, names = table.rows[0], [*map(clean_cell, table.rows[0])]
        # Tables that were joined each bring their header.
        kept = [n for n, row in enumerate(table.rows) if n and (row != top or not top[1:])]
        below = replace(table, rows=[table.rows[n] for n in kept], header=[])
        if not ((found := columns.columns_of(below)) and _is_heading(table, below, found)):
            return
        note(f"{table.at(0)}: {quoted(' '.join(pieces(top)))} was taken as a heading")
        table.rows, table.lines = below.rows, [table.lines[n] for n in kept]
        text = " ".join(map(str, top))
        is_sentence = table.delimiter == " " and (text == text.capitalize() or "list" in names)
        is_title = not any(names[1:]) or (is_sentence and columns.is_grid(below, found))
        is_header = len(top) in (below.width, 1 + found[-1].number) and not is_title
        table.header = names if is_header or names == [table.choice] else []
        if WORD_NAMES.intersection(table.header):
            return


def _is_heading(table: Table, below: Table, found: list[Column]) -> bool:
    """Return whether the top row is a heading. If it may as well have a word, it is refused."""
    top = dict(enumerate(map(clean_cell, table.rows[0])))
    words = columns.likeliest_words(found)[0]
    others = [] if columns.is_grid(below, found) else [c for c in found if c is not words]
    own = [top.get(words.number, "")] if others else pieces(table.rows[0])  # Its would-be words.
    beside = {column: cell for column in others if (cell := top.get(column.number))}
    is_chosen = table.choice in top.values() and re.search(r"\D", table.choice)
    if is_chosen or _is_above_header(below, others):
        return True
    # 1. A row is data if a cell beside its word fits its column, unless that cell is all it says.
    if any(_could_hold(column, cell) for column, cell in beside.items()):
        return own == [""] and len(beside) == 1 and bool(re.search(r"[^\W\d]{3}:? ", top[0]))
    # 2. It is a heading if it has no word. Words of one wrong length stay, to be reported.
    is_named = any(map(TITLE.fullmatch, own)) and not own[4:]
    misfits = [word for word in own if shape_of(word) != words.shape]
    if 2 * len(misfits) > len(own):
        is_prose = len(own) == 2 or len({*map(len, own)}) > 1
        return is_named or is_prose or bool(others) or own in (["x"], ["0"])
    if {"word", "answer"}.intersection([*misfits, *beside.values()]):
        return True
    # 3. It could be words. Two signs of a heading settle that, or else the list's order must.
    is_misplaced = any(column.repeats or column.is_figures for column in beside)
    if not (is_named or is_misplaced):
        return False
    has_other_name = any(map(_OTHER_NAME.fullmatch, [*own, *beside.values()]))
    is_phrase = len(found) == 1 and own[1:][-1:] == ["words"]  # As "Valid words" is.
    if is_named + is_misplaced + has_other_name + is_phrase > 1:
        return True
    rest = below.cells(words.number) if others else [w for row in below.rows for w in pieces(row)]
    if rest[1:] and rest == sorted(rest) and (is_named or own[-1] <= rest[0]):
        return own + rest != sorted(own + rest)
    advice = "Put # before a heading, or move a word further down"
    raise table.error(0, f"{quoted(' '.join(own))} may be a heading or a word. {advice}")


def _is_above_header(below: Table, others: list[Column]) -> bool:
    """Return whether one of the next rows has "word" or "answer", and text where figures belong."""
    for row in below.rows[:MOST_HEADINGS]:
        cells = dict(enumerate(map(clean_cell, row)))
        over_figures = [cells.get(column.number, "") for column in others if column.is_figures]
        has_name = any(cell.isalpha() and not NO_VALUE.fullmatch(cell) for cell in over_figures)
        if has_name and {"word", "answer"}.intersection(cells.values()):
            return True
    return False


def _could_hold(column: Column, cell: str) -> bool:
    is_figure = column.is_figures and re.search(r"(?<![a-z])\d", cell)
    is_flag = cell in FLAGS and not column.is_figures
    return bool(is_figure or is_flag or cell in column.cells[1:] or NO_VALUE.fullmatch(cell))


def drop_totals(table: Table, words: Column, note: Note) -> None:
    """Take a row of totals off the end. TOTAL is a word too, unless its row sums the others."""
    if not table.lines[1:] or _TOTALS.isdisjoint(last := [*map(clean_cell, table.rows[-1])]):
        return
    word = last[words.number] if words.number < len(last) else ""
    has_sums = any(_ends_in_sum(table.cells(column.number)) for column in columns.columns_of(table))
    if shape_of(word) != words.shape or (word in _TOTALS and has_sums):
        note(f"{table.at(-1)}: this was taken as a row of totals")
        del table.rows[-1], table.lines[-1]
    elif word in _TOTALS and not pieces(last)[1:] and pieces(table.rows[-2])[1:]:
        raise table.error(-1, f'is "{word}" a word? Move it up, or delete it')


def _ends_in_sum(cells: list[str]) -> bool:
    *parts, total = (figure or 0 for figure in numbers_of(cells)[0])
    is_numbering = parts == [1, 2]  # These add up to 3 by chance.
    return math.isclose(sum(parts), total, rel_tol=1e-3) and max(parts) < total and not is_numbering
