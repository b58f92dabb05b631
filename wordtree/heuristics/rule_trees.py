"""Following a rule of thumb through every game, to make its tree."""

from collections.abc import Iterable

from wordtree import limits
from wordtree.errors import InputError
from wordtree.heuristics.player import Player
from wordtree.heuristics.rules_of_thumb import rule_named
from wordtree.model.game import Game, as_game
from wordtree.model.opening import forced_moves, make_request
from wordtree.model.position import Position, start_of
from wordtree.model.tree import Node, Request, Tree, stats_of


def follow_rule(
    name: str,
    game: Game | str | None = None,
    *,
    opening: str | Iterable[str] | None = None,
    pins: Iterable[str] = (),
    seed: int = 0,
    threads: int | None = None,
) -> Tree:
    """Return the tree of a rule of thumb, such as "entropy". A lost game is played to its end.

    The opening defaults to the rule's own opener, which for "frequency" depends on the seed.
    """
    with Player(as_game(game).for_rules_of_thumb(), seed, threads) as player:
        return tree_of(name, player, opening, pins)


def tree_of(
    name: str, player: Player, opening: str | Iterable[str] | None = None, pins: Iterable[str] = ()
) -> Tree:
    """Return the tree that the named rule plays after the opening and the pins."""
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
    return Tree(game.id, Request(asked.opening, asked.pins, name), stats_of(root, game), root)
