"""A beam search for good entries, each of which has a price: a Lagrangian relaxation.

    cost(position) = the lesser of its free risk, and the price + the least Σ cost(bucket)

The least is taken over only a few guesses, so a cost is that of some sheet, and proves nothing.
All guesses that may be an entry are rated by how they split the position. The best of those are
measured by the free risks of their buckets, and the best `width` of those are searched.
"""

import math

from wordtree.engine.board.buckets import open_bucket
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.matrix import label_at
from wordtree.engine.board.state import EVERY_GUESS, RawPosition
from wordtree.engine.runtime.bits import NONE, has_bit, mix, next_bit, sort
from wordtree.engine.runtime.jit import kernel, task
from wordtree.engine.runtime.structs import Indices, IntRows, Struct
from wordtree.engine.sheets.risk import (
    ALL_GAMES,
    Picking,
    deal_risky,
    free_bucket,
    free_risk,
    key_salt,
    recalled,
    remember,
    salt_key,
)

# A candidate is a score, which is lower for a better guess, and then a column.
_COLUMN_BITS = 20
_COLUMN_MASK = (1 << _COLUMN_BITS) - 1
_RISK_SHIFT = ALL_GAMES.bit_length() + _COLUMN_BITS - 62  # So many bits of a risk do not fit.
_LARGEST_RATED = 1000  # Larger buckets are rated as this, so that a rating fits too.
_LOOKS, _LOOKS_PER_WIDTH = 10, 40  # So many guesses are measured.


class Pricing(Struct):
    picking: Picking
    picks: int  # The free picks on the way to the first position. The search adds none.
    price: int


@kernel
def _narrowed(width: int) -> int:
    """Return the width of a beam one guess further down."""
    return (width + 1) // 2


@kernel
def _rating(position: RawPosition, column: int) -> int:
    """Return the sum of each answer's weight times the square of its bucket's size.

    A guess that can't be the answer and splits nothing only wastes a turn, and gets NONE.
    """
    worker, table, rows = position.frame.worker, position.table, position.rows
    labels, counts, label_of = table.labels, worker.counts, worker.label_of
    weights = worker.lexicon.weights
    for i, row in enumerate(rows):
        label_of[i] = label_at(worker, table, labels, row, column)
        counts[label_of[i]] += 1
    rating, is_idle = 0, counts[label_of[0]] == len(rows) and rows[0] != column
    for i, row in enumerate(rows):
        size = min(counts[label_of[i]], _LARGEST_RATED)
        rating += weights[row] * size * size * (row != column)
    for label in label_of[: len(rows)]:
        counts[label] = 0
    return NONE if is_idle else rating


@kernel
def _measure(position: RawPosition, column: int, pricing: Pricing) -> tuple[int, int, int]:
    """Return a guess's risk if no entry follows it, its capped risk, and an estimate of its cost.

    In the capped risk, no bucket counts for more than the price. So no cost is lower. The estimate
    takes entries to save more in a riskier bucket.
    """
    price = pricing.price
    total = capped = estimate = deal_risky(position, column, pricing.picks, pricing.picking)
    for i in range(position.frame.bucket_count):
        risk = free_risk(free_bucket(position, i), pricing.picks, pricing.picking)
        total, capped = total + risk, capped + min(risk, price)
        estimate += risk if risk <= price else int(math.sqrt(risk * float(price + 1)))
    return total, capped, estimate


@kernel
def _list_entries(position: RawPosition, width: int, pricing: Pricing) -> int:
    """Put the guesses that a beam measures in the frame's candidates, the best estimate first.

    Returns how many there are. With a width of EVERY_GUESS, no useful entry is left out.
    """
    frame, count = position.frame, 0
    find_legal(position, frame.live)
    column = next_bit(frame.live, 0)
    while column != NONE:
        if not has_bit(frame.worker.lexicon.banned, column):
            rating = _rating(position, column)
            frame.candidates[count] = rating << _COLUMN_BITS | column
            count += rating != NONE
        column = next_bit(frame.live, column + 1)
    sort(frame.candidates[:count])
    listed = frame.candidates[: min(count, _LOOKS + _LOOKS_PER_WIDTH * width)]
    for i, candidate in enumerate(listed):
        _, _, estimate = _measure(position, candidate & _COLUMN_MASK, pricing)
        listed[i] = estimate >> _RISK_SHIFT << _COLUMN_BITS | candidate & _COLUMN_MASK
    sort(listed)
    return len(listed)


@kernel
def _least_cost(position: RawPosition, width: int, pricing: Pricing) -> int:
    """Return the least cost of the position that a beam of this width finds."""
    frame, price, picks, picking = position.frame, pricing.price, pricing.picks, pricing.picking
    best, nodes = free_risk(position, picks, picking), frame.worker.nodes
    if best <= price or position.guesses_left <= 0:
        return best
    salt_key(position, mix(mix(key_salt(picks, picking), price), width))
    known = recalled(position)
    if known != NONE:
        return known
    for i in range(min(_list_entries(position, width, pricing), width)):
        column = frame.candidates[i] & _COLUMN_MASK
        _, capped, _ = _measure(position, column, pricing)
        cost = price + capped  # Each bucket's cost then takes the place of its cap.
        for index in range(frame.bucket_count):
            if cost < best and free_risk(free_bucket(position, index), picks, picking) > price:
                bucket = open_bucket(position, column, index)
                cost += _least_cost(bucket, _narrowed(width), pricing) - price
        best = min(best, cost)
    remember(position, best, frame.worker.nodes - nodes)
    return best


@task("sheets")
def list_buckets(position: RawPosition, pricing: Pricing, guess: int, results: IntRows) -> int:
    """Write the first row and the risk of each bucket that risks over the price. Count them."""
    deal_risky(position, guess, pricing.picks, pricing.picking)
    count = 0
    for i in range(position.frame.bucket_count):
        bucket = free_bucket(position, i)
        risk = free_risk(bucket, pricing.picks, pricing.picking)
        results[count, 0], results[count, 1] = bucket.rows[0], risk
        count += risk > pricing.price
    return count


@task("sheets")
def cost_after(position: RawPosition, pricing: Pricing, guesses: Indices, width: int) -> int:
    """Return the cost if these guesses are played in turn, and a beam finds the entries after."""
    cost = deal_risky(position, guesses[0], pricing.picks, pricing.picking)
    for i in range(position.frame.bucket_count):
        bucket = open_bucket(position, guesses[0], i)
        if len(guesses) > 1:
            cost += cost_after(bucket, pricing, guesses[1:], width)
        else:
            cost += _least_cost(bucket, _narrowed(width), pricing)
    return cost


@task("sheets")
def list_guesses(position: RawPosition, pricing: Pricing, width: int, results: IntRows) -> int:
    """Write the column, risk, capped risk and cost of each guess that a beam measures. Count them.

    A guess that the beam does not search has its risk as its cost.
    """
    count = _list_entries(position, width, pricing)
    for i in range(count):
        column, result = position.frame.candidates[i] & _COLUMN_MASK, results[i]
        risk, capped, _ = _measure(position, column, pricing)
        result[0], result[1], result[2], result[3] = column, risk, capped, risk
        if i < width < EVERY_GUESS:
            opening = position.table.words[column : column + 1]
            result[3] = cost_after(position, pricing, opening, width)
    return count
