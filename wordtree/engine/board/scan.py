"""The scan: which guesses split a position into the most buckets? This is the hot loop.

Guesses are taken 64 at a time, one to a lane. A vector test throws out those that cannot beat
the count so far, and the few that remain are counted one by one.
"""

from typing import Any

from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import RARE, RawPosition
from wordtree.engine.runtime.bits import NONE, as_bitset
from wordtree.engine.runtime.instructions import (
    LANES,
    add,
    bit_count,
    count_above,
    equal,
    lanes_below,
    least,
    load,
    lowest_bit,
    no_ticks,
    prefetch,
    splat,
    store,
    tick,
    tick_counts,
    ticks_at_once,
)
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Ints

NO_BOUND = 255  # The most that a lane holds.
TICKS = ticks_at_once()
_PASS = 32  # The labels that one pass of the sieve ticks off.


@kernel
def count_buckets(position: RawPosition, column: int) -> int:
    worker, table = position.frame.worker, position.table
    worker.stamp += 1
    labels, stamp, stamps, count = table.labels, worker.stamp, worker.stamps, 0
    has_rare = worker.has_rare  # Known before the loop, so the compiler makes one without the test.
    for row in position.rows:
        label = label_at(worker, table, labels, row, column) if has_rare else labels[row, column]
        count += stamps[label] != stamp
        stamps[label] = stamp
    return count


@kernel
def _compare_pairs(position: RawPosition, start: int, lanes: int, to_beat: int) -> int:
    """Return at least those of `lanes` that make more than `to_beat` buckets.

    An answer whose label an earlier one had is a repeat, and each repeat is one bucket fewer.
    RARE is remembered as the unused label, so it never repeats, which can only count too many.
    """
    labels, rows = position.table.labels, position.rows
    block = position.frame.worker.earlier_labels
    stride, size = labels.shape[1], len(rows)
    repeats, too_many, unused = splat(0), splat(size - to_beat), splat(RARE - 1)
    for i in range(0, size - 1, 2):
        first = load(labels, rows[i] * stride + start)
        second = load(labels, rows[i + 1] * stride + start)
        prefetch(labels, rows[i] * stride + start + 2 * LANES)
        prefetch(labels, rows[i + 1] * stride + start + 2 * LANES)
        first_seen, second_seen = splat(0), equal(least(first, unused), second)
        for j in range(i):
            earlier = load(block, j * LANES)
            first_seen |= equal(first, earlier)
            second_seen |= equal(second, earlier)
        repeats = repeats - first_seen - second_seen
        if not lanes & lanes_below(repeats, too_many):
            store(position.frame.at_most, start, splat(size) - repeats)
            return 0
        store(block, i * LANES, least(first, unused))
        store(block, (i + 1) * LANES, least(second, unused))
    if size & 1:
        last, seen = load(labels, rows[size - 1] * stride + start), splat(0)
        for j in range(size - 1):
            seen |= equal(last, load(block, j * LANES))
        repeats -= seen
    store(position.frame.at_most, start, splat(size) - repeats)
    return lanes & lanes_below(repeats, too_many)


@inlined
def _tick_off(position: RawPosition, start: int, first: int) -> tuple[Any, Any]:
    """Return, for each lane, how many of this pass's labels occur, and how many rows are left."""
    labels, rows = position.table.labels, position.rows
    stride, ticks, later = labels.shape[1], no_ticks(), splat(0)
    for row in rows:
        label = load(labels, row * stride + start)
        prefetch(labels, row * stride + start + LANES)
        ticks = tick(ticks, label - splat(first))
        later = count_above(later, label, splat(first + _PASS - 1))
    ticked = tick_counts(ticks)
    if TICKS < _PASS:
        ticks = no_ticks()
        for row in rows:
            ticks = tick(ticks, load(labels, row * stride + start) - splat(first + TICKS))
        ticked = add(ticked, tick_counts(ticks))
    return ticked, later


@kernel
def _sieve(position: RawPosition, start: int, lanes: int, to_beat: int) -> int:
    """Return at least those of `lanes` that make more than `to_beat` buckets, in linear time.

    A pass ticks off the next 32 labels, in four bytes a lane. Each answer with a later label counts
    as a bucket of its own, which can only count too many. The low labels are the common ones, so
    one pass often leaves few lanes in doubt, and is the last. RARE is never ticked.
    """
    bar, sparse = splat(min(to_beat, NO_BOUND - 1)), position.frame.worker.sparse_lanes
    ticked, later = _tick_off(position, start, 0)
    for first in range(_PASS, RARE - _PASS, _PASS):
        in_doubt = lanes & lanes_below(bar, add(ticked, later)) & lanes_below(splat(0), later)
        if bit_count(in_doubt) <= sparse:
            break
        more, later = _tick_off(position, start, first)
        ticked = add(ticked, more)
    store(position.frame.at_most, start, add(ticked, later))
    return lanes & lanes_below(bar, add(ticked, later))


@kernel
def contenders(position: RawPosition, block: int, lanes: int, to_beat: int) -> int:
    """Return at least those of a block's guesses, `lanes`, that make over `to_beat` buckets.

    It also leaves an upper bound on each one's buckets in the frame's `at_most`.
    """
    if bit_count(lanes) <= position.frame.worker.sparse_lanes:
        store(position.frame.at_most, block * LANES, splat(min(len(position.rows), NO_BOUND)))
        return lanes
    if len(position.rows) > position.frame.worker.pairwise_size:
        return _sieve(position, block * LANES, lanes, to_beat)
    return _compare_pairs(position, block * LANES, lanes, to_beat)


@kernel
def most_buckets(position: RawPosition, columns: Ints, to_beat: int, again: bool) -> int:
    """Return the most buckets that any of these columns makes, or `to_beat` if that is more.

    If a column beats it, the first that makes the most becomes the position's favourite.
    `again` says that the frame's `at_most` already holds this position's bounds.
    """
    at_most = position.frame.at_most
    for block, lanes in enumerate(columns):
        if to_beat >= len(position.rows):
            break
        if lanes and not again:
            lanes = contenders(position, block, lanes, to_beat)
        while lanes:
            lanes &= lanes_below(splat(min(to_beat, NO_BOUND - 1)), load(at_most, block * LANES))
            if lanes:
                column = block * LANES + lowest_bit(lanes)
                lanes &= lanes - 1
                count = count_buckets(position, column)
                at_most[column] = min(count, NO_BOUND)
                if count > to_beat:
                    to_beat, position.favourite = count, column
    return to_beat


@inlined
def own_columns(position: RawPosition) -> Ints:
    """Return the position's own answers as a bitset of columns. It holds until the next call."""
    own = position.frame.worker.members[: (position.rows[-1] >> 6) + 1]
    as_bitset(position.rows, own)
    return own


@kernel
def good_split(position: RawPosition, live: Ints) -> int:
    """Return the column with the most buckets among the first live ones, or NONE if none is live.

    The frame's `bounded_blocks` must be 0 at the first call for a position.
    """
    frame, blocks, count = position.frame, 0, 0
    while blocks * LANES < position.table.column_count and count < frame.worker.sample_size:
        if blocks == frame.bounded_blocks:
            frame.bounded_blocks += 1
            if live[blocks]:
                contenders(position, blocks, live[blocks], 0)
        count += bit_count(live[blocks])
        blocks += 1
    position.favourite = NONE
    most_buckets(position, live[:blocks], 0, True)
    return position.favourite


@kernel
def best_split(position: RawPosition, live: Ints, scans: int) -> int:
    """Return the live column with the most buckets, where an answer counts one more, or NONE.

    `scans` counts the earlier calls for this position. The first is often the only one, and cuts
    corners. The second bounds every live column, so that the later ones have little to do.
    """
    live = live[: (position.table.column_count + 63) >> 6]
    if scans == 1:
        for block, lanes in enumerate(live):
            if lanes:
                contenders(position, block, lanes, 0)
    own = own_columns(position)
    for chunk in range(len(own)):
        own[chunk] &= live[chunk]
    position.favourite = NONE
    by_own = most_buckets(position, own, 0, scans > 0)
    most_buckets(position, live, by_own + (by_own > 0), scans > 0)
    return position.favourite
