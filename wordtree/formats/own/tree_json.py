"""The tree file: JSON laid out to be read by eye. See `docs/formats.md`."""

import os
from dataclasses import asdict
from json.encoder import encode_basestring as _quoted
from pathlib import Path

from wordtree import limits
from wordtree.formats.own.fields import Fields, read_document, read_game, read_pin, too_deep
from wordtree.formats.own.layout import game_json, header, one_line, pin_json
from wordtree.formats.own.older import upgrade_tree
from wordtree.formats.text.files import write_text
from wordtree.model.game_id import GameId
from wordtree.model.tree import Node, Request, Stats, Tree, ends_a_game
from wordtree.model.words import NAMED_LISTS, named_lists, split_name

FORMAT, VERSION = "wordtree", 4


def save_tree(tree: Tree, path: str | os.PathLike[str]) -> None:
    """Write a tree, whole or not at all. The same tree always gives the same bytes."""
    write_text(Path(path), tree_text(tree))


def load_tree(path: str | os.PathLike[str]) -> Tree:
    """Read a tree. This checks its shape alone: `verify` checks what it says."""
    return read_tree(read_document(Path(path), {FORMAT: VERSION}))


def read_tree(document: Fields) -> Tree:
    upgrade_tree(document)
    return read_tree_keys(document)


def read_tree_keys(document: Fields) -> Tree:
    """A proof has these keys too."""
    return Tree(
        game=read_game(document.child("game")),
        request=_read_request(document.child("request")),
        stats=_read_stats(document.child("stats")),
        root=_read_node(document, "tree", 1),
    )


def tree_text(tree: Tree) -> str:
    return header(FORMAT, VERSION, game_json(tree.game)) + tree_keys_text(tree) + "\n}\n"


def tree_keys_text(tree: Tree) -> str:
    pins = list(map(pin_json, tree.request.pins))
    request = {"opening": tree.request.opening, "pins": pins, "strategy": tree.request.strategy}
    return (
        f'  "request": {one_line(request)},\n'
        f'  "stats": {one_line(asdict(tree.stats))},\n'
        f'  "tree": {_node_text(tree.root, "  ", _listed_answers(tree.game))[0]}'
    )


def _listed_answers(game: GameId) -> frozenset[str]:
    """Return the answers of a game that has a net. With no net, no branch differs from another."""
    if not game.net:
        return frozenset()
    base, added = split_name(game.answers.name)
    if base in NAMED_LISTS:
        return frozenset([*named_lists(base)[0].words, *added])
    return frozenset(game.answers.words or ())


def _node_text(node: Node, indent: str, listed: frozenset[str]) -> tuple[str, bool]:
    """Return a node's text, one position a line, and whether it finds any `listed` answer.

    The branches that find none come last. Otherwise the largest comes first, and equal ones are
    in the order of their patterns.
    """
    if node.left == 1 and not node.then:
        return _quoted(node.guess), node.guess in listed
    inner, branches = indent + "  ", []
    for pattern, child in node.then.items():
        text, has_listed = _node_text(child, inner, listed)
        branches.append((not has_listed, -child.left, pattern, text))
    branches.sort()
    body = ",\n".join(f"{inner}{_quoted(pattern)}: {text}" for *_, pattern, text in branches)
    head = f'{{"guess": {_quoted(node.guess)}, "left": {node.left}, "then": {{'
    has_listed = (node.guess in listed and ends_a_game(node)) or not all(b[0] for b in branches)
    return f"{head}\n{body}\n{indent}}}}}", has_listed


def _read_request(fields: Fields) -> Request:
    pins = tuple(map(read_pin, fields.children("pins")))
    return Request(tuple(fields.list_of("opening", str)), pins, fields.get("strategy", str))


def _read_stats(fields: Fields) -> Stats:
    return Stats(
        total=fields.get("total", int),
        mean=fields.get("mean", float),
        worst=fields.get("worst", int),
        histogram=tuple(fields.list_of("histogram", int)),
        optimal=fields.get("optimal", bool),
        weight=fields.get("weight", int),
    )


def _read_node(parent: Fields, key: str, depth: int) -> Node:
    if isinstance(parent.values.get(key), str):
        return Node(parent.values[key], 1, {})
    if depth > limits.DEPTH:
        raise too_deep(parent.path)
    fields = parent.child(key)
    then = fields.child("then")
    children = {pattern: _read_node(then, pattern, depth + 1) for pattern in then.values}
    return Node(fields.get("guess", str), fields.get("left", int), children)
