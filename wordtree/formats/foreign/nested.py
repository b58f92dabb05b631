"""Trees as nested values, whose nodes are known by their shape and not by their keys.

    {"guess": "raise", "next": {PATTERN: NODE}}    {"guess": "raise", PATTERN: NODE}
    ["raise", {PATTERN: NODE}]                     {"raise": {PATTERN: NODE}}
    {"guess": "raise", "children": [{"pattern": PATTERN, "guess": ...}]}

A last guess may be a bare word. Nothing here has to be trusted: the tree is replayed afterwards.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.fields import too_deep
from wordtree.formats.foreign.histories import nested_histories
from wordtree.formats.foreign.importing import Line, check_length, could_be_word
from wordtree.formats.foreign.spelling import Written, is_code, respelt, symbols_of
from wordtree.model.rules import Move, clean_word, read_pattern

Branches = dict[str, Any]

_NAME_OF_GUESS = re.compile(r"guess|word|play|move|^[gw]$", re.IGNORECASE)
_NAME_OF_PATTERN = re.compile(r"pattern|feedback|score|clue|hint|result|colou?r", re.IGNORECASE)
_SIGNS = re.compile(r"[\W\d_]{3,}")
_LIKE_PATTERNS = ("level", "stats")  # These keys too have three different letters.
_MOST_WRAPPERS = 4


def read_nested(values: list[Any], path: Path, note: Note) -> Iterator[Line] | None:
    """The games of the one tree in or under these values, or None if there is none."""
    for _ in range(_MOST_WRAPPERS):
        values = [nested_histories(value, path) or value for value in values]
        if roots := [root for value in values if (root := _as_root(value))]:
            break
        values = [part for value in values for part in _wrapped(value)]
    else:
        return None
    if roots[1:]:
        raise InputError(f"{path} has {len(roots):,} trees: keep one in each file")
    [(top, length, key)] = roots
    games = list(_Walk(length, key, path).games(top, ()))
    # Unless it lists the all-green pattern beside others, a file doesn't say which guesses hit.
    named = {game.moves[:-1] for game in games if game.is_sure and _repeats_answer(game)}
    if any(game.moves in named for game in games if not game.is_sure):
        games = [game for game in games if game.is_sure]
    return respelt(games, length, path, note)


def _wrapped(value: object) -> Iterator[object]:
    """Not what is under a pattern: that is a branch, and must not pass for the whole tree."""
    if isinstance(value, list) and len(value) == 1:
        yield value[0]
    for key, part in value.items() if isinstance(value, dict) else ():
        is_branch = len(key) >= limits.SHORTEST_WORD and read_pattern(key) is not None
        if isinstance(part, dict | list) and not (is_branch or _SIGNS.fullmatch(key)):
            yield part


def _repeats_answer(game: Written) -> bool:
    return bool(game.moves) and game.answer in (None, game.moves[-1].guess)


def _as_root(value: object) -> tuple[object, int, str] | None:
    """A node, the length of its words, and the key that has them."""
    match value:
        case [str(word), dict()]:
            return value, len(clean_word(word)), ""
        case dict():
            words = [*value] if len(value) == 1 else value.values()
            for length in {len(clean_word(word)): 0 for word in words if could_be_word(word)}:
                if (parts := _parts(value, length, "")) and parts[1]:
                    below = {key for n in parts[1].values() if isinstance(n, dict) for key in n}
                    keys = sorted(_word_keys(value, length), key=lambda key: key not in below)
                    return value, length, min(keys, key=_is_unnamed, default="")
    return None


class _Walk:
    def __init__(self, length: int, key: str, path: Path) -> None:
        self._length, self._key, self._path = length, key, path

    def games(self, node: object, moves: tuple[Move, ...]) -> Iterator[Written]:
        if len(moves) > limits.DEPTH:
            raise too_deep(self._path)
        where = f"{self._path}, after {' '.join(map(str, moves))}" if moves else f"{self._path}"
        if not (parts := _parts(node, self._length, self._key)):
            if not (moves and len({*symbols_of(moves[-1].pattern, self._length)}) == 1):
                raise InputError(f"{where}: this is not a tree, whose nodes each have a guess")
            yield Written(0, moves, None)  # After the all-green pattern, null or "solved" will do.
            return
        word, branches = parts
        guess = check_length(word, self._length, where)
        if moves and moves[-1].guess == guess and [*branches.values()] in ([word], [None]):
            branches = {}  # The node for the all-green pattern may be like any other.
        yield Written(0, moves, guess, is_sure=branches in ({}, {word: None}))
        for pattern, child in branches.items() if branches != {word: None} else ():
            yield from self.games(child, (*moves, Move(guess, pattern)))


def _parts(node: object, length: int, key: str) -> tuple[str, Branches] | None:
    """A node's guess and its branches."""
    match node:
        case str() if len(clean_word(node)) == length:
            return node, {}
        case [str(word)]:
            return word, {}
        case [str(word), dict(branches)]:
            return word, branches
        case dict() if keys := _word_keys(node, length):
            holders = (_as_branches(value, length) for value in node.values())
            inline = {k: v for k, v in node.items() if k not in keys and _is_pattern(k, length)}
            word = node[key if key in keys else min(keys, key=_is_unnamed)]
            return word, max([*holders, inline], key=len)
        case dict() if len(node) == 1:
            [(word, value)] = node.items()
            if len(word) == length and ((branches := _as_branches(value, length)) or not value):
                return word, branches
            if isinstance(value, dict) and _word_keys(value, length):
                return _parts(value, length, key) if key else None
    return None


def _as_branches(value: object, length: int) -> Branches:
    """The nodes by their patterns, if half its keys are such. The others will be reported."""
    if isinstance(value, list):
        value = dict(filter(None, (_labelled(item, length) for item in value[: 3**length])))
    if not isinstance(value, dict):
        return {}
    nodes = (key for key, node in value.items() if not _is_figure(node, length))
    return value if 2 * sum(_is_pattern(key, length) for key in nodes) >= len(value) else {}


def _labelled(item: object, length: int) -> tuple[str, Branches] | None:
    """A child that holds its own pattern."""
    fields = item if isinstance(item, dict) else {}
    for key, value in sorted(fields.items(), key=lambda field: not isinstance(field[1], str)):
        if _NAME_OF_PATTERN.search(key) and type(value) in (str, int, list):
            text = str(value)
        elif isinstance(value, str) and len(value) >= length and _is_unnamed(key):
            text = value if read_pattern(value) or not value.isalpha() else ""
        else:
            continue
        if _is_pattern(text, length):
            return text, {other: part for other, part in fields.items() if other != key}
    return None


def _word_keys(node: dict[str, Any], length: int) -> list[str]:
    words = (key for key, text in node.items() if could_be_word(text))
    return [k for k in words if len(clean_word(node[k])) == length and not _is_pattern(k, length)]


def _is_unnamed(key: str) -> bool:
    return not _NAME_OF_GUESS.search(key)


def _is_figure(value: object, length: int) -> bool:
    """As in a histogram, whose keys are like patterns in base 3."""
    is_digits = isinstance(value, str) and value.isdigit() and len(value) != length
    return is_digits or type(value) in (int, float)


def _is_pattern(text: str, length: int) -> bool:
    symbols = symbols_of(text, length)
    is_colours = len(symbols) == length and len({*symbols}) <= 3 and text not in _LIKE_PATTERNS
    return is_colours or is_code(text, length)
