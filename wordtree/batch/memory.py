"""How large a memo a batch takes. The more it keeps, the less each opener has to prove again."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from wordtree.model.game import Game
from wordtree.solving.engines import DEFAULT_MEMORY

# All in megabytes.
_MOST_IN_ALL = 2_750  # That stays below 3 GB of 10⁹ bytes.
_FOR_AN_OPENER = 0.5
_FOR_THE_PROCESS, _FOR_A_THREAD = 300, 130
_LEAST = 16

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class Memory(NamedTuple):
    """The megabytes that the user chose, if any, for a batch of so many openers."""

    chosen: int | None
    openers: int

    def for_memo(self, game: Game, threads: int, limit: int | None = None) -> int:
        """On this machine. By default the process takes half of what is free at most.

        `limit` is the bytes that something else allows it, such as Dask.
        """
        if self.chosen is not None:
            return self.chosen
        free = min(filter(None, [psutil.virtual_memory().available, _container_limit(), limit]))
        patterns = len(game.free) * len(game.guesses) >> 20
        rest = _FOR_THE_PROCESS + patterns + threads * _FOR_A_THREAD
        pays = DEFAULT_MEMORY + int(self.openers * _FOR_AN_OPENER)
        within_most = max(_MOST_IN_ALL - rest, DEFAULT_MEMORY)
        return max(min(pays, within_most, (free >> 21) - rest), _LEAST)


def _container_limit() -> int | None:
    """In a container, the system reports the whole machine's memory as free."""
    with suppress(OSError, ValueError):  # There is no such file, or it says "max".
        return int(_CONTAINER_LIMIT.read_text())
    return None
