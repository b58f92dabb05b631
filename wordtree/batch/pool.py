"""Where a batch's searches run, and what they are. A cluster is in `cluster/`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from wordtree.batch.memory import Memory
from wordtree.batch.table import Row, winning_row
from wordtree.errors import StoppedError
from wordtree.formats.opened import Opened
from wordtree.formats.own.tree_json import tree_text
from wordtree.model.game import Game
from wordtree.model.opening import forced_moves
from wordtree.model.tree import Request, Tree
from wordtree.solving.engines import open_engine, usable_cores
from wordtree.solving.trees import solve_forced
from wordtree.verifier import check

if TYPE_CHECKING:
    from wordtree.engine import Engine

T = TypeVar("T")


class WorkFailedError(Exception):
    """A piece of work could not be done, though others may be. The message is the cause."""


class Pool(Protocol):
    """Threads that search one game. They stop when the block that opened the pool is left."""

    def threads(self) -> int:
        """How many there are now. Raises InputError if the pool is gone for good."""

    def submit(self, works: Sequence[Callable[[Engine], T]]) -> list[Future[T]]:
        """Have the works done one after another, with one memo. They must be fit to pickle."""


class Win(NamedTuple):
    """A tree that has been replayed, as its row and the bytes of its file."""

    row: Row
    data: bytes


@dataclass(frozen=True)
class Attempt:
    """All the work on one opener, so that the batch's own process has only to write the result."""

    opener: str
    strategy: str
    effort: int | None  # After this many nodes it raises StoppedError.

    def __call__(self, engine: Engine) -> Win | None:
        """None if it loses."""
        request = Request((self.opener,), strategy=self.strategy)
        top = forced_moves(engine.game, request)
        tree = engine.within(self.effort, lambda: solve_forced(engine, request, top).tree)
        if tree is None:
            return None
        if error := first_error(tree, engine.game):
            raise AssertionError(f"the engine's tree for {self.opener} is wrong: {error}")
        return Win(winning_row(self.opener, tree.stats), tree_text(tree).encode())


def first_error(tree: Tree, game: Game) -> str | None:
    return next(iter(check(Opened(tree, game, game)).errors), None)


def openers_by_promise(engine: Engine) -> list[str]:
    return engine.openers_by_promise()


class LocalPool:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def threads(self) -> int:
        return self._engine.threads

    def submit(self, works: Sequence[Callable[[Engine], T]]) -> list[Future[T]]:
        futures = [Future[T]() for _ in works]

        def in_turn() -> None:
            for work, future in zip(works, futures, strict=True):
                try:
                    future.set_result(work(self._engine))
                except BaseException as error:
                    future.set_exception(error)

        def give_up(job: Future[None]) -> None:
            for future in futures if job.cancelled() else []:
                future.set_exception(StoppedError())

        self._engine.submit(in_turn).add_done_callback(give_up)
        return futures


@contextmanager
def open_local_pool(
    game: Game, threads: int | None, memory: Memory, limit: int | None = None
) -> Iterator[Pool]:
    megabytes = memory.for_memo(game, threads or usable_cores(), limit)
    with open_engine(game, threads, megabytes, fills_memo=True) as engine:
        yield LocalPool(engine)
