"""Solving an opening: its verdict, its least total and its tree."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wordtree.formats.opened import Opened
from wordtree.formats.own.tree_json import load_tree
from wordtree.model.game import Game
from wordtree.model.lost import Lost
from wordtree.model.opening import Forced
from wordtree.model.position import start_of
from wordtree.model.proof import Proof
from wordtree.model.rules import Move
from wordtree.model.tree import FEWEST_LOST, KEPT, Node, Request, Tree, lost_answers, stats_of
from wordtree.progress import Progress, no_progress
from wordtree.solving.keep import Change, changes_between, with_kept, with_kept_pins
from wordtree.solving.losses.explain import Loss, explained, first_loss
from wordtree.solving.losses.fewest_lost import least_sacrifice, played_on
from wordtree.verifier import check, verify

if TYPE_CHECKING:
    from wordtree.engine import Engine, Proven
    from wordtree.model.sheet import Sheet


@dataclass(frozen=True)
class Solution:
    """A `tree` if the opening wins, and otherwise the `loss` that proves that it can't.

    The tree that loses least comes with the loss too.
    """

    tree: Tree | None
    loss: Loss | None
    search_seconds: float  # From a ready engine to the verdict, or to the proven total.
    changes: tuple[Change, ...] = ()  # From the strategy that was to be kept.
    least_lost: int = 0  # A proven bound on the words lost by the tree that loses least.
    proof: Proof | None = None
    lost_weight: int = 0
    least_lost_weight: int = 0  # A proven bound on the weight that any tree loses.

    def __repr__(self) -> str:
        return f"<Solution: {self.tree or self.loss!r}>"

    @property
    def wins(self) -> bool:
        return self.tree is not None and not self.tree.lost

    @property
    def lost_answers(self) -> tuple[str, ...]:
        return tuple(lost_answers(self.tree)) if self.tree else ()

    @property
    def fewest(self) -> bool:
        """Whether it is proven that no tree with this opening loses less."""
        bound = self.least_lost_weight, self.least_lost
        return self.tree is not None and (self.lost_weight, self.tree.lost) == bound


def solve_request(
    engine: Engine, request: Request, top: Forced, keep: Tree | Sheet | None, progress: Progress
) -> Solution:
    """Return a tree that the verifier has replayed, or a loss with a short reason."""
    with engine.reporting(lambda: progress(0, top.left, "deciding")):
        kept = with_kept(engine, top, keep) if keep else top
        solution = solve_forced(engine, request, kept, progress)
        if solution.loss:
            return replace(solution, loss=explained(engine, top, solution.loss))
    assert solution.tree
    if keep:
        request = with_kept_pins(engine.game, request, kept)
        tree = _as_strategy(engine, KEPT, request, solution.tree.root)
        solution = replace(solution, tree=tree, changes=changes_between(keep, tree))
    return _checked(engine, solution)


def lose_fewest(
    engine: Engine, request: Request, top: Forced, loss: Loss, minutes: float, progress: Progress
) -> Solution:
    """Return the tree that loses least. It gives up some words, and is optimal for the rest."""
    start = time.perf_counter()
    sacrifice = least_sacrifice(engine, top.open_positions(), 60 * minutes, progress)
    rest = solve_forced(engine, request, top.without(sacrifice.words), progress).tree
    assert rest
    root = played_on(rest.root, start_of(engine.game), sacrifice.words)
    tree, seconds = _as_strategy(engine, FEWEST_LOST, request, root), time.perf_counter() - start
    weight, words = sacrifice.bound
    solution = Solution(tree, loss, seconds, least_lost=words, least_lost_weight=weight)
    return _checked(engine, replace(solution, lost_weight=sacrifice.lost.weight))


def solve_forced(
    engine: Engine, request: Request, top: Forced, progress: Progress = no_progress
) -> Solution:
    """Return the tree that goes on from these forced moves, or the first loss that is found."""
    start, optimal = time.perf_counter(), request.strategy == "optimal"
    plays = [play for play in top.walk() if play.goes_on]
    done = 0

    def report(stage: str, more: int = 0) -> None:
        progress(done + more, top.left, f"{stage}, {engine.nodes:,} guesses tried")

    with engine.reporting(partial(report, "deciding")):
        if loss := first_loss(engine, top):
            return Solution(None, loss, time.perf_counter() - start)
    proven = {}
    for play in plays if optimal else []:
        proven[play.rest.after] = engine.prove(play.rest, play.guess, partial(report, "proving"))
        done += len(play.rest.answers)
    seconds = time.perf_counter() - start

    with engine.reporting(partial(report, "growing the tree")):
        root = _grown(engine, top, proven)
    stats = stats_of(root, engine.game, optimal)
    return Solution(Tree(engine.game.id.for_trees(), request, stats, root), None, seconds)


def _grown(engine: Engine, play: Forced, proven: Mapping[tuple[Move, ...], Proven]) -> Node:
    then = {pattern: _grown(engine, below, proven) for pattern, below in play.then.items()}
    if play.goes_on:
        then |= engine.grow(play.rest, play.guess, proven.get(play.rest.after)).root().then
    return Node(play.guess, play.left, then)


def better_tree_in(path: Path, tree: Tree, game: Game) -> Tree | None:
    """Return the tree in this file if it loses less, as that of a longer search may."""
    if tree.request.strategy != FEWEST_LOST or not path.exists():
        return None
    earlier = load_tree(path)
    loses_less = Lost.of(game, lost_answers(earlier)) < Lost.of(game, lost_answers(tree))
    return earlier if loses_less and verify(earlier, game).is_playable else None


def _as_strategy(engine: Engine, strategy: str, request: Request, root: Node) -> Tree:
    game = engine.game
    request = replace(request, strategy=strategy)
    return Tree(game.id.for_trees(), request, stats_of(root, game), root)


def _checked(engine: Engine, solution: Solution) -> Solution:
    assert solution.tree
    report = check(Opened(solution.tree, engine.game, engine.game))
    if not (report.is_playable if solution.loss else report.valid):
        raise AssertionError(f"the engine's tree is wrong: {report.errors[0]}")
    return solution
