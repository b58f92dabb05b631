"""The games that are lost where a sheet leaves the player free.

    risk(position) = the mean, over the words that the player draws from, of Σ risk(bucket)

A slip only makes a game longer. So the search plays no slips, but counts the free *picks* on the
way. A game that is won with some turns to spare is lost if the slips before so many picks take
more turns than that, and a table has the chance.

Each row has a *stake*: its share of all games, in whole units of which there are at most
ALL_GAMES. A risk is in the same units. Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, deeper_frame, is_answer
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, mix
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import IntRows, Ints, Struct
from wordtree.engine.sheets.entries import longest_game

_TOO_SMALL_TO_KEEP = 6  # With two guesses left, so few rows take less time than the memo does.
_HALF_BITS = 23  # A risk takes two of the memo's records.
ALL_GAMES = 1 << 2 * _HALF_BITS  # The risks of all a position's picks still add up within 63 bits.
CERTAIN = 1 << 60  # A chance of 1, in the table of overruns.
_RANK_SHIFT = 32


class Picking(Struct):
    """How the player picks, as `model/free_pick.py` says."""

    stakes: Ints  # By row.
    ranks: Ints  # By row. The player draws from the rows of the highest rank.
    can_slip: bool
    overruns: IntRows  # By spare turns and picks. The last row holds for more turns too.
    most_picks: int  # A position with more is only estimated, from a sample of about so many.


@kernel
def lost_part(stake: int, picks: int, spare: int, picking: Picking) -> int:
    """Return how much of a stake is lost, in a game of so many picks with turns to spare."""
    if spare < 0:
        return stake
    chance = picking.overruns[min(spare, len(picking.overruns) - 1), picks] / CERTAIN
    return int(stake * chance + 0.5)


@kernel
def key_salt(picks: int, picking: Picking) -> int:
    """Return a hash of what else a risk depends on, beside its position."""
    return mix(mix(picks, 0), picking.most_picks)


@kernel
def salt_key(position: RawPosition, salt: int) -> None:
    """Make the position's key that of one question, which also depends on its guesses left.

    A plain key takes all limits above the number of words as equal, but with slips they differ.
    """
    memo.fingerprint(position)
    salt = mix(mix(salt, position.guesses_left), 1)
    position.key_low ^= salt
    position.key_high ^= mix(salt, 1) >> 32


@kernel
def recalled(position: RawPosition) -> int:
    """Return the risk that the memo has under the position's key, or NONE."""
    high, low = memo.probe(position, memo.RISK), memo.probe(position, memo.RISK + 1)
    if high == NONE or low == NONE:
        return NONE
    return memo.value_of(high) << _HALF_BITS | memo.value_of(low)


@kernel
def remember(position: RawPosition, risk: int, nodes: int) -> None:
    memo.store(position, memo.RISK, risk >> _HALF_BITS, True, nodes)
    memo.store(position, memo.RISK + 1, risk & (1 << _HALF_BITS) - 1, True, nodes)


@kernel
def deal_risky(position: RawPosition, column: int, picks: int, picking: Picking) -> int:
    """Deal the buckets of a guess that can lose. Return the risk of the guess's own game."""
    left = position.guesses_left
    deal(position, column, 1 if picking.can_slip else left)
    if picking.can_slip and is_answer(position, column):
        return lost_part(picking.stakes[column], picks, left - 1, picking)
    return 0


@kernel
def free_bucket(position: RawPosition, index: int) -> RawPosition:
    """Return a bucket that was dealt. A word that fits is always legal, so it needs no demands."""
    bucket = bucket_at(position.frame.buckets, index)
    bucket.guesses_left = position.guesses_left - 1
    bucket.demands = position.demands[:0]
    bucket.table = position.table
    bucket.frame = deeper_frame(position.frame)
    return bucket


@kernel
def _best_rank(position: RawPosition, picking: Picking) -> int:
    best = 0
    for row in position.rows:
        best = max(best, picking.ranks[row])
    return best


@kernel
def _risk_of_last_picks(position: RawPosition, picks: int, picking: Picking) -> int:
    """Return the risk with one or two guesses left, from the stakes that each pick finds.

    Most positions are of this kind, so their buckets are only counted, and not dealt. For each
    label, `counts` has the best rank and how many rows have it, and `sums` has their stakes.
    """
    worker, table, left = position.frame.worker, position.table, position.guesses_left
    labels, counts, seen, sums = table.labels, worker.counts, worker.seen_labels, worker.starts
    stakes, ranks, best = picking.stakes, picking.ranks, _best_rank(position, picking)
    whole = drawn = first = second = 0
    for column in position.rows:
        whole += stakes[column]
        if ranks[column] == best:
            drawn, first, found = drawn + 1, first + stakes[column], 0
            for row in position.rows if left == 2 else position.rows[:0]:
                label = seen[found] = label_at(worker, table, labels, row, column)
                known, rank = counts[label], ranks[row] + 1
                found += known == 0
                is_kept, is_drawn = known >> _RANK_SHIFT >= rank, known >> _RANK_SHIFT <= rank
                sums[label] = sums[label] * is_kept + stakes[row] * is_drawn
                counts[label] = max(known, rank << _RANK_SHIFT) + is_drawn
            for label in seen[:found]:
                second += sums[label] // (counts[label] & (1 << _RANK_SHIFT) - 1)
                counts[label] = 0
    second = second - first if left == 2 else 0  # Each pick was counted as a bucket of its own.
    risk = whole * drawn - first - second + lost_part(first, picks, left - 1, picking)
    return (risk + lost_part(second, picks + picking.can_slip, 0, picking)) // drawn


@task("sheets")
def free_risk(position: RawPosition, earlier_picks: int, picking: Picking) -> int:
    """Return the risk if no entry follows. Rounding may change it by a few units for each bucket.

    Where the player can't slip, no picks are counted, so that more positions share a record.
    """
    frame, rows, left = position.frame, position.rows, position.guesses_left
    picks = earlier_picks + picking.can_slip
    if rows[0] >= frame.worker.lexicon.answer_count or (len(rows) <= left and not picking.can_slip):
        return 0
    if left <= 0 or len(rows) == 1:
        whole = 0
        for row in rows:
            whole += picking.stakes[row]
        return lost_part(whole, picks, left - 1, picking)
    if left == 1 or (left == 2 and len(rows) <= _TOO_SMALL_TO_KEEP):
        return _risk_of_last_picks(position, picks, picking)

    demands, position.demands = position.demands, position.demands[:0]
    salt_key(position, key_salt(picks, picking))
    risk, nodes, position.demands = recalled(position), frame.worker.nodes, demands
    if risk != NONE:
        return risk
    risk = 0
    if left == 2:
        risk = _risk_of_last_picks(position, picks, picking)
    elif picking.can_slip or longest_game(position) > left:
        best, drawn, played = _best_rank(position, picking), 0, 0
        for row in rows:
            drawn += picking.ranks[row] == best
        step = -(-drawn // picking.most_picks)
        for row in rows:
            drawn -= picking.ranks[row] == best
            if picking.ranks[row] == best and drawn % step == step // 2:
                risk, played = risk + deal_risky(position, row, picks, picking), played + 1
                for i in range(frame.bucket_count):
                    risk += free_risk(free_bucket(position, i), picks, picking)
        risk //= played
    remember(position, risk, frame.worker.nodes - nodes)
    return risk
