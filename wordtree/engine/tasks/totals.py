"""The tasks that find totals, grow a tree from them, and rank a position's guesses."""

from enum import IntEnum, auto

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, split, whole_on_root
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, next_bit, sort
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.machine import atomic_load, atomic_min
from wordtree.engine.runtime.structs import IntRows, Ints, Struct
from wordtree.engine.tasks.common import claim, prepare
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
    position_total,
)
from wordtree.engine.totals.shortlist import KEEP_A_BEST, KEEP_ALL, narrow

_SURE_SIZES = 3  # Times the size from which a shortlist may pay.


class TotalsKind(IntEnum):
    POSITION_TOTAL = auto()
    GUESS_TOTAL = auto()
    PROVE = auto()
    GROW = auto()
    BEST_GUESSES = auto()


class TotalsTask(Struct):
    kind: int
    guess: int
    limit: int  # A total is exact only if it is below this.
    turns: Ints  # The buckets or guesses that threads have claimed, as a bitset.
    results: Ints  # The total of each bucket, or of each guess.

    # For proving a tree and growing it:
    tried: IntRows  # For each bucket, the guesses that threads have claimed, as a bitset.
    tied: IntRows  # For each bucket, a bitset that holds all its best guesses, or else is empty.
    finished: Ints  # For each bucket, its size, once its first thread is done with it.
    optimal: bool
    nodes: IntRows

    # For ranking guesses:
    top: int
    bar: Ints  # One number: the limit that all threads share.


@kernel
def _narrow_early(bucket: RawPosition) -> None:
    """Give a very large bucket its shortlist at once, so that its first scan can use it too."""
    if len(counted_part(bucket).rows) >= _SURE_SIZES * bucket.frame.worker.shortlist_size:
        bound_by_memo(bucket)
        if not bucket.exact:
            narrow(bucket, KEEP_A_BEST)


@kernel
def _race(bucket: RawPosition, task: TotalsTask, index: int) -> None:
    """Do what `position_total` does, while threads share the candidates and the best total.

    Each thread's candidates would prove the total alone. It skips only those that another has
    claimed, and that one tries them against a limit no lower than the final total.

    The tree needs the first of the best guesses. In a large bucket that is dear to find again, so
    there the limit lets ties through, and each guess that leads for a time is noted.
    """
    best, tried, tied = task.results, task.tried[index], task.tied[index]
    is_large = len(counted_part(bucket).rows) >= bucket.frame.worker.shortlist_size
    _narrow_early(bucket)
    if not needs_search(bucket, atomic_load(best, index)):
        atomic_min(best, index, bucket.floor)  # It is exact, or else no lower than the best.
        return
    while True:
        limit = min(atomic_load(best, index) + is_large, LOSS)
        column = next_candidate(bucket, limit)
        if column == NONE:
            return
        word = bucket.table.words[column]
        total = played_total(bucket, column, limit) if claim(tried, word) else LOSS
        if total < limit:
            atomic_min(best, index, total)
            if is_large:
                claim(tied, word)


@kernel
def _prove(position: RawPosition, task: TotalsTask) -> None:
    """Find each bucket's total. A thread takes the largest that is free, and then helps others.

    A race may leave its bucket on a shortlist that the next race overwrites. That is safe only
    because no thread races a bucket twice.
    """
    frame = position.frame
    split(position, task.guess, 1)
    task.results[frame.bucket_count :] = 0
    for i in range(frame.bucket_count):
        if claim(task.turns, i):
            _race(bucket_at(frame.buckets, i), task, i)
            task.finished[i] = len(bucket_at(frame.buckets, i).rows)
    for i in range(frame.bucket_count):
        if not atomic_load(task.finished, i):
            _race(bucket_at(frame.buckets, i), task, i)


@kernel
def _grow_buckets(position: RawPosition, task: TotalsTask) -> None:
    """Write each bucket's tree to rows of its own. An optimal one needs the results of PROVE."""
    frame, row = position.frame, 0
    split(position, task.guess, 1)
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        if claim(task.turns, i):
            if task.optimal:
                memo.store(bucket, memo.TOTAL, task.results[i], True, len(bucket.rows) ** 2)
                if next_bit(task.tied[i], 0) != NONE:
                    guess = first_tie(bucket, task.tied[i], task.results[i])
                    memo.store(bucket, memo.OPTIMAL_CHOICE, guess, True, len(bucket.rows) ** 2)
            grow(bucket, task.optimal, task.nodes, row, 1)
        row += 2 * len(bucket.rows)


@kernel
def _total_below(position: RawPosition, column: int, limit: int) -> int:
    # With no total to beat, only a verdict can cut a loss short.
    if limit == LOSS and guess_loses(position, column):
        return LOSS
    return guess_total(position, column, limit)


@kernel
def _asked_total(position: RawPosition, column: int, limit: int) -> int:
    """Return `guess_total` for a guess that the caller chose. Many such guesses leave a trap."""
    # Most openers of a ranking fail on the lower bound from their spread, which opens no bucket.
    bound = deal(counted_part(position), column, LOSS) if position.weight > 0 else 0
    if bound >= limit:
        return bound
    split(position, column, position.guesses_left)
    return LOSS if a_bucket_loses(position, True) else guess_total(position, column, limit)


@kernel
def _rank(position: RawPosition, task: TotalsTask, word: int, total: int) -> None:
    """Note a total that is below the bar.

    The bar only ever falls to just above the worst of `top` totals, so it keeps their ties.
    """
    leaders, bar, count = position.frame.worker.ordered_columns, atomic_load(task.bar, 0), 0
    task.results[word] = total
    if total < bar - 1:
        for other in range(len(task.results)):
            leaders[count] = atomic_load(task.results, other)
            count += leaders[count] < bar
    if count >= task.top:
        sort(leaders[:count])
        atomic_min(task.bar, 0, leaders[task.top - 1] + 1)


@kernel
def _best_guesses(original: RawPosition, task: TotalsTask) -> None:
    """Find the total of each guess that may be among the `top`, ties included.

    The guesses that are not wanted have been claimed beforehand.
    """
    position = whole_on_root(original)
    narrow(position, KEEP_ALL)
    if min(len(counted_part(position).rows), position.guesses_left) > 2:
        bound_by_scan(position.counted)  # No bucket splits better than the whole.
    limit = atomic_load(task.bar, 0)
    rate_hopefuls(position, find_hopefuls(position, limit), limit, NONE, 0)
    column = next_candidate(position, limit)
    while column != NONE:
        word = position.table.words[column]
        total = _total_below(position, column, limit) if claim(task.turns, word) else LOSS
        if total < limit:
            _rank(position, task, word, total)
        limit = atomic_load(task.bar, 0)
        column = next_candidate(position, limit)


@exported
def perform_totals(position: RawPosition, task: TotalsTask) -> int:
    """Return the total of the position or the guess. The other kinds fill the task, and return 0.

    The kinds share one entry, because each entry stores its own copy of the whole search.
    """
    prepare(position, True)
    if task.kind == TotalsKind.POSITION_TOTAL:
        return position_total(position, task.limit)
    if task.kind == TotalsKind.GUESS_TOTAL:
        return _asked_total(position, task.guess, task.limit)
    if task.kind == TotalsKind.PROVE:
        _prove(position, task)
    elif task.kind == TotalsKind.GROW:
        _grow_buckets(position, task)
    else:
        _best_guesses(position, task)
    return 0
