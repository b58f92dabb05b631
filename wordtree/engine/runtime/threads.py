"""The threads that search one game, and how they are stopped."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from wordtree.engine.runtime.structs import Ints
from wordtree.errors import StoppedError

T = TypeVar("T")
Item = TypeVar("Item")
Own = TypeVar("Own")

POLL_SECONDS = 0.1  # The main thread must wake, or it would not see Ctrl-C on every system.


class Crew(Generic[Own]):
    """A pool of threads, each with memory of its own. Kernels never run on the main thread.

    A job is Python code that runs on one of these threads. Any work that it asks for is done on
    that thread alone.
    """

    def __init__(self, owns: Iterable[Own], stop: Ints) -> None:
        """Kernels raise StoppedError while `stop[0]` is set."""
        self._owns, self._stop = list(owns), stop
        self._local = local = threading.local()
        self._running: set[Future[Any]] = set()
        self._on_wait: Callable[[], None] = lambda: None
        self._free = free = list(self._owns)  # A method below would make a cycle with the pool.
        self._pool = ThreadPoolExecutor(
            len(free), "wordtree", lambda: setattr(local, "own", free.pop())
        )

    @contextmanager
    def reporting(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """In this block, the main thread calls `on_wait` about ten times a second as it waits."""
        if hasattr(self._local, "own"):
            yield
            return
        before, self._on_wait = self._on_wait, on_wait
        try:
            yield
        finally:
            self._on_wait = before

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Start a job as soon as a thread is free."""
        return self._pool.submit(job)

    def heed(self) -> None:
        """Raise StoppedError if the job has been told to stop. For long work between kernels."""
        if self._stop[0]:
            raise StoppedError

    def share(self, work: Callable[[Own], T | None], deadline: float = math.inf) -> T | None:
        """Run `work` on every thread. The first result that is not None ends it, and is returned.

        It also ends when `time.monotonic()` passes the deadline.
        """
        if hasattr(self._local, "own"):
            return work(self._local.own)
        self._recall()
        running = {self._pool.submit(lambda: work(self._local.own)) for _ in self._owns}
        try:
            result = self._first_result(running, deadline)
        finally:  # After Ctrl-C, leave the waiting to the next call: a thread may be compiling.
            self._stop[0], self._running = 1, running
        self._recall()
        for future in running:
            if (error := future.exception()) and not isinstance(error, StoppedError):
                raise error  # A fault in another thread is not hidden.
        return result

    def each(
        self, job: Callable[[Item], T], items: Iterable[Item], deadline: float = math.inf
    ) -> dict[Item, T]:
        """Do a job for each item, side by side. Those that miss the deadline are left out."""
        waiting, lock, results = deque(items), threading.Lock(), dict[Item, T]()

        def drain(_: Own) -> None:
            while True:
                self.heed()
                with lock:
                    if not waiting:
                        return
                    item = waiting.popleft()
                results[item] = job(item)

        self.share(drain, deadline)
        return results

    def _alone(self, work: Callable[[Own], T]) -> T:
        """Run `work` on one thread, and return its result."""
        if hasattr(self._local, "own"):
            return work(self._local.own)
        return self.each(lambda _: work(self._local.own), [None])[None]

    def close(self, wait: bool = True) -> None:
        self._stop[0] = 1
        self._pool.shutdown(wait, cancel_futures=True)
        self._owns, self._running = [], set()
        self._free.clear()

    def _first_result(self, running: set[Future[T | None]], deadline: float) -> T | None:
        while running and (seconds := deadline - time.monotonic()) > 0:
            done, running = wait(running, min(seconds, POLL_SECONDS), FIRST_COMPLETED)
            for future in done:
                if (result := future.result()) is not None:
                    return result
            self._on_wait()
        return None

    def _recall(self) -> None:
        """Wait for the threads that were told to stop."""
        if self._running:
            wait(self._running)
            self._stop[0], self._running = 0, set()
