"""A list as a JSON array, or as an array in a program's source."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from wordtree.errors import InputError
from wordtree.rules import clean_word
from wordtree.words import Entry

_TOKEN = re.compile(
    r"""  (?P<comment> (?://|\#) [^\r\n]* | /\* .*? (?:\*/|\Z) )
        | (?P<quote> ["'`]) (?P<text> (?: \\. | (?!(?P=quote)) [^\\\r\n] )*+ ) (?P=quote)?
        | (?P<line_end> \r\n? | \n )
        | [][{}] | [^][{},\s"'`]+""",
    re.VERBOSE | re.DOTALL,
)
_REFERENCE = re.compile(r"\[\d+\] *\w")  # A numbered list may be "[1] crane".


def holds_array(text: str) -> bool:
    """Is there a bracket at the start, after an equals sign or the like, or before a string?"""
    before = "="
    for token in _TOKEN.finditer(text if "[" in text else ""):
        if before == "[" and token["quote"]:
            return True
        if token[0] == "[" and before[-1] in "=:(" and not _REFERENCE.match(text, token.start()):
            return True
        if not token["comment"] and not token["line_end"]:
            before = token[0]
    return False


def array_entries(text: str, path: Path) -> Iterator[Entry]:
    """The items of the file's one array. An empty one, as in the type `string[]`, is no array."""
    line, opened_on, words_from = 1, 0, 0  # Line numbers, or 0 for none.
    is_finished = False
    for token in _TOKEN.finditer(text):
        if token["comment"] or token["line_end"]:
            line += bool(token["line_end"]) or token[0].count("\n")
        elif not opened_on:
            opened_on = line if token[0] == "[" else 0
        elif token[0] == "]":
            opened_on, is_finished = 0, bool(words_from)
        elif token[0] in "[{}":
            raise InputError(f"{path.name}, line {line}: the array must hold words alone")
        elif is_finished:
            raise InputError(
                f"{path.name} has an array on line {words_from} and another on line {opened_on}: "
                "keep one in each file"
            )
        else:
            words_from = opened_on
            word = clean_word(_unescaped(token["text"]) if token["quote"] else token[0])
            if word:
                yield Entry(line, word)
    if opened_on:
        raise InputError(f"{path.name} is cut short: the array on line {opened_on} has no end")


def _unescaped(text: str) -> str:
    try:
        return str(json.loads(f'"{text}"')) if "\\" in text else text
    except ValueError:
        return text  # Its backslash will be reported.
