"""The games that are lost when the player picks at random among the words that fit.

    risk(position) = the mean, over its words, of Σ risk(bucket)

Each row has a *stake*: its share of all games, in whole units of which there are at most
ALL_GAMES. A risk is in the same units. Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, deeper_frame
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, has_bit, sort
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Indices, IntRows, Ints
from wordtree.engine.sheets.entries import longest_game
from wordtree.engine.totals.candidates import column_of, find_hopefuls, rate

_TOO_SMALL_TO_KEEP = 6  # With two guesses left, so few rows take less time than the memo does.
_HALF_BITS = 23  # A risk takes two of the memo's records.
ALL_GAMES = 1 << 2 * _HALF_BITS  # The risks of all a position's picks still add up within 63 bits.


@kernel
def _bucket(position: RawPosition, index: int) -> RawPosition:
    """A bucket that was dealt. A word that fits is always legal, so it needs no demands."""
    bucket = bucket_at(position.frame.buckets, index)
    bucket.guesses_left = position.guesses_left - 1
    bucket.demands = position.demands[:0]
    bucket.table = position.table
    bucket.frame = deeper_frame(position.frame)
    return bucket


@inlined
def _recalled(position: RawPosition) -> int:
    high, low = memo.probe(position, memo.RISK), memo.probe(position, memo.RISK + 1)
    if high == NONE or low == NONE:
        return NONE
    return memo.value_of(high) << _HALF_BITS | memo.value_of(low)


@kernel
def _risk_of_two_picks(position: RawPosition, stakes: Ints) -> int:
    """Most positions are of this kind, so their buckets are only counted, and not dealt."""
    worker, table, risk = position.frame.worker, position.table, 0
    labels, counts, seen, sums = table.labels, worker.counts, worker.seen_labels, worker.starts
    for column in position.rows:
        found = 0
        for row in position.rows:
            label = seen[found] = label_at(worker, table, labels, row, column)
            found += counts[label] == 0
            sums[label] = stakes[row] + sums[label] * (counts[label] > 0)
            counts[label] += 1
        for label in seen[:found]:
            risk += sums[label] - sums[label] // counts[label]
            counts[label] = 0
    return risk // len(position.rows)


@kernel
def free_risk(position: RawPosition, stakes: Ints) -> int:
    """The risk with no entry. Rounding takes a few units from it for each position below."""
    frame, rows, guesses_left = position.frame, position.rows, position.guesses_left
    if len(rows) <= guesses_left or rows[0] >= frame.worker.lexicon.answer_count:
        return 0
    risk = 0
    if guesses_left <= 1:
        for row in rows:
            risk += stakes[row]
        return risk - risk * guesses_left // len(rows)
    if guesses_left == 2 and len(rows) <= _TOO_SMALL_TO_KEEP:
        return _risk_of_two_picks(position, stakes)

    position.demands = position.demands[:0]
    memo.fingerprint(position)
    known, nodes = _recalled(position), frame.worker.nodes
    if known != NONE:
        return known
    if guesses_left == 2:
        risk = _risk_of_two_picks(position, stakes)
    elif longest_game(position) > guesses_left:
        for row in rows:
            deal(position, row, guesses_left)
            for i in range(frame.bucket_count):
                risk += free_risk(_bucket(position, i), stakes)
        risk //= len(rows)
    nodes = frame.worker.nodes - nodes
    memo.store(position, memo.RISK, risk >> _HALF_BITS, True, nodes)
    memo.store(position, memo.RISK + 1, risk & (1 << _HALF_BITS) - 1, True, nodes)
    return risk


@kernel
def _list_entries(position: RawPosition) -> int:
    """The words that may be an entry, the best splits first. One that splits nothing is no use."""
    candidates, count = position.frame.candidates, 0
    for column in candidates[: find_hopefuls(position, LOSS)]:
        if not has_bit(position.frame.worker.lexicon.banned, column):
            candidates[count] = rate(position, column, LOSS, LOSS)
            count += candidates[count] != NONE
    sort(candidates[:count])
    return count


@kernel
def measure_guesses(
    position: RawPosition, among: Indices, stakes: Ints, cap: int, measures: IntRows
) -> int:
    """Fill rows of `measures` for the guesses `among`, or else for the best entries; count them.

    Each has the guess, the risk that it leaves, and that risk if no bucket's counted above `cap`.
    """
    frame = position.frame
    count = len(among) or min(_list_entries(position), len(measures))
    for i in range(count):
        column = int(among[i]) if len(among) else column_of(frame.candidates[i])
        deal(position, column, position.guesses_left)
        measures[i, 0] = column
        for index in range(frame.bucket_count):
            risk = free_risk(_bucket(position, index), stakes)
            measures[i, 1] += risk
            measures[i, 2] += min(risk, cap)
    return count
