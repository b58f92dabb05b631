"""What each column of a table holds, and which one is meant."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.dates import ANY_DATE, DATE, MONTH
from wordtree.formats.lists.tables import SAMPLE, Table, clean_cell, sample
from wordtree.formats.text.spreadsheets import BOOLEANS, NUMBER
from wordtree.model.words import quoted

LETTERS, EQUATION, DIGITS, OTHER = range(4)  # The lower, the likelier to be a list's words.

WORD_NAMES = {
    *("word", "answer", "solution", "opener", "guess", "equation", "prime", "lemma", "target"),
    *("token", "term", "palabra", "mot", "wort", "lösung", "parola", "woord", "слово"),
}
NO_VALUE = re.compile(r"#.+|-|\?|n/?a|nan|none|null|unknown")
_MOST_SHOWN = 12
FLAGS = {*BOOLEANS, "yes", "no"}


def shape_of(cell: str) -> tuple[int, int]:
    """Return the kind of word that a cell could be, and its length."""
    if cell.isalpha() or cell.isdecimal():
        return LETTERS if cell.isalpha() else DIGITS, len(cell)
    return OTHER if re.search(r"[.,:%#[\s]", cell) or DATE.fullmatch(cell) else EQUATION, len(cell)


def whole_numbers(cells: list[str]) -> list[int]:
    return [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d{1,9})([.,]0)?", cell))]


def is_numbering(cells: list[str]) -> bool:
    """Return whether the cells are 1, 2, 3 and so on, from any start, in any order."""
    numbers = set(whole_numbers(cells))
    return len(numbers) > max(2, 0.9 * len(cells)) and max(numbers) - min(numbers) < len(cells)


class Column:
    """A column, as a sample of its cells shows it. `number` counts from 0."""

    def __init__(self, number: int, name: str, cells: list[str]) -> None:
        self.number, self.name = number, name
        self.cells = cells = [cell for cell in cells if not NO_VALUE.fullmatch(cell)] or cells
        # The cells are reversed so that a heading does not win a tie.
        [(self.shape, count)] = Counter(map(shape_of, cells[::-1] or [""])).most_common(1)
        is_flags = all(cell in FLAGS or re.fullmatch(MONTH, cell) for cell in cells)
        # Labels are a few values over and over. A column that only repeats may still be words.
        self.is_labels = len(cells) >= (2 if is_flags else 3 * len(set(cells)))
        self.repeats = is_flags or 4 * len(set(cells)) <= 3 * len(cells)
        self.is_figures = self._mostly(re.compile(r"\d").search)
        self.is_numbers = self._mostly(NUMBER.fullmatch)
        self.is_dates = self._mostly(ANY_DATE.search)
        kind, length = self.shape
        is_word_long = limits.SHORTEST_WORD <= length <= limits.LONGEST_WORD
        is_index = is_numbering(cells[:SAMPLE])
        self.is_no_words = kind == OTHER or not is_word_long or self.is_labels or is_index
        has_many_lengths = 2 * count <= len(cells)
        self.doubts = self.is_no_words, kind, has_many_lengths  # The words have the least.

    def _mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * len([*filter(test, self.cells)]) >= len(self.cells) > 0

    def is_called(self, choice: str) -> bool:
        return bool(choice) and choice in (self.name, str(self.number + 1))

    def __str__(self) -> str:
        return f"column {self.number + 1}" + (f", {quoted(self.name)}" if self.name else "")


def columns_of(table: Table) -> list[Column]:
    """Return the columns that have a name or a cell."""
    rows = dict.fromkeys(tuple(map(clean_cell, row[:SAMPLE])) for row in sample(table.rows))
    return [
        Column(number, name or "", [cell for cell in cells if cell])
        for number, (name, *cells) in enumerate(zip_longest(table.header, *rows))
        if any(cells) or name in WORD_NAMES
    ]


def likeliest_words(columns: list[Column]) -> list[Column]:
    """Return the columns that look most like words."""
    least = min((column.doubts for column in columns), default=None)
    return [column for column in columns if column.doubts == least]


def is_grid(table: Table, columns: list[Column]) -> bool:
    """Return whether the table is words alone, however many are on a line."""
    shape = likeliest_words(columns)[0].shape
    is_alike = all(2 * [*map(shape_of, c.cells)].count(shape) >= len(c.cells) for c in columns)
    is_one_a_line = table.width == 1 and not any(column.is_dates for column in columns)
    return (is_alike or is_one_a_line) and not any(column.is_labels for column in columns)


def chosen_column(table: Table, columns: list[Column]) -> Column | None:
    """Return the column that the user named after a `#`, or None if none was named."""
    chosen = [column for column in columns if column.is_called(table.choice)]
    if table.choice and len(chosen) != 1:
        problem = f"{quoted(table.choice)} is not the name or number of one column"
        raise InputError(f"{table.name}: {problem}. {_how_to_choose(columns)}")
    return chosen[0] if chosen else None


def only_column(table: Table, what: str, found: list[Column]) -> Column:
    """Return the one column that can be meant. If there are more, refuse and name them."""
    first, *others = found
    if others:
        places = " or ".join(f"column {column.number + 1}" for column in found[:_MOST_SHOWN])
        advice = "Keep just one" if table.choice else _how_to_choose(found)
        raise InputError(f"{table.name}: the {what} may be in {places}. {advice}")
    return first


def word_column(table: Table, columns: list[Column]) -> Column:
    """Return the one column that has a known name for words, or else that looks like words."""
    named = [c for c in columns if c.name in WORD_NAMES and not (c.is_figures and c.is_no_words)]
    if not (named or is_grid(table, columns)):  # A plural may also be part of a title, or a count.
        named = [c for c in columns if c.name.removesuffix("s") in WORD_NAMES and not c.is_figures]
    named = [column for column in named if not column.is_labels]
    return only_column(table, "words", named or likeliest_words(columns))


def words_in(table: Table, column: Column, note: Note) -> list[str]:
    """Return a column's cells. Where a spreadsheet made a boolean of a word, it is turned back."""
    words = table.cells(column.number)
    lost = {"true", "false"}.difference(words)
    for row, word in enumerate(words):
        # FALSO among five-letter words may be Spanish, but not among wordtree's own openers.
        is_changed = len(word) != column.shape[1] or column.name == "opener"
        meant = BOOLEANS.get(word)
        if meant in lost and is_changed and str(table.rows[row][column.number]).isupper():
            note(f'{table.at(row)}: "{word}" was taken as a spreadsheet\'s word for "{meant}"')
            words[row] = BOOLEANS[word]
    return words


def _how_to_choose(columns: list[Column]) -> str:
    choices = (f"#{column.name[:40] or column.number + 1}" for column in columns[:_MOST_SHOWN])
    return f"To choose, put {' or '.join(choices) or '#NAME'} after the file's name"
