"""Which cells are the words, and not headings, totals, counts, dates or labels."""

import math
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, zip_longest

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.tables import SAMPLE, Table, cleaned, pieces, sample
from wordtree.formats.text.spreadsheets import BOOLEANS, MONTH, numbers_of, restored
from wordtree.model.words import quoted

LETTERS, EQUATION, DIGITS, OTHER = range(4)  # The lower, the likelier to be a list's words.

MOST_HEADINGS = 5
NAME_OF_WORDS = re.compile(
    r"(wordle )?(word|answer|solution|opener|equation|prime|lemma|target|palabra|mot)s?"
    r"|guess(es)?|wort|wörter|lösung|parol[ae]|woord(en)?|слово|слова"
)
NO_VALUE = re.compile(r"#.+|-|\?|n/?a|nan|none|null|unknown")
_FLAG = re.compile(f"{MONTH}|yes|no|{'|'.join(BOOLEANS)}")
_TITLE = re.compile(rf"{NAME_OF_WORDS.pattern}|wordle|wordlist|list|numbers?|sep=|\D+1|.*:")
_NAME = re.compile(
    r"(count|rank|score|date|day|id|no|n|note|hint|label|weight|meaning|definition|tag|type)s?"
    r"|freq(uency)?|index|prob(ability)?|share|total|mean|value|pos|token|terms?|entry|vocab|text"
    rf"|name|class|seen|used|anzahl|datum|\w+_\w+|{NAME_OF_WORDS.pattern}"
)
_TOTALS = {"total", "totals", "total:", "sum", "grand total"}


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

    def could_hold(self, cell: str) -> bool:
        is_figure = self.is_figures and re.search(r"(?<![a-z])\d", cell)
        is_flag = cell in BOOLEANS or (self.is_flags and cell in ("yes", "no"))
        return bool(is_figure or is_flag or cell in self.cells[1:] or NO_VALUE.fullmatch(cell))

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
    named = [c for c in columns if NAME_OF_WORDS.fullmatch(c.name) and not c.is_labels]
    named = [c for c in named if not (c.is_figures and (c.doubts[0] or c.name[-1] == "s"))]
    if not named and {"word", "opener"} & {*table.header} - {column.name for column in columns}:
        raise InputError(f"{table.name} has no words under their heading")
    first, *others = named or columns
    rivals = [column for column in others if column.doubts == first.doubts]
    is_one_line = not table.rows[1:] and not all(c.is_figures and c.doubts[0] for c in others)
    if not table.header and (is_one_line or is_grid(table, columns)):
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
        if word in BOOLEANS and (meant := restored(cells[number], column.shape[1], column.name)):
            note(f'{table.at(row)}: "{word}" was taken as a spreadsheet\'s word for "{meant}"')
            words[row] = meant
    return words


def drop_headings(table: Table, note: Note) -> None:
    """The last heading names the columns, if it has a cell for each."""
    for _ in range(MOST_HEADINGS if table.lines else 0):
        top, names = table.rows[0], cleaned(table.rows[0])
        # Tables that were joined each bring their header.
        kept = [n for n, row in enumerate(table.rows) if n and (row != top or not top[1:])]
        below = replace(table, rows=[table.rows[n] for n in kept])
        if not ((columns := columns_of(below)) and _is_heading(table, below, columns)):
            return
        note(f"{table.at(0)}: {quoted(' '.join(pieces(top)))} was taken as a heading")
        table.rows, table.lines = below.rows, [table.lines[n] for n in kept]
        is_header = len(top) in (below.width, 1 + max(c.number for c in columns))
        table.header = names if is_header and pieces(top)[1:] else []
        if table.header and is_grid(below, columns):  # A title's words may pass for names.
            text, is_spaced = " ".join(map(str, top)).strip(), table.delimiter == " "
            is_title = text == text.capitalize() or {"wordle", "list"} & {*names}
            if is_title or (is_spaced and not {"word", "answer"} & {*names}):
                table.header = [] if is_title and is_spaced else [""] * len(top)
        if any(map(NAME_OF_WORDS.fullmatch, table.header)):
            return


def _is_heading(table: Table, below: Table, columns: list[Column]) -> bool:
    """A top row that is neither a heading nor words stays, to be reported with its line."""
    top = dict(enumerate(cleaned(table.rows[0])))
    best, *others = columns[:1] if is_grid(below, columns) else columns
    own = [top.get(best.number, "")] if others else pieces(table.rows[0])  # Its would-be words.
    beside = {column: cell for column in others if (cell := top.get(column.number))}
    if any(column.could_hold(cell) for column, cell in beside.items()):
        return False
    is_title = any(map(_TITLE.fullmatch, own))
    if 2 * sum(shape_of(word) != best.shape for word in own) > len(own):
        is_unnamed = own in (["x"], ["0"])  # R and pandas call a column so.
        return is_title or is_unnamed or bool(others) or len(own) == 2 or len({*map(len, own)}) > 1
    # It could be words. One sign of a heading leaves that in doubt, and two settle it.
    is_misplaced = any(column.repeats or column.is_figures for column in beside)
    above = [cell for c, cell in beside.items() if c.is_figures or _NAME.fullmatch(own[0])]
    names = sum(bool(_NAME.fullmatch(cell)) for cell in own + above)
    is_phrase = len(columns) == 1 and own[1:][-1:] == ["words"]
    if own[4:] or not (is_title or is_misplaced):
        return not {"word", "answer"}.isdisjoint(beside.values())
    if names + is_misplaced + is_phrase > 1:
        return True
    rest = below.column(best.number) if others else [w for row in below.rows for w in pieces(row)]
    if rest[1:] and rest == sorted(rest) and (is_title or own[-1] <= rest[0]):
        return own + rest != sorted(own + rest)  # Only a sorted list shows which it is.
    advice = "Put # before a heading, or move a word further down"
    raise table.error(0, f"{quoted(' '.join(own))} may be a heading or a word. {advice}")


def drop_totals(table: Table, column: Column, note: Note) -> None:
    """TOTAL is a word too. In the words' column, it labels only a row that sums the others."""
    if not table.lines[1:] or _TOTALS.isdisjoint(last := cleaned(table.rows[-1])):
        return
    word = "".join(last[column.number :][:1])
    sums = (_is_sum(table.column(other.number)) for other in columns_of(table))
    if shape_of(word) != column.shape or (word in _TOTALS and any(sums)):
        note(f"{table.at(-1)}: this was taken as a row of totals")
        del table.rows[-1], table.lines[-1]
    elif word in _TOTALS and not pieces(last)[1:] and pieces(table.rows[-2])[1:]:
        raise table.error(-1, f'is "{word}" a word? Move it up, or delete it')


def _is_sum(cells: list[str]) -> bool:
    """The ranks 1, 2 and 3 add up only by chance."""
    *parts, total = (figure or 0 for figure in numbers_of(cells)[0])
    return math.isclose(sum(parts), total, rel_tol=1e-3) and max(parts) < total and parts != [1, 2]
