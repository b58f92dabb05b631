"""The tasks that decide whether a position or a guess wins."""

from wordtree.engine.board.buckets import split
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.structs import Ints, Struct
from wordtree.engine.tasks.common import claim, prepare
from wordtree.engine.verdict.learning import gather_cores
from wordtree.engine.verdict.search import UNKNOWN, decide, loses


class VerdictTask(Struct):
    guess: int  # The guess to decide. If it is NONE, a winning guess is sought and put here.
    turns: Ints  # The buckets that threads have claimed, as a bitset.


@kernel
def _is_known_to_lose(bucket: RawPosition) -> bool:
    return len(bucket.rows) > bucket.guesses_left > 1 and gather_cores(bucket)


@kernel
def _guess_loses(position: RawPosition, task: VerdictTask) -> bool:
    """Return whether one of the guess's buckets loses."""
    frame = position.frame
    split(position, task.guess, position.guesses_left)
    for traps_only in (True, False):
        for i in range(frame.bucket_count - 1, -1, -1):
            turn, bucket = 2 * i + traps_only, bucket_at(frame.buckets, i)
            if claim(task.turns, turn) and (
                loses(bucket, traps_only) or (traps_only and _is_known_to_lose(bucket))
            ):
                return True
    return False


@exported
def perform_verdict(position: RawPosition, task: VerdictTask) -> bool:
    """Return whether the guess or the position loses. If it does, the worker holds the core."""
    prepare(position, False)
    if task.guess != NONE:
        return _guess_loses(position, task)
    guess = decide(position, False)
    task.guess = int(position.rows[0]) if guess == UNKNOWN else guess
    return guess == LOSS
