"""The search for the fewest lost: branch-and-bound on the count.

    lost(position) = 0 if it wins, else the least, over legal guesses, of Σ lost(bucket)

A result below the limit belongs to a true tree. With a `width` of EVERY_GUESS it is the fewest,
and any other result is a lower bound. A narrower search tries only the guesses that split best,
and half as many at each step down. Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import replace_floors, split
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.scan import contenders, count_buckets, most_buckets
from wordtree.engine.board.state import EVERY_GUESS, LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, sort
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.machine import LANES, lowest_bit
from wordtree.engine.totals.candidates import column_of, find_hopefuls, rate
from wordtree.engine.verdict.search import loses


@kernel
def _lost_in_two(position: RawPosition, limit: int) -> int:
    """The last guess saves one answer of each bucket, so the most buckets lose the fewest."""
    size, legal = len(position.rows), position.frame.live
    find_legal(position, legal)
    blocks = legal[: (position.table.column_count + 63) >> 6]
    return size - most_buckets(position, blocks, max(size - limit, 0), False)


@kernel
def lightest_in_two(position: RawPosition, lost: int) -> int:
    """With two guesses left: of the guesses that lose so few, the first that finds most weight."""
    worker, table, best, most = position.frame.worker, position.table, NONE, NONE
    legal, buckets = position.frame.live, len(position.rows) - lost
    find_legal(position, legal)
    for block in range((table.column_count + 63) >> 6):
        lanes = contenders(position, block, legal[block], buckets - 1)
        while lanes:
            column, lanes = block * LANES + lowest_bit(lanes), lanes & lanes - 1
            if count_buckets(position, column) == buckets:
                found, worker.stamp = 0, worker.stamp + 1
                for row in position.rows:
                    label = label_at(worker, table, table.labels, row, column)
                    found += worker.lexicon.weights[row] * (worker.stamps[label] != worker.stamp)
                    worker.stamps[label] = worker.stamp
                if found > most:
                    best, most = column, found
    return best


@kernel
def _list_splitters(position: RawPosition) -> int:
    """A guess that splits nothing only wastes a turn."""
    candidates, count = position.frame.candidates, 0
    for column in candidates[: find_hopefuls(position, LOSS)]:
        candidates[count] = rate(position, column, LOSS, LOSS)
        count += candidates[count] != NONE
    sort(candidates[:count])
    return count


@inlined
def lost_after(position: RawPosition, column: int, limit: int) -> int:
    """The fewest lost if this guess is played next."""
    frame, total = position.frame, 0
    split(position, column, position.guesses_left)

    # 1. A bucket that loses, loses one answer at least.
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        bucket.exact = bucket.guesses_left > 2 and not loses(bucket, False)
        bucket.floor = bucket.guesses_left > 2 and not bucket.exact
        if bucket.width != EVERY_GUESS:
            bucket.width = (bucket.width + 1) // 2
        total += bucket.floor
        if total >= limit:
            return total

    # 2. Replace those floors by counts, from the largest bucket.
    return replace_floors(frame, total, limit, fewest_lost, True)


@kernel
def fewest_lost(position: RawPosition, limit: int) -> int:
    """If it is above 0 and below the limit, the position's favourite is the guess to play."""
    frame, size, nodes = position.frame, len(position.rows), position.frame.worker.nodes
    if size <= position.guesses_left or position.guesses_left <= 1:
        position.favourite = position.rows[0]
        return max(size - position.guesses_left, 0)
    if position.guesses_left == 2:
        position.width = EVERY_GUESS
    best = memo.recall_count(position, memo.LOST, limit)
    if best != NONE:
        return best

    if position.guesses_left == 2:
        best = _lost_in_two(position, limit)
    elif not loses(position, False):
        return 0
    else:
        best, best_guess = limit, NONE
        for candidate in frame.candidates[: min(_list_splitters(position), position.width)]:
            if best <= 1:
                break
            lost = lost_after(position, column_of(candidate), best)
            if lost < best:
                best, best_guess = lost, column_of(candidate)
        position.favourite = best_guess
    memo.store_count(position, memo.LOST, best, limit, frame.worker.nodes - nodes)
    return best
