"""A user's file as a table: what each of its columns holds, and which one is meant."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from statistics import mode
from typing import Any

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.dates import ANY_DATE, DATE, MONTH
from wordtree.formats.text.spreadsheets import BOOLEANS, NUMBER
from wordtree.model.words import quoted

SAMPLE = 400  # So many rows at each end, and so many columns, show what a table is like.
LETTERS, EQUATION, DIGITS, OTHER = range(4)  # The lower, the likelier to be a list's words.

WORD_NAMES = {
    *("word", "answer", "solution", "opener", "guess", "equation", "prime", "lemma", "target"),
    *("token", "term", "palabra", "mot", "wort", "lösung", "parola", "woord", "слово"),
}
NO_VALUE = re.compile(r"#.+|-|\?|n/?a|nan|none|null|unknown")
FLAGS = {*BOOLEANS, "yes", "no"}


def sample(items: list[Any]) -> list[Any]:
    """Return the items at each end of a list."""
    return [*items[:SAMPLE], *items[max(SAMPLE, len(items) - SAMPLE) :]]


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


def how_to_choose(names: list[str]) -> str:
    choices = " or ".join(f"#{name[:40]}" for name in names[:12])
    return f"To choose, put {choices or '#NAME'} after the file's name"


class Column:
    """A column, as a sample of its cells shows it. `number` counts from 0."""

    def __init__(self, number: int, name: str, cells: list[str], choice: str) -> None:
        self.number, self.name = number, name
        self.is_chosen = bool(choice) and choice in (name, str(number + 1))
        self.cells = cells = [cell for cell in cells if not NO_VALUE.fullmatch(cell)] or cells
        self.shape = kind, length = mode(map(shape_of, cells[::-1] or [""]))  # No heading wins.
        is_flags = all(cell in FLAGS or re.fullmatch(MONTH, cell) for cell in cells)
        # Labels are a few values over and over. A column that only repeats may still be words.
        self.is_labels = len(cells) >= (2 if is_flags else 3 * len(set(cells)))
        self.repeats = is_flags or 4 * len(set(cells)) <= 3 * len(cells)
        self.is_figures = self.mostly(re.compile(r"\d").search)
        self.is_numbers = self.mostly(NUMBER.fullmatch)
        self.is_dates = self.mostly(ANY_DATE.search)
        is_word = kind != OTHER and limits.SHORTEST_WORD <= length <= limits.LONGEST_WORD
        self.is_no_words = not is_word or self.is_labels or is_numbering(cells[:SAMPLE])
        has_many_lengths = self.mostly(lambda cell: shape_of(cell) != self.shape)
        self.doubts = self.is_no_words, kind, has_many_lengths  # The words have the least.

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * len([*filter(test, self.cells)]) >= len(self.cells) > 0

    def __str__(self) -> str:
        return f"column {self.number + 1}" + (f", {quoted(self.name)}" if self.name else "")


@dataclass
class UserTable:
    """A file's rows of cells, in lower case. `choice` is the column that the user named, if any."""

    name: str
    text: str
    choice: str
    note: Note
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # The line of each row. JSON has none.
    header: list[str] = field(default_factory=list)
    delimiter: str = ","

    @cached_property
    def width(self) -> int:
        """The usual number of cells in a row."""
        return mode(map(len, reversed(sample(self.rows))))

    @cached_property
    def columns(self) -> list[Column]:
        """The columns that have a cell, or a name for words."""
        rows = dict.fromkeys(tuple(row[:SAMPLE]) for row in sample(self.rows))
        return [
            Column(number, name or "", [cell for cell in cells if cell], self.choice)
            for number, (name, *cells) in enumerate(zip_longest(self.header, *rows))
            if any(cells) or name in WORD_NAMES
        ]

    @cached_property
    def is_grid(self) -> bool:
        """Whether it is words alone, however many are on a line."""
        shape = min(self.columns, key=lambda column: column.doubts).shape
        is_alike = all(c.mostly(lambda cell: shape_of(cell) == shape) for c in self.columns)
        is_one_a_line = self.width == 1 and not any(column.is_dates for column in self.columns)
        return (is_alike or is_one_a_line) and not any(c.is_labels for c in self.columns)

    def drop_last_row(self) -> None:
        del self.rows[-1], self.lines[-1]
        del self.columns  # They are worked out again when they are next needed.

    def cells(self, column: Column) -> list[str]:
        return [row[column.number] if column.number < len(row) else "" for row in self.rows]

    def only(self, what: str, found: list[Column]) -> Column:
        """Return the one of these columns that can be meant. If there are more, refuse them."""
        if found[1:]:
            places = " or ".join(f"column {column.number + 1}" for column in found[:12])
            advice = "Keep just one" if self.choice else how_to_choose(names_of(found))
            raise InputError(f"{self.name}: the {what} may be in {places}. {advice}")
        return found[0]

    def word_column(self, columns: list[Column]) -> Column:
        """Return the one column that has a known name for words, or else that looks like words."""
        # A plural above a grid may be part of a title, and one above figures is a count.
        named = [
            c for c in columns if c.name in WORD_NAMES and not (c.is_figures and c.is_no_words)
        ]
        if not (named or self.is_grid):
            named = [
                c for c in columns if c.name.removesuffix("s") in WORD_NAMES and not c.is_figures
            ]
        least = min(column.doubts for column in columns)
        likeliest = [column for column in columns if column.doubts == least]
        return self.only("words", [column for column in named if not column.is_labels] or likeliest)

    def line(self, row: int) -> int:
        """Return the line of a row. In JSON, that is where its cells are first seen in the text."""
        if self.lines:
            return self.lines[row]
        found = (re.search(rf"(?i)\b{re.escape(cell)}\b", self.text) for cell in self.rows[row])
        return 1 + self.text.count("\n", 0, max((f.start() for f in found if f), default=0))

    def at(self, row: int) -> str:
        return f"{self.name}, line {self.line(row)}"

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.at(row)}: {problem}")


def names_of(columns: list[Column]) -> list[str]:
    return [column.name or str(column.number + 1) for column in columns]
