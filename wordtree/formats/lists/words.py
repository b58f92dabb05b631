"""Reading a list of words, which may fill a file or be one column of a table."""

import re
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import Note, no_note
from wordtree.formats.lists.headings import TITLE, read_table, restored_cells, words_in
from wordtree.formats.lists.splitting import pieces
from wordtree.formats.lists.tables import Column, UserTable, shape_of
from wordtree.formats.lists.weights import weight_columns
from wordtree.formats.text.files import split_choice
from wordtree.model.words import WordList, make_list, own_name, quoted

_SORTED_BY_INTENT = 8  # So many words are not in order by chance.


def read_list(
    path: Path, note: Note = no_note, *, may_be_empty: bool = False, may_weigh: bool = False
) -> WordList:
    """Return the words of a file. With `may_weigh`, numbers beside them get a note."""
    table = read_table(path, note)
    column, words = listed_words(table, table.columns, may_be_empty)
    if may_weigh and column and weight_columns(table, column):
        advice = f"To weigh the answers, add --weights {split_choice(path)[0]}"
        note(f"{table.name}: its numbers were not used. {advice}")
    return WordList(own_name(table.name), words)


def listed_words(
    table: UserTable, columns: list[Column], may_be_empty: bool
) -> tuple[Column | None, list[str]]:
    """Return which of these columns has the words, or None if all have, and the words in order."""
    if column := _word_column(table, columns):
        listed = [*enumerate(words_in(table, column))]
        _check_rows(table, column, listed)
    else:
        cells = table.rows
        if table.lines and table.columns and max(map(len, table.rows)) == 1:
            cells = [[cell] for cell in restored_cells(table, table.columns[0])]
        rows = map(pieces, cells) if table.lines else cells
        found = ((n, word) for n, row in enumerate(rows) for word in row if word)
        listed = [*islice(found, limits.WORDS + 1)]
    if may_be_empty and not listed:
        return column, []
    alphabet = make_list(table.name, listed, table.line).alphabet
    first, *rest = words = [word for _, word in listed]
    is_out_of_order = len(rest) >= _SORTED_BY_INTENT and first > rest[0] and rest == sorted(rest)
    is_capitalised = re.match(r"[A-Z][a-z]+\n([a-z]+|[A-Z]+)\b", table.text)
    if is_out_of_order or is_capitalised or TITLE.fullmatch(first):
        table.note(f"{table.at(0)}: {quoted(first)} was taken as a word, not as a heading")
    if {*map(str.isalpha, alphabet)} == {True, False}:
        odd = next(word for word in words if not word.isalpha())
        table.note(f'{table.name}: digits and signs were read as letters, as in "{odd}"')
    return column, words


def _word_column(table: UserTable, columns: list[Column]) -> Column | None:
    if chosen := [column for column in columns if column.is_chosen]:
        return chosen[0]
    is_one_line = not (table.header or table.rows[1:] or any(c.is_figures for c in table.columns))
    if is_one_line or not (table.columns[1:] and table.rows):
        return None
    if table.is_grid and not table.header:
        is_in_doubt = table.rows[1:] and any(c.repeats for c in columns)  # They may be labels.
        return table.only("words", columns) if is_in_doubt else None
    column = table.word_column(columns)
    table.note(f"{table.name}: the words were taken from {column}")
    return column


def _check_rows(table: UserTable, column: Column, listed: list[tuple[int, str]]) -> None:
    """Refuse a row with no word, or one whose word may have slipped into another column."""
    for (row, word), cells in zip(listed, table.rows, strict=True):
        if not word:
            raise table.error(row, f"column {column.number + 1} has no word")
        shift = column.number and len(cells) - table.width
        if shift and shape_of("".join(cells[column.number + shift :][:1])) == column.shape:
            raise table.error(row, f"it has {len(cells)} cells, but the others have {table.width}")
