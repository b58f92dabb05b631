"""What every other program's tree comes down to: the record of each of its games."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.rules import Move

Branches = list[tuple[str, Any]]  # A node's children, each after its pattern.
Parts = Callable[[Any], tuple[str, Branches] | None]  # Returns a node's guess and branches.


class Record(NamedTuple):
    """One game, whose last move plays the answer. A pattern is as the file spells it, or empty."""

    moves: tuple[Move, ...]
    line: int = 0
    is_leaf: bool = False  # A file of nodes may leave out the games that end above its leaves.

    @property
    def answer(self) -> str:
        return self.moves[-1].guess

    def error(self, path: Path, problem: str) -> InputError:
        moves = " ".join(str(move) for move in self.moves if move.pattern)[:200]
        where = f", line {self.line}" if self.line else moves and f", after {moves}"
        return InputError(f"{path}{where}: {problem}")


def leaves_of(root: object, parts: Parts, path: Path) -> list[Record]:
    """Return the game that leads to each leaf of a tree of nodes."""

    def leaves(node: object, moves: tuple[Move, ...]) -> Iterator[Record]:
        if len(moves) > limits.DEPTH:
            raise limits.too_deep(path)
        guess, branches = parts(node) or ("", [])
        is_again = moves and moves[-1].guess == guess
        if not guess or (is_again and all(child in (guess, None) for _, child in branches)):
            # After the all-green pattern may come null, "solved", or a node with the same guess.
            yield Record(moves, is_leaf=True)
        elif not branches:
            yield Record((*moves, Move(guess, "")), is_leaf=True)
        else:
            for pattern, child in branches:
                yield from leaves(child, (*moves, Move(guess, pattern)))

    records, size = [], 0
    for record in leaves(root, ()):
        records.append(record)
        size += len(record.moves)
        limits.check(path, size, limits.CELLS, "moves")
    return records
