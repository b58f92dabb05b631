"""Filling a table with labels, and reading one."""

from wordtree.engine.board.state import RARE, Table, Worker
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.machine import (
    LANES,
    add,
    add_shorts,
    both,
    either,
    equal,
    first_as_shorts,
    lanes_below,
    last_as_shorts,
    load,
    lowest_bit,
    splat,
    store,
)
from wordtree.engine.runtime.structs import ByteRows


def label_count(length: int) -> int:
    """Labels are below this, for words of this length."""
    return RARE + 1 + (3**length if 3**length >= RARE else 0)


@kernel
def padded(columns: int) -> int:
    """A row's length: an odd number of vectors, so that a column spreads over the whole cache."""
    return ((columns + LANES - 1) // LANES | 1) * LANES


@kernel
def _rare_label(worker: Worker, table: Table, row: int, column: int) -> int:
    lexicon, label = worker.lexicon, RARE + 1
    for feature in lexicon.features[table.words[row]]:
        label += lexicon.terms[feature, table.words[column]]
    return label


@inlined
def label_at(worker: Worker, table: Table, labels: ByteRows, row: int, column: int) -> int:
    """A number that two rows share exactly if they are in one bucket. A rare one is worked out.

    The caller keeps `table.labels` at hand, as this is in the inner loops.
    """
    label = int(labels[row, column])
    return label if label != RARE else _rare_label(worker, table, row, column) & 0xFFFF


@kernel
def _label_block(worker: Worker, table: Table, start: int) -> None:
    """Label 64 columns from the worker's `patterns`. A bucket of twice the size comes first."""
    count = len(worker.counts)
    sizes, new_labels = worker.label_sizes, worker.new_labels
    for label in range(count):
        store(sizes, label * LANES, splat(0))
        store(new_labels, label * LANES, splat(0))
    for wide in worker.patterns[: table.row_count]:
        for lane in range(LANES):
            size = sizes[wide[lane], lane]
            sizes[wide[lane], lane] = size + (size < 255)

    next_label = splat(0)
    for power in range(7, -1, -1):
        for label in range(count):
            size = load(sizes, label * LANES)
            is_next = equal(both(size, splat(-1 << power)), splat(1 << power))
            new = either(load(new_labels, label * LANES), both(is_next, next_label))
            store(new_labels, label * LANES, new)
            next_label = add(next_label, both(is_next, splat(1)))
            next_label = either(next_label, equal(next_label, splat(RARE - 1)))

    for row in range(table.row_count):
        block, wide = table.labels[row, start:], worker.patterns[row]
        for lane in range(LANES):
            block[lane] = new_labels[wide[lane], lane]


@kernel
def fill_root(worker: Worker, start: int) -> None:
    """Fill 64 columns of the root table. A pattern is a sum of terms: see `pattern_terms`."""
    table, terms, half = worker.root, worker.lexicon.terms, LANES // 2
    stride = terms.shape[1]
    for row in range(table.row_count):
        first = second = splat(0)
        for feature in worker.lexicon.features[row]:
            first = add_shorts(first, load(terms, feature * stride + start))
            second = add_shorts(second, load(terms, feature * stride + start + half))
        store(worker.patterns, row * LANES, first)
        store(worker.patterns, row * LANES + half, second)
    _label_block(worker, table, start)


@kernel
def relabel(worker: Worker, table: Table, start: int) -> None:
    """Label 64 columns of a shortlist again, by the sizes of its own buckets."""
    labels = table.labels
    used = -1 if table.column_count - start >= LANES else (1 << table.column_count - start) - 1
    for row in range(table.row_count):
        block, wide = load(labels[row], start), worker.patterns[row]
        store(wide, 0, first_as_shorts(block))
        store(wide, LANES // 2, last_as_shorts(block))
        rare = used & lanes_below(splat(RARE - 1), block)
        while rare:
            lane = lowest_bit(rare)
            wide[lane] = _rare_label(worker, table, row, start + lane)
            rare &= rare - 1
    _label_block(worker, table, start)
