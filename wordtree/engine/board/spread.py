"""The scan by weight: which guesses have the greatest spread? See `costs.py` for that.

A position's rows run from the heaviest to the lightest. So the heaviest answer of a bucket is the
first to have its label, and the spread is the position's weight less that of the *repeats*. They
are counted for a *run* of equal weights at a time. If the whole position is one run, as it always
is in the plain game, the work is left to the scan by count.
"""

from typing import Any

from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.scan import (
    NO_BOUND,
    TICKS,
    contenders,
    most_buckets,
    own_columns,
)
from wordtree.engine.board.state import RARE, RawPosition
from wordtree.engine.runtime.instructions import (
    LANES,
    add_products,
    bit_count,
    count_above,
    lanes_below,
    load,
    lowest_bit,
    no_ticks,
    prefetch,
    splat,
    splat_sums,
    store_sums,
    sums_below,
    tick,
    tick_counts,
)
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Indices, Ints

_LIGHT_SHARE = 10  # The light answers have at most one part in so many of the weight.


@kernel
def is_even(position: RawPosition) -> bool:
    """Return whether all its answers weigh the same."""
    return position.weight == position.heaviest * len(position.rows)


@kernel
def run_end(position: RawPosition, start: int) -> int:
    """Return where the run that starts here ends. A run is short enough for a lane to count."""
    rows, weights = position.rows, position.table.weights
    end, stop, weight = start + 1, min(len(rows), start + NO_BOUND), weights[rows[start]]
    if weights[rows[stop - 1]] == weight:
        return stop
    while weights[rows[end]] == weight:
        end += 1
    return end


@inlined
def sum_repeats(position: RawPosition, column: int, scale: int, base: int, limit: int) -> int:
    """Return the sum of `scale * weight + base` over a guess's repeats. It stops at the limit."""
    worker, table, total = position.frame.worker, position.table, 0
    worker.stamp += 1
    labels, weights, stamp, stamps = table.labels, table.weights, worker.stamp, worker.stamps
    has_rare = worker.has_rare  # Known before the loop, so the compiler makes one without the test.
    for row in position.rows:
        label = label_at(worker, table, labels, row, column) if has_rare else labels[row, column]
        total += (scale * weights[row] + base) * (stamps[label] == stamp)
        stamps[label] = stamp
        if total >= limit:
            break
    return total


@kernel
def spread_of(position: RawPosition, column: int, to_beat: int) -> int:
    """Return a guess's spread if it is above `to_beat`, and otherwise a bound that is not."""
    return position.weight - sum_repeats(position, column, 1, 0, position.weight - to_beat)


@inlined
def tick_run(
    position: RawPosition, run: Indices, start: int, first: int, ticks: Any
) -> tuple[Any, Any]:
    """Tick off a run's labels in the block at `start`, if they are among the TICKS from `first`.

    Return the new ticks, and for each lane, how many rows have such a label.
    """
    labels, seen = position.table.labels, splat(0)
    for row in run:
        place = load(labels, row * labels.shape[1] + start) - splat(first)
        prefetch(labels, row * labels.shape[1] + start + LANES)
        ticks, seen = tick(ticks, place), count_above(seen, splat(TICKS), place)
    return ticks, seen


@kernel
def _sieve_rows(position: RawPosition, size: int, start: int, lanes: int, to_beat: int) -> int:
    """Return at least those of `lanes` with a spread above `to_beat`, judged by the first rows.

    It works as `scan._sieve` does. A repeat is missed if it is not among the first `size` rows, or
    if its label is never ticked off. That can only make the spread too high.
    """
    rows, weights = position.rows[:size], position.table.weights
    spreads, unseen = splat_sums(position.weight), splat(len(rows))
    sparse = position.frame.worker.sparse_lanes
    for first in range(0, RARE - TICKS, TICKS):
        ticks, ticked, end = no_ticks(), splat(0), 0
        while end < len(rows) and bit_count(lanes) > sparse:
            run = rows[end : run_end(position, end)]
            ticks, seen = tick_run(position, run, start, first, ticks)
            before, ticked = ticked, tick_counts(ticks)
            repeats = seen - (ticked - before)
            spreads = add_products(spreads, repeats, -weights[run[0]])
            lanes &= ~sums_below(spreads, to_beat + 1)
            end, unseen = end + len(run), unseen - seen
        if bit_count(lanes & lanes_below(splat(0), unseen)) <= sparse:
            break
    store_sums(position.frame.spread_at_most, start, spreads)
    return lanes


@kernel
def _heavy_size(position: RawPosition) -> int:
    """Return how many rows are left without the lightest runs, which together weigh little."""
    rows, weights = position.rows, position.table.weights
    size, light = len(rows), 0
    for i in range(len(rows) - 1, 0, -1):
        light += weights[rows[i]]
        if light * _LIGHT_SHARE > position.weight:
            break
        if weights[rows[i]] != weights[rows[i - 1]]:
            size = i
    return size


@kernel
def _sieve(position: RawPosition, heavy: int, start: int, lanes: int, to_beat: int) -> int:
    """Return at least those of `lanes` with a spread above `to_beat`.

    Most guesses fail on the first `heavy` answers alone, and then the others are never read.
    """
    lanes = _sieve_rows(position, heavy, start, lanes, to_beat)
    if heavy < len(position.rows) and bit_count(lanes) > position.frame.worker.sparse_lanes:
        return _sieve_rows(position, len(position.rows), start, lanes, to_beat)
    return lanes


@kernel
def spreading(position: RawPosition, block: int, lanes: int, to_beat: int) -> int:
    """Return at least those of a block's guesses, `lanes`, with a spread above `to_beat`."""
    if is_even(position):
        return contenders(position, block, lanes, to_beat // position.heaviest)
    return _sieve_rows(position, len(position.rows), block * LANES, lanes, to_beat)


@kernel
def spread_bound(position: RawPosition, column: int) -> int:
    """Return an upper bound on a guess's spread, once `spreading` has seen its block."""
    if not is_even(position):
        return int(position.frame.spread_at_most[column])
    count = position.frame.at_most[column]
    return position.weight if count == NO_BOUND else count * position.heaviest


@kernel
def most_spread(position: RawPosition, columns: Ints, to_beat: int) -> int:
    """Return the greatest spread of these columns, or `to_beat`, which must be some guess's.

    If a column beats it, the first with the greatest becomes the position's favourite.
    """
    if is_even(position):
        unit = position.heaviest
        return unit * most_buckets(position, columns, to_beat // unit, False)
    heavy = _heavy_size(position)
    for block, lanes in enumerate(columns):
        if lanes and to_beat < position.most_spread:
            lanes = _sieve(position, heavy, block * LANES, lanes, to_beat)
            while lanes:
                column = block * LANES + lowest_bit(lanes)
                lanes &= lanes - 1
                if position.frame.spread_at_most[column] > to_beat:
                    spread = spread_of(position, column, to_beat)
                    if spread > to_beat:
                        to_beat, position.favourite = spread, column
    return to_beat


@kernel
def best_answer(position: RawPosition) -> int:
    """Return the greatest saving of the position's answers. The first with it is the favourite."""
    if is_even(position):
        return most_spread(position, own_columns(position), 0) + position.heaviest
    weights, heavy, most = position.table.weights, _heavy_size(position), 0
    for block, lanes in enumerate(own_columns(position)):
        if most > 0 and bit_count(lanes) > position.frame.worker.sparse_lanes:
            to_beat = most - weights[block * LANES + lowest_bit(lanes)]
            if to_beat < position.most_spread:
                lanes = _sieve(position, heavy, block * LANES, lanes, to_beat)
        while lanes:
            row, lanes = block * LANES + lowest_bit(lanes), lanes & lanes - 1
            if position.most_spread + weights[row] <= most:
                return most  # The rest are no heavier.
            saving = spread_of(position, row, most - weights[row]) + weights[row]
            if saving > most:
                most, position.favourite = saving, row
    return most
