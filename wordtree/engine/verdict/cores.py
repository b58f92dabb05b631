"""Losing cores: small sets of answers that are known to lose, and the guesses that they refute.

A position loses if it holds a core's answers, has no more guesses left and has at least its
demands: a winning tree for the position would also win for the core. So a guess is refuted if it
leaves such a position among its buckets.

Answers are numbered here as in the lexicon.
"""

from wordtree.engine.board.buckets import words_of
from wordtree.engine.board.legality import drop_keepers, find_legal
from wordtree.engine.board.state import Core, RawPosition
from wordtree.engine.runtime.bits import NONE, clear, copy_bits, copy_indices, next_bit, set_bit
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import Indices, Ints


@kernel
def set_core(core: Core, rows: Indices, guesses_left: int, demands: Ints) -> None:
    copy_indices(rows, core.rows)
    copy_bits(demands, core.demands)
    core.size, core.guesses_left = len(rows), guesses_left


@kernel
def start_refuting(position: RawPosition) -> None:
    """Make every legal guess live that splits the answers."""
    frame = position.frame
    find_legal(position, frame.live)
    drop_keepers(position, words_of(position), position.demands)
    clear(frame.witnesses)
    frame.scans = frame.bounded_blocks = 0


@kernel
def refute_with(position: RawPosition, rows: Indices, demands: Ints) -> None:
    """Drop the live guesses that leave this core whole, and note its answers as witnesses."""
    drop_keepers(position, rows, demands)
    for row in rows:
        set_bit(position.frame.witnesses, row)


@kernel
def core_from_witnesses(position: RawPosition) -> None:
    """Once every guess is refuted, the witnesses together are a core: give it to the worker.

    Each guess that splits the position leaves some witnesses in a losing bucket, and would do so
    if they were the only answers. Any other guess wastes a turn and can only add demands: a
    winning tree could do without it.
    """
    witnesses, core = position.frame.witnesses, position.frame.worker.core
    size, row = 0, next_bit(witnesses, 0)
    while row != NONE:
        core.rows[size] = row
        size, row = size + 1, next_bit(witnesses, row + 1)
    core.size, core.guesses_left = size, position.guesses_left
    copy_bits(position.demands, core.demands)
