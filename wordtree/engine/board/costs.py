"""The arithmetic of totals. Every bound on a total is made from these.

A position of n answers pays n for its next guess. In each bucket that follows, at most one answer
is hit by the guess after, and the others take two more at least. So the position costs 3n at
least, less the guess's *saving*: 1 for each bucket, and 1 more if the guess may be the answer,
since the all-green bucket costs nothing further.
"""

from wordtree.engine.runtime.jit import kernel


@kernel
def guess_bound(size: int, saving: int) -> int:
    """The least total after a guess with this saving."""
    return 3 * size - saving


@kernel
def saving_to_beat(size: int, limit: int) -> int:
    """A guess's bound is below the limit just if it saves more than this."""
    return guess_bound(size, 0) - limit


@kernel
def least_total(size: int) -> int:
    """No guess does better than an answer that tells all the others apart."""
    return guess_bound(size, size + 1)
