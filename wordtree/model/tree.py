"""A tree, what was asked of it, and its figures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.rules import GREY, Mode, Move, broken_rule, capitals, clean_word, pattern

MEAN_DECIMALS = 4
IMPORTED = "imported"  # The strategy of a tree from another program,
KEPT = "kept"  # of one that keeps what it can of an earlier tree,
FEWEST_LOST = "fewest-lost"  # and of one for an opening that loses.


@dataclass(slots=True)
class Node:
    """Play `guess` with `left` answers left; unless it is the answer, go on to `then[pattern]`."""

    guess: str
    left: int
    then: dict[str, Node] = field(repr=False)


@dataclass(frozen=True, order=True)
class Pin:
    """After these moves, play this word."""

    after: tuple[Move, ...]
    play: str

    def __str__(self) -> str:
        return " ".join([*map(str, self.after), self.play])


def is_pinned(after: tuple[Move, ...], pins: Iterable[Pin]) -> bool:
    """Return whether a pin forces the guess here. It also forces those on the way to its word."""
    return any(pin.after[: len(after)] == after for pin in pins)


@dataclass(frozen=True)
class Request:
    opening: tuple[str, ...]
    pins: tuple[Pin, ...] = ()
    strategy: str = "optimal"
    stop_at: int | None = None  # A sheet's player leaves the opening at so many coloured tiles.
    entries: int | None = None  # The most that a sheet may have, though it may then lose.

    def opening_guess(self, moves: tuple[Move, ...], mode: Mode) -> str | None:
        """Return the opening's next word, or None once the opening is over.

        It ends for good at the first of its words that the mode does not allow.
        """
        coloured = (colour != GREY for move in moves for colour in move.pattern)
        if len(moves) >= len(self.opening) or (self.stop_at and sum(coloured) >= self.stop_at):
            return None
        words = enumerate(self.opening[: len(moves) + 1])
        if any(broken_rule(word, moves[:turn], mode) for turn, word in words):
            return None
        return self.opening[len(moves)]


@dataclass(frozen=True)
class Stats:
    """The `total` sums weight times guesses, and the `mean` is that over the sum of the weights.

    `histogram[i]` counts the games of `i + 1` guesses. `optimal` means proven so.
    """

    total: int
    mean: float
    worst: int
    histogram: tuple[int, ...]
    optimal: bool
    weight: int

    @classmethod
    def of(cls, games: Sequence[int], weights: Sequence[int], optimal: bool = False) -> Stats:
        """Return the figures, given the number and the weight of the games that each turn ends."""
        worst = max((turn for turn, count in enumerate(games, 1) if count), default=0)
        total = sum(turn * weight for turn, weight in enumerate(weights, 1))
        mean = round(total / max(sum(weights), 1), MEAN_DECIMALS)
        return cls(total, mean, worst, tuple(games[:worst]), optimal, sum(weights))


@dataclass(frozen=True)
class Tree:
    """A complete strategy, as a tree file holds it. `verify` checks what it claims."""

    game: GameId
    request: Request
    stats: Stats
    root: Node

    def __repr__(self) -> str:
        return f"<Tree: {capitals(self.root.guess)}, total {self.stats.total} ({self.game})>"

    def play(self, answer: str) -> tuple[Move, ...]:
        """Return the moves that the tree plays for this answer. The last is all green."""
        moves, answer = tuple[Move, ...](), clean_word(answer)
        while not moves or moves[-1].guess != answer:
            if not (guess := self.guess_after(moves)):
                where = " ".join(map(str, moves))
                raise InputError(f"the tree never finds {capitals(answer)}: it ends at {where}")
            moves += (Move(guess, pattern(guess, answer)),)
        return moves

    @property
    def lost(self) -> int:
        """The number of games that run over the limit, by the tree's own counts."""
        return len(lost_answers(self))

    @property
    def net_worst(self) -> int:
        """The most guesses that any word of the net takes."""
        return len([*_levels(self.root)])

    def guess_after(self, moves: tuple[Move, ...]) -> str | None:
        """Return the word to play, or None if these moves leave the tree."""
        node = self.root
        for guess, colours in moves:
            if guess != node.guess or colours not in node.then:
                return None
            node = node.then[colours]
        return node.guess


class Played(NamedTuple):
    """One game of a tree: the moves that missed, then the answer."""

    moves: tuple[Move, ...]
    answer: str

    @property
    def guesses(self) -> list[str]:
        return [*(move.guess for move in self.moves), self.answer]


def walk(node: Node, moves: tuple[Move, ...] = ()) -> Iterator[tuple[tuple[Move, ...], Node]]:
    """Yield each node with the moves that lead to it, parents first."""
    yield moves, node
    for colours, child in node.then.items():
        yield from walk(child, (*moves, Move(node.guess, colours)))


def _ends_a_game(node: Node) -> bool:
    return node.left > (sum([child.left for child in node.then.values()]) if node.then else 0)


def games_of(root: Node) -> Iterator[Played]:
    return (Played(moves, node.guess) for moves, node in walk(root) if _ends_a_game(node))


def answers_of(root: Node) -> set[str]:
    return {game.answer for game in games_of(root)}


def lost_answers(tree: Tree) -> list[str]:
    late = islice(_levels(tree.root), tree.game.max_guesses, None)
    return sorted(node.guess for level in late for node in level if _ends_a_game(node))


def stats_of(root: Node, game: Game, optimal: bool = False) -> Stats:
    """Return the figures of the answers' games. The net's other words count for nothing."""
    found = ([node.guess for node in level if _ends_a_game(node)] for level in _levels(root))
    weights = [[weight for weight in map(game.weight, words) if weight] for words in found]
    return Stats.of([*map(len, weights)], [*map(sum, weights)], optimal)


def _levels(root: Node) -> Iterator[list[Node]]:
    """Yield the nodes of the first guess, then those of the second, and so on."""
    level = [root]
    while level:
        yield level
        level = [child for node in level for child in node.then.values()]
