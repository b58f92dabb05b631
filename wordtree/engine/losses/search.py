"""The search for the least loss: branch-and-bound on the cost of the words that are lost.

    cost(position) = 0 if it wins, else the least, over legal guesses, of Σ cost(bucket)

A result below the limit belongs to a true tree. With a `width` of EVERY_GUESS it is the least,
and any other result is a lower bound. A narrower search is a beam: it tries only the guesses that
split best, and half as many at each step down.

A shortlist is as sound here as it is for totals, since a set of words also costs at least as much
as its parts together.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import begin, part_of, replace_floors, split
from wordtree.engine.board.legality import column_chunks
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import EVERY_GUESS, LOSS, RawPosition, bucket_at
from wordtree.engine.losses.costs import core_cost, cost_beyond, cost_in_two
from wordtree.engine.runtime.bits import NONE, has_bit, next_bit, sort
from wordtree.engine.runtime.instructions import bit_count
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.totals.nets import counted_size
from wordtree.engine.totals.shortlist import KEEP_A_BEST, is_worth_narrowing, narrow
from wordtree.engine.verdict.cores import refute_with, start_refuting
from wordtree.engine.verdict.search import loses
from wordtree.model.lost import WEIGHT_UNIT

# A candidate is one integer:  │ rating 23 │ word 20 │ column 20 │
# So their order is the same on any table.
_FIELD_BITS = 20


@kernel
def _rating(position: RawPosition, column: int) -> int:
    """Return a number that is lower for a guess that splits better, above all the heavy words."""
    worker, table, size = position.frame.worker, position.table, len(position.rows)
    labels, counts, label_of = table.labels, worker.counts, worker.label_of
    waiting = found = whole = 0
    for i, row in enumerate(position.rows):
        label = label_of[i] = label_at(worker, table, labels, row, column)
        share = table.weights[row] * size + position.weight + 1
        waiting += share * counts[label]
        found += share * ((counts[label] == 0) + (row == column))
        whole += share
        counts[label] += 1
    for label in label_of[:size]:
        counts[label] = 0
    return (64 * waiting + 16 * size * (2 * whole - found)) // whole


@kernel
def _list_guesses(position: RawPosition) -> int:
    """List the legal guesses that split the position, the best first, and return their number."""
    frame, count = position.frame, 0
    start_refuting(position)
    for chunk in frame.live[: column_chunks(position.table)]:
        count += bit_count(chunk)
    if is_worth_narrowing(position, count):
        narrow(position, KEEP_A_BEST)
        start_refuting(position)
    live, count = frame.live[: column_chunks(position.table)], 0
    column = next_bit(live, 0)
    while column != NONE:
        order = _rating(position, column) << _FIELD_BITS | position.table.words[column]
        frame.candidates[count] = order << _FIELD_BITS | column
        count, column = count + 1, next_bit(live, column + 1)
    sort(frame.candidates[:count])
    return count


@kernel
def _answers_of(position: RawPosition) -> RawPosition:
    """Return a copy of the position without the other words of the net, on the same table."""
    part = part_of(position, position.table, 0)
    part.rows, part.width = position.rows[: counted_size(position)], position.width
    begin(part)
    return part


@kernel
def _floor(position: RawPosition) -> int:
    """Return 0 if the position wins. If not, return the `core_cost` of a core that it holds.

    The answers are decided first, since a core of those alone costs the most.
    """
    has_others = position.guesses_left < counted_size(position) < len(position.rows)
    if (has_others and loses(_answers_of(position), False)) or loses(position, False):
        return core_cost(position.frame.worker)
    return 0


@task("losses")
def cost_after(position: RawPosition, column: int, limit: int) -> int:
    """Return the least cost if this guess is played next. It may drop live guesses that fail."""
    frame, core, total = position.frame, position.frame.worker.core, 0
    split(position, column, position.guesses_left)

    # 1. A bucket that loses must give up a word of its core. If that alone reaches the limit, so
    #    does every guess that leaves the core whole.
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        bucket.floor = _floor(bucket) if bucket.guesses_left > 2 else 0
        bucket.exact = bucket.guesses_left > 2 and bucket.floor == 0
        if bucket.width != EVERY_GUESS:
            bucket.width = (bucket.width + 1) // 2
        if bucket.floor >= limit:
            refute_with(position, core.rows[: core.size], core.demands)
        total += bucket.floor
        if total >= limit:
            return total

    # 2. A bucket costs at least as much as its answers alone, which are far quicker to search.
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        has_others = counted_size(bucket) < len(bucket.rows)
        if has_others and bucket.floor > WEIGHT_UNIT and total < limit:
            others = total - bucket.floor
            bucket.floor = least_cost(_answers_of(bucket), limit - others)
            total = others + bucket.floor

    # 3. The buckets' costs, from the largest.
    return replace_floors(frame, total, limit, least_cost, True)


@kernel
def _packed(position: RawPosition, cost: int) -> int:
    """Return the cost in fewer bits, for the memo.

    A limit may stand for more words than the position has. No real cost lies between that and the
    next weight, so it is rounded up to there.
    """
    base = len(position.rows) + 1
    return cost // WEIGHT_UNIT * base + min(cost % WEIGHT_UNIT, base)


@task("losses")
def least_cost(position: RawPosition, limit: int) -> int:
    """Return the least cost of a position.

    If that is above 0 and below the limit, the position's favourite is the guess to play, by its
    number in the lexicon. Even a beam loses no answer where every answer can be found.
    """
    frame, size, nodes = position.frame, len(position.rows), position.frame.worker.nodes
    if size <= position.guesses_left or position.guesses_left <= 1:
        position.favourite = position.table.words[position.rows[0]]
        return cost_beyond(position, position.guesses_left)
    if position.guesses_left == 2:
        position.width = EVERY_GUESS
    limit = min(limit, position.weight * WEIGHT_UNIT + size)  # One word at least is found.
    known = memo.recall_count(position, memo.LOST, _packed(position, limit))
    if known != NONE:
        return known // (size + 1) * WEIGHT_UNIT + known % (size + 1)

    if position.guesses_left == 2:
        best = cost_in_two(position, limit)
    else:
        floor = _floor(position)
        if floor == 0 or floor >= limit:
            return floor
        finds_answers = floor < WEIGHT_UNIT
        best, tried = min(limit, WEIGHT_UNIT) if finds_answers else limit, 0
        for candidate in frame.candidates[: _list_guesses(position)]:
            column = candidate & (1 << _FIELD_BITS) - 1
            if best > floor and tried < position.width and has_bit(frame.live, column):
                cost = cost_after(position, column, best)
                tried += cost < WEIGHT_UNIT or not finds_answers
                if cost < best:
                    best, position.favourite = cost, position.table.words[column]
    packed, nodes = _packed(position, best), frame.worker.nodes - nodes
    if packed < LOSS:
        memo.store_count(position, memo.LOST, packed, _packed(position, limit), nodes)
    return best
