"""The nodes of a tree file as JSON, with one position on each line."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import orjson
from numpy.typing import NDArray

from wordtree.model.flat_tree import FlatTree, Ints, shared_by_trees
from wordtree.model.game_id import GameId
from wordtree.model.words import NAMED_LISTS, named_lists, split_name

_Texts = NDArray[np.object_]


def nodes_text(tree: FlatTree, game: GameId) -> str:
    """Return the value of a file's key "tree". A node that only plays the last word is that word.

    Each line is joined from four pieces, which are looked up for all the lines at once.
    """
    words, is_listed = _word_arrays(tree.words, _listed_answers(game))
    is_object = tree.left != 1
    is_object[tree.parent[1:]] = True
    rows = _in_file_order(tree, is_listed)
    is_object, depth = is_object[rows], tree.depth[rows]
    keys = [f"{_quoted(pattern)}: " for pattern in tree.patterns]
    starts = np.array([*keys, *(key + '{"guess": ' for key in keys)], object)
    levels = depth.max() + 2

    pieces = np.full((len(tree), 4), "", object)
    pieces[:, 0] = starts[tree.pattern[rows] + len(keys) * is_object]
    pieces[0, 0] = '{"guess": ' if is_object[0] else ""
    pieces[:, 1] = words[tree.guess[rows]]
    pieces[is_object, 2] = _texts(tree.left[rows[is_object]], ', "left": {}, "then": {{'.format)
    steps = np.ravel_multi_index((is_object, depth, np.roll(depth, -1)), (2, levels, levels))
    pieces[:, 3] = _texts(steps, lambda step: _gap(*np.unravel_index(step, (2, levels, levels))))
    return "".join(pieces.ravel().tolist())


def _in_file_order(tree: FlatTree, is_listed: NDArray[np.bool_]) -> Ints:
    """Return the rows in the order of their lines: each node, and then its branches.

    The branches that find no listed answer come last. Otherwise the largest comes first, and equal
    ones are in the order of their patterns.
    """
    levels = [np.flatnonzero(tree.depth == depth) for depth in range(1, tree.depth.max() + 1)]
    has_listed, sizes = is_listed[tree.guess] & tree.ends_a_game(), np.ones(len(tree), np.int64)
    for level in reversed(levels):
        has_listed[tree.parent[level[has_listed[level]]]] = True
        np.add.at(sizes, tree.parent[level], sizes[level])

    pattern_ranks = np.array(tree.patterns, object).argsort().argsort()
    keys = np.array(
        [pattern_ranks[tree.pattern], tree.left[0] - tree.left, ~has_listed, tree.parent]
    )
    if 0 <= keys.min() <= keys.max() < 2**16:
        keys = keys.astype(np.uint16)  # NumPy sorts these by radix, which is faster.
    lines = np.zeros(len(tree), np.int64)
    for level in levels:
        rows = level[np.lexsort(keys[:, level])]
        parents, lines_before = tree.parent[rows], sizes[rows].cumsum() - sizes[rows]
        first_siblings = parents.searchsorted(parents)
        lines[rows] = lines[parents] + 1 + lines_before - lines_before[first_siblings]
    return lines.argsort()


@lru_cache(1024)
def _gap(is_object: int, depth: int, next_depth: int) -> str:
    """Return what stands between a node's line and the next. After the last, `next_depth` is 0."""
    closed = reversed(range(next_depth, depth + is_object))
    closing = "".join(f"\n{'  ' * (level + 1)}}}}}" for level in closed)
    comma = "" if next_depth > depth else ","
    return f"{closing}{comma}\n{'  ' * (next_depth + 1)}" if next_depth else closing


def _texts(numbers: Ints, text_of: Callable[[int], str]) -> _Texts:
    """Return the text of each number, with only one call for each distinct number."""
    distinct, indices = np.unique(numbers, return_inverse=True)
    return np.array([text_of(number) for number in distinct.tolist()], object)[indices]


@shared_by_trees
def _word_arrays(
    words: tuple[str, ...], listed: tuple[str, ...]
) -> tuple[_Texts, NDArray[np.bool_]]:
    """Return each word as JSON, and whether it is listed."""
    members = set(listed)
    return np.array([*map(_quoted, words)], object), np.array([word in members for word in words])


def _listed_answers(game: GameId) -> tuple[str, ...]:
    """Return the answers of a game that has a net. With no net, no branch differs from another."""
    if not game.net:
        return ()
    base, added = split_name(game.answers.name)
    if base in NAMED_LISTS:
        return named_lists(base)[0].words + tuple(added)
    return game.answers.words or ()


def _quoted(text: str) -> str:
    return orjson.dumps(text).decode()
