"""A list as JSON, or as the one array in a program's source."""

import re
from contextlib import suppress
from itertools import zip_longest
from operator import methodcaller
from pathlib import Path
from typing import Any

from wordtree.errors import InputError
from wordtree.formats.fields import parse_json
from wordtree.formats.lists.tables import SAMPLE, Row, Table, cleaned, sample
from wordtree.formats.scripts import literals

_STRAY_WORD = re.compile(r"""(?m)^[ \t,]*+["'`]?(\w++)["'`]? *+(?:[,\t]|$)""")
_HAS_WORD = re.compile(r"""['"](?:[^\W\d]{3,8}|\d{5,8}|[^\s'"]*=\d+)['"](?!:)""")
_MOST_KEYS = 40


def array_table(text: str, name: str) -> Table | None:
    """None if the text has no array and no object."""
    if not (values := _values(text, name)):
        return None
    items = _items(values, name)
    if (kinds := {*map(type, items)}) not in (set(), {str}, {int}, {dict}, {list}):
        raise InputError(f"{name}: the array must hold words alone, or records alone")
    if kinds != {dict}:
        return Table(name, text, items if kinds == {list} else [*zip(items)])
    keys = [*{key: None for item in sample(items) for key in item}][:_MOST_KEYS]
    rows: list[Row] = [*zip_longest(*(map(methodcaller("get", key), items) for key in keys))]
    return Table(name, text, rows, header=cleaned(keys))


def _values(text: str, name: str) -> list[Any]:
    with suppress(InputError):
        if re.match(r"\s*[{[]", text):
            return [parse_json(text, Path(name))]
    values, code = literals(text, "[", Path(name)) if "[" in text else ([], "")
    if not values and re.search(r"(?:\A|=|default)\s*\{", text):
        values, code = literals(text, "{", Path(name))
    if values and (stray := _STRAY_WORD.search(code)):
        line = code.count("\n", 0, stray.start()) + 1
        raise InputError(f'{name}, line {line}: "{stray[1][:40]}" is outside the file\'s array')
    return values


def _items(values: list[Any], name: str) -> list[Any]:
    """Those of the one array of words, wherever it is, or else an object's keys with values."""
    for value in values:
        values += value.values() if isinstance(value, dict) else []
    arrays = [value for value in values if isinstance(value, list)]
    worded = [array for array in arrays if _HAS_WORD.search(str(array[:SAMPLE]))]
    if len(worded or arrays) == 1:
        return (worded or arrays)[0]
    if worded or not isinstance(top := values[0], dict):
        raise InputError(f"{name} has {len(worded or arrays):,} arrays: keep one in each file")
    while len(inner := [value for value in top.values() if isinstance(value, dict)]) == 1:
        [top] = inner
    if len({type(value) for value in top.values()} - {float, type(None)} or {int}) > 1:
        raise InputError(f"{name} has no array, and its keys are no list: their values are unalike")
    return [{"key": key} | (v if isinstance(v, dict) else {"value": v}) for key, v in top.items()]
