"""Lower bounds on a position's total, from the cheapest to the dearest.

Each raises `position.floor`, and sets `position.exact` if it finds the total itself.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, open_bucket
from wordtree.engine.board.costs import guess_bound, least_total, most_saving
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.spread import best_answer, is_even, most_spread
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.totals.neighbours import add_neighbour, spread_by_neighbours

_SCAN_OVERHEAD = 10  # A scan costs as much as if it had so many more answers.
_ROWS_PER_NODE = 8  # A scan of so many answers takes about as long as a node of the search.
_STEP_BITS = 8
_STEPS = (1 << _STEP_BITS) - 1


@kernel
def _limit_spread(position: RawPosition, most: int) -> None:
    """Use the knowledge that no legal guess has a spread above `most`."""
    position.most_spread = min(position.most_spread, most)
    position.floor = max(position.floor, guess_bound(position, most_saving(position, most)))


@kernel
def _settle(position: RawPosition, total: int) -> None:
    position.floor, position.exact = total, True


@kernel
def _keep_scan(position: RawPosition, saving: int) -> None:
    """Store what a scan found: the total, or else the most spread and the greatest saving.

    The saving is kept as what it adds to the spread, in steps of the heaviest answer's weight,
    and rounded up.
    """
    nodes = len(position.rows) // _ROWS_PER_NODE
    if len(position.rows) <= 2:
        return
    if position.exact:
        memo.store(position, memo.TOTAL, position.floor, True, nodes)
    else:
        steps = -(max(saving - position.most_spread, 0) * _STEPS // -position.heaviest)
        value = position.most_spread << _STEP_BITS | steps
        memo.store(position, memo.SCAN, value, False, nodes)


@kernel
def _recall_scan(position: RawPosition) -> bool:
    """Take an earlier scan from the memo, as if it were made now. Return whether there was one."""
    known = memo.probe(position, memo.SCAN)
    if known == NONE:
        return False
    spread, steps = memo.value_of(known) >> _STEP_BITS, known & _STEPS
    saving = spread + steps * position.heaviest // _STEPS
    position.floor = max(position.floor, guess_bound(position, saving))
    if spread < position.most_spread:
        position.most_spread = spread
        add_neighbour(position)
    return True


@kernel
def recall_total(position: RawPosition) -> bool:
    """Take the total or a bound on it from the memo, and return whether there was one."""
    known = memo.probe(position, memo.TOTAL)
    if known != NONE:
        position.floor = max(position.floor, memo.value_of(known))
        position.exact = memo.is_exact(known)
    return known != NONE


@kernel
def bound_by_memo(position: RawPosition) -> bool:
    """Return whether the position is known already. If so, a scan would add next to nothing."""
    size = len(position.rows)
    if position.guesses_left < min(size, 2):
        _settle(position, LOSS)
    elif size <= 2:
        _settle(position, least_total(position))
    else:
        return _recall_scan(position) | recall_total(position)
    return True


@kernel
def _bound_by_answers(position: RawPosition) -> None:
    """Measure the position's own answers as guesses. Any other guess saves only its spread."""
    if position.favourite == NONE:
        position.own_saving = best_answer(position)
        saving = max(position.own_saving, position.most_spread)
        position.floor = max(position.floor, guess_bound(position, saving))


@kernel
def bound_by_scan(position: RawPosition) -> None:
    """Raise the floor to the least `guess_bound` of any legal guess, and find the favourite."""
    weights, weight, can_wait = position.table.weights, position.weight, position.guesses_left > 2

    # 1. A guess that is no answer saves only its spread, and an answer often saves the most that
    # this can be. Its bound is its total if it tells all the answers apart, or with a guess to
    # spare, all but two. This settles most small positions.
    _bound_by_answers(position)
    saving, answer = position.own_saving, position.favourite
    spread = saving - weights[answer]
    is_met = weight - spread < (1 + can_wait) * weights[position.rows[-1]]
    if saving >= position.most_spread and (is_met or can_wait):
        position.floor, position.exact = max(position.floor, guess_bound(position, saving)), is_met
        _keep_scan(position, saving)
        return

    # 2. Every legal guess.
    legal = position.frame.worker.legal
    find_legal(position, legal)
    spread = most_spread(position, legal[: (position.table.scanned + 63) >> 6], spread)
    position.most_spread = spread
    add_neighbour(position)
    if spread == weight >= saving:
        _settle(position, guess_bound(position, spread))
    elif spread < weight and not can_wait:
        _settle(position, LOSS)  # Two answers would share the last guess.
    else:
        position.floor = max(position.floor, guess_bound(position, max(spread, saving)))
        if saving >= spread:
            position.favourite = answer
    _keep_scan(position, saving)


@kernel
def _worth_of_scan(bucket: RawPosition, position: RawPosition) -> int:
    """Return an estimate of how much a scan would raise the bucket's floor, for its cost.

    A small bucket splits into single answers, and a large one about as well as its parent.
    """
    ceiling = position.most_spread * 4 // 5
    likely = 256 * bucket.weight * ceiling // (bucket.weight + ceiling)
    return (256 * bucket.most_spread - likely) // (len(bucket.rows) + _SCAN_OVERHEAD)


@kernel
def bound_guess(position: RawPosition, column: int, limit: int) -> int:
    """Play a guess, and return a lower bound on its total. The work stops at `limit`.

    Only below the limit are the frame's buckets ready to search.
    """
    frame = position.frame
    total = deal(position, column, min(3, position.guesses_left))
    unknown, unknown_count = frame.worker.unknown_buckets, 0
    if total >= limit:
        return total

    # 1. A bucket has fewer answers and no more legal guesses, so it splits no better than the
    # position, and little better than the similar buckets of the guesses before.
    for i in range(frame.bucket_count):
        bucket = open_bucket(position, column, i)
        total -= bucket.floor
        _limit_spread(bucket, position.most_spread)
        if total + bucket.floor < limit:
            _limit_spread(bucket, spread_by_neighbours(bucket))
        total += bucket.floor
        if total >= limit:
            return total

    # 2. The memo.
    for i in range(frame.bucket_count):
        memo.fingerprint(bucket_at(frame.buckets, i))
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        total -= bucket.floor
        unknown[unknown_count] = i
        unknown_count += not bound_by_memo(bucket)
        total += bucket.floor
        if total >= limit:
            return total

    # 3. A floor from the spread assumes that the heaviest answer has it. With weights that is far
    # too hopeful, and to measure the answers costs much less than a scan.
    for i in unknown[: 0 if is_even(position) else unknown_count]:
        bucket = bucket_at(frame.buckets, i)
        if bucket.most_spread < bucket.weight:
            total -= bucket.floor
            _bound_by_answers(bucket)
            total += bucket.floor
            if total >= limit:
                return total

    # 4. A scan of each bucket, from the one that should raise the bound most for its cost.
    for place, i in enumerate(unknown[:unknown_count]):
        unknown[place] = -_worth_of_scan(bucket_at(frame.buckets, i), position) << 16 | i
    sort(unknown[:unknown_count])
    for packed in unknown[:unknown_count]:
        bucket = bucket_at(frame.buckets, packed & 0xFFFF)
        total -= bucket.floor
        bound_by_scan(bucket)
        total += bucket.floor
        if total >= limit:
            return total
    return total
