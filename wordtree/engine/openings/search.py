"""The totals of a first word with several second words, against a limit.

    total = the answers' weight + Σ over the first word's buckets: the total of the second word

Each term of that sum has a *floor*, which rises in three stages: by the answers, by scans, and by
the search. All buckets go through a stage before any goes on, so few pairs need a scan, and far
fewer a search. Within a stage a bucket meets all the second words in a row, while its part of the
table is in the cache.
"""

from wordtree.engine.board.buckets import deal, open_bucket, split
from wordtree.engine.board.costs import guess_bound
from wordtree.engine.board.spread import spread_of
from wordtree.engine.board.state import RawPosition, bucket_at
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import Indices, IntRows, Ints
from wordtree.engine.totals.bounds import bound_guess
from wordtree.engine.totals.search import guess_total


@kernel
def _floor_by_answers(position: RawPosition) -> int:
    """Return a floor from the position's own answers. Any other guess saves its weight at most."""
    weights, most = position.table.weights, position.weight
    for row in position.rows:
        if position.weight + weights[row] > most:
            most = max(most, spread_of(position, row, most - weights[row]) + weights[row])
    return guess_bound(position, most)


@kernel
def _excess(bucket: RawPosition, second: int) -> int:
    """Return how much the buckets' own answers add to the bound of the guess just dealt."""
    excess = 0
    for i in range(bucket.frame.bucket_count):
        rest = open_bucket(bucket, second, i)
        excess += _floor_by_answers(rest) - rest.floor
    return excess


@task("pairs")
def pair_totals(
    position: RawPosition, first: int, seconds: Indices, limit: int, totals: Ints, floors: IntRows
) -> None:
    """Raise each of `totals` from the bound of `repeats.py` until it is exact or at the limit.

    `floors` is room for a number by second word and bucket.
    """
    frame = position.frame
    split(position, first, 1)

    # 1. The bound on the repeats is at most the sum of the second word's `guess_bound`s, so each
    # excess adds to it. Most pairs fail before they have met half of the answers.
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        for place, second in enumerate(seconds):
            if totals[place] < limit:
                bound = deal(bucket, second, 3)
                floors[place, i] = bound + _excess(bucket, second)
                totals[place] += floors[place, i] - bound
    for place in range(len(seconds)):
        if totals[place] < limit:
            totals[place] = position.weight + floors[place, : frame.bucket_count].sum()

    # 2. The scans, and then the search. A bucket may use up all that the others leave of the limit.
    for is_search in (False, True):
        for i in range(frame.bucket_count):
            bucket = bucket_at(frame.buckets, i)
            for place, second in enumerate(seconds):
                if totals[place] < limit:
                    others = totals[place] - floors[place, i]
                    if is_search:
                        floors[place, i] = guess_total(bucket, second, limit - others)
                    else:
                        floors[place, i] = bound_guess(bucket, second, limit - others)
                    totals[place] = others + floors[place, i]
