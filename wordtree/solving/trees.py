"""Solving an opening: its verdict, its least total and its tree."""

import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.opened import Keepable, Opened
from wordtree.formats.own.proof_json import save_proof
from wordtree.formats.own.tree_json import load_tree
from wordtree.formats.text.files import FileName, check_writable
from wordtree.model.game import Game
from wordtree.model.lost import Lost
from wordtree.model.opening import Forced, forced_moves
from wordtree.model.position import start_of
from wordtree.model.proof import Proof
from wordtree.model.rules import Move
from wordtree.model.tree import FEWEST_LOST, KEPT, Node, Request, Tree, lost_answers, stats_of
from wordtree.progress import Progress, no_progress
from wordtree.solving.engines import Engine, Proven
from wordtree.solving.keep import Change, changes_between, read_kept, with_kept
from wordtree.solving.losses.explain import Loss, explained, first_loss
from wordtree.solving.losses.fewest_lost import DEFAULT_MINUTES, least_sacrifice, played_on
from wordtree.solving.losses.missing_words import with_saving_words
from wordtree.solving.proofs.proving import proof_of_loss, proof_of_optimum
from wordtree.verifier import check, verify


@dataclass(frozen=True)
class Solution:
    """A `tree` if the opening wins, and otherwise the `loss` that proves that it can't.

    If the tree that loses least was asked for, an opening that loses has both.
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


@dataclass
class TreeOrder:
    """The arguments of `Solver.solve`. To make one is to check them, before any engine starts."""

    game: Game
    request: Request
    keep: Keepable | None = None
    fewest_lost: bool = False
    minutes: float = DEFAULT_MINUTES
    proof: FileName | None = None

    def __post_init__(self) -> None:
        self._top = forced_moves(self.game, self.request)
        self._old = read_kept(self.keep, self.request)
        if self._old and self.fewest_lost:
            raise InputError("--keep conflicts with --fewest-lost")
        if self.proof is not None:
            check_writable(Path(self.proof))

    def solution(self, engine: Engine, progress: Progress) -> Solution:
        """Return a `Solution` with a verified tree or a loss, and write any proof asked for."""
        with engine.reporting(lambda: progress(0, self._top.left, "deciding")):
            solution = self._searched(engine, progress)
        if tree := solution.tree:
            report = check(Opened(tree, self.game, self.game))
            if not (report.is_playable if solution.loss else report.valid):
                raise AssertionError(f"the engine's tree is wrong: {report.errors[0]}")
        if self.proof is None:
            return solution
        if solution.loss:
            proof = proof_of_loss(engine, solution.loss, progress)
        elif tree and tree.stats.optimal:
            proof = proof_of_optimum(engine, self._top, tree, progress)
        else:
            return solution
        save_proof(proof, self.proof)
        return replace(solution, proof=proof)

    def _searched(self, engine: Engine, progress: Progress) -> Solution:
        """Return a `Solution` with the tree that was asked for, or a loss with a short reason."""
        request, top, old = self.request, self._top, self._old
        if old:
            request, top = with_kept(engine, request, top, old)
        solution = solve_forced(engine, request, top, progress)
        if solution.loss:
            loss = with_saving_words(engine, self._top, explained(engine, self._top, solution.loss))
            if self.fewest_lost:
                return lose_fewest(engine, request, top, loss, self.minutes, progress)
            return replace(solution, loss=loss)
        if old and solution.tree:
            tree = _tree(self.game, replace(request, strategy=KEPT), solution.tree.root)
            return replace(solution, tree=tree, changes=changes_between(old, tree))
        return solution


def optimal_tree(engine: Engine, opener: str, progress: Progress) -> Tree:
    """Return the optimal tree of an opener that is known to win."""
    tree = TreeOrder(engine.game, Request((opener,))).solution(engine, progress).tree
    assert tree
    return tree


def lose_fewest(
    engine: Engine, request: Request, top: Forced, loss: Loss, minutes: float, progress: Progress
) -> Solution:
    """Return a `Solution` with the tree that loses least, and is optimal for the other words."""
    start = time.perf_counter()
    sacrifice = least_sacrifice(engine, top.open_positions(), 60 * minutes, progress)
    rest = solve_forced(engine, request, top.without(sacrifice.words), progress).tree
    assert rest
    root = played_on(rest.root, start_of(engine.game), sacrifice.words)
    tree = _tree(engine.game, replace(request, strategy=FEWEST_LOST), root)
    seconds, (weight, words) = time.perf_counter() - start, sacrifice.bound
    solution = Solution(tree, loss, seconds, least_lost=words, least_lost_weight=weight)
    return replace(solution, lost_weight=sacrifice.lost.weight)


def solve_forced(
    engine: Engine, request: Request, top: Forced, progress: Progress = no_progress
) -> Solution:
    """Return a `Solution` with the tree below these forced moves, or the first loss found."""
    start, done = time.perf_counter(), 0
    proven: dict[tuple[Move, ...], Proven] = {}

    def report(stage: str, more: int = 0) -> None:
        progress(done + more, top.left, f"{stage}, {engine.nodes:,} guesses tried")

    def grown(play: Forced) -> Node:
        then = {pattern: grown(below) for pattern, below in play.then.items()}
        if play.goes_on:
            then |= engine.grow(play.rest, play.guess, proven.get(play.rest.after)).root().then
        return Node(play.guess, play.left, then)

    with engine.reporting(partial(report, "deciding")):
        if loss := first_loss(engine, top):
            return Solution(None, loss, time.perf_counter() - start)
    for play in top.walk():
        if play.goes_on and request.strategy == "optimal":
            at = play.rest
            proven[at.after] = engine.prove(at, play.guess, partial(report, "proving"))
            done += len(at.answers)
    seconds = time.perf_counter() - start
    with engine.reporting(partial(report, "growing the tree")):
        return Solution(_tree(engine.game, request, grown(top)), None, seconds)


def better_tree_in(path: Path, tree: Tree, game: Game) -> Tree | None:
    """Return the tree in this file if it loses less than `tree`, or else None.

    A search for the fewest lost depends on its time, so an earlier one may have done better.
    """
    if tree.request.strategy != FEWEST_LOST or not path.exists():
        return None
    earlier = load_tree(path)
    loses_less = Lost.of(game, lost_answers(earlier)) < Lost.of(game, lost_answers(tree))
    return earlier if loses_less and verify(earlier, game).is_playable else None


def _tree(game: Game, request: Request, root: Node) -> Tree:
    stats = stats_of(root, game, optimal=request.strategy == "optimal")
    return Tree(game.id.for_trees(), request, stats, root)
