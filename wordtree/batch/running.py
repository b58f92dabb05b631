"""Setting a batch up: its openers, its pool and its folder."""

import gc
import math
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path

from wordtree.batch.claim import check_claimable, claim
from wordtree.batch.memory import Memory
from wordtree.batch.pool import Pool, open_local_pool
from wordtree.batch.resume import resumed_folder
from wordtree.batch.schedule import Batch
from wordtree.errors import InputError, Note, missing_extra
from wordtree.formats.file_names import default_folder
from wordtree.model.game import Game
from wordtree.model.words import WordList
from wordtree.progress import Progress, no_progress

_SWITCH_SECONDS = 0.0002


@contextmanager
def open_batch(
    path: Path | None,
    game: Game,
    tell: Note,
    *,
    openers: WordList | None = None,
    deadline: float = math.inf,
    scheduler: str | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Progress = no_progress,
) -> Iterator[Batch]:
    """Yield a batch that is ready to run. If it can't start, its folder is left untouched."""
    words = _checked(openers, game) if openers else game.suggestible.words
    if scheduler and not find_spec("distributed"):
        raise missing_extra("--scheduler", "Dask", "cluster")
    path = path or default_folder(game.id.for_trees())
    check_claimable(path, game.id.for_trees())
    with (
        _open_pool(game, scheduler, threads, Memory(memory, len(words)), tell) as pool,
        claim(path, game.id.for_trees()),
    ):
        folder = resumed_folder(path, game, tell, progress)
        with _tuned_for_threads():
            yield Batch(pool, folder, words, deadline)


@contextmanager
def _tuned_for_threads() -> Iterator[None]:
    """Make Python hold its lock only briefly, so that threads soon get back to their searches."""
    interval = sys.getswitchinterval()
    gc.freeze()  # Otherwise each collection would walk all of Numba's objects.
    sys.setswitchinterval(_SWITCH_SECONDS)  # Between searches a thread needs it only for a moment.
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.unfreeze()


def _checked(openers: WordList, game: Game) -> tuple[str, ...]:
    words = sorted(set(map(game.spelt, openers.words)))
    try:
        for opener in words:
            game.check_guess(opener)
    except InputError as error:
        raise InputError(f"{openers.name}: {error}") from None
    return tuple(words)


def _open_pool(
    game: Game, scheduler: str | None, threads: int | None, memory: Memory, tell: Note
) -> AbstractContextManager[Pool]:
    if not scheduler:
        return open_local_pool(game, threads, memory, tell)
    from wordtree.batch.cluster.client import open_cluster  # Dask is an extra.

    if threads:
        tell("note: --threads does not apply to a cluster: each worker uses its own --nthreads")
    return open_cluster(scheduler, game, memory, tell)
