"""What runs on a Dask worker: an engine for each batch, kept from one task to the next."""

import gc
import hashlib
import logging
import threading
import time
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from distributed import Status, Worker, get_worker

from wordtree.batch.memory import Memory
from wordtree.batch.pool import Pool, Work, open_local_pool
from wordtree.errors import StoppedError
from wordtree.model.game import Game

T = TypeVar("T")

_POLL_SECONDS = 0.2
_ENDING = (Status.closing, Status.closed)


def _source_digest() -> str:
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parents[2].rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


SOURCE_DIGEST = _source_digest()  # Two commits may have the same version number.

_engines: dict[str, Pool] = {}


class NoEngineError(Exception):
    """The worker has restarted, or has let the engine go."""


def start_engine(key: str, game: Game, memory: Memory, source_digest: str) -> None:
    """Start an engine, which lives for as long as Dask keeps the result of this task, `key`.

    So however a client ends, even by `kill -9`, its searches stop and their memory is freed.
    """
    if source_digest != SOURCE_DIGEST:
        raise NoEngineError  # It was checked, and has since restarted at the same address.
    ready = Future[None]()
    arguments = get_worker(), key, game, memory, ready
    threading.Thread(target=_keep_engine, args=arguments, name=key, daemon=True).start()
    ready.result()


def _keep_engine(worker: Worker, key: str, game: Game, memory: Memory, ready: Future[None]) -> None:
    try:
        limit, tell = worker.memory_manager.memory_limit, logging.getLogger("wordtree").warning
        with open_local_pool(game, worker.state.nthreads, memory, tell, limit) as _engines[key]:
            gc.freeze()  # Otherwise each collection would walk all of Numba's objects.
            ready.set_result(None)
            while key in worker.state.tasks and worker.status not in _ENDING:
                time.sleep(_POLL_SECONDS)
            del _engines[key]
    except Exception as error:
        ready.set_exception(error)
    gc.unfreeze()
    gc.collect()


def perform(key: str, work: Work[T]) -> T | StoppedError:
    """Return the work's result. A StoppedError is returned too, or Dask would log a failure."""
    try:
        return _engines[key].submit([work])[0].result()
    except Exception as error:
        if key not in _engines:
            raise NoEngineError from None
        if isinstance(error, StoppedError):
            return StoppedError()
        raise
