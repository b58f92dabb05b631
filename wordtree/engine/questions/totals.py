"""The least totals of positions and guesses, and the trees that reach them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from wordtree.engine.board.state import LOSS
from wordtree.engine.questions.jobs import Setup
from wordtree.engine.questions.pairing import Pairing
from wordtree.engine.questions.verdicts import VerdictQuestions
from wordtree.engine.runtime.structs import IntRows, Ints
from wordtree.engine.totals.growing import NODE_FIELDS
from wordtree.engine.totals.search import position_total
from wordtree.engine.totals.tasks import asked_total, grow_buckets, prove_buckets, rank_guesses
from wordtree.model.flat_tree import FlatTree
from wordtree.model.position import Position
from wordtree.model.proof import Lemma

_weighted = partial(Setup, weighted=True)


class Proven(NamedTuple):
    """By bucket of a guess: its least total, and what the search saw of its best guesses."""

    totals: Ints
    tied: IntRows


class TotalQuestions(VerdictQuestions):
    def guess_total(self, at: Position, guess: str, limit: int | None = None) -> int | None:
        """Return the guess's least total, or None unless it wins with less than `limit`."""
        if limit is None and self.losing_core(at, guess):
            return None
        limit = LOSS if limit is None else limit
        total = self._ask(_weighted(at), asked_total, self._numbering.number_of[guess], limit)
        return total if total < limit else None

    def position_total(self, at: Position | Lemma, limit: int = LOSS) -> int:
        """Return the least total of a position that wins, or `limit` if that is lower."""
        return min(self._ask(_weighted(at), position_total, limit), limit)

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
        turns = self._new_turns()
        if among is not None:
            turns = ~numbering.bitset(among, len(turns))
        self._ask_all(_weighted(at), rank_guesses, min(top, count), turns, totals, bar)
        found = sorted((int(totals[n]), numbering.words[n]) for n in np.flatnonzero(totals < bar))
        leaders = found[:top]
        return [pair for pair in found if pair[0] <= leaders[-1][0]] if ties else leaders

    def pairing(self, seconds: Iterable[str]) -> Pairing:
        """Return the search for openings of two words that end in one of these, in normal mode."""
        answers = Position((), self.game.answers.words, self.game.max_guesses)
        ask = partial(self._ask, _weighted(answers))
        return Pairing(self._numbering, seconds, ask, self._most_buckets)

    def prove(self, at: Position, guess: str, on_progress: Callable[[int], None]) -> Proven:
        """Return the least total of each bucket of a guess that wins. Progress is in answers."""
        buckets = min(self._most_buckets, len(at.answers))
        totals, finished = np.full(buckets, LOSS, np.int64), np.zeros(buckets, np.int64)
        tried, tied = np.zeros((2, buckets, self._workspace.column_chunks), np.int64)
        number, turns = self._numbering.number_of[guess], self._new_turns()
        with self.reporting(lambda: on_progress(int(finished.sum()))):
            self._ask_all(
                _weighted(at), prove_buckets, number, turns, totals, tried, tied, finished
            )
        return Proven(totals, tied)

    def grow(self, at: Position, guess: str, proven: Proven | None) -> FlatTree:
        """Return the tree of a guess that wins: optimal if it was proven, or the first found."""
        rows = np.zeros((2 * len(at.answers), NODE_FIELDS), np.int64)
        totals, tied = proven or (np.zeros(0, np.int64), np.zeros((0, 0), np.int64))
        number, turns = self._numbering.number_of[guess], self._new_turns()
        self._ask_all(_weighted(at), grow_buckets, number, turns, totals, tied, rows)
        return self._numbering.tree(guess, len(at.answers), rows)
