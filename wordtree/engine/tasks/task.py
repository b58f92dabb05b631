"""What a task holds."""

from __future__ import annotations

from enum import IntEnum, auto

from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import atomic_or
from wordtree.engine.runtime.structs import Indices, IntRows, Ints, Struct


class Kind(IntEnum):
    """What a task asks. `perform` has the kernel for each."""

    FILL = auto()
    DECIDE_POSITION = auto()
    DECIDE_GUESS = auto()
    TOTAL = auto()
    GUESS_TOTAL = auto()
    PROVE = auto()
    GROW = auto()
    BEST_GUESSES = auto()
    BEST_NET_GUESSES = auto()
    REPEATS = auto()
    PAIR_TOTALS = auto()
    LOST = auto()
    GUESS_LOST = auto()
    FIRST_LOSING_FEWER = auto()
    ENTRIES = auto()
    TIES = auto()
    OPENING_ENTRIES = auto()
    RISK = auto()
    GUESS_RISKS = auto()
    RATE = auto()
    SIZES = auto()
    HARDNESS = auto()


# In these the player is left free, so a position has the rows of its free set too.
FREE_PLAY = {Kind.ENTRIES, Kind.TIES, Kind.OPENING_ENTRIES, Kind.SIZES, Kind.HARDNESS}
FREE_PLAY |= {Kind.RISK, Kind.GUESS_RISKS}

# These deal in totals. To the others, every word weighs 1.
WEIGHTED = {Kind.TOTAL, Kind.GUESS_TOTAL, Kind.PROVE, Kind.GROW, Kind.BEST_GUESSES, Kind.RATE}
WEIGHTED |= {Kind.BEST_NET_GUESSES, Kind.REPEATS, Kind.PAIR_TOTALS}


class Task(Struct):
    """Each kind uses the fields that its kernel names."""

    kind: int
    is_weighted: bool
    most_buckets: int  # No guess of the game makes more.
    guess: int
    limit: int
    turns: Ints  # The blocks or buckets that threads have claimed, as a bitset.
    tried: IntRows  # By bucket: the guesses that threads have claimed, as a bitset.
    tied: IntRows  # By bucket: at least the best of those, or none.
    results: Ints  # By bucket or by guess.
    finished: Ints  # By bucket: its size, once its first thread is done with it.
    optimal: bool
    nodes: IntRows
    top: int
    bar: Ints  # One number: the limit that all threads share.
    ties: bool
    width: int
    costs: Ints  # By the size of a bucket.
    largest: Ints  # By guess.
    opening: Indices
    stop_at: int  # The coloured tiles at which the opening ends, or 0 if it never ends early.
    stakes: Ints  # By row: see `sheets/risk.py`.
    measures: IntRows
    among: Indices  # The guesses to look at.
    repeats: Indices  # By second word,
    floors: IntRows  # and by bucket too: see `openings`.


@kernel
def claim(claims: Ints, index: int) -> bool:
    """Is this thread the first to ask?"""
    bit = 1 << (index & 63)
    return atomic_or(claims, index >> 6, bit) & bit == 0
