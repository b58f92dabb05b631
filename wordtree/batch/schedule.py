"""The order of a batch's work: every verdict first, then the optimal trees."""

from __future__ import annotations

import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TYPE_CHECKING

from wordtree.batch.folder import Folder
from wordtree.batch.table import Row, best_first
from wordtree.errors import StoppedError
from wordtree.opening import forced_moves
from wordtree.solver import Progress, no_progress, solve_forced
from wordtree.tree import Request

if TYPE_CHECKING:
    from wordtree.engine.search import Search

# An opener that needs more nodes than a round allows waits for the next. Little work is lost,
# because the memo and the cores keep what was proved.
FIRST_EFFORT, EFFORT_GROWTH = 50_000, 8

_POLL_SECONDS = 0.1
_SAVE_SECONDS = 5


class Batch:
    """One run over some openers. Rows that the folder has for others are kept as they are."""

    def __init__(
        self,
        search: Search,
        folder: Folder,
        openers: Collection[str],
        progress: Progress = no_progress,
    ) -> None:
        self._search, self._folder, self._progress = search, folder, progress
        self._openers = [opener for opener in search.openers_by_promise() if opener in openers]
        self._counts = dict.fromkeys(("wins", "loses", "undecided", "optimal"), 0)
        for opener in self._openers:
            self._count(folder.rows.setdefault(opener, Row(opener, "undecided")), 1)
        self._saved_at = time.monotonic()

    @property
    def rows(self) -> list[Row]:
        return best_first(self._folder.rows[opener] for opener in self._openers)

    @property
    def counts(self) -> dict[str, int]:
        """How many openers win, lose, are undecided, and have an optimal tree."""
        return dict(self._counts)

    def run(self, optimal: bool, deadline: float) -> None:
        """Work until done, or until `time.monotonic()` passes the deadline."""
        rows, effort = self._folder.rows, FIRST_EFFORT
        try:
            while self._counts["undecided"] and time.monotonic() < deadline:
                undecided = [
                    opener for opener in self._openers if rows[opener].verdict == "undecided"
                ]
                self._run_round(undecided, "any", effort, deadline)
                effort *= EFFORT_GROWTH
            if optimal and time.monotonic() < deadline:
                unproven = [r.opener for r in self.rows if r.verdict == "wins" and not r.optimal]
                self._run_round(unproven, "optimal", None, deadline)
        finally:
            self._folder.save_table()

    def _run_round(
        self, openers: list[str], strategy: str, effort: int | None, deadline: float
    ) -> None:
        crew, waiting = self._search.crew, iter(openers)
        running: set[Future[Row | None]] = set()
        try:
            while time.monotonic() < deadline:
                for opener in islice(waiting, 2 * crew.threads - len(running)):
                    request = Request((opener,), strategy=strategy)
                    running.add(crew.pool.submit(self._attempt, request, effort))
                if not running:
                    return
                for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    self._record(future.result())
                    running.remove(future)
                self._report(strategy)
        finally:
            if running:  # Out of time, or interrupted: keep what is all but finished.
                crew.stop()
                for future in running:
                    if future.exception() is None:
                        self._record(future.result())

    def _attempt(self, request: Request, effort: int | None) -> Row | None:
        """On a pool thread: an opener's row, or None if its search was stopped."""
        self._search.crew.limit_effort(effort)
        try:
            solution = solve_forced(self._search, request, forced_moves(self._search.game, request))
        except StoppedError:
            return None
        if solution.tree is None:
            return Row(request.opening[0], "loses")
        return self._folder.add_tree(solution.tree)

    def _record(self, row: Row | None) -> None:
        if row is not None:
            self._count(self._folder.rows[row.opener], -1)
            self._count(row, 1)
            self._folder.rows[row.opener] = row
        if time.monotonic() > self._saved_at + _SAVE_SECONDS:
            self._folder.save_table()
            self._saved_at = time.monotonic()

    def _count(self, row: Row, step: int) -> None:
        self._counts[row.verdict] += step
        self._counts["optimal"] += step * row.optimal

    def _report(self, strategy: str) -> None:
        wins, loses = self._counts["wins"], self._counts["loses"]
        if strategy == "any":
            self._progress(
                wins + loses, len(self._openers), f"deciding: {wins:,} win, {loses:,} lose"
            )
        else:
            self._progress(self._counts["optimal"], wins, "proving the winners' optimal trees")
