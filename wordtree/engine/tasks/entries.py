"""The tasks that count a sheet's entries, or estimate how many an opening will need."""

from enum import IntEnum, auto

from wordtree.engine.board.buckets import split
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import has_bit
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.structs import Indices, Ints, Struct
from wordtree.engine.sheets.entries import hardness, is_safe, least_entries, mark_ties
from wordtree.engine.tasks.common import prepare
from wordtree.engine.tasks.estimates import add_bucket_costs
from wordtree.engine.verdict.search import loses


class EntriesKind(IntEnum):
    OF_POSITION = auto()
    TIES = auto()
    OF_OPENING = auto()
    BUCKET_COSTS = auto()
    HARDNESS = auto()


class EntriesTask(Struct):
    kind: int
    width: int
    limit: int  # A count of entries is exact only if it is below this.
    guess: int  # The word of the first entry is put here.
    opening: Indices
    stop_at: int  # The coloured tiles at which the opening ends, or 0 if it never ends early.
    among: Indices  # The guesses to measure after the opening.
    costs: Ints  # The cost of a bucket of each size.
    results: Ints  # A number for each guess.


@kernel
def _measure(position: RawPosition, task: EntriesTask) -> None:
    """Add to each legal guess's result the costs of its buckets, or its hardness."""
    live = position.frame.live
    find_legal(position, live)
    for column in task.among:
        if has_bit(live, column):
            if task.kind == EntriesKind.BUCKET_COSTS:
                add_bucket_costs(position, column, task.costs, task.results)
            else:
                task.results[column] += hardness(position, column, LOSS)


@kernel
def _coloured_tiles(position: RawPosition, guess: int) -> int:
    """Return how many green or yellow tiles the guess got on the way to this position.

    Each such tile is a feature that counts a letter, and that the guess shares with the position.
    """
    lexicon, tiles = position.frame.worker.lexicon, 0
    for feature in lexicon.features[guess, lexicon.features.shape[1] // 2 :]:
        tiles += has_bit(lexicon.feature_bits[position.rows[0]], feature)
    return tiles


@kernel
def _after_opening(position: RawPosition, task: EntriesTask, turn: int, tiles: int) -> int:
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
                entries += _after_opening(bucket, task, turn + 1, tiles + more)
    elif task.kind != EntriesKind.OF_OPENING:
        _measure(position, task)
    elif not is_safe(position):
        entries = LOSS if loses(position, False) else least_entries(position, LOSS)
    return min(entries, LOSS)


@exported
def perform_entries(position: RawPosition, task: EntriesTask) -> int:
    """Return the count of entries, if the task asks for one. The other kinds fill its results."""
    prepare(position, False)
    position.width = task.width
    if task.kind == EntriesKind.OF_POSITION:
        entries = least_entries(position, task.limit)
        task.guess = position.favourite
        return entries
    if task.kind == EntriesKind.TIES:
        mark_ties(position, task.limit, task.results)
        return 0
    return _after_opening(position, task, 0, 0)
