"""The search for the least total: depth-first branch-and-bound.

    total(position) = the least, over legal guesses, of  weight + Σ total(bucket)

Both searches here take a limit. A result below the limit is exact. Any other result is only a
lower bound, and says that the limit can't be beaten. A position that loses has the total LOSS.
The words of a net are answers of weight 0: see `nets.py`.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, replace_floors, split
from wordtree.engine.board.scan import count_buckets
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, clear
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.totals.bounds import bound_by_memo, bound_by_scan, bound_guess, recall_total
from wordtree.engine.totals.candidates import FAVOURITE, next_candidate
from wordtree.engine.totals.nets import counted_part, deal_net, has_net
from wordtree.engine.verdict.cores import refute_with
from wordtree.engine.verdict.search import TRAPS, WHOLE, fails, loses

# A guess mostly fails on its totals if its floor is near its limit: within the weight of so many
# answers, or of one in so many.
_DOUBT, _DOUBT_SHARE = 30, 12
_LARGE = 4  # Times the size from which a shortlist may pay.
_WITNESS_LIFE = 50  # After so many losses, the witnesses are too many to be of use.


@kernel
def a_bucket_loses(position: RawPosition, traps_only: bool) -> bool:
    """Return whether one of the frame's buckets loses, of those that are not `exact`.

    Then every live guess that fails in the same way is dropped. With `traps_only`, a no proves
    nothing.
    """
    frame, core = position.frame, position.frame.worker.core
    for test in range(TRAPS, TRAPS + 1 if traps_only else WHOLE + 1):
        for i in range(frame.bucket_count - 1, -1, -1):
            bucket = bucket_at(frame.buckets, i)
            if not bucket.exact and fails(bucket, test, frame.witnesses):
                if frame.losses % _WITNESS_LIFE == 0:
                    clear(frame.witnesses)
                frame.losses += 1
                refute_with(position, core.rows[: core.size], core.demands)
                return True
    return False


@kernel
def guess_loses(position: RawPosition, column: int) -> bool:
    """Return whether this guess loses. If so, drop each live guess that fails in the same way."""
    split(position, column, position.guesses_left)
    return a_bucket_loses(position, False)


@kernel
def _will_pass_floors(position: RawPosition, column: int, limit: int) -> bool:
    """Return whether the floors are likely to stay below the limit, as for the last loser."""
    rise = position.frame.usual_rise * 3 // 2
    return limit == LOSS or (rise > 0 and deal(position.counted, column, LOSS) + rise < limit)


@kernel
def played_total(position: RawPosition, column: int, limit: int) -> int:
    """Return the least total if this guess is played next. It may drop live guesses that lose."""
    frame, counted = position.frame, counted_part(position)

    # 1. The floors of a large position are dear, and are wasted on a guess that passes and loses.
    is_large = len(position.rows) > _LARGE * frame.worker.shortlist_size
    if is_large and _will_pass_floors(position, column, limit) and guess_loses(position, column):
        return LOSS

    # 2. Most guesses fail on their buckets' floors, for which the answers alone are enough.
    total = bound_guess(counted, column, limit)
    if total < limit and has_net(position):
        total += deal_net(position, column)
    if total >= limit:
        return total

    # 3. To find that a bucket loses, a verdict is far cheaper than a search for its total.
    size = len(counted.rows)
    is_doubtful = (limit - total) * size < max(_DOUBT, size // _DOUBT_SHARE) * position.weight
    if a_bucket_loses(position, is_doubtful):
        if is_large:
            frame.usual_rise = total - deal(counted, column, LOSS)
        return LOSS

    # 4. The buckets' totals, from the smallest.
    return replace_floors(frame, total, limit, position_total, False)


@kernel
def _is_kept(position: RawPosition) -> bool:
    """Return whether the memo keeps the totals of this position's single guesses.

    With fewer answers than guesses, the key would not tell how many guesses can be wasted.
    """
    size = len(position.rows)
    return size >= position.frame.worker.shortlist_size and size > position.guesses_left


@kernel
def _total_by_verdict(position: RawPosition) -> int:
    """Return the total of a position with a net, and either no answers or two guesses at most.

    The first of two guesses must tell all the words apart, and it saves most as a heavy answer.
    """
    weights = position.table.weights
    for row in position.rows:
        if weights[row] == 0 or position.guesses_left != 2:
            break
        if count_buckets(position, row) == len(position.rows):
            return 2 * position.weight - weights[row]
    return LOSS if loses(position, False) else 2 * position.weight


@kernel
def needs_search(position: RawPosition, limit: int) -> bool:
    """Return whether the bounds leave the total open. If so, the candidates are ready to take."""
    with_net = has_net(position)
    if with_net and (position.weight == 0 or position.guesses_left <= 2):
        position.floor, position.exact = _total_by_verdict(position), True
    elif with_net:
        recall_total(position)
    if position.exact or position.floor >= limit:
        return False
    counted = counted_part(position)
    if counted.favourite == NONE:
        bound_by_memo(counted)
        if counted.floor < limit and (with_net or not counted.exact):  # A net needs a favourite.
            bound_by_scan(counted)
        position.floor = max(position.floor, counted.floor)
    position.frame.stage = FAVOURITE
    position.frame.losses = position.frame.usual_rise = 0
    return not position.exact and position.floor < limit


@task("search")
def position_total(position: RawPosition, limit: int) -> int:
    """Return the least total of a position."""
    if not needs_search(position, limit):
        return position.floor
    worker = position.frame.worker
    nodes, best = worker.nodes, limit
    column = next_candidate(position, best)
    while column != NONE:
        best = min(best, played_total(position, column, best))
        column = next_candidate(position, best)
    memo.store(position, memo.TOTAL, best, best < limit or best == LOSS, worker.nodes - nodes)
    return best


@kernel
def _recalled(position: RawPosition, column: int, limit: int) -> int:
    """Return a guess's result if the memo settles it, or NONE. No guess beats its cover."""
    known = memo.probe(position, memo.total_after(position, column))
    if known != NONE and (memo.is_exact(known) or memo.value_of(known) >= limit):
        return memo.value_of(known)
    cover = position.table.covers[column]
    known = NONE if cover == column else memo.probe(position, memo.total_after(position, cover))
    return memo.value_of(known) if known != NONE and memo.value_of(known) >= limit else NONE


@kernel
def guess_total(position: RawPosition, column: int, limit: int) -> int:
    """Return `played_total`, through the memo, for callers that ask about a guess again."""
    total = _recalled(position, column, limit) if _is_kept(position) else NONE
    if total == NONE:
        total = min(played_total(position, column, limit), LOSS)
        if _is_kept(position):
            memo.store(position, memo.total_after(position, column), total, total < limit, 0)
    return total
