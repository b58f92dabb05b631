"""What it costs to lose words, and the least cost where two guesses or fewer are left.

A word's cost is `Lost.cost`: its weight in the high bits, and 1 in the low bits. So the least cost
has the least weight, and then the fewest words. A position's rows run from the dearest word.
"""

from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.scan import contenders
from wordtree.engine.board.spread import is_even, spreading, sum_repeats
from wordtree.engine.board.state import RawPosition, Table, Worker
from wordtree.engine.runtime.instructions import LANES, lowest_bit
from wordtree.engine.runtime.jit import kernel
from wordtree.model.lost import WEIGHT_UNIT


@kernel
def cost_of(table: Table, row: int) -> int:
    return int(table.weights[row]) * WEIGHT_UNIT + 1


@kernel
def core_cost(worker: Worker) -> int:
    """Return the cost of the cheapest word of the worker's core. One of them must be lost."""
    return cost_of(worker.root, worker.core.rows[worker.core.size - 1])


@kernel
def cost_beyond(position: RawPosition, found: int) -> int:
    """Return the cost of all the position's words but the `found` dearest."""
    cost = 0
    for row in position.rows[found:]:
        cost += cost_of(position.table, row)
    return cost


@kernel
def cost_in_two(position: RawPosition, limit: int) -> int:
    """Return the least cost with two guesses left, or the limit if that is no higher.

    The last guess finds the dearest word of each bucket, so the repeats are lost. The scans drop
    only guesses with too few buckets, or too little spread, to cost less than the best so far.
    """
    table, legal, best = position.table, position.frame.live, limit
    size, cheapest = len(position.rows), cost_of(table, position.rows[-1])
    find_legal(position, legal)
    for block in range((table.scanned + 63) >> 6):
        lanes = legal[block]
        if lanes == 0 or best == 0:
            continue
        if is_even(position) or best <= WEIGHT_UNIT:
            too_few = size - 1 - (best - 1) // cheapest
            lanes = contenders(position, block, lanes, max(too_few, 0))
        else:
            too_little = position.weight - 1 - (best - 1) // WEIGHT_UNIT
            lanes = spreading(position, block, lanes, max(too_little, 0))
        while lanes:
            column, lanes = block * LANES + lowest_bit(lanes), lanes & lanes - 1
            cost = sum_repeats(position, column, WEIGHT_UNIT, 1, best)
            if cost < best:
                best, position.favourite = cost, table.words[column]
    return best
