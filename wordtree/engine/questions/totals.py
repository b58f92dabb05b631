"""The least totals of positions and guesses, and the trees that reach them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from wordtree.engine.board.state import LOSS
from wordtree.engine.questions.pairing import Pairing
from wordtree.engine.questions.verdicts import Verdicts
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.structs import IntRows, Ints
from wordtree.engine.tasks.totals import TotalsKind, TotalsTask, perform_totals
from wordtree.engine.totals.growing import NODE_FIELDS
from wordtree.model.flat_tree import FlatTree
from wordtree.model.position import Position
from wordtree.model.proof import Lemma


class Proven(NamedTuple):
    """By bucket of a guess: its least total, and what the search saw of its best guesses."""

    totals: Ints
    tied: IntRows


class Totals(Verdicts):
    def guess_total(self, at: Position, guess: str, limit: int | None = None) -> int | None:
        """Return the guess's least total, or None unless it wins with less than `limit`."""
        if limit is None and self.losing_core(at, guess):
            return None
        task = self._totals_task(
            TotalsKind.GUESS_TOTAL, guess, limit=LOSS if limit is None else limit
        )
        total = self._ask(at, perform_totals, task)
        return total if total < task.limit else None

    def position_total(self, at: Position | Lemma, limit: int = LOSS) -> int:
        """Return the least total of a position that wins, or `limit` if that is lower."""
        return min(
            self._ask(
                at, perform_totals, self._totals_task(TotalsKind.POSITION_TOTAL, limit=limit)
            ),
            limit,
        )

    def best_guesses(
        self,
        at: Position,
        top: int,
        limit: int = LOSS,
        among: Iterable[str] | None = None,
        ties: bool = False,
    ) -> list[tuple[int, str]]:
        """Return the `top` totals below `limit` with their guesses, of those that split the words.

        With `ties`, every guess follows that ties with the last. `among` limits the choice.
        """
        numbering, count = self._numbering, len(self._numbering.words)
        totals, bar = np.full(count, LOSS, np.int64), np.array([limit], np.int64)
        task = self._totals_task(TotalsKind.BEST_GUESSES, results=totals, bar=bar)
        task.top = min(top, count)
        if among is not None:
            task.turns = ~numbering.bitset(among, len(task.turns))
        self._share(at, perform_totals, task)
        found = sorted((int(totals[n]), numbering.words[n]) for n in np.flatnonzero(totals < bar))
        leaders = found[:top]
        return [pair for pair in found if pair[0] <= leaders[-1][0]] if ties else leaders

    def pairing(self, seconds: Iterable[str]) -> Pairing:
        """Return the search for openings of two words that end in one of these, in normal mode."""
        answers = Position((), self.game.answers.words, self.game.max_guesses)
        return Pairing(self._numbering, seconds, partial(self._ask, answers), self._most_buckets)

    def prove(self, at: Position, guess: str, on_progress: Callable[[int], None]) -> Proven:
        """Return the least total of each bucket of a guess that wins. Progress is in answers."""
        buckets = min(self._most_buckets, len(at.answers))
        totals, finished = np.full(buckets, LOSS, np.int64), np.zeros(buckets, np.int64)
        tried, tied = np.zeros((2, buckets, self._workspace.column_chunks), np.int64)
        task = self._totals_task(TotalsKind.PROVE, guess, results=totals, finished=finished)
        task.tried, task.tied = tried, tied
        with self.reporting(lambda: on_progress(int(finished.sum()))):
            self._share(at, perform_totals, task)
        return Proven(totals, tied)

    def grow(self, at: Position, guess: str, proven: Proven | None) -> FlatTree:
        """Return the tree of a guess that wins: optimal if it was proven, or the first found."""
        rows = np.zeros((2 * len(at.answers), NODE_FIELDS), np.int64)
        task = self._totals_task(TotalsKind.GROW, guess, nodes=rows, optimal=proven is not None)
        if proven:
            task.results, task.tied = proven
        self._share(at, perform_totals, task)
        return self._numbering.tree(guess, len(at.answers), rows)

    def _totals_task(
        self, kind: TotalsKind, guess: str | None = None, **fields: object
    ) -> TotalsTask:
        number = self._numbering.number_of[guess] if guess else NONE
        return TotalsTask(kind=kind, guess=number, turns=self._new_turns(), **fields)
