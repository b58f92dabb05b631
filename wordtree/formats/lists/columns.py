"""Which column has the words, and not counts, dates or labels."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.tables import MONTH, SAMPLE, Table, cleaned, sample
from wordtree.formats.spreadsheets import BOOLEANS, NUMBER

LETTERS, EQUATION, DIGITS, OTHER = range(4)  # The lower, the likelier to be a list's words.

NAME_OF_WORDS = re.compile(
    r"(wordle )?(word|answer|solution|opener|equation|prime|lemma|target|palabra|mot)s?"
    r"|guess(es)?|wort|wörter|lösung|parol[ae]|woord(en)?|слово|слова"
)
NO_VALUE = re.compile(r"#.+|-|\?|n/?a|nan|none|null|unknown")
_FLAG = re.compile(f"{MONTH}|yes|no|{'|'.join(BOOLEANS)}")


def shape_of(cell: str) -> tuple[int, int]:
    """Its kind and its length."""
    if cell.isalpha() or cell.isdecimal():
        return LETTERS if cell.isalpha() else DIGITS, len(cell)
    return OTHER if re.search(r"[.,:%#[\s]|^\d+([-/])\w+\1\d+$", cell) else EQUATION, len(cell)


class Column:
    def __init__(self, number: int, name: str, cells: list[str]) -> None:
        self.number, self.name = number, name
        self.cells = cells = [cell for cell in cells if not NO_VALUE.fullmatch(cell)] or cells
        shapes = Counter(map(shape_of, reversed(cells)))  # A heading must not win a tie.
        [(self.shape, count)] = shapes.most_common(1)
        self.is_numbers = 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells)
        self.is_figures = 2 * sum(bool(re.search(r"\d", cell)) for cell in cells) > len(cells)
        self.is_flags = all(map(_FLAG.fullmatch, cells))
        self.is_labels = len(cells) >= (2 if self.is_flags else 3 * len(set(cells)))
        self.repeats = self.is_flags or 4 * len(set(cells)) <= 3 * len(cells)
        ranks = [int(cell) for cell in cells[:SAMPLE] if re.fullmatch(r"\d{1,9}", cell)]
        self.is_index = len(ranks) > 2 and all(abs(b - a) == 1 for a, b in pairwise(ranks))
        kind, length = self.shape
        is_other = kind == OTHER or not limits.SHORTEST_WORD <= length <= limits.LONGEST_WORD
        # What speaks against its being the words, the gravest first.
        self.doubts = is_other or self.is_index or self.is_labels, kind, 2 * count <= len(cells)

    def __str__(self) -> str:
        return f"column {self.number + 1}" + (f', "{self.name[:40]}"' if self.name else "")


def columns_of(table: Table) -> list[Column]:
    """The columns that have something in them, the likeliest to have the words first."""
    distinct = dict.fromkeys(tuple(cleaned(row[:SAMPLE])) for row in sample(table.rows))
    columns = [
        Column(number, "".join(table.header[number:][:1]), [*filter(None, cells)])
        for number, cells in enumerate(zip_longest(*distinct))
        if any(cells)
    ]
    return sorted(columns, key=lambda column: column.doubts)


def is_grid(table: Table, columns: list[Column]) -> bool:
    """Is it words alone, however many are on a line?"""
    shape = columns[0].shape
    is_alike = all(2 * [*map(shape_of, c.cells)].count(shape) >= len(c.cells) for c in columns)
    return (is_alike or table.width == 1) and not any(column.is_labels for column in columns)


def word_column(table: Table, note: Note) -> Column | None:
    """The one column that has the words, or None if every cell is a word."""
    if len(columns := columns_of(table)) < 2:
        return None
    # Above figures, "guesses" or "words" is a count of them.
    named = [c for c in columns if NAME_OF_WORDS.fullmatch(c.name) and not c.doubts[0]]
    named = [c for c in named if not (c.is_numbers and c.name.endswith("s"))]
    if not named and {"word", "opener"} & {*table.header} - {column.name for column in columns}:
        raise InputError(f"{table.name} has no words under their heading")
    first, *others = named or columns
    rivals = [column for column in others if column.doubts == first.doubts]
    if not table.header and (not table.rows[1:] or is_grid(table, columns)):
        if not (table.rows[1:] and any(column.repeats for column in columns)):
            return None
        rivals = others
    if rivals:
        one, other = sorted([first.number + 1, rivals[0].number + 1])
        advice = 'Call just one "word" in a header, or put each word on a line of its own'
        raise table.error(0, f"the words may be in column {one} or column {other}. {advice}")
    note(f"{table.name}: the words were taken from {first}")
    return first


def column_words(table: Table, column: Column, note: Note) -> list[str]:
    """Every row must give its word."""
    words, number, width = table.column(column.number), column.number, table.width
    for row, (word, cells) in enumerate(zip(words, table.rows, strict=True)):
        if not word:
            raise table.error(row, f"column {number + 1} has no word")
        shift = number and len(cells) - width  # A cell too many or few may be before the word.
        if shift and shape_of("".join(cleaned(cells)[number + shift :][:1])) == column.shape:
            raise table.error(row, f"it has {len(cells)} cells, but the others have {width}")
        if word in BOOLEANS and word != (meant := BOOLEANS[word]) and str(cells[number]).isupper():
            is_ours = column.name == "opener"  # In any other table, FALSO may be a Spanish word.
            if len(meant) == column.shape[1] and (len(word) != len(meant) or is_ours):
                note(f'{table.at(row)}: "{word}" was taken as a spreadsheet\'s word for "{meant}"')
                words[row] = meant
    return words
