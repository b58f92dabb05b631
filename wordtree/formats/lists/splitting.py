"""Splitting a file into rows of cells, whether it is a table, JSON or a script."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.lists.dates import SPELT_DATE
from wordtree.formats.lists.tables import SAMPLE, UserTable, how_to_choose, sample
from wordtree.formats.text.files import plain_lines, read_text, split_choice
from wordtree.formats.text.source_code import values_in
from wordtree.model.rules import DOTLESS_I, clean_word

MOST_HEADINGS = 6
_MOST_KEYS = 40
_DELIMITERS = "\t;,| "  # Of those that are on equally many lines, the first is taken.
_QUOTES = "\"'`\u201c\u201d\u2018\u2019\u201e\xab\xbb"
_QUOTED = re.compile(rf"(?s)^[{_QUOTES}](?:(.*)[{_QUOTES}]$|(?=[-+=@]))")
# A tag is a number such as that of "#212 cigar".
_TAG = r"(?m)(?:(?<=[^\s,;|#]) *+\(?# ?\d++\b[):]?|^ *+#\d++[.:]?(?=\W.*\w))"
_COMMENT = re.compile(
    r"""( (?<![^\n,;|\t]) [ ]?"(?:[^"]|"")*+"  # These are cells, and stay: "a #1 bird",
        | (?: (?<!\#)\#{3,}+ | (?<=.)\#\d*+ | \#(?!\t) ) (?=[,;|\t])  # ########, #12, #N/A, #REF!
        | (?<![^\n,;|\t]) \#(?: N/?[ADBV] | \w/\w | [^\sa-z,;|#]+[!?] ) (?![^\s,;|])
        | ^\#{8}(?=\ +\w+\ *$) )  # and a date that was too wide for its column.
        | \#.* | (?<!\S)//.* | ^[-=|:\ \t]++$  # Comments and rules under headings go.""",
    re.VERBOSE | re.MULTILINE,
)
_MARK = re.compile(
    r"""^[ \t]*+ (?: [-*+>\u2013\u2014][ \t] | [-*](?=[^\W\d]++\ *$) | [•·◦▪‣]  # A bullet,
            | \[\d+\] | \d++(?::(?!\d) | \ -\ | -(?=[^\W\d]++\ *$)) )  # a number before a line,
        | (?<![^\s,;]) \(?\d++[.)]++ (?=[ \t]|[^\W\d]{2})  # a number before any word,
        | (?<=\d[.):])(?=[^\W\d]{2})  # and the joints of "1/1/22:crane" and "crane: 12".
        | (?<=[^\W\d])\ ?[:=](?=\ *+-?\d[\d.,%e/-]*+\ *+$)""",
    re.VERBOSE | re.MULTILINE,
)
_SPELT_DATE = re.compile(rf"(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?({SPELT_DATE})")
_HAS_WORD = re.compile(r"""['"](?:[^\W\d]{3,15}|\d{5,15}|[^\s'"]*=\d+)['"](?!:)""")


def pieces(row: list[str]) -> list[str]:
    """Return a row's cells, split again at every separator."""
    parts = re.split(r"[\s;,|]+", " ".join(row))
    return [piece for part in parts if (piece := part.strip(_QUOTES))]


def split_file(path: Path, note: Note) -> UserTable:
    """Return the rows of `FILE` or `FILE#NAME`, with any headings still among them."""
    file, choice = split_choice(path)
    name = (f"{file.name}#{choice}" if choice else file.name).encode(errors="replace").decode()
    text = plain_lines(read_text(file, note), file)
    if "İ" in text and "I" in text and re.search(r"(?m)^[^#\n]*İ", text):
        note(f"{name} has a Turkish İ, so I was read as the capital of a dotless i")
        text = text.replace("I", DOTLESS_I)
    table = UserTable(name, text, clean_word(choice), note)
    if values := values_in(text, Path(name)):
        _fill_from_items(table, _chosen_items(table, values))
    else:
        _fill_from_text(table)
    return table


def _cell(value: object) -> str:
    """Return a value as text in lower case, without spaces or quotes around it."""
    text = "" if value is None else clean_word(str(value))
    return _QUOTED.sub(r"\1", text).strip() if text and text[0] in _QUOTES else text


def _fill_from_text(table: UserTable) -> None:
    """Split the text into cells, without its comments, bullets and numbering."""
    text = table.text
    separators = islice(re.finditer(r"[^\S\n\t]++|[,;|\t]", text), limits.CELLS + 1)
    limits.check(table.name, sum(1 for _ in separators), limits.CELLS, "cells")
    filled = len(re.findall(r"(?m)^[^\w\n#/]*+\w", text))
    limits.check(table.name, filled - MOST_HEADINGS, limits.WORDS, "words")
    # A tag starts no comment if most lines have one, or if its line goes on as a list does.
    lines = sample(re.findall(r"(?m)^(?!# ) *+\S.*", text))
    is_tagged = 2 * sum(bool(re.search(_TAG, line)) for line in lines) > len(lines)
    text = re.sub(_TAG if is_tagged else _TAG + r"(?=[,;|\t]|[^#\n]*+#\d|(?<=\d\)))", "", text)
    text = _SPELT_DATE.sub(lambda day: re.sub("[., ]+", "-", day[1]), text)  # It is one cell.
    lines = _MARK.sub(" ", _COMMENT.sub(r"\1", text)).split("\n")
    votes = Counter(d for line in sample([*filter(str.strip, lines)]) for d in _delimiters(line))
    table.delimiter = max(_DELIMITERS, key=votes.__getitem__)
    for line, row in _split(lines, table.delimiter):
        if "".join(row).strip(_QUOTES + " \t"):
            row[:] = map(_cell, row)
            table.rows.append(row)
            table.lines.append(line)


def _delimiters(line: str) -> list[str]:
    """Return what may separate a line's cells. The comma of "crane;3,14" is a decimal mark."""
    has_other = re.search(r"[;|\t]|\w +-?\d", line)
    line = re.sub(r'"[^"]*+"|(?<=\d),(?=\d)' if has_other else '"[^"]*+"', "", line)
    return [delimiter for delimiter in _DELIMITERS[:-1] if delimiter in line] or [" "]


def _split(lines: list[str], delimiter: str) -> list[tuple[int, list[str]]]:
    """Return each row with its line: as CSV, unless a stray quote would swallow rows below it."""
    if delimiter == " ":
        return [*enumerate(map(str.split, lines), 1)]
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        rows = [(reader.line_num, row) for row in reader]
        if not any(1 < c.count("\n") <= c.count(delimiter) for _, row in rows for c in row):
            return rows
    return [*enumerate((line.split(delimiter) for line in lines), 1)]


def _chosen_items(table: UserTable, values: list[tuple[str, Any]]) -> list[Any]:
    """Return the items of the array that was named, or of the only one that has words.

    If there is neither, each key of the file's object becomes a record with its value.
    """
    top = values[0][1]
    if isinstance(top, dict) and str(top.get("format")).startswith("wordtree"):
        raise InputError(f"{table.name} is a file that wordtree wrote, and not a list of words")
    for name, value in values:  # The list grows, so this visits objects at every depth.
        members = value.items() if isinstance(value, dict) else ()
        values += [(f"{name}.{k}".lstrip("."), v) for k, v in members if isinstance(v, list | dict)]
    if chosen := [pair for pair in values if table.choice and clean_word(pair[0]) == table.choice]:
        values, top, table.choice = chosen, chosen[0][1], ""
    arrays = [(name, value) for name, value in values if isinstance(value, list)]
    worded = [(name, array) for name, array in arrays if _HAS_WORD.search(str(array[:SAMPLE]))]
    if len(arrays := worded or arrays) == 1:
        return arrays[0][1]
    if worded or not isinstance(top, dict):
        advice = how_to_choose([name for name, _ in arrays])
        raise InputError(f"{table.name} has {len(arrays):,} arrays. {advice}")
    while len(inner := [value for value in top.values() if isinstance(value, dict)]) == 1:
        [top] = inner
    if len({type(value) for value in top.values()} - {float, type(None)}) > 1:
        raise InputError(f"{table.name} has no array, and its keys are no list: the values differ")
    limits.check(table.name, len(top), limits.WORDS, "words")
    return [{"key": key} | (v if isinstance(v, dict) else {"value": v}) for key, v in top.items()]


def _fill_from_items(table: UserTable, items: list[Any]) -> None:
    """Make a row of each word, array or record. The keys of records become the header."""
    kinds = {type(item) for item in items}
    if kinds not in (set(), {str}, {int}, {dict}, {list}):
        raise InputError(f"{table.name}: the array must hold words alone, or records alone")
    if kinds == {dict}:
        keys = [*{key: None for item in sample(items) for key in item}][:_MOST_KEYS]
        table.header = [*map(_cell, keys)]
        items = [[*map(item.get, keys)] for item in items]
    table.rows = [[*map(_cell, item if isinstance(item, list) else [item])] for item in items]
