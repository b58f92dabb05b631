"""Parsing JSON that can't be trusted, within the limits on input."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.words import quoted


def parse_json(text: str, path: Path) -> object:
    """Return the value of a JSON text. A key with two different values is refused."""
    limits.check(path, count_values(text), limits.CELLS, "values")
    try:
        value = orjson.loads(text)
        if _may_repeat_a_key(text, value):
            # orjson keeps a key's last value in silence. Only the standard library shows both.
            json.loads(text, object_pairs_hook=lambda pairs: as_object(pairs, text, path))
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise limits.too_deep(path) from None
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise limits.too_deep(path) from None
    return value


def _may_repeat_a_key(text: str, value: object) -> bool:
    """Return False only if no key was lost. Each lost key takes a colon out of the value's JSON."""
    with suppress(orjson.JSONEncodeError):  # orjson writes fewer levels than it reads.
        has_escaped_colon = "\\u003a" in text or "\\u003A" in text
        return has_escaped_colon or orjson.dumps(value).count(b":") != text.count(":")
    return True


def as_object(pairs: list[tuple[str, Any]], text: str, path: Path) -> dict[str, Any]:
    """Return the object with these keys and values, unless a key has two different values."""
    found = dict(pairs)
    if len(found) < len(pairs) and (twins := [key for key, value in pairs if found[key] != value]):
        line = 1 + text.count("\n", 0, max(text.rfind(f'"{twins[0]}"'), 0))
        # The line is certain only if no other object has this key.
        is_placed = text.count(f'"{twins[0]}"') == sum(key == twins[0] for key, _ in pairs)
        where = f"{path}, line {line}" if is_placed else path
        raise InputError(f"{where}: {quoted(twins[0])} has two different values")
    return found


def count_values(text: str) -> int:
    """Return an upper bound on the values in a JSON text. Each takes 100 bytes once parsed."""
    return sum(map(text.count, ",[{"))
