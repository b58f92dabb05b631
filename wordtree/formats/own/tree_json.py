"""The tree file: JSON laid out to be read by eye. See `docs/formats.md`."""

import os
from pathlib import Path

from wordtree import limits
from wordtree.formats.own.fields import Fields, read_document, read_game, read_pins
from wordtree.formats.own.layout import file_text, one_line, pin_json
from wordtree.formats.own.older import upgrade_tree
from wordtree.formats.own.tree_lines import nodes_text
from wordtree.formats.text.files import write_text
from wordtree.model.flat_tree import FlatTree
from wordtree.model.game_id import GameId
from wordtree.model.tree import Node, Request, Stats, Tree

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
    """Return the tree of a tree's file, or of a proof's, which has the same keys."""
    game, asked = read_game(document.child("game")), document.child("request")
    pins = read_pins(asked, "pins")
    request = Request(asked.list_of("opening", str), pins, asked.get("strategy", str))
    return Tree(
        game, request, _read_stats(document.child("stats")), _read_node(document, "tree", 1)
    )


def tree_text(tree: Tree) -> str:
    return flat_tree_text(tree.game, tree.request, tree.stats, FlatTree.of(tree.root))


def flat_tree_text(game: GameId, request: Request, stats: Stats, nodes: FlatTree) -> str:
    return file_text(FORMAT, VERSION, game, tree_keys(game, request, stats, nodes))


def tree_keys(game: GameId, request: Request, stats: Stats, nodes: FlatTree) -> dict[str, str]:
    """Return the JSON of each key that a tree's file and a proof's file share."""
    pins = list(map(pin_json, request.pins))
    asked = one_line({"opening": request.opening, "pins": pins, "strategy": request.strategy})
    return {"request": asked, "stats": one_line(vars(stats)), "tree": nodes_text(nodes, game)}


def _read_stats(fields: Fields) -> Stats:
    return Stats(
        total=fields.get("total", int),
        mean=fields.get("mean", float),
        worst=fields.get("worst", int),
        histogram=fields.list_of("histogram", int),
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
