"""The tasks that measure guesses or an opening, and prove nothing."""

from wordtree.engine.board.buckets import bucket_sizes, split
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import has_bit
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.sheets.entries import hardness, is_safe, least_entries
from wordtree.engine.tasks.task import Kind, Task
from wordtree.engine.totals.candidates import rate
from wordtree.engine.verdict.search import loses


@kernel
def _measure(position: RawPosition, task: Task) -> None:
    """Add to each legal guess's result its rating, its buckets' costs or its hardness."""
    live = position.frame.live
    find_legal(position, live)
    for column in task.among:
        if has_bit(live, column):
            if task.kind == Kind.RATE:
                task.results[column] += rate(position, column, LOSS, LOSS)
            elif task.kind == Kind.SIZES:
                for size in bucket_sizes(position, column):
                    task.results[column] += task.costs[size]
                    task.largest[column] = max(task.largest[column], size)
            else:
                task.results[column] += hardness(position, column, LOSS)


@kernel
def _coloured_tiles(position: RawPosition, guess: int) -> int:
    """Each is a feature that counts a letter, and that the guess shares with the position."""
    lexicon, tiles = position.frame.worker.lexicon, 0
    for feature in lexicon.features[guess, lexicon.features.shape[1] // 2 :]:
        tiles += has_bit(lexicon.feature_bits[position.rows[0]], feature)
    return tiles


@kernel
def after_opening(position: RawPosition, task: Task, turn: int, tiles: int) -> int:
    """Play the opening from this turn on. Returns the entries that follow, if they are asked for.

    Buckets with no word of the net are passed over, and so are those too small to be unsafe.
    """
    frame, turns_left, entries = position.frame, len(task.opening) - turn, 0
    if turns_left > 0 and not 0 < task.stop_at <= tiles:
        split(position, task.opening[turn], max(position.guesses_left - turns_left, 1))
        for i in range(frame.bucket_count):
            bucket = bucket_at(frame.buckets, i)
            if bucket.rows[0] < frame.worker.lexicon.net_count and entries < LOSS:
                more = _coloured_tiles(bucket, task.opening[turn])
                entries += after_opening(bucket, task, turn + 1, tiles + more)
    elif task.kind != Kind.OPENING_ENTRIES:
        _measure(position, task)
    elif not is_safe(position):
        entries = LOSS if loses(position, False) else least_entries(position, LOSS)
    return min(entries, LOSS)
