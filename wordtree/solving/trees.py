"""Solving an opening: its verdict, its least total and its tree."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from wordtree.model.game import count_guesses
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move, pattern_of
from wordtree.model.tree import Node, Request, Tree, stats_of
from wordtree.model.words import some_words
from wordtree.progress import Progress, no_progress
from wordtree.verifier import verify

if TYPE_CHECKING:
    from wordtree.engine import Engine

_ANSWERS_SHOWN = 20


@dataclass(frozen=True)
class Loss:
    """Why an opening loses: after these moves, these answers can't all be found in time."""

    after: tuple[Move, ...]
    answers: tuple[str, ...]
    guesses_left: int

    def __repr__(self) -> str:
        return f"<Loss: {self}>"

    def __str__(self) -> str:
        moves, count = " ".join(map(str, self.after)), len(self.answers)
        words = some_words(self.answers, _ANSWERS_SHOWN)
        if self.guesses_left == 0:
            return f"after {moves} no guess is left to play {words}"
        more = count_guesses(self.guesses_left, "more ")
        return f"after {moves} these {count} answers can't all be found in {more}: {words}"


@dataclass(frozen=True)
class Solution:
    """A `tree` if the opening wins, and otherwise the `loss` that proves that it can't."""

    tree: Tree | None
    loss: Loss | None
    search_seconds: float  # From a ready engine to the verdict, or to the proven total.

    @property
    def wins(self) -> bool:
        return self.tree is not None and not self.tree.lost


def solve_request(engine: Engine, request: Request, top: Forced, progress: Progress) -> Solution:
    """A tree that the verifier has replayed, or a loss with a short reason."""
    solution = solve_forced(engine, request, top, progress)
    if solution.loss:
        return replace(solution, loss=shortened(engine, solution.loss))
    assert solution.tree
    if errors := verify(solution.tree, engine.game).errors:
        raise AssertionError(f"the engine's tree is wrong: {errors[0]}")
    return solution


def solve_forced(
    engine: Engine, request: Request, top: Forced, progress: Progress = no_progress
) -> Solution:
    """Solve a request whose forced moves are known. Every verdict comes before any total."""
    start, optimal = time.perf_counter(), request.strategy == "optimal"
    plays = [play for play in top.walk() if play.rest.answers]
    done = 0

    def report(stage: str, more: int = 0) -> None:
        progress(done + more, top.left, f"{stage}, {engine.nodes:,} guesses tried")

    with engine.reporting(partial(report, "deciding")):
        if loss := first_loss(engine, top):
            return Solution(None, loss, time.perf_counter() - start)
    totals = {}
    for play in plays if optimal else []:
        totals[play.rest.after] = engine.prove(play.rest, play.guess, partial(report, "proving"))
        done += len(play.rest.answers)
    seconds = time.perf_counter() - start

    def grown(play: Forced) -> Node:
        then = {pattern: grown(below) for pattern, below in play.then.items()}
        if play.rest.answers:
            then |= engine.grow(play.rest, play.guess, totals.get(play.rest.after))
        return Node(play.guess, play.left, then)

    report("growing the tree")
    root = grown(top)
    stats = stats_of(root, engine.game, optimal)
    return Solution(Tree(engine.game.id.for_trees(), request, stats, root), None, seconds)


def first_loss(engine: Engine, top: Forced) -> Loss | None:
    """Why the forced moves lose, if they do."""
    for play in top.walk():
        if play.rest.answers and (core := engine.losing_core(play.rest, play.guess)):
            after = (*play.rest.after, Move(play.guess, pattern_of(play.guess, core[0])))
            return Loss(after, tuple(core), play.rest.guesses_left - 1)
    return None


def shortened(engine: Engine, loss: Loss) -> Loss:
    core = Position(loss.after, loss.answers, loss.guesses_left)
    return replace(loss, answers=tuple(engine.smaller_core(core)))
