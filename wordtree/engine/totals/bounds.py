"""Lower bounds on a position's total, from the cheapest to the dearest.

Each raises `position.floor`, and sets `position.exact` if it finds the total itself.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, open_bucket
from wordtree.engine.board.costs import guess_bound, least_total
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.scan import most_buckets, own_columns
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.totals.neighbours import add_neighbour, most_buckets_by_neighbours

_SCAN_OVERHEAD = 10  # A scan costs as much as if it had so many more answers.


@kernel
def _limit_buckets(position: RawPosition, most: int) -> None:
    """Use the knowledge that no legal guess makes more than `most` buckets."""
    position.most_buckets = min(position.most_buckets, most)
    position.floor = max(position.floor, guess_bound(len(position.rows), most + 1))


@kernel
def _settle(position: RawPosition, total: int) -> None:
    position.floor, position.exact = total, True


@kernel
def bound_by_memo(position: RawPosition) -> bool:
    """Was the position there? If so, its floor is at least what a scan would give."""
    size = len(position.rows)
    if position.guesses_left < min(size, 2):
        _settle(position, LOSS)
    elif size <= 2:
        _settle(position, least_total(size))
    else:
        known = memo.probe(position, memo.TOTAL)
        if known == NONE:
            return False
        position.floor = max(position.floor, memo.value_of(known))
        position.exact = memo.is_exact(known)
    return True


@kernel
def bound_by_scan(position: RawPosition) -> None:
    """The least `guess_bound` of any legal guess, which also finds the favourite."""
    size, can_wait = len(position.rows), position.guesses_left > 2

    # An answer that tells the others apart meets the least bound of all. One that confuses just
    # two meets the next, if there is a guess to spare. This settles most small positions.
    by_answer = most_buckets(position, own_columns(position), 0, False)
    if by_answer == size or (by_answer == size - 1 and can_wait):
        _settle(position, guess_bound(size, by_answer + 1))
        return

    legal, best_answer = position.frame.worker.legal, position.favourite
    find_legal(position, legal)
    most = most_buckets(position, legal[: (position.table.scanned + 63) >> 6], by_answer, False)
    position.most_buckets = most
    add_neighbour(position)
    if most == size:
        _settle(position, guess_bound(size, most))
    elif not can_wait:
        _settle(position, LOSS)  # Two answers would share the last guess.
    else:
        position.floor = max(position.floor, guess_bound(size, max(most, by_answer + 1)))
        if most == by_answer + 1:
            position.favourite = best_answer


@kernel
def _worth_of_scan(bucket: RawPosition, position: RawPosition) -> int:
    """An estimate. A small set splits into single answers, and a large one as its parent does."""
    size, ceiling = len(bucket.rows), position.most_buckets * 4 // 5
    likely = 256 * size * ceiling // (size + ceiling)
    return (256 * bucket.most_buckets - likely) // (size + _SCAN_OVERHEAD)


@kernel
def bound_guess(position: RawPosition, column: int, limit: int) -> int:
    """Play a guess, and bound its total without searching. Stops once that reaches `limit`.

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
        _limit_buckets(bucket, position.most_buckets)
        if total + bucket.floor < limit:
            _limit_buckets(bucket, most_buckets_by_neighbours(bucket))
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

    # 3. A scan of each bucket, from the one that should raise the bound most for its cost.
    for place, i in enumerate(unknown[:unknown_count]):
        unknown[place] = -_worth_of_scan(bucket_at(frame.buckets, i), position) << 16 | i
    sort(unknown[:unknown_count])
    for packed in unknown[:unknown_count]:
        bucket = bucket_at(frame.buckets, packed & 0xFFFF)
        total -= bucket.floor
        bound_by_scan(bucket)
        memo.store(bucket, memo.TOTAL, bucket.floor, bucket.exact, 0)
        total += bucket.floor
        if total >= limit:
            return total
    return total
