"""The verdict with two guesses left: the first must tell every pair of answers apart.

Two answers with one guess left are the smallest losing core, so this is the search of
`search.py` at its simplest.
"""

from wordtree.engine.board.buckets import part_of
from wordtree.engine.board.legality import column_chunks, find_legal
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import LOSS, RawPosition
from wordtree.engine.runtime.bits import NONE, clear, copy_bits, flip_bit, has_bit, next_bit
from wordtree.engine.runtime.instructions import bit_count
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.verdict.cores import core_from_witnesses, refute_with


@kernel
def _separates(position: RawPosition, column: int) -> bool:
    """Return whether this guess tells all the answers apart.

    If not, drop every guess that confuses the same pair. The most alike pair drops the most.
    """
    frame, table, worker = position.frame, position.table, position.frame.worker
    labels, feature_bits = table.labels, worker.lexicon.feature_bits
    last_with = worker.last_with_label
    worker.stamp += 1
    stamp, stamps, pair, least = worker.stamp, worker.stamps, frame.part_rows[:2], LOSS
    for row in position.rows:
        label = label_at(worker, table, labels, row, column)
        word = table.words[row]
        if stamps[label] == stamp:
            other, distance = last_with[label], 0
            for chunk in range(feature_bits.shape[1]):
                distance += bit_count(feature_bits[word, chunk] ^ feature_bits[other, chunk])
            if distance < least:
                least, pair[0], pair[1] = distance, other, word
        stamps[label], last_with[label] = stamp, word
    if least != LOSS:
        refute_with(position, pair, position.demands)
    return least == LOSS


@kernel
def separator(position: RawPosition) -> int:
    """Return the first guess that tells all answers apart, and an answer if one does.

    Or LOSS, with a core in the worker.
    """
    find_legal(position, position.frame.live)
    clear(position.frame.witnesses)
    live = position.frame.live[: column_chunks(position.table)]
    for row in position.rows:
        if has_bit(live, row) and _separates(position, row):
            return row
    column = next_bit(live, 0)
    while column != NONE:
        if _separates(position, column):
            return column
        column = next_bit(live, column)
    core_from_witnesses(position)
    return LOSS


@kernel
def _try_without(position: RawPosition, row: int, demand: int) -> None:
    """Drop an answer or a demand from the worker's core, if it still loses then."""
    core, size = position.frame.worker.core, 0
    for other in core.rows[: core.size]:
        position.frame.part_rows[size] = other
        size += other != row
    part = part_of(position, position.frame.worker.root, size)
    copy_bits(core.demands, part.demands)
    if demand != NONE:
        flip_bit(part.demands, demand)
    if size > 2:
        separator(part)


@kernel
def shrink_core(position: RawPosition) -> None:
    """Drop what the worker's core does not need to lose. A smaller core refutes more guesses."""
    core = position.frame.worker.core
    demand = next_bit(core.demands, 0)
    while demand != NONE:
        _try_without(position, NONE, demand)
        demand = next_bit(core.demands, demand + 1)
    for i in range(core.size - 1, -1, -1):
        if i < core.size and core.size > 3:
            _try_without(position, core.rows[i], NONE)
