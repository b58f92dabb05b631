"""The sizes at which the engine changes its method. They change its speed, and never a result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """The defaults suit real games. Tests lower them, so that small games reach every method."""

    # A scan counts the guesses of a block one by one if no more than so many are left.
    sparse_lanes: int = 2
    # A scan compares pairs of answers up to this size, and sieves larger sets.
    pairwise_size: int = 10
    # A verdict picks its next guess from about so many of those that are left.
    sample_size: int = 128
    # A verdict first tries to play only the answers, if there are no more than this.
    easy_size: int = 48

    # A smaller set is never a neighbour, as it is scanned about as fast as it is looked up.
    neighbour_size: int = 8
    # Each table has so many integers in which to keep its neighbours.
    neighbour_room: int = 1 << 21

    # A position gets a shortlist if its candidates times its answers exceed this.
    shortlist_work: int = 40_000
    # A position with so many answers counts as large, and a shortlist may pay for it.
    shortlist_size: int = 24
    # The room for a shortlist, then for a shortlist of that one, and so on.
    shortlist_bytes: tuple[int, ...] = (64 << 20, 8 << 20, 2 << 20, 1 << 20)

    # A memo larger than this is expected to stay mostly empty.
    dense_memo_bytes: int = 256 << 20

    # A core with more answers seldom turns up again, and is not kept.
    largest_core: int = 32
    # Each thread keeps so many cores. It must be a power of two.
    kept_cores: int = 1 << 17
    # A position holds at most so many cores with which to refute its guesses.
    held_cores: int = 2048
