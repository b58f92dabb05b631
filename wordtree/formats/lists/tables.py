"""A list's text as rows of cells, be it JSON, a script or a table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import methodcaller
from pathlib import Path
from statistics import mode
from typing import Any

from wordtree.errors import InputError
from wordtree.formats.text.scripts import values_in
from wordtree.model.rules import clean_word

Row = Sequence[object]

SAMPLE = 400  # So many rows at each end, and so many columns, show what a table is like.

_MOST_KEYS = 40
_DELIMITERS = "\t;,|"  # Of those on equally many lines, the first is taken.
_QUOTES = "\"'`\u201c\u201d\u2018\u2019\u201e\xab\xbb"
_QUOTED = re.compile(rf"\0 *+[{_QUOTES}](?:([^\0]*)[{_QUOTES}] *(?![^\0])|(?=[-+=@]))")
_TAG = r"(?m)(?:(?<=[^\s,;|#]) *+\(?# ?\d++\b[):]?|^ *+#\d++[.:]?(?=\W.*\w))"  # As in "#212 cigar".
_COMMENT = re.compile(
    r"""( (?<![^\n,;|\t]) [ ]?"(?:[^"]|"")*+"  # These are cells, and stay: "a #1 bird",
        | (?: (?<!\#)\#{3,}+ | (?<=.)\#\d*+ | \#(?!\t) ) (?=[,;|\t])  # ########, #12, #N/A, #REF!
        | (?<![^\n,;|\t]) \#(?: N/?[ADBV] | \w/\w | [^\sa-z,;|#]+[!?] ) (?![^\s,;|])
        | ^\#{8}(?=\ +\w+\ *$) )  # and a date that was too wide for its column.
        | \#.* | (?<!\S)//.* | ^[-=|:\ \t]++$  # The last is a rule under a heading.""",
    re.VERBOSE | re.MULTILINE,
)
_MARK = re.compile(
    r"""^[ \t]*+ (?: [-*+>\u2013\u2014][ \t] | [-*](?=[^\W\d]++\ *$) | [•·◦▪‣]  # A bullet,
            | \[\d+\] | \d++(?::(?!\d) | \ -\ | -(?=[^\W\d]++\ *$)) )  # a number before a line,
        | (?<![^\s,;]) \(?\d++[.)]++ (?=[ \t]|[^\W\d]{2})  # a number before any word,
        | (?<=\d[.):])(?=[^\W\d]{2})  # and joints: "1/1/22:crane", "May 9, 2022", "crane: 12".
        | (?:(?<=[a-z]\ \d)|(?<=[a-z]\ \d\d)),(?=\ 20\d\d\b)
        | (?<=[^\W\d])\ ?[:=](?=\ *+-?\d[\d.,%e/-]*+\ *+$)""",
    re.VERBOSE | re.MULTILINE,
)
_HAS_WORD = re.compile(r"""['"](?:[^\W\d]{3,8}|\d{5,8}|[^\s'"]*=\d+)['"](?!:)""")


@dataclass
class Table:
    name: str
    text: str
    rows: list[Row]
    lines: list[int] = field(default_factory=list)  # The rows of JSON have none.
    header: list[str] = field(default_factory=list)
    delimiter: str = ","

    @property
    def width(self) -> int:
        return mode(map(len, reversed(sample(self.rows))))

    def column(self, number: int) -> list[str]:
        return cleaned([row[number] if number < len(row) else "" for row in self.rows])

    def line(self, row: int) -> int:
        if self.lines:
            return self.lines[row]
        found = (re.search(rf"\b{re.escape(str(cell))}\b", self.text) for cell in self.rows[row])
        return 1 + self.text.count("\n", 0, max((f.start() for f in found if f), default=0))

    def at(self, row: int) -> str:
        return f"{self.name}, line {self.line(row)}"

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.at(row)}: {problem}")


def sample(items: list[Any]) -> list[Any]:
    return [*items[:SAMPLE], *items[max(SAMPLE, len(items) - SAMPLE) :]]


def cleaned(cells: Row) -> list[str]:
    """They are cleaned as one text, which is many times as fast as one by one."""
    texts = ["" if cell is None else str(cell).replace("\0", "?") for cell in cells]
    text = _QUOTED.sub("\0\\1", clean_word("\0".join(["", *texts])))
    return [*map(str.strip, text.split("\0")[1:])]


def pieces(row: Row) -> list[str]:
    """A row's cells, split at every separator."""
    parts = re.split(r"[\s;,|]+", clean_word(" ".join(map(str, row))))
    return [piece for part in parts if (piece := part.strip(_QUOTES))]


def text_table(text: str, name: str) -> Table:
    """Without its comments, bullets and numbering."""
    # A tag starts no comment if most lines have one, or if its line goes on as a list does.
    lines = sample(re.findall(r"(?m)^(?!# ) *+\S.*", text))
    is_tagged = 2 * sum(bool(re.search(_TAG, line)) for line in lines) > len(lines)
    bare = re.sub(_TAG if is_tagged else _TAG + r"(?=[,;|\t]|[^#\n]*+#\d|(?<=\d\)))", "", text)
    lines = _MARK.sub(" ", _COMMENT.sub(r"\1", bare)).split("\n")
    votes = Counter(d for line in sample([*filter(str.strip, lines)]) for d in _delimiters(line))
    delimiter = max(_DELIMITERS + " ", key=votes.__getitem__)
    rows = {n: row for n, row in _split(lines, delimiter) if "".join(row).strip(_QUOTES + " \t")}
    return Table(name, text, [*rows.values()], [*rows], delimiter=delimiter)


def _delimiters(line: str) -> list[str]:
    """The comma of "crane;3,14" or "crane 3,14" is none."""
    has_other = re.search(r"[;|\t]|\w +-?\d", line)
    line = re.sub(r'"[^"]*+"|(?<=\d),(?=\d)' if has_other else '"[^"]*+"', "", line)
    return [delimiter for delimiter in _DELIMITERS if delimiter in line] or [" "]


def _split(lines: list[str], delimiter: str) -> Iterable[tuple[int, list[str]]]:
    """As CSV, unless a stray quote would swallow the rows below it."""
    if delimiter == " ":
        return enumerate(map(str.split, lines), 1)
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        rows = [(reader.line_num, row) for row in reader]
        if not any(1 < c.count("\n") <= c.count(delimiter) for _, row in rows for c in row):
            return rows
    return enumerate((line.split(delimiter) for line in lines), 1)


def array_table(text: str, name: str) -> Table | None:
    """None if the text has no array and no object."""
    if not (values := values_in(text, Path(name))):
        return None
    if isinstance(values[0], dict) and str(values[0].get("format")).startswith("wordtree"):
        raise InputError(f"{name} is a file that wordtree wrote, and not a list of words")
    items = _items(values, name)
    if (kinds := {*map(type, items)}) not in (set(), {str}, {int}, {dict}, {list}):
        raise InputError(f"{name}: the array must hold words alone, or records alone")
    if kinds != {dict}:
        return Table(name, text, items if kinds == {list} else [*zip(items)])
    keys = [*{key: None for item in sample(items) for key in item}][:_MOST_KEYS]
    rows: list[Row] = [*zip(*(map(methodcaller("get", k), items) for k in keys), strict=True)]
    return Table(name, text, rows, header=cleaned(keys))


def _items(values: list[Any], name: str) -> list[Any]:
    """Those of the one array of words, wherever it is, or else an object's keys with values."""
    for value in values:
        values += value.values() if isinstance(value, dict) else []
    arrays = [value for value in values if isinstance(value, list)]
    worded = [array for array in arrays if _HAS_WORD.search(str(array[:SAMPLE]))]
    if len(arrays := worded or arrays) == 1:
        return arrays[0]
    if worded or not isinstance(top := values[0], dict):
        raise InputError(f"{name} has {len(arrays):,} arrays: keep one in each file")
    while len(inner := [value for value in top.values() if isinstance(value, dict)]) == 1:
        [top] = inner
    if len({type(value) for value in top.values()} - {float, type(None)}) > 1:
        raise InputError(f"{name} has no array, and its keys are no list: their values are unalike")
    return [{"key": key} | (v if isinstance(v, dict) else {"value": v}) for key, v in top.items()]
