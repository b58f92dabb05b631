"""The arithmetic of totals. Every bound on a total is made from these.

A position pays its whole weight for its next guess. In each bucket that follows, at most one
answer is hit by the guess after, and the others take two more at least. At best, that one is the
bucket's heaviest. A guess's *spread* is the weight of those answers, one from each bucket. In the
plain game, where every answer weighs 1, it is the number of buckets.

So the position costs three times its weight at least, less the guess's *saving*: its spread, and
its own weight once more if it may be the answer, since the all-green bucket costs nothing further.
"""

from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.jit import kernel


@kernel
def guess_bound(position: RawPosition, saving: int) -> int:
    """Return a lower bound for a guess with this saving. It is exact if no bucket holds three."""
    return 3 * position.weight - saving


@kernel
def saving_to_beat(position: RawPosition, limit: int) -> int:
    """Return the saving that a guess must exceed for its bound to be below the limit."""
    return guess_bound(position, 0) - limit


@kernel
def most_saving(position: RawPosition, spread: int) -> int:
    """Return the most that a guess with this spread can save, as the heaviest answer would."""
    return spread + position.heaviest


@kernel
def least_total(position: RawPosition) -> int:
    """Return the total if the heaviest answer tells all others apart. No guess does better."""
    return guess_bound(position, most_saving(position, position.weight))
