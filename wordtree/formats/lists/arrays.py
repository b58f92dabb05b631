"""A list as JSON, or as the one array in a program's source."""

import re
from pathlib import Path
from typing import Any

from wordtree.errors import InputError
from wordtree.formats.fields import parse_json
from wordtree.formats.lists.records import Record, check_count, sample
from wordtree.formats.scripts import literals

_STRAY_WORD = re.compile(r"""(?m)^[ \t,]*+["'`]?(\w++)["'`]? *+(?:[,\t]|$)""")
_MOST_KEYS = 40


def array_records(text: str, name: str) -> tuple[list[str], list[Record]] | None:
    """The names of the columns and the records, or None if the text has no array."""
    try:
        found = [parse_json(text, Path(name))] if re.match(r"\s*[{[]", text) else []
    except InputError:
        found = []
    if not found and "[" in text:
        found, code = literals(text, "[", Path(name))
        if found and (stray := _STRAY_WORD.search(code)):
            line = code.count("\n", 0, stray.start()) + 1
            raise InputError(f'{name}, line {line}: "{stray[1][:40]}" is outside the file\'s array')
    if not found:
        return None
    check_count(len(items := _items(found, name)), name)
    if {*map(type, items)} not in (set(), {str}, {int}, {dict}, {list}):
        raise InputError(f"{name}: the array must hold words alone, or records alone")
    keys = [*{key: None for item in sample(items) for key in _cells(item)}][:_MOST_KEYS]
    lines = reversed([*enumerate(text.split("\n"), 1)])
    line_of = {word: number for number, line in lines for word in re.findall(r"\w+", line)}
    rows = ([_text(cells.get(key)) for key in keys] for cells in map(_cells, items))
    records = [Record(max([1, *(line_of.get(cell, 1) for cell in row)]), row) for row in rows]
    return [key.lower() for key in keys], records


def _items(found: list[Any], name: str) -> list[Any]:
    """Those of the one array, wherever it is. With no array, an object's keys and their values."""
    for value in found:
        found += value.values() if isinstance(value, dict) else []
    arrays = [value for value in found if isinstance(value, list) and value]
    arrays = [array for array in arrays if not isinstance(array[0], int | float)] or arrays
    if arrays[1:]:
        raise InputError(f"{name} has {len(arrays):,} arrays: keep one in each file")
    if arrays or not isinstance(top := found[0], dict):
        return arrays[0] if arrays else []
    while len(inner := [value for value in top.values() if isinstance(value, dict)]) == 1:
        [top] = inner
    if len({(isinstance(value, str), *_cells(value)) for value in top.values()}) > 1:
        raise InputError(f"{name} has no array, and its keys are no list: their values are unalike")
    return [{"key": key} | _cells(value) for key, value in top.items() if value != []]


def _cells(item: object) -> dict[str, Any]:
    if isinstance(item, list):
        return {f"item {number}": cell for number, cell in enumerate(item[:_MOST_KEYS], 1)}
    return item if isinstance(item, dict) else {"value": item}


def _text(cell: object) -> str:
    return str(cell) if isinstance(cell, str | int | float) else ""
