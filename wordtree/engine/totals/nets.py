"""How the search for totals carries a net: as rows of weight 0, after the answers.

A tree that wins the net is also a tree for the answers alone. So every bound on the answers'
*plain* total holds with the net too. Those bounds are found on the position's `counted` part, which
is faster to split and to scan, and turns up in the memo more often. Few guesses get past them, and
only for those is the net dealt out.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import begin, deal, open_bucket
from wordtree.engine.board.state import RawPosition, bucket_at
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.totals.bounds import recall_total


@kernel
def has_net(position: RawPosition) -> bool:
    """Return whether the position has words that must be won, but add nothing to its total."""
    return len(position.rows) > 0 and position.table.weights[position.rows[-1]] == 0


@kernel
def counted_size(position: RawPosition) -> int:
    """Return how many of the position's rows have a weight. They come first."""
    size, weights = len(position.rows), position.table.weights
    while size > 0 and weights[position.rows[size - 1]] == 0:
        size -= 1
    return size


@kernel
def counted_part(position: RawPosition) -> RawPosition:
    """Return the position without its net. The two share a table, a frame and the demands."""
    if has_net(position.counted):
        counted = position.counted = position.frame.counted
        counted.rows = position.rows[: counted_size(position)]
        counted.table, counted.frame, counted.group = position.table, position.frame, position.group
        counted.guesses_left, counted.demands = position.guesses_left, position.demands
        begin(counted)
        counted.most_spread = min(counted.most_spread, position.most_spread)
        counted.favourite = position.favourite
    return position.counted


@kernel
def deal_net(position: RawPosition, column: int) -> int:
    """Add the net's words to the buckets that `bound_guess` left in the frame.

    Each bucket keeps what is known of its answers as a bound. Returns how much the memo then adds
    to the sum of their floors.
    """
    frame, smallest = position.frame, min(3, position.guesses_left)
    known, rise = frame.worker.known_of_bucket, 0
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        facts = known[bucket.rows[0]]
        facts[0], facts[1] = bucket.floor, bucket.exact
        facts[2], facts[3] = bucket.most_spread, bucket.favourite
    deal(position, column, smallest)
    for i in range(frame.bucket_count):
        bucket = open_bucket(position, column, i)
        size, facts = counted_size(bucket), known[bucket.rows[0]]
        bucket.exact = True  # `deal` gives the exact total of so few answers.
        if size >= smallest:
            bucket.floor, bucket.exact = facts[0], facts[1] != 0
            bucket.most_spread, bucket.favourite = facts[2], facts[3]
        # Each guess of a plain tree rules a word out, so it wins if there is a guess for each word.
        if len(bucket.rows) <= bucket.guesses_left:
            bucket.rows = bucket.rows[:size]
        bucket.exact &= len(bucket.rows) == size
        if not bucket.exact:
            memo.fingerprint(bucket)
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        if not bucket.exact and bucket.weight > 0:
            rise -= bucket.floor
            recall_total(bucket)
            rise += bucket.floor
    return rise
