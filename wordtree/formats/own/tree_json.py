"""The tree file: JSON laid out to be read by eye. See `docs/formats.md`."""

import os
from pathlib import Path

from wordtree import limits
from wordtree.formats.own.fields import Fields, read_document, read_game, read_pin
from wordtree.formats.own.layout import game_json, header, one_line, pin_json
from wordtree.formats.own.older import upgrade_tree
from wordtree.formats.own.tree_lines import nodes_text
from wordtree.formats.text.files import write_text
from wordtree.model.flat_tree import FlatTree, shared_by_trees
from wordtree.model.game_id import GameId
from wordtree.model.tree import Node, Request, Stats, Tree

FORMAT, VERSION = "wordtree", 4

_header = shared_by_trees(header)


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
    return flat_tree_text(tree.game, tree.request, tree.stats, FlatTree.of(tree.root))


def flat_tree_text(game: GameId, request: Request, stats: Stats, nodes: FlatTree) -> str:
    keys = _keys_text(game, request, stats, nodes)
    return f"{_header(FORMAT, VERSION, game_json(game))}{keys}\n}}\n"


def tree_keys_text(tree: Tree) -> str:
    """Return the keys that a proof's file has too."""
    return _keys_text(tree.game, tree.request, tree.stats, FlatTree.of(tree.root))


def _keys_text(game: GameId, request: Request, stats: Stats, nodes: FlatTree) -> str:
    pins = list(map(pin_json, request.pins))
    asked = {"opening": request.opening, "pins": pins, "strategy": request.strategy}
    return (
        f'  "request": {one_line(asked)},\n'
        f'  "stats": {one_line(vars(stats))},\n'
        f'  "tree": {nodes_text(nodes, game)}'
    )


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
        raise limits.too_deep(parent.path)
    fields = parent.child(key)
    then = fields.child("then")
    children = {pattern: _read_node(then, pattern, depth + 1) for pattern in then.values}
    return Node(fields.get("guess", str), fields.get("left", int), children)
