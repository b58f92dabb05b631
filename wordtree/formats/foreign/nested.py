"""Trees as nested values, whose nodes are known by their shape and not by their keys.

    {"guess": "raise", "next": {PATTERN: NODE}}    {"guess": "raise", PATTERN: NODE}
    ["raise", {PATTERN: NODE}]                     {"raise": {PATTERN: NODE}}
    {"guess": "raise", "children": [{"pattern": PATTERN, "guess": ...}]}

A last guess may be a bare word. Nothing here has to be trusted: the tree is replayed afterwards.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.foreign.flat import items_of, read_graph, read_histories
from wordtree.formats.foreign.records import Branches, Record, leaves_of
from wordtree.formats.foreign.spelling import is_pattern
from wordtree.model.rules import Move, clean_word, read_pattern
from wordtree.model.words import could_be_word

_NAME_OF_GUESS = re.compile(r"(?i)guess|word|play|move|^[gw]$")
_NAME_OF_PATTERN = re.compile(r"(?i)pattern|feedback|score|clue|hint|result|colou?r")
_NAME_OF_ANSWER = re.compile(r"(?i)answer|solution|target|secret|^word$")
_MOST_WRAPPERS = 4


def read_values(values: list[Any], path: Path) -> list[Record]:
    """Return the games of the one tree in or under these values, if there is one."""
    return _found(values, _nodes, path) or _found(values, _listed_games, path)


def _found(values: list[Any], read: Callable[..., list[Record]], path: Path) -> list[Record]:
    """Return what a reader finds in these values, or else under the objects that wrap them."""
    for _ in range(_MOST_WRAPPERS):
        if trees := [games for value in values if (games := read(value, path))]:
            if trees[1:]:
                raise InputError(f"{path} has {len(trees):,} trees: keep one in each file")
            return trees[0]
        # What is under a pattern is a branch, and must not pass for the whole tree.
        inner = (item for v in values if type(v) is not list or not v[1:] for item in items_of(v))
        values = [part for key, part in inner if not _is_spelt(key)]
    return []


def _listed_games(value: object, path: Path) -> list[Record]:
    """Return the games of `[{"answer": "clout", "guesses": ["raise"]}]`, or of lists of guesses."""
    games = []
    for key, item in items_of(value):
        fields = item if isinstance(item, dict) else {"answer": key, "guesses": item}
        lists = [part for part in fields.values() if isinstance(part, list)]
        answer = [word for name, word in fields.items() if _NAME_OF_ANSWER.search(name)][:1]
        cells: list[str] = []
        for turn in [*chain.from_iterable(lists), answer]:  # A turn is a word, or holds one.
            held = (cell for _, cell in items_of(turn) if could_be_word(cell))
            cells += [turn] if isinstance(turn, str) else held
        words = [clean_word(cell) for cell in cells if not _is_spelt(cell)]
        if not (lists and words):
            return []
        # The guesses may or may not end with the answer.
        games.append(Record(tuple(Move(word, "") for word, _ in groupby(words))))
    has_one_opener = 2 * len({game.moves[0] for game in games}) <= len(games)
    return games if has_one_opener else []


def _nodes(root: object, path: Path) -> list[Record]:
    """Return the games of a tree of nodes, whether those are in a flat table or nested."""
    if games := read_histories(root, path) or read_graph(root, path):
        return games
    for length in range(limits.SHORTEST_WORD, limits.LONGEST_WORD + 1):
        if (parts := _parts(root, length)) and parts[1]:
            return leaves_of(root, partial(_parts, length=length), path)
    return []


def _parts(node: object, length: int, may_wrap: bool = True) -> tuple[str, Branches] | None:
    """Return a node's guess and its branches, which are among its items or in one of them."""
    items: Branches = items_of(node) or [("", node)]
    fields = [("", items[0][1])] if type(node) is list else items
    words = [(k, v) for k, v in fields if _is_word(v, length) and not is_pattern(k, length)]
    if words:
        word = max(words, key=lambda item: bool(_NAME_OF_GUESS.search(item[0])))[1]
        inline = {key: part for key, part in items if is_pattern(key, length)}
        holders = [part for _, part in items if part != {word: None}]
        holders += [inline] if type(node) is dict else []
        return word, max((_branches(part, length) for part in holders), key=len)
    key, part = items[0]
    if items[1:] or type(node) is not dict:
        return None
    if _is_word(key, length) and ((branches := _branches(part, length)) or not part):
        return key, branches
    is_wrapper = may_wrap and type(part) is dict and not is_pattern(key, length)
    return _parts(part, length, False) if is_wrapper else None


def _is_word(text: Any, length: int) -> bool:
    return could_be_word(text) and len(clean_word(text)) == length


def _branches(value: object, length: int) -> Branches:
    """Return a value's items if half are nodes under patterns, as those of a histogram are not."""
    if type(value) is list:
        return [branch for child in value[: 3**length] for branch in _labelled(child, length)[:1]]
    items = items_of(value)
    keys = (k for k, v in items if v is None or isinstance(v, dict | list) or _is_word(v, length))
    return items if 2 * sum(is_pattern(key, length) for key in keys) >= len(items) else []


def _labelled(child: object, length: int) -> Branches:
    """Return a child that holds its own pattern, after each field that may be that pattern."""
    fields = child if isinstance(child, dict) else {}
    return [
        (str(value), {name: part for name, part in fields.items() if name != key})
        for key, value in sorted(fields.items(), key=lambda field: type(field[1]) is not str)
        if _NAME_OF_PATTERN.search(key)
        or (type(value) is str and _is_spelt(value) and not _NAME_OF_GUESS.search(key))
        if is_pattern(str(value), length)
    ]


def _is_spelt(text: str) -> bool:
    """Return whether a text is surely a pattern: in the usual colours, or with no letters."""
    return bool(text[2:] and (read_pattern(text) or re.fullmatch(r"[\W\d_]+", text)))
