"""Greg Baker's nested arrays, in which a node is `[guess, {pattern: node}]`.

In one form patterns are spelt as ours are, a last guess is a bare word, and a few lines of prose
come first. The other has patterns like "(0, 1, 0, 0, 2)", and ends in `[word, {word: null}]`.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.fields import parse_json, too_deep
from wordtree.formats.foreign.importing import Line, check_length
from wordtree.model.rules import GREEN, Move, clean_word, read_pattern
from wordtree.model.tree import Played
from wordtree.model.words import quoted

_START = re.compile(r"\A(?:[^][{}\r\n]*+[\r\n]++){0,5}?\s*+(?=\[)")
_PUNCTUATION = str.maketrans("", "", "(), ")


def is_baker(text: str) -> bool:
    return bool(_START.match(text))


def read_baker(text: str, path: Path) -> Iterator[Line]:
    prose, bracket, rest = text.partition("[")
    root = parse_json("\n" * prose.count("\n") + bracket + rest, path)
    opener, _ = _parts(root, f"{path}")
    return (Line(0, game) for game in _games(root, (), len(clean_word(opener)), path))


def _games(node: object, moves: tuple[Move, ...], length: int, path: Path) -> Iterator[Played]:
    if len(moves) >= limits.DEPTH:
        raise too_deep(path)
    where = f"{path}, after {' '.join(map(str, moves))}" if moves else f"{path}"
    word, branches = _parts(node, where)
    guess = check_length(word, length, where)
    if not branches or branches == {word: None}:
        yield Played(moves, guess)
        return
    for key, child in branches.items():
        pattern = read_pattern(key.translate(_PUNCTUATION))
        if pattern is None or len(pattern) != length:
            raise InputError(f"{where}: {quoted(key)} is not a pattern of {length} colours")
        if pattern == GREEN * length and _parts(child, where)[0] == word:
            yield Played(moves, guess)  # It names the answer again, but that is no guess.
        else:
            yield from _games(child, (*moves, Move(guess, pattern)), length, path)


def _parts(node: object, where: str) -> tuple[str, dict[str, object]]:
    match node:
        case str(guess):
            return guess, {}
        case [str(guess), dict(branches)]:
            return guess, branches
    raise InputError(f"{where}: this is not a tree, whose nodes are [guess, {{pattern: node}}]")
