"""Trees as flat tables, whose nodes are known by a number or by the game so far."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.foreign.records import Branches, Record, leaves_of
from wordtree.formats.foreign.spelling import is_pattern
from wordtree.model.rules import Move, capitals, clean_word, read_pattern
from wordtree.model.words import could_be_word, quoted

Edge = tuple[str, str, str]  # From a node, by a pattern, to a node.

# The second set is tried only if the first fails, as other signs may be colours or letters.
_SEPARATORS = re.compile(r"[][(),;:|\s'\"\ufe0f]"), re.compile(r"[\W_]")
_NODE_AND_PATTERN = re.compile(r"\W*+([^\W_]++)'?[\W_] ?(.*[^])])[])]*")
_CELL = re.compile(r"\(#[^\s(]*\)|([^][\s|,:>→*`()\ufe0f]+)")  # A link's address is passed over.


def items_of(value: object) -> Branches:
    """Return an object's keys with their values, or an array's places with their items."""
    if isinstance(value, list):
        return [(str(place), item) for place, item in enumerate(value)]
    return [*value.items()] if isinstance(value, dict) else []


def _linked(guesses: dict[str, str], edges: list[Edge], path: Path) -> list[Record]:
    """Return the games of the tree that has these nodes and edges."""
    branches = defaultdict[str, Branches](list)
    for node, pattern, child in dict.fromkeys(edges):
        branches[node].append((pattern, child if child in guesses and child != node else None))
    children = {child for pairs in branches.values() for _, child in pairs}
    if len(roots := [*branches.keys() - children]) != 1 or roots[0] not in guesses:
        raise InputError(f"{path} is not a tree: its branches do not all lead from one opener")
    nodes = {node: (guess, branches[node]) for node, guess in guesses.items()}
    return leaves_of(roots[0], nodes.get, path)


def read_histories(value: object, path: Path) -> list[Record]:
    """Return the games of `{"raise00000": "clout"}`, or of `{"": "raise", "00000": "clout"}`."""
    if not (isinstance(value, dict) and value and all(map(could_be_word, value.values()))):
        return []
    length = len(clean_word(next(iter(value.values()))))
    for separators in _SEPARATORS:
        guesses = {separators.sub("", key): clean_word(word) for key, word in value.items()}
        move = min(filter(None, map(len, guesses)), default=0)
        if move == 2 * length or (move == length and "" in guesses):
            break
    else:
        return []
    edges = []
    for key in filter(None, [*guesses]):
        if len(key) % move:
            raise InputError(f"{path}: {quoted(key)} is not a game so far, as the other keys are")
        node, guess = key[:-move], clean_word(key[-move:-length])
        if guess not in ("", earlier := guesses.setdefault(node, guess)):
            raise InputError(f"{path}: {quoted(key)} follows a key that plays {capitals(earlier)}")
        edges.append((node, key[-length:], key))
    return _linked(guesses, edges, path)


def read_graph(value: object, path: Path) -> list[Record]:
    """Return the games of `{"nodes": [[0, "raise"], ...], "edges": {"(0, 00000)": 1, ...}}`."""
    tables = [rows for _, part in items_of(value)[:20] if (rows := items_of(part))[1:]]
    for nodes in tables:
        guesses = dict(_node(*row) for row in nodes)
        for table in tables if all(guesses.values()) else ():
            edges = [edge for key, row in table for edge in _edges(key, row, guesses)]
            joining = sum(a in guesses and b in guesses for a, _, b in edges)
            if table is not nodes and 4 * joining > len(edges):
                return _linked(guesses, edges, path)
    return []


def _node(key: str, row: object) -> tuple[str, str]:
    """Return a node's number and guess. The number is its first cell, its "id" or its place."""
    cells = dict(items_of(row)) or {"": row}
    number = cells.pop("0" if "1" in cells else "id", key)
    words = filter(could_be_word, cells.values())
    return str(number), next((w for w in words if w.isdigit() or not read_pattern(w)), "")


def _edges(key: str, row: object, nodes: dict[str, str]) -> list[Edge]:
    """Return the edges in one row: all of a node's, or one as three cells, or as key and value."""
    cells = {name: str(cell) for name, cell in items_of(row)}
    if isinstance(row, dict) and not any(name.isalpha() and not read_pattern(name) for name in row):
        return [(key, pattern, child) for pattern, child in cells.items()]
    if len(cells) == 3:  # The pattern is in the middle, unless a node is.
        a, b, c = cells.values()
        return [(a, c, b) if b in nodes and c not in nodes else (a, b, c)]
    return [(m[1], m[2], str(row))] if (m := _NODE_AND_PATTERN.fullmatch(key)) else []


def read_sections(text: str) -> list[Record]:
    """Return the games of Markdown: headings of the words so far, over patterns and guesses."""
    sections = [found for part in re.split(r"(?m)^#+ ", text)[1:] if (found := _section(part))[1]]
    if len(patterns := {row[0] for _, rows in sections for row in rows}) < 2:
        return []
    prose = min(len(heading) for heading, _ in sections) - 1  # As the first word of "After raise".
    names = [tuple(w for w in heading[prose:] if w not in patterns) for heading, _ in sections]
    ways = defaultdict[tuple[str, ...], list[str]](list)  # The last patterns before these words.
    for name, (_, rows) in zip(names, sections, strict=True):
        for pattern, *word in rows:
            ways[*name, "".join(word)].append(pattern)
    # If the same words follow several patterns, the answer's own colours will show which is meant.
    only_way = {words: found[0] for words, found in ways.items() if not found[1:]}
    games, sections_for = [], Counter(names)
    for words, rows_for in ways.items():
        if len(rows_for) > sections_for[words]:  # No section follows one of these rows.
            colours = [only_way.get(words[: turn + 2], "") for turn in range(len(words) - 1)]
            moves = map(Move, filter(None, words), [*colours, ""])
            games.append(Record(tuple(moves), is_leaf=True))
    return games


def _section(text: str) -> tuple[list[str], list[list[str]]]:
    """Return the words of a section's heading, and its rows, each with its pattern first."""
    lines = [_CELL.findall(clean_word(line)) for line in text.splitlines() if line.strip("-|: ")]
    length = len(next(filter(could_be_word, lines[0][::-1]), "")) if lines else 0
    heading, *rows = [[cell for cell in line if len(cell) == length > 0] for line in lines or [[]]]
    rows = [sorted(row, key=lambda cell: not read_pattern(cell)) for row in rows]
    return heading, [row for row in rows if 0 < len(row) < 3 and is_pattern(row[0], length)]
