"""A tree's nodes as arrays, so that NumPy can replay it and lay out its file.

A batch makes thousands of trees on many threads. A loop over each tree's nodes would hold
Python's lock for so long that more cores could not help.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, TypeVarTuple

import numpy as np
from numpy.typing import NDArray

from wordtree.model.rules import Move
from wordtree.model.tree import Node

Ints = NDArray[np.int64]
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def shared_by_trees(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Return the function with its last result kept, since all of a batch's trees ask for it.

    `lru_cache` would hash every word on each call. To compare a tuple with itself costs nothing.
    """
    last: tuple[tuple[*Arguments], T] | None = None

    def remembering(*arguments: *Arguments) -> T:
        nonlocal last
        if not (known := last) or known[0] != arguments:
            last = known = arguments, function(*arguments)
        return known[1]

    return remembering


@dataclass(frozen=True, eq=False)
class FlatTree:
    """Each array has a row for each node. The root is row 0, and a parent is before its children.

    Like a `Node`, it can hold whatever a file says, so its words and patterns may be any text.
    """

    words: tuple[str, ...]
    patterns: tuple[str, ...]
    guess: Ints  # An index into `words`.
    left: Ints
    depth: Ints  # The guesses that were played before this one.
    parent: Ints  # A row. For the root, this and `pattern` mean nothing.
    pattern: Ints  # An index into `patterns`: what the parent's guess got.

    @classmethod
    def of(cls, root: Node) -> FlatTree:
        words, patterns = dict[str, int](), dict[str, int]()
        rows, waiting = list[int](), [(root, 0, 0, "")]
        for row, (node, depth, parent, pattern) in enumerate(waiting):
            guess = words.setdefault(node.guess, len(words))
            rows += guess, node.left, depth, parent, patterns.setdefault(pattern, len(patterns))
            for pattern, child in node.then.items():
                waiting.append((child, depth + 1, row, pattern))
        return cls(tuple(words), tuple(patterns), *np.array(rows, np.int64).reshape(-1, 5).T.copy())

    def __len__(self) -> int:
        return len(self.guess)

    def root(self) -> Node:
        """Return the same tree as nodes."""
        guesses, parents, patterns = self._as_lists
        lefts = self.left.tolist()
        nodes = [Node(self.words[guess], lefts[row], {}) for row, guess in enumerate(guesses)]
        for row in range(1, len(self)):
            nodes[parents[row]].then[self.patterns[patterns[row]]] = nodes[row]
        return nodes[0]

    def ends_a_game(self) -> NDArray[np.bool_]:
        """Return for each node whether its guess is an answer, going by the tree's own counts."""
        return self.left > np.bincount(self.parent[1:], self.left[1:], len(self))

    def guess_at(self, row: int) -> str:
        return self.words[self._as_lists[0][row]]

    def moves_to(self, row: int) -> tuple[Move, ...]:
        guesses, parents, patterns = self._as_lists
        moves = []
        while row:
            moves.append(Move(self.words[guesses[parents[row]]], self.patterns[patterns[row]]))
            row = parents[row]
        return tuple(moves[::-1])

    @cached_property
    def _as_lists(self) -> tuple[list[int], list[int], list[int]]:
        return self.guess.tolist(), self.parent.tolist(), self.pattern.tolist()
