"""The weights in a table. One from a corpus has words of every length, and junk."""

import math
import re

from wordtree.errors import InputError, Note
from wordtree.formats.lists import columns
from wordtree.formats.lists.columns import NO_VALUE, Column, columns_of, is_numbering
from wordtree.formats.lists.headings import drop_totals
from wordtree.formats.lists.tables import Table, clean_cell
from wordtree.formats.text.spreadsheets import NUMBER, numbers_of
from wordtree.model.words import could_be_word, quoted

# If a table has several of these names, the first in this order is taken.
_NAMES = (
    "weights?|gewicht|poids|peso",
    "counts?|occurrences|anzahl",
    "freq|frequency|häufigkeit",
    "share|prob|probability|prior",
)
_NO_WEIGHTS = re.compile(r".*ran[kg].*|(.*[ _])?(id|index)|no\.?|#|order|position|year|date|length")
_RISING_BY_INTENT = 8  # So many numbers do not rise by chance.


def weights_of(table: Table, note: Note) -> dict[str, float]:
    """Return each word's number. Phrases, and words with no number, are passed over."""
    of_words, of_weights = _columns(table, note)
    drop_totals(table, of_words, note)
    words, cells = columns.words_in(table, of_words, note), table.cells(of_weights.number)
    figures, doubtful = numbers_of(cells)
    if doubtful and table.delimiter != ",":
        problem = "may have decimals or thousands: save the numbers with no mark for thousands"
        raise table.error(cells.index(doubtful), f"{quoted(doubtful)} {problem}")
    by_word, width = dict[str, float](), len(table.header) or table.width
    for row, (word, cell, figure) in enumerate(zip(words, cells, figures, strict=True)):
        if extra := "".join(map(clean_cell, table.rows[row][width : width + 1])):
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


def weight_columns(table: Table, words: Column) -> list[Column]:
    """Return the columns with a known name for weights, or else all numbers that are no ranks."""
    numbers = [c for c in columns_of(table) if c.is_numbers and c.number != words.number]
    for name in _NAMES:
        if named := [column for column in numbers if re.fullmatch(name, column.name)]:
            return named
    numbers = [c for c in numbers if c.number < table.width and not _NO_WEIGHTS.fullmatch(c.name)]
    return [column for column in numbers if not is_numbering(table.cells(column.number))]


def _columns(table: Table, note: Note) -> tuple[Column, Column]:
    """Return the column of the words and that of the weights."""
    found = columns_of(table)
    chosen = columns.chosen_column(table, found)
    numbers = [column for column in ([chosen] if chosen else found) if column.is_numbers]
    if not (numbers and found[1:]):
        raise InputError(f"{table.name} has no weights: put a count or a share beside each word")
    others = [column for column in found if column is not chosen]
    words = columns.word_column(table, [c for c in others if not c.is_numbers] or others)
    meant = [chosen] if chosen else weight_columns(table, words)
    if not chosen and all(map(_may_be_ranks, meant)):
        ranks = (meant or numbers)[-1]
        advice = f"If they are weights, put #{ranks.number + 1} after the file's name"
        raise InputError(f"{table.name} has no weights, but ranks or the like in {ranks}. {advice}")
    weights = columns.only_column(table, "weights", meant)
    if found[2:]:
        note(f"{table.name}: the words were taken from {words}, the weights from {weights}")
    return words, weights


def _may_be_ranks(column: Column) -> bool:
    """Return whether its numbers rise steadily, as ranks do when some words were taken out."""
    numbers = columns.whole_numbers(column.cells)
    if len(numbers) < _RISING_BY_INTENT or re.fullmatch("|".join(_NAMES), column.name):
        return False
    # Counts may rise too, but then the greatest is far above the others.
    return numbers == sorted(set(numbers)) and numbers[-1] < 5 * numbers[len(numbers) // 2]
