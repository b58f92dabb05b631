"""How a batch shares out its memory between its threads and its memo."""

from typing import NamedTuple

from wordtree.machine import free_megabytes
from wordtree.model.game import Game
from wordtree.solving.engines import DEFAULT_MEMORY, Footprint

# All sizes are in megabytes.
_MOST_IN_ALL = 2_750  # That stays below 3 GB of 10⁹ bytes.
_USUAL_PATTERNS = 250  # What a larger pattern matrix takes beyond this comes on top.
_MEMO_FOR_AN_OPENER = 0.5  # The more a memo keeps, the less each opener has to prove again.
_LEAST_MEMO = 16
_SHARE_OF_FREE = 2 / 3
_SHARE_FOR_MEMO = 1 / 4  # Threads are given up to leave the memo this much of the room.


class Allotment(NamedTuple):
    threads: int
    memo: int
    note: str  # What the user should know, if memory is short.


class Memory(NamedTuple):
    """The size of the memo if the user chose one, and the number of openers in the batch."""

    chosen: int | None
    openers: int

    def plan(self, game: Game, threads: int, limit: int | None = None) -> Allotment:
        """Return as many of these threads as fit on this machine, and the size of their memo.

        `limit` is a further limit on the process, in bytes, such as that of a Dask worker.
        """
        needs, free = Footprint.of(game), free_megabytes()
        free = min(free, limit >> 20) if limit else free
        if self.chosen is not None:
            memo, fitting = self.chosen, needs.threads_within(free - self.chosen, threads)
            cause = f"only {free:,} MB of memory is free"
        else:
            most = _MOST_IN_ALL + max(needs.patterns - _USUAL_PATTERNS, 0)
            allowed = min(int(free * _SHARE_OF_FREE), most)
            useful = DEFAULT_MEMORY + int(self.openers * _MEMO_FOR_AN_OPENER)
            reserved = max(int((allowed - needs.total(0)) * _SHARE_FOR_MEMO), DEFAULT_MEMORY)
            fitting = needs.threads_within(allowed - min(useful, reserved), threads)
            memo = max(min(useful, allowed - needs.total(fitting)), _LEAST_MEMO)
            cause = "a batch keeps within 3 GB unless --memory is given"
            cause = cause if allowed == most else f"only {free:,} MB of memory is free"
        is_short = fitting < threads or (self.chosen is None and memo < DEFAULT_MEMORY)
        uses = f"{fitting} of {threads} threads" if fitting < threads else "one thread"
        note = f"note: {cause}, so it uses {uses} and a memo of {memo:,} MB"
        return Allotment(fitting, memo, note if is_short else "")
