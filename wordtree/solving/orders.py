"""Requests for a tree or a ranking. Each is checked once, before an engine is started for it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.formats.opened import Keepable
from wordtree.formats.own.proof_json import save_proof
from wordtree.formats.text.files import FileName, check_writable
from wordtree.model.game import Game
from wordtree.model.opening import forced_moves
from wordtree.model.tree import Request
from wordtree.progress import Progress
from wordtree.solving.keep import read_kept
from wordtree.solving.losses.fewest_lost import DEFAULT_MINUTES
from wordtree.solving.openers.contest import Contest, make_contest
from wordtree.solving.openers.ranking import Ranking
from wordtree.solving.openers.search import rank_openers
from wordtree.solving.proofs.proving import proof_of_best, proof_of_loss, proof_of_optimum
from wordtree.solving.trees import Solution, lose_fewest, solve_request

if TYPE_CHECKING:
    from wordtree.engine import Engine


@dataclass
class TreeOrder:
    """What `Solver.solve` was asked. To make one is to check it."""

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
        """Return the tree or the loss, and write its proof if one was asked for."""
        solution = solve_request(engine, self.request, self._top, self._old, progress)
        if (loss := solution.loss) and self.fewest_lost:
            solution = lose_fewest(engine, self.request, self._top, loss, self.minutes, progress)
        if self.proof is None:
            return solution
        if loss:
            proof = proof_of_loss(engine, loss, progress)
        elif solution.tree and solution.tree.stats.optimal:
            proof = proof_of_optimum(engine, self._top, solution.tree, progress)
        else:
            return solution
        save_proof(proof, self.proof)
        return replace(solution, proof=proof)


@dataclass
class RankingOrder:
    """What `Solver.best_openers` was asked. To make one is to check it."""

    game: Game
    contest: Contest
    top: int
    minutes: float
    proof: FileName | None

    def __post_init__(self) -> None:
        if self.top < 1:
            raise InputError("the number of openers must be 1 or more")
        if self.proof is not None:
            if self.contest != make_contest(self.game) or self.minutes < math.inf:
                raise InputError(
                    "--proof is of every single opener, so it conflicts with --words 2, --first, "
                    "--among, --fewest-lost and --minutes"
                )
            check_writable(Path(self.proof))

    def ranking(self, engine: Engine, progress: Progress) -> Ranking:
        """Return the best openings, and write the proof for the first if one was asked for."""
        ranking = rank_openers(engine, self.top, progress, self.contest, self.minutes)
        if self.proof is not None:
            best = TreeOrder(self.game, Request((ranking[0].opener,))) if ranking else None
            tree = best.solution(engine, progress).tree if best else None
            save_proof(proof_of_best(engine, tree, progress), self.proof)
        return ranking
