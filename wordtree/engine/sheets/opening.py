"""Playing a sheet's opening, to count the entries after it or to measure one more word."""

from wordtree.engine.board.buckets import split
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import has_bit
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import Indices, Ints
from wordtree.engine.sheets.entries import hardness, is_safe, least_entries
from wordtree.engine.totals.estimates import add_bucket_costs
from wordtree.engine.verdict.search import loses


@kernel
def _coloured_tiles(position: RawPosition, guess: int) -> int:
    """Return how many green or yellow tiles the guess got on the way to this position.

    Each such tile is a feature that counts a letter, and that the guess shares with the position.
    """
    lexicon, tiles = position.frame.worker.lexicon, 0
    for feature in lexicon.features[guess, lexicon.features.shape[1] // 2 :]:
        tiles += has_bit(lexicon.feature_bits[position.rows[0]], feature)
    return tiles


@task("sheets")
def entries_after(position: RawPosition, opening: Indices, stop_at: int, tiles: int) -> int:
    """Play the rest of an opening, with these coloured tiles so far. Return the entries after it.

    The opening ends early at `stop_at` tiles, unless that is 0. Buckets with no word of the net are
    passed over, and so are those too small to be unsafe.
    """
    frame, entries = position.frame, 0
    if len(opening) > 0 and not 0 < stop_at <= tiles:
        split(position, opening[0], max(position.guesses_left - len(opening), 1))
        for i in range(frame.bucket_count):
            bucket = bucket_at(frame.buckets, i)
            if bucket.rows[0] < frame.worker.lexicon.net_count and entries < LOSS:
                more = _coloured_tiles(bucket, opening[0])
                entries += entries_after(bucket, opening[1:], stop_at, tiles + more)
    elif not is_safe(position):
        entries = LOSS if loses(position, False) else least_entries(position, LOSS)
    return min(entries, LOSS)


@task("sheets")
def measure_after(
    position: RawPosition, opening: Indices, among: Indices, costs: Ints, sums: Ints
) -> None:
    """Play the rest of an opening as `entries_after` does, and measure each guess `among` after it.

    A guess's sum gets `costs[size]` for each of its buckets, or with no costs, its `hardness`.
    """
    frame = position.frame
    if len(opening) > 0:
        split(position, opening[0], max(position.guesses_left - len(opening), 1))
        for i in range(frame.bucket_count):
            bucket = bucket_at(frame.buckets, i)
            if bucket.rows[0] < frame.worker.lexicon.net_count:
                measure_after(bucket, opening[1:], among, costs, sums)
        return
    find_legal(position, frame.live)
    for column in among:
        if has_bit(frame.live, column):
            if len(costs) > 0:
                add_bucket_costs(position, column, costs, sums)
            else:
                sums[column] += hardness(position, column, LOSS)
