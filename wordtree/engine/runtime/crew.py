"""The threads that search one game, and how they are stopped."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

from wordtree.engine.board.state import Position
from wordtree.engine.workspace import Workspace
from wordtree.errors import StoppedError

T = TypeVar("T")
Item = TypeVar("Item")

POLL_SECONDS = 0.1  # The main thread must wake, or it would not see Ctrl-C on every system.
UNLIMITED = 1 << 62


class Crew:
    """A pool of threads, each with a worker of its own. Kernels never run on the main thread."""

    def __init__(self, workspace: Workspace, threads: int) -> None:
        self.threads = threads
        self._workspace = workspace
        self._positions = [workspace.new_position() for _ in range(threads)]
        self._unassigned = list(self._positions)
        self._local = threading.local()
        self.pool = ThreadPoolExecutor(threads, "wordtree", self._assign_worker)

    def _assign_worker(self) -> None:
        self._local.position = self._unassigned.pop()
        self.limit_effort(None)

    @property
    def nodes(self) -> int:
        """The guesses that all threads have tried so far."""
        return sum(position.frame.worker.nodes for position in self._positions)

    def limit_effort(self, nodes: int | None) -> None:
        """On a pool thread: raise StoppedError from its searches after this many more nodes."""
        worker = self._local.position.frame.worker
        worker.node_limit = UNLIMITED if nodes is None else min(worker.nodes + nodes, UNLIMITED)

    def share(
        self,
        work: Callable[[Position], T | None],
        on_wait: Callable[[], None] = lambda: None,
        deadline: float = math.inf,
    ) -> T | None:
        """Run `work` on every thread. The first result that is not None ends it, and is returned.

        It also ends when `time.monotonic()` passes the deadline.
        Called on a pool thread, as part of a larger job, it uses that thread alone.
        """
        if hasattr(self._local, "position"):
            return work(self._local.position)
        running = {
            self.pool.submit(lambda: work(self._local.position)) for _ in range(self.threads)
        }
        while running:
            done, running = wait(running, POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                if (result := future.result()) is not None:
                    self._recall(running)
                    return result
            on_wait()
            if time.monotonic() > deadline:
                self._recall(running)
                break
        return None

    def each(
        self,
        work: Callable[[Item], T],
        items: Iterable[Item],
        on_wait: Callable[[], None] = lambda: None,
        deadline: float = math.inf,
    ) -> dict[Item, T]:
        """Give each item, in order, to one thread. Returns what was finished by the deadline."""
        waiting, lock, results = deque(items), threading.Lock(), dict[Item, T]()

        def drain(_: Position) -> None:
            while not self._workspace.stop[0]:
                with lock:
                    if not waiting:
                        return
                    item = waiting.popleft()
                results[item] = work(item)

        self.share(drain, on_wait, deadline)
        return results

    def alone(self, work: Callable[[], T], on_wait: Callable[[], None] = lambda: None) -> T:
        """Run `work` on one thread."""
        return self.each(lambda _: work(), [None], on_wait)[None]

    def _recall(self, running: Iterable[Future[T]]) -> None:
        self.stop()
        for future in running:
            with suppress(StoppedError):
                future.result()
        self._workspace.stop[0] = 0

    def stop(self) -> None:
        """Make every search, now or later, raise StoppedError."""
        self._workspace.stop[0] = 1

    def close(self) -> None:
        self.stop()
        self.pool.shutdown(wait=False, cancel_futures=True)
