"""How many entries a sheet needs.

Each count belongs to a true sheet. With a `width` of EVERY_GUESS it is also the least.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from wordtree.engine.board.state import EVERY_GUESS, LOSS
from wordtree.engine.questions.jobs import Jobs, Setup
from wordtree.engine.sheets.entries import LEFT_FREE, least_entries, mark_ties
from wordtree.engine.sheets.opening import entries_after, measure_after
from wordtree.model.position import Position
from wordtree.model.tree import Request


class EntryQuestions(Jobs):
    def least_entries(self, at: Position, width: int, limit: int = LOSS) -> tuple[int, str | None]:
        """Return how many entries a winning position needs, and the word of the first.

        There is no word if the count is 0 or reaches the `limit`. Nor is there one if a ban leaves
        the position free, with entries only below its picks.
        """
        setup = Setup(at, free_play=True, width=width)
        count, guess = self._ask(setup, lambda own: (least_entries(own, limit), own.favourite))
        has_guess = 0 < count < limit and guess != LEFT_FREE
        return count, self._numbering.words[guess] if has_guess else None

    def loses_by_ban(self, at: Position) -> bool:
        """Return whether every sheet loses here, though a tree wins with a banned word."""
        if not any(word in at.answers for word in self.game.id.ban):
            return False
        return all(self.least_entries(at, width)[0] >= LOSS for width in (2, 32, EVERY_GUESS))

    def tied_entries(self, at: Position, width: int, entries: int) -> list[str]:
        """Return words that can be the first of so many entries. For one entry it gives all."""
        tied = self._new_results()
        self._ask(Setup(at, free_play=True, width=width), mark_ties, entries, tied)
        return self._numbering.words_of(np.flatnonzero(tied))

    def opening_entries(self, start: Position, request: Request, width: int) -> int | None:
        """Return the number of entries of a whole sheet, or None if the opening loses."""
        opening = self._numbering.numbers(request.opening)
        setup = Setup(start, free_play=True, idle=len(opening), width=width)
        entries = self._ask(setup, entries_after, opening, request.stop_at or 0, 0)
        return None if entries == LOSS else entries

    def easiest_guesses(
        self, start: Position, opening: Sequence[str], words: Iterable[str], count: int
    ) -> dict[str, int]:
        """Return `count` words to end an opening in normal mode, each with an estimate of entries.

        They are those that leave the smallest buckets, in the order of that estimate.
        """
        numbering, sizes, estimates = self._numbering, self._new_results(), self._new_results()
        setup, played = Setup(start, free_play=True, idle=len(opening)), numbering.numbers(opening)
        excess = np.arange(len(self.game.free) + 1) - (start.guesses_left - len(opening) - 1)
        among, costs = np.sort(numbering.numbers(words)), np.maximum(excess, 0) * (excess + 1)
        self._ask(setup, measure_after, played, among, costs, sizes)
        among = among[sizes[among].argsort(kind="stable")[:count]]
        self._ask(setup, measure_after, played, among, costs[:0], estimates)
        order = among[estimates[among].argsort(kind="stable")]
        return {numbering.words[word]: int(estimates[word]) for word in order}
