"""Printing the result of a command, as lines of text or as JSON."""

import re
from collections.abc import Iterable

import orjson

from wordtree.errors import InputError
from wordtree.views.terminal import printable


def print_result(is_json: bool, value: object, lines: Iterable[str]) -> None:
    """Print the value with `--json`, and otherwise the lines."""
    if is_json:
        print_json(value)
    else:
        print("\n".join(lines))


def picked(value: object, *names: str) -> dict[str, object]:
    """Return these attributes of a value by their names. If the value is None, so is each."""
    return {name: None if value is None else getattr(value, name) for name in names}


def wrote(path: object) -> str:
    return printable(f"Wrote {path}")


def print_json(value: object) -> None:
    """Print JSON in ASCII, which suits every console and holds nothing that could control one."""
    try:
        text = orjson.dumps(value, _as_list, orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError as error:
        if "UTF-8" not in str(error):
            raise
        raise InputError("a name is not valid text, so JSON can't hold it: rename it") from None
    print(re.sub(r"[^ -~]", _escaped, text.decode()))


def _as_list(value: object) -> list[object]:
    """Return a named tuple as a list, since orjson takes only plain tuples."""
    if not isinstance(value, tuple):
        raise TypeError
    return list(value)


def _escaped(character: re.Match[str]) -> str:
    units = character[0].encode("utf-16-be").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units)
