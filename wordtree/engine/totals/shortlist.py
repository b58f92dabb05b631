"""Shortlists: a small table for one position, without the guesses that can't matter there.

After a guess or two, most features are the same in all the answers left, and tell nothing. If
all of a guess's telling features are in another guess, that one *covers* it.

Normal mode. The cover makes the same buckets or finer ones, here and in every position below.
A set's total is at least the sum of its parts' totals, so the cover is at least as good.

Hard mode. Finer buckets bring stricter demands, so only a twin may stand in: a guess with the
same features, of all those that any answer has. Demands are always such features. So twins
make the same buckets, with the same demands, and are legal in the same positions. A cover is
still legal wherever the covered guess is, so that one goes last, where scans need not look.

Ultra mode. Grey letters are demands too, so only the illegal guesses go. The same holds in any
mode if some words may be played only where they fit.

The position's own answers always stay, because they may be hit at once.
"""

from wordtree.engine.board.legality import CHUNKS_PER_VECTOR, column_chunks, find_legal
from wordtree.engine.board.matrix import padded, relabel
from wordtree.engine.board.state import RawPosition, Table
from wordtree.engine.runtime.bits import NONE, clear, flip_bit, has_bit, mix, next_bit, set_bit
from wordtree.engine.runtime.instructions import LANES, any_bit, load, prefetch, store
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Bytes, Ints
from wordtree.engine.totals.neighbours import forget_neighbours

# What a shortlist must keep: one of the best guesses, the first of them in the table, or all.
KEEP_A_BEST, KEEP_FIRST_BEST, KEEP_ALL = range(3)

_STEPS = 40
_LEADERS = 8
_AHEAD = 6  # The guesses are in no order that the processor could foresee, so fetch so many ahead.
_DIGIT_BITS = 10  # Enough for the grades of a word's features, and for a bit for each leader.
DIGITS = 1 << _DIGIT_BITS
HASHES = 1 << 15


@inlined
def _grade_features(position: RawPosition) -> Ints:
    """Return each feature's grade: 0 if it can't matter, and most if it halves the answers."""
    worker, table, size = position.frame.worker, position.table, len(position.rows)
    grades, telling = worker.feature_grades, table.spare.telling
    clear(grades)
    for row in position.rows:
        for feature in worker.lexicon.features[table.words[row]]:
            grades[feature] += 1
    clear(telling)
    for feature, count in enumerate(grades):
        if count == 0 or (count == size and len(position.demands) == 0):
            grades[feature] = 0
        else:
            grades[feature] = 1 + _STEPS * min(count, size - count) // size
            set_bit(telling, feature)
    return grades


@kernel
def _raise_leaders(grades: Ints) -> None:
    """Give the best features a bit each, above any sum of the others' grades.

    So guesses that share them stand together, and a demand empties whole blocks of a scan.
    """
    for place in range(_LEADERS - 1, -1, -1):
        leader, highest = 0, 0
        for feature, grade in enumerate(grades):
            if highest < grade < DIGITS:
                leader, highest = feature, grade
        if highest:
            grades[leader] = 1 << _DIGIT_BITS + place


@kernel
def _sort_by_digit(source: Ints, target: Ints, places: Ints, shift: int) -> None:
    """Sort into `target` by one digit, in descending order. This counting sort is stable."""
    clear(places)
    last = len(places) - 1
    for packed in source:
        places[packed >> shift & last] += 1
    end = 0
    for digit in range(last, -1, -1):
        places[digit], end = end, end + places[digit]
    for packed in source:
        target[places[packed >> shift & last]] = packed
        places[packed >> shift & last] += 1


@kernel
def _has_earlier_twin(position: RawPosition, word: int) -> bool:
    """Return whether the last word with this one's hash is its twin. A miss only costs time."""
    worker, telling = position.frame.worker, position.table.spare.telling
    feature_bits, last_with_hash, mixed = worker.lexicon.feature_bits, worker.last_with_hash, 0
    for chunk in range(len(telling)):
        mixed = mix(mixed, feature_bits[word, chunk] & telling[chunk])
    slot = mixed >> 40 & HASHES - 1
    other, differences = last_with_hash[slot] - 1, 0
    for chunk in range(len(telling)):
        differences |= (feature_bits[word, chunk] ^ feature_bits[other, chunk]) & telling[chunk]
    last_with_hash[slot] = word + 1
    return (other != NONE) & (differences == 0)


@inlined
def _order_by_grade(position: RawPosition, grades: Ints, drop_twins: bool) -> Ints:
    """Return the legal columns but the answers, as `grade << 32 | column`, the highest first.

    A guess's grade is the sum of its features', so a cover's is no lower than that of what it
    covers. The first of any twins is never dropped.
    """
    worker, table = position.frame.worker, position.table
    legal, features = worker.legal[: column_chunks(table)], worker.lexicon.features
    find_legal(position, legal)
    for row in position.rows:
        flip_bit(legal, row)
    _raise_leaders(grades)
    ordered, places = worker.ordered_columns, worker.place_of_grade
    worker.last_with_hash[:] = 0
    count, column = 0, next_bit(legal, 0)
    while column != NONE:
        ordered[count] = column
        count += not (drop_twins and _has_earlier_twin(position, table.words[column]))
        column = next_bit(legal, column + 1)
    for i, column in enumerate(ordered[:count]):
        grade = 0
        for feature in features[table.words[column]]:
            grade += grades[feature]
        ordered[i] |= grade << 32
    ordered, halfway = ordered[:count], worker.graded_columns[:count]
    _sort_by_digit(ordered, halfway, places, 32)
    _sort_by_digit(halfway, ordered, places[: 1 << _LEADERS], 32 + _DIGIT_BITS)
    return ordered


@kernel
def _cover(position: RawPosition, word: int, grades: Ints, rivals: Ints) -> int:
    """Return one of the shortlist's `rivals` that covers a word, or NONE."""
    worker, short = position.frame.worker, position.table.spare
    having, starts, features = short.having, worker.having_rows, worker.lexicon.features[word]
    length, places = len(features) // 2, 0
    for feature in features[:length]:
        starts[places] = feature * having.shape[1]
        places += grades[feature] > 0
    if places == length:
        return NONE  # No other word has all its letters in their places.
    count = places
    for feature in features[length:]:
        starts[count] = feature * having.shape[1]
        count += grades[feature] > 0
    for start in range(0, column_chunks(short), CHUNKS_PER_VECTOR):
        covers = load(rivals, start)
        for row in starts[:places]:
            covers &= load(having, row + start)
        if any_bit(covers):
            for row in starts[places:count]:
                covers &= load(having, row + start)
            if any_bit(covers):
                store(worker.covering, 0, covers)
                return 64 * start + next_bit(worker.covering, 0)
    return NONE


@kernel
def _append(position: RawPosition, column: int, rivals: Ints) -> None:
    short, word = position.table.spare, position.table.words[column]
    if short.column_count % 512 == 0:
        start = column_chunks(short)
        for feature in range(len(short.having)):
            clear(short.having[feature, start : start + CHUNKS_PER_VECTOR])
        clear(short.allowed[start : start + CHUNKS_PER_VECTOR])
        clear(short.if_fitting[start : start + CHUNKS_PER_VECTOR])
    is_allowed = has_bit(position.table.allowed, column)
    set_bit(short.allowed if is_allowed else short.if_fitting, short.column_count)
    for feature in position.frame.worker.lexicon.features[word]:
        set_bit(short.having[feature], short.column_count)
    set_bit(rivals, short.column_count)
    short.words[short.column_count], short.covers[short.column_count] = word, short.column_count
    position.frame.worker.source_columns[short.column_count] = column
    short.column_count += 1


@kernel
def _append_uncovered(position: RawPosition, ordered: Ints) -> int:
    """Start the shortlist with the answers, and each of `ordered` that none before covers.

    Those that stay move to the front of `ordered`, and are counted. The others get their cover in
    place of their grade.
    """
    worker, table = position.frame.worker, position.table
    grades, rivals = worker.feature_grades, worker.rivals
    clear(rivals)
    table.spare.column_count = 0
    for row in position.rows:
        _append(position, row, rivals)
    kept, features = 0, worker.lexicon.features
    for i, packed in enumerate(ordered):
        column, coming = packed & 0xFFFFFFFF, ordered[min(i + _AHEAD, len(ordered) - 1)]
        prefetch(features, table.words[coming & 0xFFFFFFFF] * features.shape[1])
        cover = _cover(position, table.words[column], grades, rivals)
        ordered[i] = cover << 32 | column
        if cover == NONE:
            _append(position, column, rivals)
            ordered[i], ordered[kept] = ordered[kept], packed
            kept += 1
    return kept


@inlined
def _choose_columns(position: RawPosition, keep: int) -> Ints:
    """Set the shortlist's columns, and return their numbers in the position's table."""
    short, has_demands = position.table.spare, len(position.demands) > 0
    is_ultra = len(position.demands) > len(short.telling)
    drop_twins = keep != KEEP_ALL and not is_ultra
    ordered = _order_by_grade(position, _grade_features(position), drop_twins)
    uncovered = _append_uncovered(position, ordered[: 0 if is_ultra else len(ordered)])
    short.scanned = len(position.rows) + (len(ordered) if is_ultra else uncovered)
    if has_demands or keep != KEEP_A_BEST:
        for packed in ordered[uncovered:]:
            _append(position, packed & 0xFFFFFFFF, position.frame.worker.rivals)
            if not has_demands:
                short.covers[short.column_count - 1] = packed >> 32
    return position.frame.worker.source_columns[: short.column_count]


@kernel
def _copy_row(table: Table, row: int, next_row: int, sources: Ints, target: Bytes) -> None:
    """The columns are in no order that the processor could foresee, so fetch a row ahead."""
    labels, source, stride = table.labels, table.labels[row], table.labels.shape[1]
    if len(sources) * LANES > stride:
        for start in range(0, stride, LANES):
            prefetch(labels, next_row * stride + start)
    for column in range(len(sources)):
        target[column] = source[sources[column] & 0xFFFFFFFF]


@kernel
def is_worth_narrowing(position: RawPosition, hopefuls: int) -> bool:
    is_dear = hopefuls * len(position.counted.rows) > position.frame.worker.shortlist_work
    return is_dear and len(position.rows) < position.table.row_count


@kernel
def narrow(position: RawPosition, keep: int) -> None:
    """Move the position to a shortlist of its own, if there is room for one."""
    table, size = position.table, len(position.rows)
    short = table.spare
    if len(short.room) == 0:
        return
    sources = _choose_columns(position, keep)
    stride = padded(short.column_count)
    if size * stride > len(short.room):
        return
    short.row_count = size
    short.labels = short.room[: size * stride].reshape((size, stride))
    for i, row in enumerate(position.rows):
        short.weights[i] = table.weights[row]
        _copy_row(table, row, position.rows[min(i + 1, size - 1)], sources, short.labels[i])
    worker = position.frame.worker
    if worker.has_rare and size > worker.pairwise_size:  # Scans learn nothing from RARE.
        for start in range(0, short.column_count, LANES):
            relabel(worker, short, start)
    forget_neighbours(short)
    for moved in (position, position.counted):
        moved.table, moved.rows = short, worker.root.words[: len(moved.rows)]
        moved.favourite = NONE
