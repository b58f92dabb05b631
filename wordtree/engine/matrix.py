"""Filling a table with labels."""

from wordtree.engine.jit import kernel
from wordtree.engine.machine import LANES, add, both, either, equal, load, splat, store, subtract
from wordtree.engine.state import LABELS, Table, Worker


@kernel
def padded(columns: int) -> int:
    """A row's length: an odd number of vectors, so that a column spreads over the whole cache."""
    return ((columns + LANES - 1) // LANES | 1) * LANES


@kernel
def rank_labels(worker: Worker, table: Table, start: int) -> None:
    """Renumber the labels of 64 columns, so that buckets of twice the size or more come first."""
    labels, sizes, ranks = table.labels, worker.label_lanes[:LABELS], worker.label_lanes[LABELS:]
    for label in range(LABELS):
        store(sizes, label * LANES, splat(0))
        store(ranks, label * LANES, splat(0))
    for row in range(table.rows):
        block = labels[row, start:]
        for lane in range(LANES):
            size = sizes[block[lane], lane]
            sizes[block[lane], lane] = size + (size < 255)

    next_rank = splat(0)
    for power in range(7, -1, -1):
        for label in range(LABELS):
            size = load(sizes, label * LANES)
            is_next = equal(both(size, splat(-1 << power)), splat(1 << power))
            rank = either(load(ranks, label * LANES), both(is_next, next_rank))
            store(ranks, label * LANES, rank)
            next_rank = subtract(next_rank, is_next)

    for row in range(table.rows):
        block = labels[row, start:]
        for lane in range(LANES):
            block[lane] = ranks[block[lane], lane]


@kernel
def fill_root(worker: Worker, start: int) -> None:
    """Fill 64 columns of the root table. A label is a sum of weights: see `label_weights`."""
    table, lexicon = worker.root, worker.lexicon
    stride = table.labels.shape[1]
    for row in range(table.rows):
        label = splat(0)
        for feature in lexicon.features[row]:
            label = add(label, load(lexicon.weights, feature * stride + start))
        store(table.labels, row * stride + start, label)
    rank_labels(worker, table, start)
