"""The tasks that measure how well each guess splits a position. They prove nothing."""

from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import LOSS, RawPosition
from wordtree.engine.runtime.bits import has_bit
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.totals.candidates import rate


@kernel
def add_bucket_costs(position: RawPosition, column: int, costs: Ints, sums: Ints) -> int:
    """Add `costs[size]` to the guess's sum for each of its buckets, and return the largest size."""
    worker, table, largest = position.frame.worker, position.table, 0
    labels, counts, seen, found = table.labels, worker.counts, worker.seen_labels, 0
    for row in position.rows:
        label = seen[found] = label_at(worker, table, labels, row, column)
        found += counts[label] == 0
        counts[label] += 1
    for label in seen[:found]:
        sums[column] += costs[counts[label]]
        largest, counts[label] = max(largest, counts[label]), 0
    return largest


@task("estimates")
def measure_buckets(position: RawPosition, costs: Ints, sums: Ints, largest: Ints) -> None:
    """For each legal guess, write the sum of its buckets' costs and the size of its largest."""
    find_legal(position, position.frame.live)
    for column in range(len(sums)):
        if has_bit(position.frame.live, column):
            largest[column] = add_bucket_costs(position, column, costs, sums)


@task("estimates")
def rate_guesses(position: RawPosition, ratings: Ints) -> None:
    """For each legal guess, write the rating by which the search for totals would order it."""
    find_legal(position, position.frame.live)
    for column in range(len(ratings)):
        if has_bit(position.frame.live, column):
            ratings[column] = rate(position, column, LOSS, LOSS)
