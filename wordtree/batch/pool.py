"""Where a batch's searches run, and what they are. A cluster is in `cluster.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from wordtree.model.game import Game
from wordtree.model.opening import forced_moves
from wordtree.model.tree import Request, Tree
from wordtree.solving.trees import open_search, solve_forced

if TYPE_CHECKING:
    from wordtree.engine.search import Search

T = TypeVar("T")


class WorkFailedError(Exception):
    """A piece of work could not be done, though others may be. The message is the cause."""


class Pool(Protocol):
    """Threads that search one game. They stop when the block that opened the pool is left."""

    def threads(self) -> int:
        """How many there are now. Raises InputError if the pool is gone for good."""

    def submit(self, work: Callable[[Search], T]) -> Future[T]:
        """Have one thread do the work, which must be fit to pickle."""


@dataclass(frozen=True)
class Attempt:
    """The work on one opener: its tree, or None if it loses."""

    opener: str
    strategy: str
    effort: int | None  # After this many nodes it raises StoppedError.

    def __call__(self, search: Search) -> Tree | None:
        request = Request((self.opener,), strategy=self.strategy)
        search.crew.limit_effort(self.effort)
        try:
            return solve_forced(search, request, forced_moves(search.game, request)).tree
        finally:
            search.crew.limit_effort(None)


def openers_by_promise(search: Search) -> list[str]:
    return search.openers_by_promise()


class LocalPool:
    def __init__(self, search: Search) -> None:
        self._search = search

    def threads(self) -> int:
        return self._search.crew.threads

    def submit(self, work: Callable[[Search], T]) -> Future[T]:
        return self._search.crew.pool.submit(work, self._search)


@contextmanager
def open_local_pool(game: Game, threads: int | None, memory: int) -> Iterator[Pool]:
    with open_search(game, threads, memory) as search:
        yield LocalPool(search)
