"""A list's lines as rows of cells, without bullets, numbering and quotes."""

import csv
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wordtree.formats.files import numbered_lines
from wordtree.model.rules import clean_word

_DELIMITERS = "\t;,|"  # A line with several is split at the first: "crane;3,14" has two cells.
_QUOTES = "\"'`\u201c\u201d\u2018\u2019\u201e\xab\xbb"
_SEPARATORS = re.compile(rf"[\s{_DELIMITERS}]+")
_BULLET = re.compile(r"\s*+(?:[-*+>\u2013\u2014]\s|[•·◦▪‣]|\[\d+\]|\d+\s-\s)")
_TIGHT_BULLET = re.compile(r"\s*+([-*])[^\W\d]+\s*")
_NUMBERING = re.compile(r"(?<![^\s,;])(?:\(?\d++[.):]++(?=\s|[^\W\d])|\d++-(?=[^\W\d]{3}))")
_PUZZLE_NUMBER = re.compile(r"#(?=\d++[^\w\r\n]++[^\W\d])")  # As in "Wordle #1: cigar".
_NOT_CONTENT = re.compile(r"(?<!\S)//.*|^[-=|:\s]*+$")  # A comment, or a rule under a heading.
_QUOTED_TEXT = re.compile(r'"[^"]*+"')


class Row(NamedTuple):
    line: int
    cells: list[str]  # Clean, and in their columns: some may be empty.

    @property
    def words(self) -> list[str]:
        """Its cells, split at every separator."""
        words = (part.strip(_QUOTES) for cell in self.cells for part in _SEPARATORS.split(cell))
        return [word for word in words if word]


def read_rows(text: str, path: Path) -> list[Row]:
    lines = _bare_lines(text, path)
    unquoted = (_QUOTED_TEXT.sub("", line) for _, line in lines)
    votes = Counter(next((d for d in _DELIMITERS if d in line), " ") for line in unquoted)
    delimiter = max(_DELIMITERS + " ", key=votes.__getitem__)
    rows = (Row(number, _cells(line, delimiter)) for number, line in lines)
    return [row for row in rows if any(row.cells)]


def _bare_lines(text: str, path: Path) -> list[tuple[int, str]]:
    """A mark that might be a comment or a letter is neither if it is on line after line."""
    if 2 * len(_PUZZLE_NUMBER.findall(text)) > len(text.strip().splitlines()):
        text = _PUZZLE_NUMBER.sub("", text)
    lines = [(number, _NOT_CONTENT.sub("", line)) for number, line in numbered_lines(text, path)]
    lines = [(number, line) for number, line in lines if line.strip()]
    marks = {match and match[1] for match in (_TIGHT_BULLET.fullmatch(line) for _, line in lines)}
    if len(lines) > 1 and marks in ({"-"}, {"*"}):
        return [(number, line.lstrip()[1:]) for number, line in lines]
    return [(number, _without_bullet(line)) for number, line in lines]


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return _NUMBERING.sub("", line[bullet.end() :] if bullet else line)


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        cells = line.split() if delimiter == " " else next(reader)
    except (csv.Error, StopIteration):  # A huge cell, or none.
        cells = [line]
    return [clean_word(cell.strip().strip(_QUOTES)) for cell in cells]
