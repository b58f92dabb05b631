"""What the engine can say of any position in a game: advice, and the entries of a sheet.

Except for `rank`, a method uses the one thread that calls it: see `Crew.each`.
"""

from collections.abc import Iterable

import numpy as np

from wordtree.engine import tasks
from wordtree.engine.board.state import LOSS, NONE
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.search import OnWait, Search
from wordtree.model.position import Position


class Study(Search):
    def rank(
        self,
        at: Position,
        top: int,
        on_wait: OnWait,
        *,
        limit: int = LOSS,
        fitting_only: bool = False,
    ) -> list[tuple[int, str]]:
        """The `top` totals below `limit` and their guesses, of those that split the answers."""
        totals, bar = np.full(len(self.words), LOSS, np.int64), np.array([limit], np.int64)
        top = min(top, len(totals))
        task = self._task(tasks.RANK, results=totals, bar=bar, top=top, fitting_only=fitting_only)
        self._share(at, task, on_wait)
        found = np.flatnonzero(totals < bar).tolist()
        return sorted((int(totals[number]), self.words[number]) for number in found)[:top]

    def measure_splits(self, at: Position, costs: Ints) -> tuple[Ints, Ints]:
        """For each of `words`: the sum of `costs[size]` over its buckets, and the largest size.

        Both are 0 for a guess that is illegal.
        """
        sums, largest = np.zeros((2, len(self.words)), np.int64)
        self._ask(at, self._task(tasks.SIZES, results=sums, largest=largest, costs=costs))
        return sums, largest

    def best_splits(self, at: Position, count: int) -> list[str]:
        """The legal guesses with the most buckets; of equals, possible answers first."""
        counts, _ = self.measure_splits(at, np.full(len(at.answers) + 1, 2, np.int64))
        counts[self._answer_numbers(at.answers)] += 1
        order = np.argsort(-counts, kind="stable")[:count]
        return [self.words[number] for number in order if counts[number]]

    def least_entries(self, at: Position, width: int, limit: int = LOSS) -> tuple[int, str | None]:
        """The entries that a winning position needs, and the first one's word if below `limit`."""
        task = self._task(tasks.ENTRIES, width=width, limit=limit)
        count = self._ask(at, task)
        return count, self.words[task.guess] if count < limit and task.guess != NONE else None

    def easiest_guesses(self, positions: Iterable[Position]) -> list[str]:
        """In normal mode: every word, by an estimate of the entries if it is played in them all."""
        estimates = np.zeros(len(self.words), np.int64)
        for at in positions:
            if len(at.answers) >= at.guesses_left:
                self._ask(at, self._task(tasks.HARDNESS, results=estimates))
        return [self.words[number] for number in estimates.argsort(kind="stable")]
