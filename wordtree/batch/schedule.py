"""The order of a batch's work: every verdict first, then the optimal trees."""

from __future__ import annotations

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from wordtree.batch.folder import Folder
from wordtree.batch.pool import Attempt, Pool, WorkFailedError, openers_by_promise
from wordtree.batch.table import Row, best_first
from wordtree.errors import InputError, StoppedError
from wordtree.model.rules import capitals
from wordtree.model.tree import Tree
from wordtree.progress import Progress, no_progress

if TYPE_CHECKING:
    from wordtree.engine import Engine

T = TypeVar("T")

# An opener that needs more nodes than a round allows waits for the next. Little work is lost,
# because the memo and the cores keep what was proved.
FIRST_EFFORT, EFFORT_GROWTH = 50_000, 8

_POLL_SECONDS = 0.1
_SAVE_SECONDS = 5


class Batch:
    """One run over some openers, until it is done or `time.monotonic()` passes the deadline.

    Rows that the folder has for other openers are kept as they are.
    """

    def __init__(
        self,
        pool: Pool,
        folder: Folder,
        openers: Collection[str],
        deadline: float = math.inf,
        progress: Progress = no_progress,
    ) -> None:
        self._pool, self._folder, self._openers = pool, folder, openers
        self._deadline, self._progress = deadline, progress
        self._counts = Counter[str]()
        for opener in openers:
            self._count(folder.rows.setdefault(opener, Row(opener, "undecided")), 1)
        self._is_proving, self._saved_at = False, time.monotonic()

    @property
    def rows(self) -> list[Row]:
        return best_first(self._folder.rows[opener] for opener in self._openers)

    @property
    def counts(self) -> dict[str, int]:
        """How many openers win, lose, are undecided, and have an optimal tree."""
        return {key: self._counts[key] for key in ("wins", "loses", "undecided", "optimal")}

    def run(self, optimal: bool) -> None:
        try:
            self._decide()
            if optimal:
                self._prove()
        except BaseException:
            self._try_to_save()
            raise
        self._folder.save_table()
        self._folder.tidy_journal()

    def _decide(self) -> None:
        undecided, effort = self._most_promising_first(), FIRST_EFFORT
        while undecided and time.monotonic() < self._deadline:
            self._run_round([Attempt(opener, "any", effort) for opener in undecided])
            undecided, effort = self._undecided(undecided), effort * EFFORT_GROWTH

    def _prove(self) -> None:
        self._is_proving = True
        unproven = (row for row in self.rows if row.verdict == "wins" and not row.optimal)
        self._run_round([Attempt(row.opener, "optimal", None) for row in unproven])

    def _undecided(self, openers: Iterable[str]) -> list[str]:
        """Those that still need a verdict, and were not given up in this run."""
        rows = (self._folder.rows[opener] for opener in openers)
        return [row.opener for row in rows if row.verdict == "undecided" and not row.cause]

    def _most_promising_first(self) -> list[str]:
        undecided = self._undecided(self._openers)
        if len(undecided) > 1:
            for _, future in self._finished([openers_by_promise]):
                with suppress(WorkFailedError):  # Any order gives the same results.
                    places = {opener: place for place, opener in enumerate(future.result())}
                    undecided.sort(key=places.__getitem__)
        return undecided

    def _run_round(self, attempts: list[Attempt]) -> None:
        for number, future in self._finished(attempts):
            opener = attempts[number].opener
            self._count(self._folder.rows[opener], -1)
            self._record(opener, future)
            self._count(self._folder.rows[opener], 1)

    def _finished(self, works: Iterable[Callable[[Engine], T]]) -> Iterator[tuple[int, Future[T]]]:
        """Each piece of work as it ends, by its number.

        Each thread has one more piece waiting, but not near the end: there a piece might wait
        behind a long one while another worker is idle.
        """
        waiting, running = deque(enumerate(works)), dict[Future[T], int]()
        while time.monotonic() < self._deadline:
            threads = max(self._pool.threads(), 1)
            while waiting and len(running) < threads * (2 if len(waiting) > 4 * threads else 1):
                number, work = waiting.popleft()
                running[self._pool.submit(work)] = number
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future
            self._tick()

    def _record(self, opener: str, future: Future[Tree | None]) -> None:
        folder = self._folder
        try:
            tree = future.result()
        except StoppedError:
            return
        except WorkFailedError as cause:
            folder.rows[opener] = folder.rows[opener]._replace(cause=str(cause))
            folder.tell(f"warning: {capitals(opener)} is given up for this run: {cause}")
            return
        if tree is not None:
            folder.add_tree(tree)
        elif folder.rows[opener].verdict == "wins":
            raise AssertionError(f"the engine says that {opener} loses, but it has a tree")
        else:
            folder.add_loss(opener)

    def _tick(self) -> None:
        if time.monotonic() > self._saved_at + _SAVE_SECONDS:
            self._try_to_save()
        self._report()

    def _try_to_save(self) -> None:
        """The journal has every result, so go on if, say, a spreadsheet holds the table open."""
        with suppress(InputError, OSError):
            self._folder.save_table()
        self._saved_at = time.monotonic()

    def _count(self, row: Row, step: int) -> None:
        self._counts[row.verdict] += step
        self._counts["optimal"] += step * row.optimal

    def _report(self) -> None:
        wins, loses = self._counts["wins"], self._counts["loses"]
        if self._is_proving:
            self._progress(self._counts["optimal"], wins, "proving the winners' optimal trees")
        else:
            self._progress(
                wins + loses, len(self._openers), f"deciding: {wins:,} win, {loses:,} lose"
            )
