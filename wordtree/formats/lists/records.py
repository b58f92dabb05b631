"""A table's text as records of cells, without its comments, bullets and numbering."""

import csv
import re
from collections import Counter
from typing import NamedTuple, TypeVar

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.rules import clean_word

T = TypeVar("T")

SAMPLE = 400  # So many rows at each end, and so many columns, show what a table is like.
MOST_HEADINGS = 5

_DELIMITERS = "\t;,|"  # Of those on equally many lines, the first is taken.
_QUOTES = "\"'`\u201c\u201d\u2018\u2019\u201e\xab\xbb"
_PART = re.compile(rf"[^\s{_DELIMITERS}]+")
_COMMENT = re.compile(
    r"""( (?<![^\n,;|\t]) [ ]?"(?:[^"]|"")*+"  # These are cells, and stay: "a #1 bird",
        | (?: (?<!\#)\#{3,}+ | (?<=.)\#\d*+ | \#(?!\t) ) (?=[,;|\t])  # ########, #12, #N/A, #REF!
        | (?<![^\n,;|\t]) \#(?: N/?[ADBV] | \w/\w | [^\sa-z,;|#]+[!?] ) (?![^\s,;|]) )
        | \#.* | (?<!\S)//.* | ^[-=|:\ \t]++$  # The last is a rule under a heading.""",
    re.VERBOSE | re.MULTILINE,
)
_PUZZLE_NUMBER = re.compile(
    r"#(?=\d++[^\w\n].{0,80}?(?:[^\W\d]|\d{3}|=))"
)  # As in "Wordle #1: cigar".
_OVERFLOW = re.compile(r"(?m)^#{7,}+(?= +[^#\n]++$)")  # A date that was too wide for its column.
_BULLET = re.compile(r"(?m)^[^\S\n]*+(?:[-*+>\u2013\u2014][^\S\n]|[•·◦▪‣]|\[\d+\]|\d+ - )")
_TIGHT_BULLETS = re.compile(r"\s*+([-*])[^\W\d]++(?:[^\S\n]*+\n\s*+\1[^\W\d]++)++\s*")
_NUMBER = re.compile(r"(?<![^\s,;])(?:\(?\d++[.):]++(?=\s|[^\W\d])|\d++-(?=[^\W\d]{3}))")
# As in "1.crane" and "crane: 12". With the mark, the words' column would not look like words.
_JOINT = re.compile(r"(?m)(?<=\d[.):])(?=[^\W\d])|(?<=[^\W\d]):(?= *+\d[\d.,%e-]*+ *+$)")
_NUMBERED_LINE = re.compile(rf"(?m)^(?:.*[,;])?[^\S\n]*+{_NUMBER.pattern}.*")


class Record(NamedTuple):
    line: int
    cells: list[str]  # As they were typed, and in their columns: some may be empty.

    def word(self, column: int) -> str:
        cell = self.cells[column] if 0 <= column < len(self.cells) else ""
        return clean_word(cell.strip().strip(_QUOTES))

    @property
    def row(self) -> list[str]:
        return [self.word(column) for column in range(len(self.cells[:SAMPLE]))]

    @property
    def words(self) -> list[str]:
        """Its cells, split at every separator."""
        parts = _PART.findall(clean_word(" ".join(self.cells)))
        return [word for part in parts if (word := part.strip(_QUOTES))]


def sample(items: list[T]) -> list[T]:
    return [*items[:SAMPLE], *items[max(SAMPLE, len(items) - SAMPLE) :]]


def check_count(count: int, name: str) -> None:
    """Refuse a huge list before any work is spent on each of its words."""
    if count > limits.WORDS + MOST_HEADINGS + 1:
        raise InputError(f"{name} is over the limit of {limits.WORDS:,} words")


def table_records(text: str, name: str) -> list[Record]:
    check_count(len(re.findall(r"(?m)^[^\w\n#/]*+\w", text)), name)
    text = _without_comments(text)
    if marks := _TIGHT_BULLETS.fullmatch(text):
        text = text.replace(marks[1], "")
    text = _NUMBERED_LINE.sub(lambda line: _NUMBER.sub("", line[0]), _BULLET.sub("", text))
    lines = _JOINT.sub(" ", text).split("\n")
    votes = Counter(d for line in sample([*filter(str.strip, lines)]) for d in _delimiters(line))
    records = _parsed(lines, max(_DELIMITERS + " ", key=votes.__getitem__))
    return [record for record in records if "".join(record.cells).strip(_QUOTES + " \t\xa0")]


def _without_comments(text: str) -> str:
    """A # before a number, or in place of one, starts no comment if most lines are like that."""
    lines = sample(re.findall(r"(?m)^(?!# )[^\S\n]*+\S.*", text))
    if 2 * sum(bool(_PUZZLE_NUMBER.search(line)) for line in lines) > len(lines):
        text = _PUZZLE_NUMBER.sub("", text)
    if any(line[0].isdigit() and " " in line.strip() for line in lines):
        text = _OVERFLOW.sub("0/0/0", text)
    return _COMMENT.sub(r"\1", text)


def _delimiters(line: str) -> list[str]:
    """The comma of "crane;3,14" is none."""
    line = re.sub(r'"[^"]*+"|(?<=\d),(?=\d)' if re.search("[;\t]", line) else '"[^"]*+"', "", line)
    return [delimiter for delimiter in _DELIMITERS if delimiter in line] or [" "]


def _parsed(lines: list[str], delimiter: str) -> list[Record]:
    if delimiter == " ":
        return [Record(number, line.split()) for number, line in enumerate(lines, 1)]
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [Record(reader.line_num, cells) for cells in reader]
    except csv.Error:  # Quotes that were typed by hand, which must not swallow the lines below.
        return [Record(number, line.split(delimiter)) for number, line in enumerate(lines, 1)]
