"""A lower bound on the total of a first word with each second word, 64 at a time.

After the two words, each answer that neither of them hit takes a third guess. That guess hits one
answer of a bucket at most. So all but the heaviest of each bucket take a fourth: they are the
*repeats*. With answers of weight W, the total is at least

    3W + the weight of the repeats - 2 · weight(first) - weight(second)
"""

from wordtree.engine.board.buckets import deal
from wordtree.engine.board.state import RawPosition, bucket_at
from wordtree.engine.runtime.bits import clear, sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import (
    LANES,
    add_to_lanes,
    both,
    either,
    high_bit_at,
    lanes_below,
    load,
    low_bit_at,
    prefetch,
    splat,
    subtract,
)
from wordtree.engine.runtime.structs import Indices, Ints

_TICKS = 16  # Labels in a pass: two bytes a lane.
_TICKED = 48  # The later labels are so rare that they seldom repeat.


@kernel
def _mark_repeats(position: RawPosition, rows: Ints, start: int, repeats: Ints) -> None:
    """By row: the lanes of a block in which an earlier row has its label.

    A label that is not ticked never repeats, which can only lower the bound.
    """
    labels, stride = position.table.labels, position.table.labels.shape[1]
    clear(repeats)
    for first in range(0, _TICKED, _TICKS):
        low = high = splat(0)
        for i, row in enumerate(rows):
            place = subtract(load(labels, row * stride + start), splat(first))
            low_bit, high_bit = low_bit_at(place), high_bit_at(place)
            repeats[i] |= lanes_below(splat(0), either(both(low, low_bit), both(high, high_bit)))
            low, high = either(low, low_bit), either(high, high_bit)


@kernel
def weigh_repeats(
    position: RawPosition, first: int, weights: Ints, start: int, sums: Indices
) -> None:
    """For each second word from the block of `start` on, add at most its repeats' weight."""
    frame, labels = position.frame, position.table.labels
    deal(position, first, 2)
    for index in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, index).rows
        rows, repeats = frame.candidates[: len(bucket)], frame.worker.ordered_columns[: len(bucket)]
        for i, row in enumerate(bucket):
            rows[i] = -weights[row] << 32 | row
        sort(rows)
        for i in range(len(rows)):
            rows[i] &= 0xFFFFFFFF
        for block in range(start & -LANES, position.table.column_count, LANES):
            _mark_repeats(position, rows, block, repeats)
            for i, row in enumerate(rows):
                add_to_lanes(sums, block, repeats[i], weights[row])
                prefetch(labels, row * labels.shape[1] + block + 2 * LANES)
