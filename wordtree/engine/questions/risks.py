"""The share of all games that are lost in a position, if the player picks at random."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordtree.engine.questions.jobs import Jobs
from wordtree.engine.runtime.structs import Indices, Ints
from wordtree.engine.sheets.risk import ALL_GAMES
from wordtree.engine.tasks.risks import RiskTask, perform_risk
from wordtree.model.position import Position


class GuessRisk(NamedTuple):
    """What a guess leaves, with no entry after it. In `capped`, no bucket counts above a cap."""

    guess: str
    risk: float
    capped: float


class Risks(Jobs):
    def free_risk(self, at: Position) -> float:
        if len(at.answers) + len(at.others) <= at.guesses_left:
            return 0
        return (
            self._ask(at, perform_risk, RiskTask(stakes=self._stakes), free_play=True)
            / self._all_stakes
        )

    def entry_risks(self, at: Position, count: float, cap: float) -> list[GuessRisk]:
        """For so many of the words that may be an entry, from the one that splits best."""
        return self._risks(
            at, self._numbering.numbers([]), int(min(count, len(self._numbering.words))), cap
        )

    def guess_risks(self, at: Position, guesses: Sequence[str], cap: float) -> list[GuessRisk]:
        return self._risks(at, self._numbering.numbers(guesses), len(guesses), cap)

    def _risks(self, at: Position, among: Indices, count: int, cap: float) -> list[GuessRisk]:
        words, whole = self._numbering.words, self._all_stakes
        task = RiskTask(stakes=self._stakes, among=among, cap=int(min(cap, 1) * whole))
        task.measures = measures = np.zeros((count, 3), np.int64)
        measured = self._ask(at, perform_risk, task, free_play=True) if count else 0
        rows = measures[:measured].tolist()
        return [GuessRisk(words[word], risk / whole, capped / whole) for word, risk, capped in rows]

    @cached_property
    def _stakes(self) -> Ints:
        unit, rows = (
            ALL_GAMES // self.game.total_weight,
            self._numbering.words[: len(self.game.free)],
        )
        return np.array([unit * self.game.weight(word) for word in rows], np.int64)

    @cached_property
    def _all_stakes(self) -> int:
        return int(self._stakes.sum())
