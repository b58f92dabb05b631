"""The guesses worth trying in a position, the most promising first.

They come in stages, because the favourite often meets the floor, and then no list is needed.
"""

from wordtree.engine.board.buckets import net_size
from wordtree.engine.board.costs import guess_bound, most_saving, saving_to_beat
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.scan import own_columns
from wordtree.engine.board.spread import spread_bound, spreading
from wordtree.engine.board.state import LOSS, RawPosition
from wordtree.engine.runtime.bits import NONE, copy_bits, has_bit, sort
from wordtree.engine.runtime.instructions import LANES, lowest_bit
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.totals.nets import counted_part, has_net
from wordtree.engine.totals.shortlist import KEEP_A_BEST, is_worth_narrowing, narrow
from wordtree.engine.verdict.learning import gather_cores, refute_by_held

FAVOURITE, UNLISTED, LISTED = 0, 1, 2

# A candidate is one integer:  │ rating 22 │ saving 21 │ column 20 │
_COLUMN_BITS, _RATING_SHIFT = 20, 41


@kernel
def column_of(candidate: int) -> int:
    return candidate & (1 << _COLUMN_BITS) - 1


@kernel
def _capacity(most_buckets: int, guesses: int) -> int:
    """Return the most answers that so many guesses can win: one now, the rest in the buckets."""
    size = 0
    for _ in range(guesses):
        size = min(1 + most_buckets * size, LOSS)
    return size


@kernel
def _splits(position: RawPosition, column: int) -> bool:
    worker, table = position.frame.worker, position.table
    first = label_at(worker, table, table.labels, position.rows[0], column)
    for row in position.rows[1:]:
        if label_at(worker, table, table.labels, row, column) != first:
            return True
    return False


@kernel
def rate(position: RawPosition, column: int, limit: int, capacity: int) -> int:
    """Return the guess packed as a candidate, or NONE if it can't beat `limit`."""
    worker, table, rows = position.frame.worker, position.table, position.counted.rows
    labels, weights, counts, label_of = table.labels, table.weights, worker.counts, worker.label_of
    saving = waiting = largest = 0  # An answer waits for each heavier one in its bucket.
    for i, row in enumerate(rows):
        label = label_of[i] = label_at(worker, table, labels, row, column)
        saving += weights[row] * ((counts[label] == 0) + (row == column))
        waiting += weights[row] * counts[label]
        counts[label] += 1
        largest = max(largest, counts[label])
    for label in label_of[: len(rows)]:
        counts[label] = 0
    bound, weight = guess_bound(position, saving), max(position.weight, 1)
    # The minimum-max-bucket rule: a bucket above the capacity loses, and if every guess leaves
    # one, no candidate is left. A guess that splits nothing only wastes a turn.
    if bound >= limit or largest > capacity:
        return NONE
    if largest == len(rows) and not _splits(position, column):
        return NONE
    rating = 64 * waiting // weight + 16 * (bound - position.weight) * len(rows) // weight
    return rating << _RATING_SHIFT | saving << _COLUMN_BITS | column


@kernel
def find_hopefuls(position: RawPosition, limit: int) -> int:
    """List in the frame at least all legal columns with a bound below `limit`. Return how many."""
    frame, counted, count = position.frame, counted_part(position), 0
    to_beat = min(max(saving_to_beat(position, limit), position.heaviest), position.weight)
    # A guess that leaves the answers together may yet be needed, to split the net.
    may_wait = has_net(position) and saving_to_beat(position, limit) < position.heaviest
    find_legal(position, frame.live)
    own = own_columns(position)
    for block in range((position.table.column_count + 63) >> 6):
        lanes = spreading(counted, block, frame.live[block], to_beat)
        if may_wait:
            lanes = frame.live[block]
        elif block < len(own):
            lanes |= own[block] & frame.live[block]
        while lanes:
            frame.candidates[count] = block * LANES + lowest_bit(lanes)
            count += 1
            lanes &= lanes - 1
    return count


@kernel
def rate_hopefuls(
    position: RawPosition, count: int, limit: int, tried: int, rated_from: int
) -> None:
    """Turn the frame's hopefuls into its candidates, leaving out the word `tried`.

    A rating takes nearly as long as playing the guess, and pays only if the guess has a chance to
    be the best. So where the scan has shown that a guess's spread is below `rated_from`, it gets
    no rating, and comes after all that have one.
    """
    frame, counted = position.frame, position.counted
    frame.stage, frame.candidate_count, frame.next_candidate = LISTED, 0, 0
    frame.held_count = 0
    if count > 0 and gather_cores(position):
        return
    capacity = LOSS
    if net_size(position) == len(position.rows) and position.weight > 0:  # All must be won.
        most_buckets = counted.most_spread // position.table.weights[counted.rows[-1]]
        capacity = _capacity(most_buckets, position.guesses_left - 1)
    unrated, unrated_count = frame.worker.ordered_columns, 0
    for column in frame.candidates[:count]:
        if not has_bit(frame.live, column) or position.table.words[column] == tried:
            continue
        spread = spread_bound(counted, column)
        if spread < rated_from:
            unrated[unrated_count] = most_saving(position, spread) << _COLUMN_BITS | column
            unrated_count += _splits(position, column) and not refute_by_held(position, column)
            continue
        candidate = rate(position, column, limit, capacity)
        if candidate != NONE and not refute_by_held(position, column):
            frame.candidates[frame.candidate_count] = candidate
            frame.candidate_count += 1
    sort(frame.candidates[: frame.candidate_count])
    copy_bits(unrated[:unrated_count], frame.candidates[frame.candidate_count :])
    frame.candidate_count += unrated_count


@kernel
def _list_candidates(position: RawPosition, limit: int) -> None:
    """List the legal guesses that might beat `limit`, but for the favourite, which was tried."""
    tried = position.table.words[position.counted.favourite]
    count = find_hopefuls(position, limit)
    if is_worth_narrowing(position, count):
        narrow(position, KEEP_A_BEST)
        count = find_hopefuls(position, limit)
    rate_hopefuls(position, count, limit, tried, position.counted.most_spread * 4 // 5)


@kernel
def next_candidate(position: RawPosition, limit: int) -> int:
    """Return the next column that might beat `limit`, or NONE. It may make a shortlist.

    Start with the frame's stage at FAVOURITE, after a scan. The limit must never rise.
    """
    frame = position.frame
    if position.floor >= limit:
        return NONE
    if frame.stage == FAVOURITE:
        frame.stage = UNLISTED
        return position.counted.favourite
    if frame.stage == UNLISTED:
        _list_candidates(position, limit)
    while frame.next_candidate < frame.candidate_count:
        candidate = frame.candidates[frame.next_candidate]
        frame.next_candidate += 1
        saving = (candidate & (1 << _RATING_SHIFT) - 1) >> _COLUMN_BITS
        column = column_of(candidate)
        if guess_bound(position, saving) < limit and has_bit(frame.live, column):
            return column
    return NONE
