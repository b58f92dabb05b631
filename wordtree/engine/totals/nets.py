"""The search for the least total when a net must be won too.

A guess is allowed if every bucket of the net can be won, and it costs what the answers' buckets
cost. A tree for the net is a tree for the answers, so their *plain* total is a lower bound, and
most positions reach it. So the search asks for a guess with just that total, and then goes on in
rounds, each of which looks further above it. To the plain search, the net's words would be answers
of weight 0. But it would carry them through every split, and share fewer positions in the memo.

Limits work as in `search.py`. Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import counted_size, replace_floors, split
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.totals.net_candidates import (
    counted_part,
    next_in_round,
    start_round,
    start_rounds,
)
from wordtree.engine.totals.search import a_bucket_loses, guess_total, position_total


@kernel
def has_net(position: RawPosition) -> bool:
    """Does the position have words to win that are not counted?"""
    return position.rows[-1] >= position.frame.worker.lexicon.answer_count


@kernel
def _plain_total(position: RawPosition, limit: int) -> int:
    return position_total(counted_part(position), limit) if counted_size(position) else 0


@kernel
def loses_net(position: RawPosition, column: int) -> bool:
    """Does this guess lose? Then every live guess that fails in the same way is dropped.

    If not, the frame has its buckets of more words than guesses.
    """
    split(position, column, position.guesses_left)
    return a_bucket_loses(position, False)


@inlined
def net_guess_total(position: RawPosition, column: int, limit: int) -> int:
    """The least total if this guess is played next."""
    frame = position.frame

    # 1. Most guesses fail on their plain total.
    total = guess_total(counted_part(position), column, limit)
    if total >= limit:
        return total

    # 2. The verdict on the net.
    if loses_net(position, column):
        return LOSS

    # 3. Replace each bucket's plain total by its true one, from the smallest.
    for i in range(frame.bucket_count - 1, -1, -1):
        bucket = bucket_at(frame.buckets, i)
        bucket.floor, bucket.exact = _plain_total(bucket, LOSS), not has_net(bucket)
    return replace_floors(frame, total, limit, net_total, False)


@kernel
def next_step(position: RawPosition, step: int) -> int:
    """How far a round looks above the last: twice as far, and by an answer's weight at least."""
    return max(2 * step, position.weight // counted_size(position))


@kernel
def net_total(position: RawPosition, limit: int) -> int:
    """The least total of a position that wins."""
    worker = position.frame.worker

    # 1. Each guess of a plain tree rules a word out. So with a guess for each word it wins the net.
    total, nodes = _plain_total(position, limit), worker.nodes
    is_roomy = len(position.rows) <= position.guesses_left
    if total == 0 or total >= limit or is_roomy or not has_net(position):
        return total

    # 2. The memo.
    known = memo.probe(position, memo.NET_TOTAL)
    if known != NONE:
        total = max(total, memo.value_of(known))
        if memo.is_exact(known) or total >= limit:
            return total

    # 3. Rounds, until one finds a guess below its bar. No guess is below `total`.
    start_rounds(position)
    step = 1
    while total < limit:
        best = bar = min(total + step, limit)
        start_round(position)
        while total < best:
            column = next_in_round(position, best)
            if column == NONE:
                break
            best = min(best, net_guess_total(position, column, best))
        total, step = best, next_step(position, step)
        if best < bar:
            break
    memo.store(position, memo.NET_TOTAL, total, total < limit, worker.nodes - nodes)
    return total
