"""What every task does: it prepares its position, and claims its share of the work."""

from wordtree.engine.board.buckets import begin
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import atomic_or
from wordtree.engine.runtime.structs import Ints


@kernel
def prepare(position: RawPosition, is_weighted: bool) -> None:
    """Make a position ready to search, once Python has set its rows, guesses left and demands.

    To a task that is not weighted, every word weighs 1.
    """
    worker = position.frame.worker
    worker.root.weights = worker.lexicon.weights if is_weighted else worker.lexicon.ones
    position.table = worker.root  # The last task may have left it on a shortlist.
    position.frame.usual_rise = 0
    begin(position)
    position.most_spread, position.width = worker.most_buckets * position.heaviest, 0


@kernel
def claim(claims: Ints, index: int) -> bool:
    """Set this bit, and return whether this thread is the first to do so."""
    bit = 1 << (index & 63)
    return atomic_or(claims, index >> 6, bit) & bit == 0
