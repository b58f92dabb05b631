"""Starting an engine.

Numba takes most of a second to import, so only `open_engine` imports the engine. Other modules take
its types from here. They are for annotations alone: when the program runs, each stands for `Any`.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from wordtree.errors import InputError
from wordtree.machine import free_megabytes, usable_cores
from wordtree.model.game import Game

if TYPE_CHECKING:
    from wordtree.engine import Engine as Engine
    from wordtree.engine import EntryRisk as EntryRisk
    from wordtree.engine import Proven as Proven
else:
    Engine = EntryRisk = Proven = Any

DEFAULT_MEMORY = 128  # Megabytes for the memo.
_MOST_THREADS = 1024

# The megabytes that a long run comes to use, by measurement.
_FOR_THE_PROCESS = 330  # That includes compiling the engine.
_FOR_A_THREAD, _FOR_A_THREAD_AND_WORD = 100, 0.015


class Footprint(NamedTuple):
    """The megabytes that a game's pattern matrix takes, and those that each thread takes."""

    patterns: int
    thread: int

    @classmethod
    def of(cls, game: Game) -> Footprint:
        thread = _FOR_A_THREAD + int(len(game.free) * _FOR_A_THREAD_AND_WORD)
        return cls(len(game.free) * len(game.guesses) >> 20, thread)

    def total(self, threads: int) -> int:
        """Return how many megabytes the process needs with so many threads, apart from the memo."""
        return _FOR_THE_PROCESS + self.patterns + threads * self.thread

    def threads_within(self, megabytes: int, wanted: int) -> int:
        """Return how many of the `wanted` threads fit in so many megabytes, but at least one."""
        return max(min((megabytes - self.total(0)) // self.thread, wanted), 1)


@contextmanager
def open_engine(
    game: Game, threads: int | None, memory: int, fills_memo: bool = False
) -> Iterator[Engine]:
    """Yield a ready engine, and close it when the block is left for any reason.

    By default it has a thread for each usable core, as far as they fit in the free memory.
    Work that `fills_memo` takes the memo in large pages, which are faster.
    """
    needs = Footprint.of(game)
    if threads is None:
        threads = needs.threads_within(free_megabytes() - memory, usable_cores())
    if not 1 <= threads <= _MOST_THREADS:
        raise InputError(f"the number of threads must be from 1 to {_MOST_THREADS}")
    if memory < 1:
        raise InputError("the memory must be 1 MB or more")
    from wordtree.engine import Engine, Tuning

    tuning = Tuning(dense_memo_bytes=memory << 20) if fills_memo else Tuning()
    try:
        engine = Engine(game, threads, memory << 20, tuning)
    except (MemoryError, OSError):
        raise InputError(
            f"there is not enough memory for a memo of {memory} MB, "
            f"{needs.patterns} MB of patterns and {threads} threads"
        ) from None
    try:
        yield engine
    except BaseException:
        engine.close(wait=False)  # Ctrl-C must not wait for a job that is busy outside the search.
        raise
    logging.getLogger("wordtree").debug("%d nodes", engine.nodes)
    engine.close()
