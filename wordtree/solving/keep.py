"""Keeping what a player has learnt, when the game has changed."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.formats.detect import load_strategy
from wordtree.formats.opened import Keepable
from wordtree.model.game import Game
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move, broken_rule, capitals
from wordtree.model.sheet import Sheet
from wordtree.model.shipped import or_shipped
from wordtree.model.tree import Pin, Request, Tree, is_pinned, walk
from wordtree.solving.engines import Engine


class Change(NamedTuple):
    """A position where the old strategy and the new play different words. None means no entry."""

    after: tuple[Move, ...]
    was: str | None
    now: str | None


def read_kept(keep: Keepable | None, request: Request) -> Tree | Sheet | None:
    """Return the tree or sheet to keep, or None. One with a different opening is refused."""
    if keep is None:
        return None
    old = keep if isinstance(keep, Tree | Sheet) else load_strategy(or_shipped(Path(keep)))
    opening = old.request.opening
    if any(ours != theirs for ours, theirs in zip(request.opening, opening, strict=False)):
        theirs, ours = (capitals(", ".join(words)) for words in (opening, request.opening))
        raise InputError(f"nothing can be kept: the old strategy opens with {theirs}, not {ours}")
    return old


def may_keep(game: Game, old: Tree | Sheet, at: Position, guess: str, for_sheet: bool) -> bool:
    """Return whether an old strategy's guess may be kept in this position.

    It must be legal, and either the vocabulary or one of the old strategy's pins must allow it.
    """
    is_known = guess in game.guesses and guess not in game.banned
    may_play = game.may_enter if for_sheet else game.may_choose
    is_allowed = may_play(guess, at.after) or (is_known and is_pinned(at.after, old.request.pins))
    return is_allowed and at.guesses_left > 0 and not broken_rule(guess, at.after, game.mode)


def with_kept(
    engine: Engine, request: Request, top: Forced, old: Tree | Sheet, for_sheet: bool = False
) -> tuple[Request, Forced]:
    """Return the request and the forced moves, with each old guess that still wins added to them.

    To replace a guess would change every game that passes through it. So keeping each guess that
    can be kept also leaves the most games unchanged. A kept word that is outside the vocabulary
    gets a pin in the request, since the verifier allows it only where it is pinned.
    """
    game = engine.game

    def kept_guess(at: Position) -> str | None:
        guess = old.guess_after(at.after)
        if guess is None or not may_keep(game, old, at, guess, for_sheet):
            return None
        if engine.losing_core(at, guess):
            return None
        if for_sheet and any(map(engine.loses_by_ban, at.buckets(guess))):
            return None
        if for_sheet and isinstance(old, Tree) and not engine.least_entries(at, 1, 1)[0]:
            return None
        is_idle = [len(bucket.choices) for bucket in at.buckets(guess)] == [len(at.choices)]
        return None if is_idle else guess

    kept = engine.within(None, lambda: top.extended(kept_guess))
    pins = [
        Pin(after, play.guess)
        for play in kept.walk()
        if not request.opening_guess(after := play.rest.after, game.mode)
        and not (game.may_choose(play.guess, after) or is_pinned(after, request.pins))
    ]
    return replace(request, pins=tuple(sorted([*request.pins, *pins]))), kept


def changes_between(old: Tree | Sheet, new: Tree | Sheet) -> tuple[Change, ...]:
    """Return a `Change` for each position where two strategies play different words.

    If one of them is a sheet, only the positions of its entries are compared.
    """
    sheets = [strategy for strategy in (old, new) if isinstance(strategy, Sheet)]
    paths = {entry.after for sheet in sheets for entry in sheet.entries}
    if isinstance(old, Tree) and isinstance(new, Tree):
        paths = {after for tree in (old, new) for after, _ in walk(tree.root)}
    plays = (
        Change(after, old.guess_after(after), new.guess_after(after)) for after in sorted(paths)
    )
    return tuple(change for change in plays if change.was != change.now)
