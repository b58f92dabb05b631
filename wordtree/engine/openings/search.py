"""The total of an opening of two words, against a limit.

    total = the answers' weight + Σ over the first word's buckets: the total of the second word

The first word's buckets are dealt once, for all the second words.
"""

from wordtree.engine.board.buckets import deal, split
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, clear
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import Indices, Ints
from wordtree.engine.totals.bounds import bound_guess
from wordtree.engine.totals.net_candidates import plain_guess_total

_COUNT, _SCAN, _SEARCH = range(3)


@kernel
def _second_total(bucket: RawPosition, second: int, limit: int, stage: int) -> int:
    """A lower bound, better and dearer at each stage. The last is exact below the limit."""
    if stage == _COUNT:
        return deal(bucket, second, LOSS)
    if stage == _SCAN:
        return bound_guess(bucket, second, limit)
    return plain_guess_total(bucket, second, limit)


@kernel
def _is_below(position: RawPosition, second: int, limit: int) -> bool:
    """Do the second word's totals in the frame's buckets come to less than the limit?

    All buckets go through a stage before any goes on, so few pairs reach the search.
    """
    frame, total = position.frame, 0
    floors = frame.candidates[: frame.bucket_count]
    clear(floors)
    for stage in range(_SEARCH + 1):
        for i in range(frame.bucket_count):
            others = total - floors[i]
            floors[i] = _second_total(bucket_at(frame.buckets, i), second, limit - others, stage)
            total = others + floors[i]
            if total >= limit:
                return False
    return total < limit


@kernel
def next_second(position: RawPosition, first: int, seconds: Indices, limits: Ints) -> int:
    """The place of the first of `seconds` that costs less than its limit after `first`, or NONE.

    The limits leave out what the first word costs.
    """
    split(position, first, 1)
    for place, second in enumerate(seconds):
        if _is_below(position, second, limits[place]):
            return place
    return NONE
