"""The order of a batch's work: every verdict first, then the optimal trees."""

import gc
import time
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from operator import methodcaller
from typing import Any, TypeVar

from wordtree.batch.folder import Folder
from wordtree.batch.groups import in_groups
from wordtree.batch.pool import Attempt, Pool, Win, Work, WorkFailedError
from wordtree.batch.table import Row, best_first
from wordtree.batch.time_left import LEARNING, Clock, costs_in_turn, search_costs
from wordtree.errors import InputError, StoppedError
from wordtree.formats.own.layout import file_text
from wordtree.formats.own.tree_json import FORMAT, VERSION
from wordtree.model.rules import capitals
from wordtree.model.words import some_words
from wordtree.progress import Progress, no_progress

T = TypeVar("T")
W = TypeVar("W", bound=Work[Any])

# An opener that needs more nodes than a round allows waits for the next. Little work is lost,
# because the memo and the cores keep what was proved.
FIRST_EFFORT, EFFORT_GROWTH = 200_000, 8

_GROUPS_PER_THREAD = 8  # A small batch cuts its groups up, so that every thread has some.
_POLL_SECONDS = 0.1
_SAVE_SECONDS = 5
_BYTES_PER_WORD = 36  # In a tree file, apart from the word and its pattern. It is on the high side.
_OPENERS_SHOWN = 10


class Batch:
    """One run over some openers, until it is done or `time.monotonic()` passes the deadline.

    Rows that the folder has for other openers are kept as they are.
    """

    def __init__(
        self, pool: Pool, folder: Folder, openers: Collection[str], deadline: float
    ) -> None:
        self._pool, self.folder, self._openers = pool, folder, openers
        self._deadline = deadline
        self._progress: Progress = no_progress
        self._count_all()
        self._is_proving = self._has_searched = False
        self._saved_at = time.monotonic()
        self._clock: Clock | None = None

    @property
    def rows(self) -> list[Row]:
        return best_first(self.folder.rows[opener] for opener in self._openers)

    @property
    def counts(self) -> dict[str, int]:
        """How many openers win, lose, are undecided, and have an optimal tree."""
        return {key: self._counts[key] for key in ("wins", "loses", "undecided", "optimal")}

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline

    @property
    def disk_needed(self) -> int:
        """The bytes that the trees still to come may take."""
        game = self.folder.game
        record = len(file_text(FORMAT, VERSION, game.id, {}))  # It has the user's own lists.
        tree = record + len(game.net) * (_BYTES_PER_WORD + 2 * game.net.length)
        return self._counts["undecided"] * tree

    def seconds_left(self) -> float | None:
        """Return the estimate for this stage of the run, or None if there is none yet."""
        return self._clock.seconds_left(time.monotonic()) if self._clock else None

    def run(self, optimal: bool, progress: Progress = no_progress) -> None:
        self._progress = progress
        try:
            # Missing trees are made again only once, since a script may keep moving them away.
            for may_retry in (True, False):
                self._decide()
                if optimal:
                    self._prove()
                if not self._drop_spoilt(may_retry):
                    break
        except BaseException as error:
            self._try_to_save()
            if isinstance(error, InputError | OSError):
                self.folder.check_held()  # If the folder is gone, report that as the cause.
            raise
        self.folder.save_table()
        self.folder.tidy_journal()

    def _drop_spoilt(self, may_retry: bool) -> bool:
        """Return whether any tree was deleted or changed during the run, and warn of those."""
        spoilt = self.folder.drop_spoilt(self._openers) if self._has_searched else []
        if spoilt:
            self._count_all()
            is_retried = may_retry and not self.is_out_of_time
            outcome = "are made again" if is_retried else "count as undecided"
            self.folder.tell(
                f"warning: the trees of these openers were deleted or changed during the run, and "
                f"{outcome}: {some_words(spoilt, _OPENERS_SHOWN)}"
            )
        return bool(spoilt)

    def _decide(self) -> None:
        self._is_proving = False
        undecided, effort = self._most_promising_first(), FIRST_EFFORT
        while undecided and not self.is_out_of_time:
            clock = Clock(dict.fromkeys(undecided, 1), time.monotonic())
            self._run_round(self._in_groups(undecided), "any", effort, clock)
            undecided, effort = self._undecided(undecided), effort * EFFORT_GROWTH

    def _prove(self) -> None:
        self._is_proving = True
        unproven = [row.opener for row in self.rows if row.verdict == "wins" and not row.optimal]
        alone = self._estimate(search_costs) if len(unproven) > 1 else None
        groups = self._in_groups(unproven)
        clock = Clock(costs_in_turn(groups, alone or {}), time.monotonic(), LEARNING)
        self._run_round(groups, "optimal", None, clock)

    def _undecided(self, openers: Iterable[str]) -> list[str]:
        """Return those that still need a verdict, and were not given up in this run."""
        rows = (self.folder.rows[opener] for opener in openers)
        return [row.opener for row in rows if row.verdict == "undecided" and not row.cause]

    def _most_promising_first(self) -> list[str]:
        undecided = self._undecided(self._openers)
        order = self._estimate(methodcaller("openers_by_promise")) if len(undecided) > 1 else None
        ranks = {opener: rank for rank, opener in enumerate(order or [])}
        return sorted(undecided, key=lambda opener: ranks.get(opener, 0))

    def _estimate(self, work: Work[T]) -> T | None:
        """Return the work's result, or None if it fails. A batch can do without an estimate."""
        self._clock = None
        for _, future in self._finished([[work]]):
            with suppress(WorkFailedError):
                estimate: T = future.result()
                return estimate
        return None

    def _in_groups(self, openers: list[str]) -> list[list[str]]:
        parts = _GROUPS_PER_THREAD * max(self._pool.threads(), 1)
        return in_groups(openers, max(len(openers) // parts, 1))

    def _run_round(
        self, groups: list[list[str]], strategy: str, effort: int | None, clock: Clock
    ) -> None:
        self._clock = clock
        attempts = ([Attempt(opener, strategy, effort) for opener in group] for group in groups)
        for attempt, future in self._finished(attempts):
            opener, self._has_searched = attempt.opener, True
            self._count(self.folder.rows[opener], -1)
            self._record(opener, future)
            self._count(self.folder.rows[opener], 1)
            clock.finish(opener, time.monotonic())

    def _finished(self, groups: Iterable[Sequence[W]]) -> Iterator[tuple[W, Future[Any]]]:
        """Yield each piece of work as it ends. One thread does a whole group, in order.

        Each thread has one more group waiting, but not near the end: there a group might wait
        behind a long one while another worker is idle.
        """
        waiting, running, last_ones = deque(groups), dict[Future[Any], W](), set[Future[Any]]()
        while not self.is_out_of_time:
            threads = max(self._pool.threads(), 1)
            while waiting and len(last_ones) < threads * (2 if len(waiting) > 4 * threads else 1):
                futures = self._pool.submit(group := waiting.popleft())
                running |= zip(futures, group, strict=True)
                last_ones.add(futures[-1])
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                last_ones.discard(future)
                yield running.pop(future), future
            self._tick()

    def _record(self, opener: str, future: Future[Win | None]) -> None:
        folder = self.folder
        try:
            win = future.result()
        except StoppedError:
            return
        except WorkFailedError as cause:
            folder.rows[opener] = folder.rows[opener]._replace(cause=str(cause))
            folder.tell(f"warning: {capitals(opener)} is given up for this run: {cause}")
            return
        if win is not None:
            folder.add_tree(*win)
        elif folder.rows[opener].verdict == "wins":
            raise AssertionError(f"the engine says that {opener} loses, but it has a tree")
        else:
            folder.add_loss(opener)

    def _tick(self) -> None:
        self.folder.check_held()
        if time.monotonic() > self._saved_at + _SAVE_SECONDS:
            self._try_to_save()
            gc.collect()  # Python collects by the number of objects, but a few may be large arrays.
        self._report()

    def _try_to_save(self) -> None:
        """The journal has every result, so go on if, say, a spreadsheet holds the table open."""
        with suppress(InputError, OSError):
            self.folder.save_table()
        self._saved_at = time.monotonic()

    def _count_all(self) -> None:
        self._counts = Counter[str]()
        for opener in self._openers:
            self._count(self.folder.rows.setdefault(opener, Row(opener, "undecided")), 1)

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
