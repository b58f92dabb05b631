"""Filling a table with labels, and reading one."""

from wordtree.engine.board.dense import dense_number
from wordtree.engine.board.lexicon import pattern_count
from wordtree.engine.board.state import RARE, RawPosition, Table, Worker
from wordtree.engine.runtime.bits import claim
from wordtree.engine.runtime.instructions import (
    LANES,
    add,
    add_shorts,
    equal,
    load,
    splat,
    store,
)
from wordtree.engine.runtime.jit import inlined, kernel, task
from wordtree.engine.runtime.structs import ByteRows, Ints


def label_count(length: int, rows: int) -> int:
    """Return a number above every label, and above every pattern that is being labelled."""
    return RARE + 1 if 3**length < RARE else max(RARE + 1 + rows, pattern_count(length))


@kernel
def padded(columns: int) -> int:
    """Return a row's length. It is an odd number of vectors, so a column uses the whole cache."""
    return ((columns + LANES - 1) // LANES | 1) * LANES


@kernel
def _rare_label(worker: Worker, table: Table, row: int, column: int) -> int:
    return RARE + 1 + dense_number(worker, table.words[row], table.words[column])


@inlined
def label_at(worker: Worker, table: Table, labels: ByteRows, row: int, column: int) -> int:
    """Return a number that two rows share exactly if they are in one bucket of this column.

    A rare label is worked out, and holds only until this is asked about another column.
    The caller keeps `table.labels` at hand, as this is in the inner loops.
    """
    label = int(labels[row, column])
    return label if label != RARE else _rare_label(worker, table, row, column) & 0xFFFF


@kernel
def _label_block(worker: Worker, table: Table, start: int, count: int) -> None:
    """Label 64 columns from the worker's `patterns`, which are below `count`.

    A bucket gets a lower label than any that has half its size or less.
    """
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
            is_next = equal(size & splat(-1 << power), splat(1 << power))
            new = load(new_labels, label * LANES) | (is_next & next_label)
            store(new_labels, label * LANES, new)
            next_label = add(next_label, is_next & splat(1))
            next_label |= equal(next_label, splat(RARE - 1))

    for row in range(table.row_count):
        block, wide = table.labels[row, start:], worker.patterns[row]
        for lane in range(LANES):
            block[lane] = new_labels[wide[lane], lane]


@kernel
def _number_rare(worker: Worker, table: Table, start: int) -> int:
    """Replace each RARE in the worker's `patterns` by its own label, and return one above all."""
    patterns, count = worker.patterns, RARE + 1
    for lane in range(min(LANES, table.column_count - start)):
        for row in range(table.row_count):
            if patterns[row, lane] == RARE:
                label = patterns[row, lane] = _rare_label(worker, table, row, start + lane)
                count = max(count, label + 1)
    return count


@kernel
def _fill_block(worker: Worker, start: int) -> None:
    """Fill 64 columns of the root table. A short pattern is a sum: see `pattern_terms`."""
    table, terms, half = worker.root, worker.lexicon.terms, LANES // 2
    stride = terms.shape[1]
    if worker.lexicon.pattern_count == 0:
        worker.patterns[:] = RARE
        _label_block(worker, table, start, _number_rare(worker, table, start))
        return
    for row in range(table.row_count):
        first = second = splat(0)
        for feature in worker.lexicon.features[row]:
            first = add_shorts(first, load(terms, feature * stride + start))
            second = add_shorts(second, load(terms, feature * stride + start + half))
        store(worker.patterns, row * LANES, first)
        store(worker.patterns, row * LANES + half, second)
    _label_block(worker, table, start, worker.lexicon.pattern_count)


@task("search")
def fill_root(position: RawPosition, turns: Ints) -> None:
    """Work out every pattern of the game. Threads claim blocks of columns in the bitset `turns`."""
    worker = position.frame.worker
    for start in range(0, worker.root.column_count, LANES):
        if claim(turns, start // LANES):
            _fill_block(worker, start)


@kernel
def relabel(worker: Worker, table: Table, start: int) -> None:
    """Label 64 columns of a shortlist again, by the sizes of its own buckets."""
    for row in range(table.row_count):
        block, wide = table.labels[row, start:], worker.patterns[row]
        for lane in range(LANES):
            wide[lane] = block[lane]
    _label_block(worker, table, start, _number_rare(worker, table, start))
