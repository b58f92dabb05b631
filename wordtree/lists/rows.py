"""A list's lines as rows of cells, without bullets, numbering and quotes."""

import csv
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wordtree import limits
from wordtree.errors import InputError
from wordtree.files import numbered_lines
from wordtree.rules import clean_word

_DELIMITERS = "\t;,|"  # A line with several is split at the first: "crane;3,14" has two cells.
_QUOTES = "\"'`\u201c\u201d\u2018\u2019\u201e\xab\xbb"
_SEPARATORS = re.compile(rf"[\s{_DELIMITERS}]+")
_BULLET = re.compile(r"\s*+(?:[-*+>\u2013\u2014]\s|[•·◦▪‣]|\[\d+\]|\(\d+\)|\d+\s-\s)")
_NUMBERING = re.compile(r"(?<![^\s,;])\d+[.):](?=\s|[^\W\d])")
_NOT_CONTENT = re.compile(r"\s*//.*|[-=|:\s]*")  # A comment, or a rule under a heading.
_MOST_CELLS = 10 * limits.WORDS


class Row(NamedTuple):
    line: int
    cells: list[str]  # Clean, and in their columns: some may be empty.

    @property
    def words(self) -> list[str]:
        """Its cells, split at every separator."""
        words = (part.strip(_QUOTES) for cell in self.cells for part in _SEPARATORS.split(cell))
        return [word for word in words if word]


def read_rows(text: str, path: Path) -> list[Row]:
    if sum(map(text.count, _DELIMITERS + " \xa0")) > _MOST_CELLS:
        raise InputError(f"{path.name} is over the limit of {_MOST_CELLS:,} cells")
    lines = [pair for pair in numbered_lines(text, path) if not _NOT_CONTENT.fullmatch(pair[1])]
    if len(lines) > 1 and any(all(re.match(rf"\s*\{b}\D", t) for _, t in lines) for b in "-*"):
        lines = [(number, line.lstrip()[1:]) for number, line in lines]  # "-crane", on every line.
    lines = [(number, _without_bullet(line)) for number, line in lines]
    votes = Counter(next((d for d in _DELIMITERS if d in line), " ") for _, line in lines)
    delimiter = max(_DELIMITERS + " ", key=votes.__getitem__)
    rows = (Row(number, _cells(line, delimiter)) for number, line in lines)
    return [row for row in rows if any(row.cells)]


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return _NUMBERING.sub("", line[bullet.end() :] if bullet else line)


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = line.split() if delimiter == " " else next(csv.reader([line], delimiter=delimiter))
    except (csv.Error, StopIteration):  # A huge cell, or none.
        cells = [line]
    return [clean_word(cell.strip().strip(_QUOTES)) for cell in cells]
