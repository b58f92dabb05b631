"""The tasks that `Engine` gives the kernels, each of which many threads may share.

Every thread calls `perform` with the same task and its own copy of the position. They divide the
work by claiming bits, and the task is done when all have returned.
"""

from __future__ import annotations

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import begin, bucket_sizes, split, whole_on_root
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.matrix import fill_root
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, as_bitset, has_bit, sort
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.machine import LANES, atomic_load, atomic_min, atomic_or
from wordtree.engine.runtime.structs import IntRows, Ints, Struct
from wordtree.engine.sheets.entries import hardness, least_entries
from wordtree.engine.totals.candidates import find_hopefuls, next_candidate, rate, rate_hopefuls
from wordtree.engine.totals.growing import grow
from wordtree.engine.totals.search import a_bucket_loses, guess_total, needs_search
from wordtree.engine.totals.shortlist import KEEP_ALL, narrow
from wordtree.engine.verdict.search import decide

# These play the task's guess,
DECIDE_GUESS, BOUND, PROVE, GROW = range(4)
# and these are about the position itself.
FILL, DECIDE_POSITION, BEST_GUESSES, ENTRIES, RATE, SIZES, HARDNESS = range(4, 11)


class Task(Struct):
    """Each kind uses the fields that its kernel names."""

    kind: int
    guess: int
    limit: int
    turns: Ints  # The blocks or buckets that threads have claimed, as a bitset.
    tried: IntRows  # By bucket: the guesses that threads have claimed, as a bitset.
    results: Ints  # By bucket or by guess.
    finished: Ints  # By bucket: its size, once its first thread is done with it.
    optimal: bool
    nodes: IntRows
    top: int
    bar: Ints  # One number: the limit that all threads share.
    fitting_only: bool
    width: int
    costs: Ints  # By the size of a bucket.
    largest: Ints  # By guess.


@kernel
def _claim(claims: Ints, index: int) -> bool:
    """Is this thread the first to ask?"""
    bit = 1 << (index & 63)
    return atomic_or(claims, index >> 6, bit) & bit == 0


@kernel
def _fill(position: RawPosition, task: Task) -> None:
    for start in range(0, position.table.columns, LANES):
        if _claim(task.turns, start // LANES):
            fill_root(position.frame.worker, start)


@kernel
def _measure(position: RawPosition, task: Task) -> None:
    """Add to each legal guess's result its rating, its buckets' costs or its hardness."""
    live = position.frame.live
    find_legal(position, live)
    for column in range(position.table.columns):
        if has_bit(live, column):
            if task.kind == RATE:
                task.results[column] += rate(position, column, LOSS, LOSS)
            elif task.kind == SIZES:
                for size in bucket_sizes(position, column):
                    task.results[column] += task.costs[size]
                    task.largest[column] = max(task.largest[column], size)
            else:
                task.results[column] += hardness(position, column, LOSS)


@kernel
def _loses(position: RawPosition, task: Task) -> bool:
    """Does one of the guess's buckets lose? If so, the worker has the core."""
    frame = position.frame
    split(position, task.guess, position.guesses_left)
    for traps_only in (True, False):
        for i in range(frame.bucket_count - 1, -1, -1):
            turn, bucket = 2 * i + traps_only, bucket_at(frame.buckets, i)
            if _claim(task.turns, turn) and decide(bucket, traps_only) == LOSS:
                return True
    return False


@kernel
def _race(bucket: RawPosition, task: Task, index: int) -> None:
    """`position_total`, where threads share the candidates and the best total so far.

    Each thread's candidates would prove the total alone. It skips only those that another has
    claimed, and that one tries them against a limit no lower than the final total.
    """
    best, tried = task.results, task.tried[index]
    if not needs_search(bucket, atomic_load(best, index)):
        atomic_min(best, index, bucket.floor)  # It is exact, or else no lower than the best.
        return
    column = next_candidate(bucket, atomic_load(best, index))
    while column != NONE:
        if _claim(tried, bucket.table.words[column]):
            atomic_min(best, index, guess_total(bucket, column, atomic_load(best, index)))
        column = next_candidate(bucket, atomic_load(best, index))


@kernel
def _prove(position: RawPosition, task: Task) -> None:
    """Find each bucket's total. A thread takes the largest that is free, and then helps others.

    A race may leave its bucket on a shortlist that the next race overwrites. That is safe only
    because no thread races a bucket twice.
    """
    frame = position.frame
    split(position, task.guess, 1)
    task.results[frame.bucket_count :] = 0
    for i in range(frame.bucket_count):
        if _claim(task.turns, i):
            bucket = bucket_at(frame.buckets, i)
            _race(bucket, task, i)
            task.finished[i] = len(bucket.answers)
    for i in range(frame.bucket_count):
        if not atomic_load(task.finished, i):
            _race(bucket_at(frame.buckets, i), task, i)


@kernel
def _grow(position: RawPosition, task: Task) -> None:
    """Write each bucket's tree to rows of its own. An optimal one needs the results of PROVE."""
    frame, row = position.frame, 0
    split(position, task.guess, 1)
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        if _claim(task.turns, i):
            if task.optimal:
                memo.store(bucket, memo.TOTAL, task.results[i], True, len(bucket.answers) ** 2)
            grow(bucket, task.optimal, task.nodes, row, 1)
        row += 2 * len(bucket.answers)


@kernel
def _total_below(position: RawPosition, column: int, limit: int) -> int:
    if limit == LOSS:  # With no total to beat, only a verdict can cut a loss short.
        split(position, column, position.guesses_left)
        if a_bucket_loses(position):
            return LOSS
    return guess_total(position, column, limit)


@kernel
def _best_guesses(original: RawPosition, task: Task) -> None:
    """Find the total of each guess that may be among the `top`, ties included.

    The bar only ever falls to just above the worst of `top` totals that one thread has found.
    """
    position = whole_on_root(original)
    narrow(position, KEEP_ALL)
    members, leaders, found = original.frame.live, original.frame.candidates, 0
    as_bitset(original.answers, members)
    limit = atomic_load(task.bar, 0)
    rate_hopefuls(position, find_hopefuls(position, limit), limit, NONE)
    column = next_candidate(position, limit)
    while column != NONE:
        word = position.table.words[column]
        if (has_bit(members, word) or not task.fitting_only) and _claim(task.turns, word):
            total = _total_below(position, column, limit)
            if total < limit:
                task.results[word] = leaders[found] = total
                found += 1
                if found >= task.top and total < limit - 1:
                    sort(leaders[:found])
                    atomic_min(task.bar, 0, leaders[task.top - 1] + 1)
        limit = atomic_load(task.bar, 0)
        column = next_candidate(position, limit)


@exported
def perform(position: RawPosition, task: Task) -> int:
    """A verdict is LOSS or 0, and BOUND and ENTRIES return a count. The others fill the task.

    Only this is exported, because each would compile, store and load the whole engine again.
    """
    most_buckets = position.most_buckets
    position.table = position.frame.worker.root  # The last task may have left it on a shortlist.
    begin(position)
    position.most_buckets = most_buckets
    if task.kind == FILL:
        _fill(position, task)
    elif task.kind == DECIDE_POSITION:
        return LOSS if decide(position, False) == LOSS else 0
    elif task.kind == BEST_GUESSES:
        _best_guesses(position, task)
    elif task.kind == ENTRIES:
        count = least_entries(position, task.width, task.limit)
        task.guess = position.favourite
        return count
    elif task.kind == DECIDE_GUESS:
        return LOSS if _loses(position, task) else 0
    elif task.kind == BOUND:
        return guess_total(position, task.guess, task.limit)
    elif task.kind == PROVE:
        _prove(position, task)
    elif task.kind == GROW:
        _grow(position, task)
    else:
        _measure(position, task)
    return 0
