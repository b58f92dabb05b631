"""Starting an engine. Numba takes most of a second to import, so only this does it, and late."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MEMORY = 128  # Megabytes for the memo.
_MOST_THREADS = 1024


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def open_engine(
    game: Game, threads: int | None, memory: int, fills_memo: bool = False
) -> Iterator[Engine]:
    """A ready engine, which is closed when the block is left for any reason.

    Work that `fills_memo` takes it in large pages, which are faster.
    """
    threads = usable_cores() if threads is None else threads
    if not 1 <= threads <= _MOST_THREADS:
        raise InputError(f"the number of threads must be from 1 to {_MOST_THREADS}")
    if memory < 1:
        raise InputError("the memory must be 1 MB or more")
    from wordtree.engine import Engine, Tuning

    tuning = Tuning(dense_memo_bytes=memory << 20) if fills_memo else Tuning()
    try:
        engine = Engine(game, threads, memory << 20, tuning)
    except (MemoryError, OSError):
        table = len(game.answers) * len(game.guesses) >> 20
        raise InputError(
            f"there is not enough memory for a memo of {memory} MB, "
            f"{table} MB of patterns and {threads} threads"
        ) from None
    try:
        yield engine
    except BaseException:
        engine.close(wait=False)  # Ctrl-C must not wait for a job that is busy outside the search.
        raise
    logging.getLogger("wordtree").debug("%d nodes", engine.nodes)
    engine.close()
