"""A lower bound on the total of a first word with each second word, 64 at a time.

After the two words, each answer that neither of them hit takes a third guess. That guess hits one
answer of a bucket at most. So all but the heaviest of each bucket take a fourth: they are the
*repeats*. With answers of weight W, the total is at least

    3W + the weight of the repeats - 2 · weight(first) - weight(second)
"""

from wordtree.engine.board.buckets import split
from wordtree.engine.board.scan import TICKS
from wordtree.engine.board.spread import run_end, tick_run
from wordtree.engine.board.state import RawPosition, bucket_at
from wordtree.engine.runtime.instructions import (
    LANES,
    add_products,
    load_sums,
    no_ticks,
    splat,
    store_sums,
    tick_counts,
)
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import Indices

_TICKED = 64  # The later labels are so rare that they seldom repeat.


@kernel
def _add_repeats(bucket: RawPosition, start: int, repeats: Indices) -> None:
    """The rows run from the heaviest, so a row is a repeat if an earlier one has its label.

    A label that is not ticked never repeats, which can only lower the bound.
    """
    rows, weights, sums = bucket.rows, bucket.table.weights, load_sums(repeats, start)
    for first in range(0, _TICKED, TICKS):
        ticks, ticked, end = no_ticks(), splat(0), 0
        while end < len(rows):
            run = rows[end : run_end(bucket, end)]
            ticks, seen = tick_run(bucket, run, start, first, ticks)
            before, ticked = ticked, tick_counts(ticks)
            sums = add_products(sums, seen - (ticked - before), weights[run[0]])
            end += len(run)
    store_sums(repeats, start, sums)


@task("pairs")
def weigh_repeats(position: RawPosition, first: int, start: int, repeats: Indices) -> None:
    """For each second word from the block of `start` on, count up to the weight of its repeats."""
    frame = position.frame
    split(position, first, 2)
    for i in range(frame.bucket_count):
        for block in range(start & -LANES, position.table.column_count, LANES):
            _add_repeats(bucket_at(frame.buckets, i), block, repeats)
