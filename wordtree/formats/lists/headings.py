"""The rows of a table that are not data: titles, a header, and a row of totals."""

import math
import re
from dataclasses import replace
from pathlib import Path

from wordtree.errors import InputError, Note
from wordtree.formats.lists import tables
from wordtree.formats.lists.splitting import MOST_HEADINGS, pieces, split_file
from wordtree.formats.lists.tables import FLAGS, NO_VALUE, WORD_NAMES, Column, UserTable, shape_of
from wordtree.formats.text.spreadsheets import BOOLEANS, numbers_of
from wordtree.model.words import quoted

# What may stand above words. Excel calls a column Column1, and R and pandas call it x and 0.
TITLE = re.compile(rf"({'|'.join(WORD_NAMES)}|wordle|wordlist|list|number)(e?s)?|sep=|\D+1|.*:")
_OTHER_NAME = re.compile(r"(count|rank|score|date|n|note|hint|weight|freq|class|share|text)s?")
_TOTALS = {"total", "totals", "total:", "sum", "grand total"}


def read_table(path: Path, note: Note) -> UserTable:
    """Return a file's rows below its headings. The last heading may be the table's header."""
    table = split_file(path, note)
    for _ in range(MOST_HEADINGS if table.lines else 0):
        top = table.rows[0]
        # Tables that were joined each bring their header.
        kept = [n for n, row in enumerate(table.rows) if n and (row != top or not top[1:])]
        rows, lines = [table.rows[n] for n in kept], [table.lines[n] for n in kept]
        below = replace(table, rows=rows, lines=lines, header=[])
        if not (rows and _is_heading(table, below)):
            break
        note(f"{table.at(0)}: {quoted(' '.join(pieces(top)))} was taken as a heading")
        is_title = not any(top[1:]) or (table.delimiter == " " and _is_sentence(table, below))
        is_header = len(top) in (below.width, 1 + below.columns[-1].number) and not is_title
        table = replace(below, header=top if is_header or top == [table.choice] else [])
        if WORD_NAMES.intersection(table.header):
            break
    if table.choice and sum(column.is_chosen for column in table.columns) != 1:
        problem = f"{quoted(table.choice)} is not the name or number of one column"
        advice = tables.how_to_choose(tables.names_of(table.columns))
        raise InputError(f"{table.name}: {problem}. {advice}")
    return table


def _is_heading(table: UserTable, below: UserTable) -> bool:
    """Return whether the top row is a heading. If it may as well have a word, it is refused."""
    top = dict(enumerate(table.rows[0]))
    words = min(below.columns, key=lambda column: column.doubts)
    others = [] if below.is_grid else [column for column in below.columns if column is not words]
    own = [top.get(words.number, "")] if others else pieces(table.rows[0])  # Its would-be words.
    beside = {column: cell for column in others if (cell := top.get(column.number))}
    is_chosen = table.choice in top.values() and re.search(r"\D", table.choice)
    if is_chosen or any(_is_header(row, others) for row in below.rows[:MOST_HEADINGS]):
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
    is_phrase = len(below.columns) == 1 and own[1:][-1:] == ["words"]  # As "Valid words" is.
    if is_named + is_misplaced + has_other_name + is_phrase > 1:
        return True
    rest = below.cells(words) if others else [word for row in below.rows for word in pieces(row)]
    if rest[1:] and rest == sorted(rest) and (is_named or own[-1] <= rest[0]):
        return own + rest != sorted(own + rest)
    advice = "Put # before a heading, or move a word further down"
    raise table.error(0, f"{quoted(' '.join(own))} may be a heading or a word. {advice}")


def _is_sentence(table: UserTable, below: UserTable) -> bool:
    """Return whether the top row is a sentence above a grid of words, as "Answers so far" is."""
    top, text = table.rows[0], re.sub(" +", " ", table.text)
    return below.is_grid and ("list" in top or " ".join(top).capitalize() in text)


def _is_header(row: list[str], others: list[Column]) -> bool:
    """Return whether the row has "word" or "answer", and a name in a column of figures."""
    names = ("".join(row[column.number :][:1]) for column in others if column.is_figures)
    has_name = any(name.isalpha() and not NO_VALUE.fullmatch(name) for name in names)
    return has_name and ("word" in row or "answer" in row)


def _could_hold(column: Column, cell: str) -> bool:
    is_like = re.search(r"(?<![a-z])\d", cell) if column.is_figures else cell in FLAGS
    return bool(is_like or cell in column.cells[1:] or NO_VALUE.fullmatch(cell))


def words_in(table: UserTable, column: Column) -> list[str]:
    """Return a column's words, once any row of totals is taken off the end of the table.

    TOTAL is a word too, unless its row sums the others.
    """
    if table.lines[1:] and _TOTALS.intersection(last := table.rows[-1]):
        word = table.cells(column)[-1]
        has_sums = any(_ends_in_sum(table.cells(other)) for other in table.columns)
        if shape_of(word) != column.shape or (word in _TOTALS and has_sums):
            table.note(f"{table.at(-1)}: this was taken as a row of totals")
            table.drop_last_row()
        elif word in _TOTALS and not pieces(last)[1:] and pieces(table.rows[-2])[1:]:
            raise table.error(-1, f'is "{word}" a word? Move it up, or delete it')
    return restored_cells(table, column)


def restored_cells(table: UserTable, column: Column) -> list[str]:
    """Return a column's cells. Where a spreadsheet has translated FALSE, it is turned back."""
    words = table.cells(column)
    lost = {"true", "false"}.difference(words)
    booleans = {w for w in BOOLEANS.keys() & words if re.search(rf"\b{w.upper()}\b", table.text)}
    for row, word in enumerate(words):
        # FALSO among five-letter words may be Spanish, but not among wordtree's own openers.
        is_changed = len(word) != column.shape[1] or column.name == "opener"
        if word in booleans and is_changed and (meant := BOOLEANS[word]) in lost:
            table.note(f'{table.at(row)}: "{word}" was taken as a spreadsheet\'s "{meant}"')
            words[row] = meant
    return words


def _ends_in_sum(cells: list[str]) -> bool:
    *parts, total = (figure or 0 for figure in numbers_of(cells)[0])
    is_numbering = parts == [1, 2]  # These add up to 3 by chance.
    return math.isclose(sum(parts), total, rel_tol=1e-3) and max(parts) < total and not is_numbering
