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
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.bits import NONE, has_bit, mix, next_bit, sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import Struct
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
COLUMN_MASK = (1 << _COLUMN_BITS) - 1
_RISK_SHIFT = ALL_GAMES.bit_length() + _COLUMN_BITS - 62  # So many bits of a risk do not fit.
_LARGEST_RATED = 1000  # Larger buckets are rated as this, so that a rating fits too.
_LOOKS, _LOOKS_PER_WIDTH = 10, 40  # So many guesses are measured.


class Pricing(Struct):
    picking: Picking
    picks: int  # The free picks on the way to the first position. The search adds none.
    price: int
    # `measure` leaves three figures of a guess here:
    risk: int  # Its risk, if no entry follows it.
    capped: int  # The same, if no bucket counts for more than the price. No cost is lower.
    estimate: int  # A guess at its cost.


@kernel
def narrowed(width: int) -> int:
    """Return the width of a beam one guess further down."""
    return (width + 1) // 2


@kernel
def _rating(position: RawPosition, column: int) -> int:
    """Return the sum of each answer's weight times the square of its bucket's size.

    A guess that can't be the answer and splits nothing only wastes a turn, and gets NONE.
    """
    worker, table, rows = position.frame.worker, position.table, position.rows
    labels, counts, label_of, weights = (
        table.labels,
        worker.counts,
        worker.label_of,
        worker.lexicon.weights,
    )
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
def measure(position: RawPosition, column: int, pricing: Pricing) -> None:
    """Set the three figures of this guess. Entries are taken to save more in a riskier bucket."""
    price = pricing.price
    total = capped = estimate = deal_risky(position, column, pricing.picks, pricing.picking)
    for i in range(position.frame.bucket_count):
        risk = free_risk(free_bucket(position, i), pricing.picks, pricing.picking)
        total, capped = total + risk, capped + min(risk, price)
        estimate += risk if risk <= price else int(math.sqrt(risk * float(price + 1)))
    pricing.risk, pricing.capped, pricing.estimate = total, capped, estimate


@kernel
def list_entries(position: RawPosition, width: int, pricing: Pricing) -> int:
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
        measure(position, candidate & COLUMN_MASK, pricing)
        listed[i] = pricing.estimate >> _RISK_SHIFT << _COLUMN_BITS | candidate & COLUMN_MASK
    sort(listed)
    return len(listed)


@kernel
def least_cost(position: RawPosition, width: int, pricing: Pricing) -> int:
    """Return the least cost of the position that a beam of this width finds."""
    frame, price, picks, picking = position.frame, pricing.price, pricing.picks, pricing.picking
    best, nodes = free_risk(position, picks, picking), frame.worker.nodes
    if best <= price or position.guesses_left <= 0:
        return best
    salt_key(position, mix(mix(key_salt(picks, picking), price), width))
    known = recalled(position)
    if known != NONE:
        return known
    for i in range(min(list_entries(position, width, pricing), width)):
        column = frame.candidates[i] & COLUMN_MASK
        measure(position, column, pricing)
        cost = price + pricing.capped  # Each bucket's cost then takes the place of its cap.
        for index in range(frame.bucket_count):
            if cost < best and free_risk(free_bucket(position, index), picks, picking) > price:
                bucket = open_bucket(position, column, index)
                cost += least_cost(bucket, narrowed(width), pricing) - price
        best = min(best, cost)
    remember(position, best, frame.worker.nodes - nodes)
    return best
