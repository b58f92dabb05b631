"""What a task holds."""

from __future__ import annotations

from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import atomic_or
from wordtree.engine.runtime.structs import Indices, IntRows, Ints, Struct

# These play the task's guess,
DECIDE_GUESS, BOUND, PROVE, GROW = range(4)
# these are about the position itself,
FILL, DECIDE_POSITION, TOTAL, BEST_GUESSES, LOST, FIRST_LOSING_FEWER, ENTRIES, TIES = range(4, 12)
# and these are summed over the positions that the task's opening leads to.
RATE, SIZES, HARDNESS, OPENING_ENTRIES = range(12, 16)
# From ENTRIES on, a position has the rows of its free set too.


class Task(Struct):
    """Each kind uses the fields that its kernel names."""

    kind: int
    guess: int
    limit: int
    turns: Ints  # The blocks or buckets that threads have claimed, as a bitset.
    tried: IntRows  # By bucket: the guesses that threads have claimed, as a bitset.
    results: Ints  # By bucket or by guess.
    finished: Ints  # By bucket: its size, once its first thread is done with it.
    optimal: bool
    nodes: IntRows
    top: int
    bar: Ints  # One number: the limit that all threads share.
    fitting_only: bool
    width: int
    costs: Ints  # By the size of a bucket.
    largest: Ints  # By guess.
    opening: Indices
    among: Indices  # The guesses to look at.


@kernel
def claim(claims: Ints, index: int) -> bool:
    """Is this thread the first to ask?"""
    bit = 1 << (index & 63)
    return atomic_or(claims, index >> 6, bit) & bit == 0
