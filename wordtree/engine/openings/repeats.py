"""A lower bound on the total of a first word with each second word, 64 at a time.

After the two words, each answer that neither of them hit takes a third guess. That guess hits one
answer of a bucket at most. So all but the heaviest of each bucket take a fourth: they are the
*repeats*. With answers of weight W, the total is at least

    3W + the weight of the repeats - 2 · weight(first) - weight(second)
"""

from wordtree.engine.board.buckets import split
from wordtree.engine.board.spread import run_end
from wordtree.engine.board.state import RawPosition, bucket_at
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.machine import (
    LANES,
    add_products,
    both,
    count_above,
    either,
    high_bit_at,
    load,
    load_sums,
    low_bit_at,
    prefetch,
    splat,
    store_sums,
    subtract,
)
from wordtree.engine.runtime.structs import Indices

_TICKS = 16  # Labels in a pass: two bytes a lane.
_TICKED = 64  # The later labels are so rare that they seldom repeat.


@kernel
def _add_repeats(bucket: RawPosition, start: int, repeats: Indices) -> None:
    """The rows run from the heaviest, so a row is a repeat if an earlier one has its label.

    A label that is not ticked never repeats, which can only lower the bound.
    """
    labels, rows, weights = bucket.table.labels, bucket.rows, bucket.table.weights
    stride, sums = labels.shape[1], load_sums(repeats, start)
    for first in range(0, _TICKED, _TICKS):
        low, high, end = splat(0), splat(0), 0
        while end < len(rows):
            run, count = rows[end : run_end(bucket, end)], splat(0)
            for row in run:
                place = subtract(load(labels, row * stride + start), splat(first))
                prefetch(labels, row * stride + start + 2 * LANES)
                low_bit, high_bit = low_bit_at(place), high_bit_at(place)
                seen = either(both(low, low_bit), both(high, high_bit))
                count = count_above(count, seen, splat(0))
                low, high = either(low, low_bit), either(high, high_bit)
            sums, end = add_products(sums, count, weights[run[0]]), end + len(run)
    store_sums(repeats, start, sums)


@task("pairs")
def weigh_repeats(position: RawPosition, first: int, start: int, repeats: Indices) -> None:
    """For each second word from the block of `start` on, count up to the weight of its repeats."""
    frame = position.frame
    split(position, first, 2)
    for i in range(frame.bucket_count):
        for block in range(start & -LANES, position.table.column_count, LANES):
            _add_repeats(bucket_at(frame.buckets, i), block, repeats)
