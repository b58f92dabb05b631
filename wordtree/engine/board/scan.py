"""The scan: which guesses split a position into the most buckets? This is the hot loop.

Guesses are taken 64 at a time, one to a lane. A vector test throws out those that cannot beat
the count so far, and the few that remain are counted one by one.
"""

from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import RARE, RawPosition
from wordtree.engine.runtime.bits import NONE, as_bitset
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.machine import (
    LANES,
    add,
    bit_count,
    both,
    either,
    equal,
    lane_bit_counts,
    lanes_below,
    least,
    load,
    lowest_bit,
    one_hot,
    prefetch,
    splat,
    store,
    subtract,
)
from wordtree.engine.runtime.structs import Ints

_LANE_MAX = 255
_SPARSE_LANES = 2  # So few guesses are faster to count one by one.


@kernel
def count_buckets(position: RawPosition, column: int) -> int:
    worker, table = position.frame.worker, position.table
    worker.stamp += 1
    labels, stamp, stamps, count = table.labels, worker.stamp, worker.stamps, 0
    has_rare = worker.has_rare  # Known before the loop, so the compiler makes one without the test.
    for row in position.answers:
        label = label_at(worker, table, labels, row, column) if has_rare else labels[row, column]
        count += stamps[label] != stamp
        stamps[label] = stamp
    return count


@kernel
def _compare_pairs(position: RawPosition, start: int, lanes: int, to_beat: int) -> int:
    """At least those of `lanes` that make more than `to_beat` buckets.

    An answer whose label an earlier one had is a repeat, and each repeat is one bucket fewer.
    RARE is remembered as the unused label, so it never repeats, which can only count too many.
    """
    labels, answers, block = (
        position.table.labels,
        position.answers,
        position.frame.worker.earlier_labels,
    )
    stride, size = labels.shape[1], len(answers)
    repeats, too_many, unused = splat(0), splat(size - to_beat), splat(RARE - 1)
    for i in range(0, size - 1, 2):
        first = load(labels, answers[i] * stride + start)
        second = load(labels, answers[i + 1] * stride + start)
        prefetch(labels, answers[i] * stride + start + 2 * LANES)
        prefetch(labels, answers[i + 1] * stride + start + 2 * LANES)
        first_seen, second_seen = splat(0), equal(least(first, unused), second)
        for j in range(i):
            earlier = load(block, j * LANES)
            first_seen = either(first_seen, equal(first, earlier))
            second_seen = either(second_seen, equal(second, earlier))
        repeats = subtract(subtract(repeats, first_seen), second_seen)
        if not lanes & lanes_below(repeats, too_many):
            store(position.frame.at_most, start, subtract(splat(size), repeats))
            return 0
        store(block, i * LANES, least(first, unused))
        store(block, (i + 1) * LANES, least(second, unused))
    if size & 1:
        last, seen = load(labels, answers[size - 1] * stride + start), splat(0)
        for j in range(size - 1):
            seen = either(seen, equal(last, load(block, j * LANES)))
        repeats = subtract(repeats, seen)
    store(position.frame.at_most, start, subtract(splat(size), repeats))
    return lanes & lanes_below(repeats, too_many)


@kernel
def _sieve(position: RawPosition, start: int, lanes: int, to_beat: int) -> int:
    """A superset of the `lanes` that make more than `to_beat` buckets, in linear time.

    The 32 commonest labels are ticked off in four bytes a lane. Each answer with another label
    counts as a bucket of its own, which can only count too many.
    """
    labels = position.table.labels
    stride = labels.shape[1]
    ticks_0 = ticks_1 = ticks_2 = ticks_3 = count = splat(0)
    for row in position.answers:
        label = load(labels, row * stride + start)
        prefetch(labels, row * stride + start + LANES)
        tick, byte = one_hot(label), both(label, splat(0xF8))
        ticks_0 = either(ticks_0, both(tick, equal(byte, splat(0))))
        ticks_1 = either(ticks_1, both(tick, equal(byte, splat(8))))
        ticks_2 = either(ticks_2, both(tick, equal(byte, splat(16))))
        ticks_3 = either(ticks_3, both(tick, equal(byte, splat(24))))
        is_common = equal(both(label, splat(0xE0)), splat(0))
        count = add(count, subtract(is_common, splat(-1)))
    count = add(add(count, lane_bit_counts(ticks_0)), lane_bit_counts(ticks_1))
    count = add(add(count, lane_bit_counts(ticks_2)), lane_bit_counts(ticks_3))
    store(position.frame.at_most, start, count)
    return lanes & lanes_below(splat(min(to_beat, _LANE_MAX - 1)), count)


@kernel
def contenders(position: RawPosition, block: int, lanes: int, to_beat: int) -> int:
    """Of the guesses `lanes` in a block, at least all that make more than `to_beat` buckets.

    It also leaves an upper bound on each one's buckets in the frame's `at_most`.
    """
    if bit_count(lanes) <= _SPARSE_LANES:
        store(position.frame.at_most, block * LANES, splat(min(len(position.answers), _LANE_MAX)))
        return lanes
    size = len(position.answers)
    if size > position.frame.worker.pairwise_size:
        lanes = _sieve(position, block * LANES, lanes, to_beat)
        # Comparing pairs costs about what it does to count size / 8 guesses one by one.
        if 8 * bit_count(lanes) < size or size > _LANE_MAX:
            return lanes
    return _compare_pairs(position, block * LANES, lanes, to_beat)


@kernel
def most_buckets(position: RawPosition, columns: Ints, to_beat: int, again: bool) -> int:
    """The most buckets that any of these columns makes, or `to_beat` if that is no fewer.

    If a column beats it, the first that makes the most becomes the position's favourite.
    `again` says that the frame's `at_most` already holds this position's bounds.
    """
    at_most = position.frame.at_most
    for block, lanes in enumerate(columns):
        if to_beat >= len(position.answers):
            break
        if lanes and not again:
            lanes = contenders(position, block, lanes, to_beat)
        while lanes:
            lanes &= lanes_below(splat(min(to_beat, _LANE_MAX - 1)), load(at_most, block * LANES))
            if lanes:
                column = block * LANES + lowest_bit(lanes)
                lanes &= lanes - 1
                count = count_buckets(position, column)
                at_most[column] = min(count, _LANE_MAX)
                if count > to_beat:
                    to_beat, position.favourite = count, column
    return to_beat


@inlined
def own_columns(position: RawPosition) -> Ints:
    """The position's own answers, as a bitset of columns. Valid until the next such call."""
    worker, rows = position.frame.worker, position.table.rows
    if position.answers[-1] < worker.lexicon.answer_count:
        rows = min(rows, worker.lexicon.answer_count)
    own = worker.members[: (rows + 63) >> 6]
    as_bitset(position.answers, own)
    return own


@kernel
def best_split(position: RawPosition, live: Ints, scans: int) -> int:
    """The live column with the most buckets, where an answer counts one more; or NONE.

    `scans` counts the earlier calls for this position. The first is often the only one, and cuts
    corners. The second bounds every live column, so that the later ones have little to do.
    """
    live = live[: (position.table.columns + 63) >> 6]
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
