"""A list as a JSON array, or as an array in a program's source."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from wordtree.errors import InputError
from wordtree.model.rules import clean_word
from wordtree.model.words import Listed, quoted

_TOKEN = re.compile(
    r"""  (?P<comment> (?://|\#) [^\r\n]* | /\* .*? (?:\*/|\Z) )
        | (?P<quote> ["'`]) (?P<text> (?: \\. | (?!(?P=quote)) [^\\\r\n] )*+ ) (?P=quote)?
        | (?P<line_end> \r\n? | \n )
        | [][{}] | [^][{},\s"'`]+""",
    re.VERBOSE | re.DOTALL,
)
_REFERENCE = re.compile(r"\[\d+\] *\w")  # A numbered list may be "[1] crane".
_BEFORE_ARRAY = ("=", ":", "(", "default", "return")  # After anything else, a bracket is an index.


def holds_array(text: str) -> bool:
    return "[" in text and any(opens for _, _, opens in _tokens(text))


def array_entries(text: str, path: Path) -> Iterator[Listed]:
    """The items of the file's one array. What is around it must be code, and not more words."""
    opened_on = words_from = 0  # Line numbers, or 0 for none.
    is_closed, is_quoted = False, None
    for line, token, opens in _tokens(text):
        where = f"{path.name}, line {line}"
        if not opened_on:
            opened_on = line * opens
            if _is_stray_word(token):
                raise InputError(f"{where}: {quoted(token[0])} is outside the file's array")
        elif token[0] == "]":
            opened_on, is_closed = 0, bool(words_from)
        elif is_closed:
            raise InputError(
                f"{path.name} has an array on line {words_from} and another on line {opened_on}: "
                "keep one in each file"
            )
        elif token[0] in "[{}" or is_quoted not in (None, bool(token["quote"])):
            raise InputError(f"{where}: the array must hold words alone, not {quoted(token[0])}")
        else:
            words_from, is_quoted = opened_on, bool(token["quote"])
            if word := clean_word(_unescaped(token["text"]) if is_quoted else token[0]):
                yield Listed(line, word)
    if opened_on:
        raise InputError(f"{path.name} is cut short: the array on line {opened_on} has no end")


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str], bool]]:
    """All but comments and commas, each with its line and whether it opens an array."""
    line, before = 1, "="
    for token in _TOKEN.finditer(text):
        if token["comment"] or token["line_end"]:
            line += bool(token["line_end"]) or token[0].count("\n")
            continue
        is_bracket = token[0] == "[" and not _REFERENCE.match(text, token.start())
        yield line, token, is_bracket and before.endswith(_BEFORE_ARRAY)
        before = token[0]


def _is_stray_word(token: re.Match[str]) -> bool:
    """Does a word end its line, and start it too or follow the array's bracket?"""
    text, word = token.string, token["text"] or token[0]
    before = text[max(token.start() - 20, 0) : token.start()].rstrip(" \t,")[-1:]
    after = text[token.end() : token.end() + 20].lstrip(" \t,")[:1]
    return word.isalnum() and before in "]\r\n" and after in "\r\n"


def _unescaped(text: str) -> str:
    try:
        return str(json.loads(f'"{text}"')) if "\\" in text else text
    except ValueError:
        return text  # Its backslash will be reported.
