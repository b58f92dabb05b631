"""The sizes at which the engine changes its method. They change its speed, and never a result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """The defaults suit real games. Tests lower them, so that small games reach every method."""

    sparse_lanes: int = 2  # So few guesses of a block are faster to count one by one.
    pairwise_size: int = 10  # Above this many answers, the sieve is faster than comparing pairs.
    sample_size: int = 128  # A verdict takes its next guess from so many of those that are left.
    neighbour_size: int = 8  # Smaller sets are scanned about as fast as they are looked up.
    neighbour_room: int = 1 << 21  # Integers for the neighbours of each table.
    shortlist_work: int = 40_000  # Candidates times answers, above which a shortlist pays.
    shortlist_size: int = 24  # Answers from which it pays, if every guess has to be looked at.
    shortlist_bytes: tuple[int, ...] = (64 << 20, 8 << 20, 2 << 20, 1 << 20)  # One within another.
    dense_memo_bytes: int = 256 << 20  # A larger memo is expected to stay mostly empty.
    easy_size: int = 48  # Up to so many answers, a verdict first tries to play only those.
    largest_core: int = 32  # Larger ones seldom turn up again, and are not kept.
    kept_cores: int = 1 << 17  # By each thread. It is a power of two.
    held_cores: int = 2048  # For one position.
