"""Following a rule of thumb through every game, to make its tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from wordtree import limits
from wordtree.errors import InputError
from wordtree.heuristics.rules_of_thumb import rule_named
from wordtree.model.game import Game, as_game
from wordtree.model.opening import forced_moves, make_request
from wordtree.model.position import Position, start_of
from wordtree.model.tree import Node, Request, Tree, stats_of
from wordtree.solving.engines import open_engine

if TYPE_CHECKING:
    from wordtree.heuristics.player import Player


def follow_rule(
    name: str,
    game: Game | str | None = None,
    *,
    opening: str | Iterable[str] | None = None,
    pins: Iterable[str] = (),
    seed: int = 0,
    threads: int | None = None,
) -> Tree:
    """The tree of a rule of thumb, such as "entropy". It may lose games: they go on to their end.

    The opening defaults to the rule's own opener, which for "frequency" depends on the seed.
    """
    with open_player(as_game(game).for_rules_of_thumb(), seed, threads) as player:
        return tree_of(name, player, opening, pins)


@contextmanager
def open_player(game: Game, seed: int, threads: int | None, memory: int = 1) -> Iterator[Player]:
    """The engine is started only if a rule needs it."""
    from wordtree.heuristics.player import Player  # NumPy would double the time of `verify`.

    if game.id.for_trees().sets or game.id.ban:
        raise InputError("a rule of thumb knows no net and no vocabulary: only a search does")
    with ExitStack() as stack:
        yield Player(
            game, seed, cache(lambda: stack.enter_context(open_engine(game, threads, memory)))
        )


def tree_of(
    name: str, player: Player, opening: str | Iterable[str] | None = None, pins: Iterable[str] = ()
) -> Tree:
    rule, game = rule_named(name), player.game
    start = start_of(game)
    asked = make_request(game, [rule(player, start)] if opening is None else opening, pins)
    forced = {play.rest.after: play.guess for play in forced_moves(game, asked).walk()}

    def grown(at: Position) -> Node:
        if len(at.after) >= limits.DEPTH:
            raise InputError(f"a game of {name} is over the limit of {limits.DEPTH} guesses")
        guess = forced.get(at.after) or rule(player, at)
        then = {bucket.after[-1].pattern: grown(bucket) for bucket in at.buckets(guess)}
        return Node(guess, len(at.answers), then)

    root = grown(start)
    stats = stats_of(root, game)
    return Tree(game.id, Request(asked.opening, asked.pins, name), stats, root)
