"""The tasks that find the risk of leaving a player free, and the entries that lower it."""

from enum import IntEnum, auto

from wordtree.engine.board.buckets import open_bucket
from wordtree.engine.board.state import EVERY_GUESS, RawPosition
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.structs import IntRows, Ints, Struct
from wordtree.engine.sheets.beam import (
    COLUMN_MASK,
    Pricing,
    least_cost,
    list_entries,
    measure,
    narrowed,
)
from wordtree.engine.sheets.risk import deal_risky, free_bucket, free_risk
from wordtree.engine.tasks.common import prepare


class RiskKind(IntEnum):
    FREE_RISK = auto()
    BUCKETS = auto()
    ENTRIES = auto()
    OPENING = auto()


class RiskTask(Struct):
    kind: int
    guesses_left: int  # With slips, a position can use more guesses than it has words.
    pricing: Pricing
    width: int
    words: Ints  # The guess whose buckets are wanted, or the opening.
    results: IntRows


@kernel
def _list_buckets(position: RawPosition, task: RiskTask) -> int:
    """Give each bucket that risks more than the price a result: its first row and its risk."""
    pricing, count = task.pricing, 0
    deal_risky(position, task.words[0], pricing.picks, pricing.picking)
    for i in range(position.frame.bucket_count):
        bucket = free_bucket(position, i)
        risk = free_risk(bucket, pricing.picks, pricing.picking)
        task.results[count, 0], task.results[count, 1] = bucket.rows[0], risk
        count += risk > pricing.price
    return count


@kernel
def _cost_after(position: RawPosition, column: int, turn: int, task: RiskTask) -> int:
    """Return the cost of this guess, then of the task's words from `turn` on, then of a beam."""
    cost = deal_risky(position, column, task.pricing.picks, task.pricing.picking)
    for i in range(position.frame.bucket_count):
        bucket = open_bucket(position, column, i)
        if turn < len(task.words):
            cost += _cost_after(bucket, task.words[turn], turn + 1, task)
        else:
            cost += least_cost(bucket, narrowed(task.width), task.pricing)
    return cost


@kernel
def _list_guesses(position: RawPosition, task: RiskTask) -> int:
    """Give each guess that the beam measures a result: its column, risk, capped risk and cost.

    A guess that the beam does not search has its risk as its cost.
    """
    pricing, width = task.pricing, task.width
    count = list_entries(position, width, pricing)
    for i in range(count):
        column, result = position.frame.candidates[i] & COLUMN_MASK, task.results[i]
        measure(position, column, pricing)
        result[0], result[1], result[2] = column, pricing.risk, pricing.capped
        result[3] = pricing.risk
        if i < width < EVERY_GUESS:
            result[3] = _cost_after(position, column, 0, task)
    return count


@exported
def perform_risk(position: RawPosition, task: RiskTask) -> int:
    """Return the free risk, or the opening's cost, or else the number of results."""
    prepare(position, False)
    position.guesses_left = task.guesses_left
    if task.kind == RiskKind.FREE_RISK:
        return free_risk(position, task.pricing.picks, task.pricing.picking)
    if task.kind == RiskKind.BUCKETS:
        return _list_buckets(position, task)
    if task.kind == RiskKind.ENTRIES:
        return _list_guesses(position, task)
    return _cost_after(position, task.words[0], 1, task)
