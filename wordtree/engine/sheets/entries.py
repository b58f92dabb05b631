"""The search for a sheet: the fewest positions in which the player must be told the guess.

A position's rows are the words that the player may pick, and only a bucket that holds a word of
the net can happen. It is *safe* if every way of picking wins. Then it needs no entry.

    entries(position) = 0 if it is safe, else 1 + the least, over guesses, of Σ entries(bucket)

The formula never leaves an unsafe position free, because that can't pay. The player might then pick
any of its words, so the sheet would need the entries below every one of them. As the position is
unsafe, there is at least one such entry. Now take the word of the net with the fewest entries
below it, and make it the entry. If it has none below it, the cost is 1, which is no more. If it has
some, the position holds a second word of the net, which has some too. Those are no longer needed,
and that pays for the new entry.

A banned word is never an entry. Where that leaves fewer than two words of the net, the argument
fails, and leaving the position free is tried too. A sheet may then lose where a tree wins.

Only a search of `width` EVERY_GUESS is exact. A narrower one is a beam search: a result below its
limit belongs to a true sheet, but no result is a lower bound. Each width has its own memo records.
Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import first_on_root, net_size, replace_floors, split
from wordtree.engine.board.state import EVERY_GUESS, LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, clear, has_bit, sort
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.totals.candidates import column_of, find_hopefuls, rate_hopefuls
from wordtree.engine.totals.search import a_bucket_loses
from wordtree.engine.verdict.search import first_winner

LEFT_FREE = LOSS - 1  # In place of a position's first entry.

# A guess's hardness is this for each unsafe bucket, and 1 for each answer in one.
_HARDNESS_OF_A_BUCKET = 16
_LOOKS_PER_WIDTH = 60  # Guesses whose hardness is measured, for each that is searched.
_TIES_SEARCHED = 64


@kernel
def longest_game(position: RawPosition) -> int:
    """Return the most different letters that any one place has. No free play takes more guesses.

    Greens stay, so a place that the last miss got wrong was wrong in every miss. Each of them
    ruled its letter out of that place, and the answer has yet another there.
    """
    worker, most = position.frame.worker, 0
    features, counts = worker.lexicon.features, worker.feature_grades
    clear(counts)
    for place in range(features.shape[1] // 2):
        letters = 0
        for row in position.rows:
            letters += counts[features[row, place]] == 0
            counts[features[row, place]] = 1
        most = max(most, letters)
    return most


@kernel
def is_safe(position: RawPosition) -> bool:
    """Return whether every way of picking wins."""
    frame, rows = position.frame, position.rows
    if len(rows) <= position.guesses_left or rows[0] >= frame.worker.lexicon.net_count:
        return True
    if position.guesses_left <= 1:
        return False
    known, nodes = memo.probe(position, memo.SAFE), frame.worker.nodes
    if known != NONE:
        return memo.value_of(known) != 0
    if position.guesses_left > 2 and longest_game(position) <= position.guesses_left:
        return True
    safe = True
    for row in rows:
        split(position, row, position.guesses_left)
        for i in range(frame.bucket_count):
            safe = safe and is_safe(bucket_at(frame.buckets, i))
        if not safe:
            break
    memo.store(position, memo.SAFE, safe, True, frame.worker.nodes - nodes)
    return safe


@kernel
def hardness(position: RawPosition, column: int, limit: int) -> int:
    """Return an estimate of the entries below a guess, or LOSS if `limit` buckets are unsafe.

    The frame gets its buckets, each with a floor of 1 if it is unsafe and 0 if not.
    """
    frame, unsafe, size = position.frame, 0, 0
    split(position, column, position.guesses_left)
    for i in range(frame.bucket_count):
        bucket = bucket_at(frame.buckets, i)
        bucket.exact = is_safe(bucket)
        bucket.floor = not bucket.exact
        unsafe += bucket.floor
        size += bucket.floor * len(bucket.rows)
        if unsafe >= limit:
            return LOSS
    return _HARDNESS_OF_A_BUCKET * unsafe + size


@kernel
def _list_easiest(position: RawPosition, width: int, limit: int, one_will_do: bool) -> int:
    """List guesses with fewer than `limit` unsafe buckets, and return how many.

    Each is `hardness << 32 | column`. Only those that split best are looked at, answers first.
    """
    frame = position.frame
    rate_hopefuls(position, find_hopefuls(position, LOSS), LOSS, NONE, 0)
    looked_at = frame.candidates[: min(frame.candidate_count, width * _LOOKS_PER_WIDTH)]
    for i, candidate in enumerate(looked_at):
        looked_at[i] = column_of(candidate)
    sort(looked_at)
    count = 0
    for column in looked_at:
        may_enter = has_bit(frame.live, column) and not has_bit(frame.worker.lexicon.banned, column)
        estimate = hardness(position, column, limit) if may_enter else LOSS
        looked_at[count] = estimate << 32 | column
        count += estimate != LOSS
        if estimate == 0 and one_will_do:
            break
    sort(looked_at[:count])
    return count


@kernel
def _entries_below(position: RawPosition, column: int, limit: int) -> int:
    """Return the entries of a guess's buckets, exact below `limit`, or LOSS if the guess loses."""
    frame = position.frame
    if hardness(position, column, limit) == LOSS:
        return limit
    if a_bucket_loses(position, False):
        return LOSS
    total = 0
    for i in range(frame.bucket_count):
        total += bucket_at(frame.buckets, i).floor
    return replace_floors(frame, total, limit, least_entries, False)


@kernel
def _may_pay_to_leave_free(position: RawPosition) -> bool:
    size, banned = net_size(position), 0
    for row in position.rows[:size]:
        banned += has_bit(position.frame.worker.lexicon.banned, row)
    return banned > 0 and size - banned < 2


@kernel
def _entries_below_picks(position: RawPosition, limit: int) -> int:
    total = 0
    for row in position.rows:
        if total < limit:
            total += _entries_below(position, row, limit - total)
    return total


@task("sheets")
def least_entries(position: RawPosition, limit: int) -> int:
    """Return the entries that a winning position needs. The count is exact if below `limit`.

    The position's favourite is then the word of the first entry, or LEFT_FREE.
    """
    if is_safe(position):
        return 0
    if limit <= 1:
        return 1
    frame, nodes = position.frame, position.frame.worker.nodes
    known = memo.recall_count(position, memo.ENTRIES, limit)
    if known != NONE:
        return known

    # The verdict's guess goes last, so that even the narrowest beam holds one that wins, but
    # for a ban. With two guesses left and only the net to pick from, no other is better.
    size, best, searched, count = net_size(position), limit, 0, 0
    winner = best_guess = first_winner(first_on_root(position, size))
    is_banned = has_bit(frame.worker.lexicon.banned, winner)
    if position.guesses_left > 2 or 1 < size < len(position.rows) or is_banned:
        count = _list_easiest(position, position.width, limit - 1, True)
    for i in range(count if is_banned else count + 1):
        if best > 1 and (searched < position.width or i == count):
            column = frame.candidates[i] & 0xFFFFFFFF if i < count else winner
            below = _entries_below(position, column, best - 1)
            searched += below != LOSS
            if below + 1 < best:
                best, best_guess = below + 1, column
    if best > 1 and _may_pay_to_leave_free(position):
        below = _entries_below_picks(position, best)
        if below < best:
            best, best_guess = below, LEFT_FREE

    position.favourite = best_guess
    memo.store_count(position, memo.ENTRIES, best, limit, frame.worker.nodes - nodes)
    return best


@task("sheets")
def mark_ties(position: RawPosition, entries: int, tied: Ints) -> None:
    """Mark guesses after which the position needs no more entries than this: for 1, all of them."""
    width = EVERY_GUESS if entries <= 2 else position.width
    for i in range(_list_easiest(position, width, entries, False)):
        column = position.frame.candidates[i] & 0xFFFFFFFF
        tied[column] = entries == 1 or (
            i < _TIES_SEARCHED and _entries_below(position, column, entries) < entries
        )
