"""The work on one opener, and the threads that do it. Those of a cluster are in `cluster/`."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from wordtree.batch.memory import Memory
from wordtree.batch.table import Row, winning_row
from wordtree.errors import Note, StoppedError
from wordtree.formats.own.tree_json import flat_tree_text
from wordtree.machine import usable_cores
from wordtree.model.flat_tree import FlatTree
from wordtree.model.game import Game
from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.solving.engines import Engine, open_engine
from wordtree.verifier.replay import Replay

T = TypeVar("T")
Work = Callable[[Engine], T]  # What a pool does on one of its threads.


class WorkFailedError(Exception):
    """A piece of work could not be done, though others may be. The message is the cause."""


class Pool(Protocol):
    """Threads that search one game. They stop when the block that opened the pool is left."""

    def threads(self) -> int:
        """Return their number now, or raise InputError if the pool is gone for good."""

    def submit(self, works: Sequence[Work[T]]) -> list[Future[T]]:
        """Return a future for each work. They are done in order, and a cluster pickles them."""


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
        """Return the opener's tree, or None if it loses."""
        game, request = engine.game, Request((self.opener,), strategy=self.strategy)
        tree = engine.within(self.effort, partial(self._search, engine))
        if tree is None:
            return None
        replay = Replay(tree, game)
        if errors := replay.errors(request) or replay.late_words():
            raise AssertionError(f"the engine's tree for {self.opener} is wrong: {errors[0]}")
        stats = replay.stats(optimal=self.strategy == "optimal")
        text = flat_tree_text(game.id.for_trees(), request, stats, tree)
        return Win(winning_row(self.opener, stats), text.encode())

    def _search(self, engine: Engine) -> FlatTree | None:
        start = start_of(engine.game)
        if engine.losing_core(start, self.opener):
            return None
        is_optimal = self.strategy == "optimal"
        proven = engine.prove(start, self.opener, lambda _: None) if is_optimal else None
        return engine.grow(start, self.opener, proven)


class LocalPool:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def threads(self) -> int:
        return self._engine.threads

    def submit(self, works: Sequence[Work[T]]) -> list[Future[T]]:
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
    game: Game, threads: int | None, memory: Memory, tell: Note, limit: int | None = None
) -> Iterator[Pool]:
    plan = memory.plan(game, threads or usable_cores(), limit)
    with open_engine(game, plan.threads, plan.memo, fills_memo=True) as engine:
        if plan.note:
            tell(plan.note)
        yield LocalPool(engine)
