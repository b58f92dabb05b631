"""The order of a tree file's branches."""

import json

import pytest

from wordtree import Game, load_tree, save_tree
from wordtree.model.rules import buckets_of
from wordtree.model.tree import Node, Request, Tree, stats_of


def simple_tree(game):
    """Play RAISE, and then the first word of the net that fits."""

    def node(guess, words):
        buckets = buckets_of(guess, words).items()
        return Node(guess, len(words), {key: node(rest[0], rest) for key, rest in buckets})

    root = node("raise", game.net.words)
    return Tree(game.id, Request(("raise",), strategy="any"), stats_of(root, game), root)


def orders(node, words, game):
    """Yield each node's branches in the file's order, as (has no answer, -size, pattern)."""
    if isinstance(node, dict):
        buckets = buckets_of(node["guess"], words)
        yield [(not game.weight_of(buckets[key]), -len(buckets[key]), key) for key in node["then"]]
        for key, child in node["then"].items():
            yield from orders(child, buckets[key], game)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"add": ["aalii"], "exclude": ["cloth", "blunt"]},
        {"lists": "original", "add": ["aalii"], "net": "common"},
        {"answers": ["batch", "match", "fuzzy", "snore"], "net": "common"},
        {"lists": "original"},
    ],
    ids=str,
)
def test_branches_with_no_answer_come_last_and_otherwise_the_largest_first(options, tmp_path):
    game = Game(**options)
    save_tree(simple_tree(game), path := tmp_path / "tree.json")
    found = [*orders(json.loads(path.read_bytes())["tree"], game.net.words, game)]
    assert all(branches == sorted(branches) for branches in found)
    by_size = [sorted(branches, key=lambda branch: branch[1:]) for branches in found]
    assert (found != by_size) == bool(game.id.net)
    save_tree(load_tree(path), again := tmp_path / "again.json")
    assert again.read_bytes() == path.read_bytes()
