"""Trees as flat tables, whose nodes are known by a number or by the game so far."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from wordtree.errors import InputError
from wordtree.formats.foreign.spelling import is_pattern
from wordtree.formats.foreign.steps import Branches, Step, steps_from
from wordtree.model.rules import capitals, clean_word, read_pattern
from wordtree.model.words import could_be_word, quoted

Edge = tuple[Any, str, Any]  # From a node, by a pattern, to a node.

# The second set is tried only if the first fails, as other signs may be colours or letters.
_SEPARATORS = re.compile(r"[][(),;:|\s'\"\ufe0f]"), re.compile(r"[\W_]")
_NODE_AND_PATTERN = re.compile(r"\W*+([^\W_]++)'?[\W_] ?(.*[^])])[])]*")
_CELL = re.compile(r"\(#[^\s(]*\)|([^][\s|,:>→*`()\ufe0f]+)")  # A link's address is passed over.


def items_of(value: object) -> Branches:
    if isinstance(value, list):
        return [(str(place), item) for place, item in enumerate(value)]
    return [*value.items()] if isinstance(value, dict) else []


def _linked(guesses: dict[Any, str], edges: list[Edge], path: Path) -> list[Step]:
    branches = defaultdict[Any, Branches](list)
    for node, pattern, child in dict.fromkeys(edges):
        branches[node].append((pattern, child if child in guesses and child != node else None))
    children = [child for pairs in branches.values() for _, child in pairs if child is not None]
    if len(roots := [*branches.keys() - children]) != 1 or roots[0] not in guesses:
        raise InputError(f"{path} is not a tree: its branches do not all lead from one opener")
    nodes = {node: (guess, branches[node]) for node, guess in guesses.items()}
    return steps_from(roots[0], nodes.get, path, is_shared=len({*children}) < len(children))


def read_histories(value: object, path: Path) -> list[Step]:
    """`{"raise00000": "clout"}`. If the empty key has the opener, keys may be patterns alone."""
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


def read_graph(value: object, path: Path) -> list[Step]:
    """`{"nodes": [[0, "raise"], [1, "clout"]], "edges": {"(0, 00000)": 1}}`, under any names."""
    tables = [rows for _, part in items_of(value)[:20] if (rows := items_of(part))[1:]]
    for nodes in tables:
        guesses = dict(_node(*row) for row in nodes)
        for table in tables if all(guesses.values()) else ():
            edges = [edge for key, row in table for edge in _edges(key, row, guesses)]
            if table is not nodes and 4 * sum(
                a in guesses and b in guesses for a, _, b in edges
            ) > len(edges):
                return _linked(guesses, edges, path)
    return []


def _node(key: str, row: object) -> tuple[str, str]:
    """Its number is its first cell or its "id", or else its place in the table."""
    cells = dict(items_of(row)) or {"": row}
    number = cells.pop("0" if "1" in cells else "id", key)
    return str(number), next(filter(could_be_word, cells.values()), "")


def _edges(key: str, row: object, nodes: dict[str, str]) -> list[Edge]:
    cells = {name: str(cell) for name, cell in items_of(row)}
    if isinstance(row, dict) and not any(name.isalpha() and not read_pattern(name) for name in row):
        return [(key, pattern, child) for pattern, child in cells.items()]
    if len(cells) == 3:  # The pattern is in the middle, unless a node is.
        a, b, c = cells.values()
        return [(a, c, b) if b in nodes and c not in nodes else (a, b, c)]
    return [(m[1], m[2], str(row))] if (m := _NODE_AND_PATTERN.fullmatch(key)) else []


def read_sections(text: str, path: Path) -> list[Step]:
    """Markdown: a heading with the words so far, over rows of a pattern and a guess."""
    sections = [found for part in re.split(r"(?m)^#+ ", text)[1:] if (found := _section(part))[1]]
    if len(patterns := {row[0] for _, rows in sections for row in rows}) < 2:
        return []
    prose = min(len(heading) for heading, _ in sections) - 1  # As the first word of "After raise".
    names = [tuple(w for w in heading[prose:] if w not in patterns) for heading, _ in sections]
    guesses, edges, places = dict[Any, str](), list[Edge](), defaultdict[Any, list[Any]](list)
    for number, name in enumerate(names):
        places[name].append(number)
        guesses[number] = "".join(name[-1:])
    for number, (_, rows) in enumerate(sections):
        for pattern, *word in rows:
            leaf, children = (number, pattern, *word), word and places.get((*names[number], *word))
            guesses.update(zip([leaf], word, strict=False))
            edges += ((number, pattern, child) for child in children or [leaf])
    return _linked(guesses, edges, path)


def _section(text: str) -> tuple[list[str], list[list[str]]]:
    """Only cells as long as a word count. A row's pattern is put first."""
    lines = [_CELL.findall(clean_word(line)) for line in text.splitlines() if line.strip("-|: ")]
    length = len(next(filter(could_be_word, lines[0][::-1]), "")) if lines else 0
    heading, *rows = [[cell for cell in line if len(cell) == length > 0] for line in lines or [[]]]
    rows = [sorted(row, key=lambda cell: not read_pattern(cell)) for row in rows]
    return heading, [row for row in rows if 0 < len(row) < 3 and is_pattern(row[0], length)]
