"""Playing a guess: a position's buckets, each as a position of its own."""

from collections.abc import Callable

from wordtree.engine.board.costs import guess_bound, least_total
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.memo import fingerprint
from wordtree.engine.board.state import Frame, RawPosition, Table, bucket_at
from wordtree.engine.runtime.bits import NONE, copy_bits, mix, sort_distinct
from wordtree.engine.runtime.instructions import atomic_load
from wordtree.engine.runtime.jit import inlined, kernel, task
from wordtree.engine.runtime.structs import Indices
from wordtree.errors import StoppedError


@kernel
def _know_nothing(position: RawPosition) -> None:
    rows, weights, weight = position.rows, position.table.weights, 0
    position.heaviest = weights[rows[0]] if len(rows) else 0
    if len(rows) and weights[rows[-1]] == position.heaviest:
        weight = position.heaviest * len(rows)
    else:
        for row in rows:
            weight += weights[row]
    position.weight = position.most_spread = weight
    position.floor = least_total(position)
    position.exact = False
    position.favourite = NONE
    position.counted = position


@kernel
def begin(position: RawPosition) -> None:
    """Make ready a position whose answers, guesses left, demands, table and frame are set."""
    _know_nothing(position)
    fingerprint(position)


@task("search", holds_lock=True)
def prepare(position: RawPosition, is_weighted: bool) -> None:
    """Make a thread's first position ready, once Python has set its rows, guesses and demands."""
    worker = position.frame.worker
    worker.root.weights = worker.lexicon.weights if is_weighted else worker.lexicon.ones
    position.table = worker.root  # The last task may have left it on a shortlist.
    position.frame.usual_rise = 0
    begin(position)
    position.most_spread = worker.most_buckets * position.heaviest


@kernel
def deeper_frame(frame: Frame) -> Frame:
    """Return the next frame. The workspace has enough for any search, and this checks that."""
    if len(frame.deeper.live) == 0:
        raise AssertionError("the search ran out of frames")
    return frame.deeper


@kernel
def open_bucket(position: RawPosition, column: int, index: int) -> RawPosition:
    """Return a bucket that was dealt, as a position that lacks only its fingerprint."""
    frame, table = position.frame, position.table
    bucket, demands = bucket_at(frame.buckets, index), frame.bucket_demands[index]
    rows = bucket.rows

    feature_bits = frame.worker.lexicon.feature_bits
    asked, shown = feature_bits[table.words[column]], feature_bits[table.words[rows[0]]]
    chunks, group = len(asked), 0
    for chunk in range(chunks):
        lit = asked[chunk] & shown[chunk]
        group = mix(group, lit & table.telling[chunk])
        if len(demands) > 0:
            demands[chunk] = position.demands[chunk] | lit
        if len(demands) > chunks:
            demands[chunks + chunk] = position.demands[chunks + chunk] | asked[chunk] & ~lit

    bucket.guesses_left = position.guesses_left - 1
    bucket.demands = demands
    bucket.table = table
    bucket.frame = deeper_frame(frame)
    bucket.group = group
    bucket.width = position.width
    _know_nothing(bucket)
    return bucket


@kernel
def is_answer(position: RawPosition, column: int) -> bool:
    matches = 0
    if column < position.table.row_count:
        for i in range(len(position.rows)):
            matches += position.rows[i] == column
    return matches > 0


@kernel
def _dealt_spread(position: RawPosition, buckets: int) -> int:
    """Return the weight of the first answer of each bucket, once `deal` has found the places."""
    rows, weights, places = position.rows, position.table.weights, position.frame.worker.place_of
    if buckets > 0 and weights[rows[0]] == weights[rows[-1]]:
        return buckets * weights[rows[0]]
    spread = 0
    for i in range(len(rows)):
        spread += weights[rows[i]] * (1 - min(places[i], 1))
    return spread


@kernel
def deal(position: RawPosition, column: int, smallest: int) -> int:
    """Play a guess. Returns its `guess_bound`, and counts one node.

    The frame gets the answers of each bucket of at least `smallest`, the largest first, but never
    the all-green one. Every search passes through here, so this is also where it stops.
    """
    frame, table, rows = position.frame, position.table, position.rows
    worker, labels = frame.worker, table.labels
    worker.nodes += 1
    if worker.nodes > worker.node_limit or atomic_load(worker.stop, 0):
        raise StoppedError

    # These loops are apart for speed. In one loop, each row would wait for the last row's stores.
    counts, seen, order = worker.counts, worker.seen_labels, worker.labels_by_size
    label_of, place_of, found = worker.label_of, worker.place_of, 0
    has_rare = worker.has_rare  # Known before the loop, so the compiler makes one without the test.
    for i, row in enumerate(rows):
        label_of[i] = (
            label_at(worker, table, labels, row, column) if has_rare else labels[row, column]
        )
    for i in range(len(rows)):
        place_of[i] = counts[label_of[i]]
        counts[label_of[i]] += 1
    for i in range(len(rows)):
        seen[found & 0xFFFF] = label_of[i]
        found += 1 - min(place_of[i], 1)
    green, saving = NONE, _dealt_spread(position, found)
    if is_answer(position, column):
        green = label_at(worker, table, labels, column, column)
        saving += table.weights[column]

    kept, unsorted = 0, worker.starts
    for label in seen[:found]:
        unsorted[kept] = -counts[label] << 16 | label
        kept += (counts[label] >= smallest) & (label != green)
    sort_distinct(unsorted[:kept], order)

    # Deal the answers out. Those of the buckets that are not wanted go to a spare place.
    starts, dealt, end = worker.starts, frame.bucket_rows, 0
    for label in seen[:found]:
        starts[label], counts[label] = len(rows), 0
    frame.bucket_count = kept
    for i, packed in enumerate(order[:kept]):
        start = starts[packed & 0xFFFF] = end
        end -= packed >> 16
        bucket_at(frame.buckets, i).rows = dealt[start:end]
    for i, row in enumerate(rows):
        dealt[starts[label_of[i]] + place_of[i] & 0xFFFFFFFF] = row
    return guess_bound(position, saving)


@kernel
def split(position: RawPosition, column: int, smallest: int) -> None:
    """Play a guess as `deal` does, and make each bucket ready to search."""
    deal(position, column, smallest)
    for i in range(position.frame.bucket_count):
        fingerprint(open_bucket(position, column, i))


@inlined
def replace_floors(
    frame: Frame,
    total: int,
    limit: int,
    search: Callable[[RawPosition, int], int],
    largest_first: bool,
) -> int:
    """Search the frame's buckets, and return `total` with their results in place of their floors.

    A bucket may use up all that the others leave of the limit. If it needs more, the search gives
    a lower bound, and the sum is one too. So a result below the limit is exact.
    """
    for turn in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, turn if largest_first else frame.bucket_count - 1 - turn)
        if total < limit and not bucket.exact:
            others = total - bucket.floor
            total = others + search(bucket, limit - others)
    return total


@kernel
def net_size(position: RawPosition) -> int:
    """Return how many of a position's rows must be won: the answers, and the rest of the net."""
    size, end = len(position.rows), position.frame.worker.lexicon.net_count
    while size > 0 and position.table.words[position.rows[size - 1]] >= end:
        size -= 1
    return size


@inlined
def words_of(position: RawPosition) -> Indices:
    """Return the position's rows as numbers in the lexicon. They are put in its `part_rows`."""
    words, numbers = position.frame.part_rows[: len(position.rows)], position.table.words
    for i, row in enumerate(position.rows):
        words[i] = numbers[row]
    return words


@kernel
def first_on_root(position: RawPosition, size: int) -> RawPosition:
    """Return a copy of the position's first rows, on the root table and in the next frame."""
    words_of(position)
    part = part_of(position, position.frame.worker.root, size)
    begin(part)
    return part


@kernel
def whole_on_root(position: RawPosition) -> RawPosition:
    return first_on_root(position, len(position.rows))


@kernel
def part_of(position: RawPosition, table: Table, size: int) -> RawPosition:
    """Return a position like this one, whose rows are the first `size` of the frame's `part_rows`.

    The part has its own copy of the demands. Call `begin` once they are as wanted.
    """
    frame = position.frame
    part = frame.part
    part.frame = deeper_frame(frame)
    part.rows = frame.part_rows[:size]
    part.table = table
    part.guesses_left = position.guesses_left
    copy_bits(position.demands, part.demands)
    return part
