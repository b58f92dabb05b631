"""Reading weights. A table of them from a corpus has words of every length, and junk."""

import math
import re
from pathlib import Path

from wordtree.errors import InputError, Note, no_note
from wordtree.formats.lists.headings import read_table, words_in
from wordtree.formats.lists.tables import NO_VALUE, Column, UserTable, is_numbering, whole_numbers
from wordtree.formats.text.spreadsheets import NUMBER, numbers_of
from wordtree.model.weights import LIKELY, Figures
from wordtree.model.words import could_be_word, own_name, quoted

# If a table has several of these names, the first in this order is taken.
_NAMES = (
    "weights?|gewicht|poids|peso",
    "counts?|occurrences|anzahl",
    "freq|frequency|häufigkeit",
    "share|prob|probability|prior",
)
_NO_WEIGHTS = re.compile(r".*ran[kg].*|(.*[ _])?(id|index)|no\.?|#|order|position|year|date|length")
_RISING_BY_INTENT = 8  # So many numbers do not rise by chance.


def read_weights(path: Path, note: Note = no_note) -> Figures:
    """Return the number beside each word. Phrases, and words with no number, are passed over."""
    table = read_table(path, note)
    of_words, of_weights = _columns(table)
    words, cells = words_in(table, of_words), table.cells(of_weights)
    figures, doubtful = numbers_of(cells)
    if doubtful and table.delimiter != ",":
        problem = "may have decimals or thousands: save the numbers with no mark for thousands"
        raise table.error(cells.index(doubtful), f"{quoted(doubtful)} {problem}")
    by_word, width = dict[str, float](), len(table.header) or table.width
    for row, (word, cell, figure) in enumerate(zip(words, cells, figures, strict=True)):
        if extra := "".join(table.rows[row][width : width + 1]):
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
    return Figures(own_name(table.name, [LIKELY]), by_word)


def weight_columns(table: UserTable, words: Column) -> list[Column]:
    """Return the columns with a known name for weights, or else all numbers that are no ranks."""
    numbers = [c for c in table.columns if c.is_numbers and c.number != words.number]
    for name in _NAMES:
        if named := [column for column in numbers if re.fullmatch(name, column.name)]:
            return named
    numbers = [c for c in numbers if c.number < table.width and not _NO_WEIGHTS.fullmatch(c.name)]
    numbers = [column for column in numbers if not is_numbering(table.cells(column))]
    return [] if all(map(_rises_steadily, numbers)) else numbers


def _rises_steadily(column: Column) -> bool:
    """Return whether its numbers rise as ranks do when some words were taken out."""
    numbers = whole_numbers(column.cells)
    is_rising = len(numbers) >= _RISING_BY_INTENT and numbers == sorted(set(numbers))
    # Counts may rise too, but then the greatest is far above the others.
    return is_rising and numbers[-1] < 5 * numbers[len(numbers) // 2]


def _columns(table: UserTable) -> tuple[Column, Column]:
    """Return the column of the words and that of the weights."""
    chosen = [column for column in table.columns if column.is_chosen]
    numbers = [column for column in chosen or table.columns if column.is_numbers]
    if not (numbers and table.columns[1:]):
        raise InputError(f"{table.name} has no weights: put a count or a share beside each word")
    others = [column for column in table.columns if not column.is_chosen]
    words = table.word_column([column for column in others if not column.is_numbers] or others)
    if not (meant := chosen or weight_columns(table, words)):
        ranks = numbers[-1]
        advice = f"If they are weights, put #{ranks.number + 1} after the file's name"
        raise InputError(f"{table.name} has no weights, but ranks or the like in {ranks}. {advice}")
    weights = table.only("weights", meant)
    if table.columns[2:]:
        table.note(f"{table.name}: the words were taken from {words}, the weights from {weights}")
    return words, weights
