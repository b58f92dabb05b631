"""Data that was published as a program's source, such as `export default {...}`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.text.json_text import as_object, count_values, parse_json

_STRING = r"""(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote))[^\\\r\n])*+)(?P=quote)?"""
_COMMENT = re.compile(rf"(?P<string>{_STRING})|(?://|#)[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)")
_TOKEN = re.compile(rf"""{_STRING}|[][{{}}]|[^][{{}},:\s"'`]+""")
_STRAY_WORD = re.compile(r"""(?m)^[ \t,]*+["'`]?(\w++)["'`]? *+(?:[,\t]|$)""")
_VARIABLE = re.compile(r"(\w+) *(?::[^=\n]*)?=[^=;]*$")
# A value starts after one of these. Any other bracket is an index, or a number as in "[1] crane".
_BEFORE_VALUE = r"(?:\A|[=:(]|default|return)\s*+(?!\[\d+\] *\w)"


def values_in(text: str, path: Path) -> list[tuple[str, Any]]:
    """Return JSON's value, or a script's one object, or else its arrays. Each comes with its name.

    A word outside them is refused, as it would be lost.
    """
    if re.match(r"\s*[{[]", text):
        brackets = [*map(text.count, "{[")]
        limits.check(path, max(brackets), limits.RECORDS, "records")
        limits.check(path, text.count(",") // sum(brackets), limits.WORDS, "words")
        with suppress(InputError):
            return [("", parse_json(text, path))]
    values, code = literals(text, "{", path) if "{" in text else ([], text)
    if len(values) != 1 or "[" in code:
        values, code = literals(text, "[", path) if "[" in text else ([], text)
    if values and (stray := _STRAY_WORD.search(code)):
        line = code.count("\n", 0, stray.start()) + 1
        raise InputError(f'{path}, line {line}: "{stray[1][:40]}" is outside the file\'s array')
    return values


def literals(text: str, brackets: str, path: Path) -> tuple[list[tuple[str, Any]], str]:
    """Return the values that open with one of the brackets, and the code that is left around them.

    Each value has the name of its variable, or else its number. Keys and words may be in any
    quotes or in none. Numbers stay text, as 00123 may be a word. The code keeps its line breaks.

    >>> literals("let tree = {guess: 'raise', n: [1, null,]}; // 1 of 2", "{", Path())
    ([('tree', {'guess': 'raise', 'n': ['1', None]})], 'let tree = ;  ')
    """
    limits.check(path, count_values(text), limits.CELLS, "values")
    text = _COMMENT.sub(lambda found: found["string"] or " " + "\n" * found[0].count("\n"), text)
    opening = re.compile(rf"(?P<opens>{_BEFORE_VALUE})(?=[{re.escape(brackets)}])|{_STRING}")
    values, code, place = list[tuple[str, Any]](), [], 0
    while found := opening.search(text, place):
        code.append(text[place : found.end()])
        place = found.end()
        if found["opens"] is not None:
            variable = _VARIABLE.search(code[-1][-100:])
            value, place = _value(_TOKEN.finditer(text, place), path)
            values.append((variable[1] if variable else str(len(values) + 1), value))
            code.append("\n" * text.count("\n", found.end(), place))
    return values, "".join([*code, text[place:]])


def _value(tokens: Iterator[re.Match[str]], path: Path) -> tuple[object, int]:
    """Return the value that the first token opens, and its end in the text."""
    unclosed: list[list[object]] = []
    for token in tokens:
        if token[0] in ("[", "{"):
            unclosed.append([])
            if len(unclosed) > 3 * limits.DEPTH:  # A guess takes up to three levels.
                raise limits.too_deep(path)
            continue
        value: object = None if token[0] in ("null", "None", "undefined") else _unquoted(token)
        if token[0] in ("]", "}"):
            value = items = unclosed.pop()
            if token[0] == "}":
                keys = (key if isinstance(key, str) else "" for key in items[::2])
                value = as_object([*zip(keys, items[1::2], strict=False)], token.string, path)
        if not unclosed:
            return value, token.end()
        unclosed[-1].append(value)
    raise InputError(f"{path} is cut short: a bracket in it is never closed")


def _unquoted(token: re.Match[str]) -> str:
    text = token["text"] if token["quote"] else token[0]
    with suppress(ValueError):  # If this fails, the backslash will be reported.
        return str(orjson.loads(f'"{text}"')) if "\\" in text else text
    return text
