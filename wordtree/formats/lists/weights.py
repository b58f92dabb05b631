"""The weights in a table. One from a corpus has words of every length, and junk."""

import math
import re

from wordtree.errors import InputError, Note
from wordtree.formats.lists.columns import NAME_OF_WORDS, NO_VALUE, Column, columns_of, drop_totals
from wordtree.formats.lists.tables import Table, cleaned
from wordtree.formats.text.spreadsheets import NUMBER, numbers_of
from wordtree.model.words import could_be_word, quoted

_NAMES = "weight|gewicht|poids|peso", "count|occur|anzahl", "freq|häufig", "share|prob|prior"
_NO_WEIGHTS = re.compile(r"ran[kg]|id|no\.?|#|index|year|length")


def weights_of(table: Table, note: Note) -> dict[str, float]:
    of_words, of_weights = _columns(table, note)
    drop_totals(table, of_words, note)
    words, cells = table.column(of_words.number), table.column(of_weights.number)
    figures, doubtful = numbers_of(cells)
    if doubtful and table.delimiter != ",":
        problem = "may have decimals or thousands: save the numbers with no mark for thousands"
        raise table.error(cells.index(doubtful), f"{quoted(doubtful)} {problem}")
    by_word, width = dict[str, float](), len(table.header) or table.width
    for row, (word, cell, figure) in enumerate(zip(words, cells, figures, strict=True)):
        if extra := cleaned(table.rows[row])[width] if table.rows[row][width:] else "":
            if figure is None or of_words.number == width - 1:
                continue  # This is a phrase, which its spaces have split.
            if could_be_word(word) and NUMBER.fullmatch(extra):
                raise table.error(row, "it has a number too many: is a separator in the weight?")
        if figure is None:
            if cell and could_be_word(word) and not NO_VALUE.fullmatch(cell):
                raise table.error(row, f"{quoted(cell)} is not a number")
        elif not 0 <= figure < math.inf:
            raise table.error(row, f"{quoted(word)} weighs {cell[:40]}, but must weigh 0 or more")
        elif by_word.setdefault(word, figure) != figure and could_be_word(word):
            first = table.line(words.index(word))
            raise table.error(row, f"{quoted(word)} has another weight on line {first}")
    return by_word


def _is_numbers(column: Column) -> bool:
    return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in column.cells) >= len(column.cells)


def number_columns(table: Table, words: Column) -> list[Column]:
    found = (c for c in columns_of(table) if _is_numbers(c) and not _NO_WEIGHTS.fullmatch(c.name))
    found = (column for column in found if words.number != column.number < table.width)
    return sorted(found, key=lambda column: column.number)


def _columns(table: Table, note: Note) -> tuple[Column, Column]:
    """Those of the words and of the weights."""

    def likeness(column: Column) -> tuple[bool, bool, int, int]:
        is_named = bool(NAME_OF_WORDS.fullmatch(column.name))
        return not _is_numbers(column), is_named, -column.shape[0], len({*column.cells})

    words = max(columns := columns_of(table), key=likeness, default=None)
    if not (words and (numbers := number_columns(table, words))):
        raise InputError(f"{table.name} has no weights: put a count or a share beside each word")
    named = [column for name in _NAMES for column in numbers if re.search(name, column.name)]
    weights, *rivals = named[:1] or [column for column in numbers if not column.is_index] or numbers
    if rivals:
        advice = 'Call one "weight" in a header'
        raise table.error(0, f"the weights may be in {weights} or {rivals[0]}. {advice}")
    if columns[2:]:
        note(f"{table.name}: the words were taken from {words}, the weights from {weights}")
    return words, weights
