"""Which column has the words, and not counts, dates or labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import mode

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.records import SAMPLE, Record, sample
from wordtree.formats.spreadsheets import BOOLEANS
from wordtree.model.words import Listed

LETTERS, EQUATION, DIGITS, OTHER = range(4)  # The lower, the likelier to be a list's words.

NAME_OF_WORDS = re.compile(
    r"(wordle )?(word|answer|solution|opener|equation|prime|lemma|target|palabra|mot)s?"
    r"|guess(es)?|wort|wörter|lösung|parol[ae]|woord(en)?|слово|слова"
)
NO_VALUE = re.compile(r"#.+|-|\?|n/?a|nan|none|null|unknown")
_NO_WORD = re.compile(r"[.,:%#\s]|^\d+([-/])\d+\1\d+$")


def shape_of(cell: str) -> tuple[int, int]:
    """Its kind and its length."""
    if cell.isalpha() or cell.isdecimal():
        return LETTERS if cell.isalpha() else DIGITS, len(cell)
    return OTHER if _NO_WORD.search(cell) else EQUATION, len(cell)


class Column:
    def __init__(self, number: int, cells: list[str]) -> None:
        self.number, self.cells, self.name = number, cells, ""
        cells = [cell for cell in cells if not NO_VALUE.fullmatch(cell)] or cells
        self._shapes = Counter(map(shape_of, reversed(cells)))  # A heading must not win a tie.
        kind, length = self.shape = self._shapes.most_common(1)[0][0]
        is_flags = all(cell in BOOLEANS or cell in ("yes", "no") for cell in cells)
        self.repeats = is_flags or 4 * len(set(cells)) <= 3 * len(cells)
        self.is_labels = len(cells) >= (2 if is_flags else 3 * len(set(cells)))  # As noun and verb.
        numbers = [int(c) for c in cells[:SAMPLE] if shape_of(c) == (DIGITS, min(length, 20))]
        is_index = len(numbers) > 2 and all(abs(b - a) == 1 for a, b in pairwise(numbers))
        is_other = kind == OTHER or not limits.SHORTEST_WORD <= length <= limits.LONGEST_WORD
        self._has_figures = 2 * sum(bool(re.search(r"\d", cell)) for cell in cells) > len(cells)
        self.is_text = not (self._has_figures or is_flags)
        self.is_typed = not self.is_text or len({*cells}) == 1 < len(cells)
        # What speaks against its being the words, the gravest first.
        self.doubts = is_other or is_index or self.is_labels, kind, self.share(self.shape) <= 0.5

    def could_hold(self, cell: str) -> bool:
        is_value = cell in self.cells[1:] or cell in BOOLEANS or NO_VALUE.fullmatch(cell)
        is_flag = any({cell, *self.cells} <= pair for pair in ({"yes", "no"}, {"y", "n"}))
        return bool(is_value or is_flag or (self._has_figures and re.search(r"\d", cell)))

    def share(self, shape: tuple[int, int]) -> float:
        return self._shapes[shape] / self._shapes.total()


def columns_of(records: list[Record]) -> list[Column]:
    """The columns that have something in them, the likeliest to have the words first."""
    cells = defaultdict[int, list[str]](list)
    for record in {tuple(record.cells): record for record in sample(records)}.values():
        for number in islice((n for n, cell in enumerate(record.cells) if cell), SAMPLE):
            cells[number] += filter(None, [record.word(number)])
    columns = [Column(number, cells[number]) for number in sorted(cells) if cells[number]]
    return sorted(columns, key=lambda column: column.doubts)


def _width(records: list[Record]) -> int:
    return mode(len(record.cells) for record in sample(records)[::-1])


def is_run(records: list[Record], columns: list[Column]) -> bool:
    """Is it words alone, however many are on a line?"""
    is_alike = all(column.share(columns[0].shape) >= 0.5 for column in columns)
    return (is_alike or _width(records) == 1) and not any(column.is_labels for column in columns)


def word_column(records: list[Record], header: list[str], name: str) -> Column | None:
    """The one column that has the words, or None if every cell is a word."""
    if len(columns := columns_of(records)) < 2:
        return None
    has_header = len(header) in (_width(records), 1 + max(c.number for c in columns)) and header[1:]
    for column in columns if has_header else []:
        column.name = "".join(header[column.number :][:1])
    named = [c for c in columns if NAME_OF_WORDS.fullmatch(c.name) and not c.is_labels]
    # Above figures, "guesses" or "words" is a count of them.
    named = [c for c in named if c.shape[0] == LETTERS or not (c.doubts[0] or c.name[-1] == "s")]
    if has_header and not named and {"word", "opener"} & {*header} - {c.name for c in columns}:
        raise InputError(f"{name} has no words under their heading")
    first, *others = named or columns
    rivals = [column for column in others if column.doubts == first.doubts]
    if not has_header and (len(records) == 1 or is_run(records, columns)):
        if len(records) == 1 or not any(column.repeats for column in columns):
            return None
        rivals = others
    elif rivals and (first.doubts[0] or first.doubts[-1]):
        return None  # None is like words, and the first cell that is no word will be named.
    if rivals:
        one, other = sorted([first.number + 1, rivals[0].number + 1])
        raise InputError(
            f"{name}, line {records[0].line}: the words may be in column {one} or column {other}. "
            'Call just one "word" in a header, or put each word on a line of its own'
        )
    return first


def column_words(records: list[Record], column: Column, name: str, note: Note) -> Iterator[Listed]:
    number, width = column.number, _width(records)
    for record in records:
        where, word = f"{name}, line {record.line}", record.word(number)
        if not word:
            raise InputError(f"{where}: column {number + 1} has no word")
        shift = len(record.cells) - width  # A cell too many or too few may be before the word.
        if number and shift and shape_of(record.word(number + shift)) == column.shape:
            raise InputError(f"{where}: it has {width + shift} cells, but the others have {width}")
        meant = BOOLEANS.get(word, word) if record.cells[number].isupper() else word
        is_ours = column.name == "opener"  # In any other table, FALSO may be a Spanish word.
        if meant != word and len(meant) == column.shape[1] and (len(word) != len(meant) or is_ours):
            note(f'{where}: "{word}" was taken as a spreadsheet\'s word for "{meant}"')
            word = meant
        yield Listed(record.line, word)
