"""How many entries a sheet needs.

Each count belongs to a true sheet. With a `width` of EVERY_GUESS it is also the least.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from wordtree.engine.board.state import EVERY_GUESS, LOSS
from wordtree.engine.questions.jobs import Jobs
from wordtree.engine.sheets.entries import LEFT_FREE
from wordtree.engine.tasks.entries import EntriesKind, EntriesTask, perform_entries
from wordtree.model.position import Position
from wordtree.model.tree import Request


class Entries(Jobs):
    def least_entries(self, at: Position, width: int, limit: int = LOSS) -> tuple[int, str | None]:
        """Return how many entries a winning position needs, and the word of the first.

        There is no word if the count is 0 or reaches the `limit`. Nor is there one if a ban leaves
        the position free, with entries only below its picks.
        """
        task = EntriesTask(kind=EntriesKind.OF_POSITION, width=width, limit=limit)
        count = self._ask_entries(at, task)
        has_guess = 0 < count < limit and task.guess != LEFT_FREE
        return count, self._numbering.words[task.guess] if has_guess else None

    def loses_by_ban(self, at: Position) -> bool:
        """Return whether every sheet loses here, though a tree wins with a banned word."""
        counts = (self.least_entries(at, width)[0] for width in (2, 32, EVERY_GUESS))
        return any(word in at.answers for word in self.game.id.ban) and all(
            n >= LOSS for n in counts
        )

    def tied_entries(self, at: Position, width: int, entries: int) -> list[str]:
        """Return words that can be the first of so many entries. For one entry it gives all."""
        tied = self._new_results()
        self._ask_entries(
            at, EntriesTask(kind=EntriesKind.TIES, width=width, limit=entries, results=tied)
        )
        return self._numbering.words_of(np.flatnonzero(tied))

    def opening_entries(self, start: Position, request: Request, width: int) -> int | None:
        """Return the number of entries of a whole sheet, or None if the opening loses."""
        task = EntriesTask(kind=EntriesKind.OF_OPENING, width=width, stop_at=request.stop_at or 0)
        return (
            None
            if (entries := self._ask_entries(start, task, request.opening)) == LOSS
            else entries
        )

    def easiest_guesses(
        self, start: Position, opening: Sequence[str], words: Iterable[str], count: int
    ) -> dict[str, int]:
        """Return `count` words to end an opening in normal mode, each with an estimate of entries.

        They are those that leave the smallest buckets, in the order of that estimate.
        """
        numbering, sizes, estimates = self._numbering, self._new_results(), self._new_results()
        excess = np.arange(len(self.game.free) + 1) - (start.guesses_left - len(opening) - 1)
        among = np.sort(numbering.numbers(words))
        task = EntriesTask(kind=EntriesKind.BUCKET_COSTS, among=among, results=sizes)
        task.costs = np.maximum(excess, 0) * (excess + 1)
        self._ask_entries(start, task, opening)
        among = among[sizes[among].argsort(kind="stable")[:count]]
        task = EntriesTask(kind=EntriesKind.HARDNESS, among=among, results=estimates)
        self._ask_entries(start, task, opening)
        order = among[estimates[among].argsort(kind="stable")]
        return {numbering.words[word]: int(estimates[word]) for word in order}

    def _ask_entries(self, at: Position, task: EntriesTask, opening: Sequence[str] = ()) -> int:
        task.opening = self._numbering.numbers(opening)
        return self._ask(at, perform_entries, task, free_play=True, opening_length=len(opening))
