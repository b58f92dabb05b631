"""Keeping what a player has learnt, when the game has changed."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wordtree.errors import InputError
from wordtree.formats.detect import load_strategy
from wordtree.formats.files import FileName
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move, broken_rule, capitals
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Request, Tree, walk

if TYPE_CHECKING:
    from wordtree.engine import Engine

Keepable = Tree | Sheet | FileName


class Change(NamedTuple):
    """After these moves, the old word and the new. None means that there is no entry."""

    after: tuple[Move, ...]
    was: str | None
    now: str | None


def read_kept(keep: Keepable | None, request: Request) -> Tree | Sheet | None:
    if keep is None:
        return None
    old = keep if isinstance(keep, Tree | Sheet) else load_strategy(Path(keep))
    opening = old.opening if isinstance(old, Sheet) else old.request.opening
    if any(ours != theirs for ours, theirs in zip(request.opening, opening, strict=False)):
        theirs, ours = (capitals(", ".join(words)) for words in (opening, request.opening))
        raise InputError(f"nothing can be kept: the old strategy opens with {theirs}, not {ours}")
    return old


def with_kept(engine: Engine, top: Forced, old: Tree | Sheet, for_sheet: bool = False) -> Forced:
    """The forced moves, and below them each old guess that still wins.

    To replace a guess would change every game through it. So no strategy keeps more games.
    """
    game = engine.game

    def kept_guess(at: Position) -> str | None:
        guess = old.guess_after(at.after)
        if guess is None or at.guesses_left == 0 or not game.may_choose(guess, at.after):
            return None
        if broken_rule(guess, at.after, game.mode) or engine.losing_core(at, guess):
            return None
        if for_sheet and isinstance(old, Tree) and not engine.least_entries(at, 1, 1)[0]:
            return None
        is_idle = [len(bucket.choices) for bucket in at.buckets(guess)] == [len(at.choices)]
        return None if is_idle else guess

    def extended(play: Forced) -> Forced:
        then, rest = dict(play.then), set(play.rest.answers)
        for bucket in play.rest.buckets(play.guess):
            if guess := kept_guess(bucket):
                then[bucket.after[-1].pattern] = Forced(bucket, guess, len(bucket.answers), {})
                rest.difference_update(bucket.answers)
        then = {pattern: extended(below) for pattern, below in then.items()}
        return replace(play, rest=replace(play.rest, answers=sorted(rest)), then=then)

    return engine.within(None, lambda: extended(top))


def changes_between(old: Tree | Sheet, new: Tree | Sheet) -> tuple[Change, ...]:
    """Between a tree and a sheet, only the sheet's entries are compared."""
    sheets = [strategy for strategy in (old, new) if isinstance(strategy, Sheet)]
    places = {entry.after for sheet in sheets for entry in sheet.entries}
    if isinstance(old, Tree) and isinstance(new, Tree):
        places = {after for tree in (old, new) for after, _ in walk(tree.root)}
    plays = (
        Change(after, old.guess_after(after), new.guess_after(after)) for after in sorted(places)
    )
    return tuple(change for change in plays if change.was != change.now)
