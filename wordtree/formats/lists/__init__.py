"""A user's lists, weights and past answers. `docs/lists.md` states how they are read.

Each reader takes `FILE` or `FILE#NAME`, and gives a note on whatever it passes over.
"""

import re
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import Note, no_note
from wordtree.formats.lists import columns
from wordtree.formats.lists.columns import Column
from wordtree.formats.lists.headings import TITLE, drop_headings, drop_totals
from wordtree.formats.lists.history import history_of
from wordtree.formats.lists.tables import Table, clean_cell, pieces, read_table
from wordtree.formats.lists.weights import weight_columns, weights_of
from wordtree.formats.text.files import split_choice
from wordtree.model.history import Day, History
from wordtree.model.weights import LIKELY, Figures
from wordtree.model.words import WordList, make_list, own_name, quoted

_SORTED_BY_INTENT = 8  # So many words are not in order by chance.


def read_list(path: Path, note: Note = no_note, *, may_be_empty: bool = False) -> WordList:
    """Return the words of a file."""
    table = _table(path, note)
    words = _words(table, _word_column(table, note), note, may_be_empty)
    return WordList(own_name(table.name), words)


def read_answers(path: Path, note: Note = no_note) -> WordList:
    """Return the words of a file, with a note if it also has what may be meant as weights."""
    table = _table(path, note)
    words = _words(table, column := _word_column(table, note), note, may_be_empty=False)
    if column and weight_columns(table, column):
        advice = f"To weigh the answers, add --weights {split_choice(path)[0]}"
        note(f"{table.name}: its numbers were not used. {advice}")
    return WordList(own_name(table.name), words)


def read_past(path: Path, note: Note = no_note) -> History:
    """Return each past answer with its day, if that is given, in the file's order."""
    table = _table(path, note)
    column = _word_column(table, note, is_history=True)
    words = _words(table, column, note, may_be_empty=True)
    if not column:
        return [Day(word) for word in words]
    others = [other for other in columns.columns_of(table) if other.number != column.number]
    return history_of(table, words, others, note)


def read_weights(path: Path, note: Note = no_note) -> Figures:
    """Return the number beside each word of a file."""
    table = _table(path, note)
    return Figures(own_name(table.name, [LIKELY]), weights_of(table, note))


def _table(path: Path, note: Note) -> Table:
    table = read_table(path, note)
    drop_headings(table, note)
    return table


def _word_column(table: Table, note: Note, is_history: bool = False) -> Column | None:
    """Return the one column that has the words, or None if every cell is a word."""
    found = columns.columns_of(table)
    chosen = columns.chosen_column(table, found)
    if chosen and not (is_history and chosen.is_dates):
        return chosen
    if len(found) < 2 or not table.rows:
        return None
    if not (table.header or table.rows[1:] or any(column.is_figures for column in found)):
        return None
    if not table.header and columns.is_grid(table, found):
        is_in_doubt = table.rows[1:] and any(column.repeats for column in found)  # Labels repeat.
        return columns.only_column(table, "words", found) if is_in_doubt else None
    column = columns.word_column(table, found)
    note(f"{table.name}: the words were taken from {column}")
    return column


def _words(table: Table, column: Column | None, note: Note, may_be_empty: bool) -> list[str]:
    """Return the words of a column or of every cell, in order, once they are seen to be a list."""
    if column:
        drop_totals(table, column, note)
        listed = [*enumerate(columns.words_in(table, column, note))]
        _check_rows(table, column, listed)
    else:
        rows = (pieces(row) if table.lines else map(clean_cell, row) for row in table.rows)
        found = ((n, word) for n, row in enumerate(rows) for word in row if word)
        listed = [*islice(found, limits.WORDS + 1)]
    if may_be_empty and not listed:
        return []
    alphabet = make_list(table.name, listed, table.line).alphabet
    first, *rest = words = [word for _, word in listed]
    is_out_of_order = len(rest) >= _SORTED_BY_INTENT and first > rest[0] and rest == sorted(rest)
    is_capitalised = re.match(r"[A-Z][a-z]+\n([a-z]+|[A-Z]+)\b", table.text)
    if is_out_of_order or is_capitalised or TITLE.fullmatch(first):
        note(f"{table.at(0)}: {quoted(first)} was taken as a word, not as a heading")
    if {*map(str.isalpha, alphabet)} == {True, False}:
        odd = next(word for word in words if not word.isalpha())
        note(f'{table.name}: digits and signs were read as letters, as in "{odd}"')
    return words


def _check_rows(table: Table, column: Column, listed: list[tuple[int, str]]) -> None:
    """Refuse a row with no word, or one whose word may have slipped into another column."""
    width = table.width
    for row, word in listed:
        if not word:
            raise table.error(row, f"column {column.number + 1} has no word")
        cells = table.rows[row]
        shift = column.number and len(cells) - width  # A cell too many or few may be before it.
        slipped = "".join(map(clean_cell, cells[column.number + shift :][:1]))
        if shift and columns.shape_of(slipped) == column.shape:
            raise table.error(row, f"it has {len(cells)} cells, but the others have {width}")
