"""The tasks that total a guess, grow its tree, and rank a position's guesses.

Threads may share a task. Each thread then makes the same call with its own copy of the position.
They divide the work by claiming bits, and the task is done when all of them have returned.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, split, whole_on_root
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, claim, next_bit, sort
from wordtree.engine.runtime.instructions import atomic_load, atomic_min
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import IntRows, Ints
from wordtree.engine.totals.bounds import bound_by_memo, bound_by_scan
from wordtree.engine.totals.candidates import find_hopefuls, next_candidate, rate_hopefuls
from wordtree.engine.totals.growing import first_tie, grow
from wordtree.engine.totals.nets import counted_part
from wordtree.engine.totals.search import (
    a_bucket_loses,
    guess_loses,
    guess_total,
    needs_search,
    played_total,
)
from wordtree.engine.totals.shortlist import KEEP_A_BEST, KEEP_ALL, narrow

_SURE_SIZES = 3  # Times the size from which a shortlist may pay.


@task("search")
def asked_total(position: RawPosition, guess: int, limit: int) -> int:
    """Return `guess_total` for a guess that the caller chose. Many such guesses leave a trap."""
    # Most openers of a ranking fail on the lower bound from their spread, which opens no bucket.
    bound = deal(counted_part(position), guess, LOSS) if position.weight > 0 else 0
    if bound >= limit:
        return bound
    split(position, guess, position.guesses_left)
    return LOSS if a_bucket_loses(position, True) else guess_total(position, guess, limit)


@kernel
def _narrow_early(bucket: RawPosition) -> None:
    """Give a very large bucket its shortlist at once, so that its first scan can use it too."""
    if len(counted_part(bucket).rows) >= _SURE_SIZES * bucket.frame.worker.shortlist_size:
        bound_by_memo(bucket)
        if not bucket.exact:
            narrow(bucket, KEEP_A_BEST)


@kernel
def _race(bucket: RawPosition, best: Ints, tried: Ints, tied: Ints) -> None:
    """Do what `position_total` does, while threads share the candidates and the total `best[0]`.

    Each thread's candidates would prove the total alone. It skips only those that another has
    claimed in `tried`, and that one tries them against a limit no lower than the final total.

    The tree needs the first of the best guesses. In a large bucket that is dear to find again, so
    there the limit lets ties through, and each guess that leads for a time is noted in `tied`.
    """
    is_large = len(counted_part(bucket).rows) >= bucket.frame.worker.shortlist_size
    _narrow_early(bucket)
    if not needs_search(bucket, atomic_load(best, 0)):
        atomic_min(best, 0, bucket.floor)  # It is exact, or else no lower than the best.
        return
    while True:
        limit = min(atomic_load(best, 0) + is_large, LOSS)
        column = next_candidate(bucket, limit)
        if column == NONE:
            return
        word = bucket.table.words[column]
        total = played_total(bucket, column, limit) if claim(tried, word) else LOSS
        if total < limit:
            atomic_min(best, 0, total)
            if is_large:
                claim(tied, word)


@task("search")
def prove_buckets(
    position: RawPosition,
    guess: int,
    turns: Ints,
    totals: Ints,
    tried: IntRows,
    tied: IntRows,
    finished: Ints,
) -> None:
    """Find each bucket's total. A thread takes the largest that is free, and then helps others.

    Threads claim the buckets in `turns`. The other arrays have an item for each bucket: see
    `_race`. Once a bucket's first thread is done with it, `finished` gets its size.

    A race may leave its bucket on a shortlist that the next race overwrites. That is safe only
    because no thread races a bucket twice.
    """
    frame = position.frame
    split(position, guess, 1)
    totals[frame.bucket_count :] = 0
    for i in range(frame.bucket_count):
        if claim(turns, i):
            _race(bucket_at(frame.buckets, i), totals[i:], tried[i], tied[i])
            finished[i] = len(bucket_at(frame.buckets, i).rows)
    for i in range(frame.bucket_count):
        if not atomic_load(finished, i):
            _race(bucket_at(frame.buckets, i), totals[i:], tried[i], tied[i])


@task("search")
def grow_buckets(
    position: RawPosition, guess: int, turns: Ints, totals: Ints, tied: IntRows, nodes: IntRows
) -> None:
    """Write each bucket's tree to its own rows of `nodes`. Threads claim the buckets in `turns`.

    With the `totals` and `tied` of `prove_buckets` the trees are optimal. If those are empty, they
    are the first that are found.
    """
    frame, row, optimal = position.frame, 0, len(totals) > 0
    split(position, guess, 1)
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        if claim(turns, i):
            if optimal:
                memo.store(bucket, memo.TOTAL, totals[i], True, len(bucket.rows) ** 2)
                if next_bit(tied[i], 0) != NONE:
                    choice = first_tie(bucket, tied[i], totals[i])
                    memo.store(bucket, memo.OPTIMAL_CHOICE, choice, True, len(bucket.rows) ** 2)
            grow(bucket, optimal, nodes, row, 1)
        row += 2 * len(bucket.rows)


@kernel
def _lower_bar(position: RawPosition, top: int, totals: Ints, bar: Ints) -> None:
    """Lower the bar to just above the worst of the `top` totals so far, so it keeps their ties."""
    leaders, limit, count = position.frame.worker.ordered_columns, atomic_load(bar, 0), 0
    for word in range(len(totals)):
        leaders[count] = atomic_load(totals, word)
        count += leaders[count] < limit
    if count >= top:
        sort(leaders[:count])
        atomic_min(bar, 0, leaders[top - 1] + 1)


@task("search")
def rank_guesses(original: RawPosition, top: int, turns: Ints, totals: Ints, bar: Ints) -> None:
    """Write to `totals` the total of each guess that may be among the `top`, ties included.

    Threads share the limit `bar[0]`, and claim the guesses in `turns`. Those that are not wanted
    have been claimed beforehand.
    """
    position = whole_on_root(original)
    narrow(position, KEEP_ALL)
    if min(len(counted_part(position).rows), position.guesses_left) > 2:
        bound_by_scan(position.counted)  # No bucket splits better than the whole.
    limit = atomic_load(bar, 0)
    rate_hopefuls(position, find_hopefuls(position, limit), limit, NONE, 0)
    column = next_candidate(position, limit)
    while column != NONE:
        word = position.table.words[column]
        # With no total to beat, only a verdict can cut a loss short.
        if claim(turns, word) and not (limit == LOSS and guess_loses(position, column)):
            total = guess_total(position, column, limit)
            if total < limit:
                totals[word] = total
            if total < atomic_load(bar, 0) - 1:
                _lower_bar(position, top, totals, bar)
        limit = atomic_load(bar, 0)
        column = next_candidate(position, limit)
