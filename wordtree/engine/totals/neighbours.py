"""The neighbour bound: a set of answers splits little better than one that it nearly equals.

Similar guesses leave similar buckets. If no legal guess makes more than k buckets of V, none
makes more than k + |U - V| of U, for each answer that V lacks adds one bucket at most. This
needs the same legal guesses, so only sets with the same demands are compared.
"""

from wordtree.engine.board.scan import own_columns
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.bits import copy_bits
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import bit_count

GROUPS = 256

# A group is a ring of neighbours:  │ most buckets │ demand key, low and high │ answers, a bitset │
HEAD = 3
_LOOKS_PER_ANSWER = 12  # A scan costs more for a larger set, and so it is worth more to avoid.


@kernel
def _group(position: RawPosition) -> int:
    return (position.group ^ position.demand_key_low) >> 40 & GROUPS - 1


@kernel
def most_buckets_by_neighbours(position: RawPosition) -> int:
    """An upper bound on the buckets that a legal guess makes."""
    table, group, most = position.table, _group(position), len(position.answers)
    if most < position.frame.worker.neighbour_size:
        return most
    own, ring, count = own_columns(position), table.neighbours[group], table.neighbour_counts[group]
    low, high, width = position.demand_key_low, position.demand_key_high, HEAD + len(own)
    slots = len(ring) // width
    slot = count % slots
    for _ in range(min(count, slots, _LOOKS_PER_ANSWER * most)):
        slot = (slot or slots) - 1
        other = ring[slot * width :]
        bound = other[0]
        if bound < most and other[1] == low and other[2] == high:
            for chunk in range(len(own)):
                bound += bit_count(own[chunk] & ~other[HEAD + chunk])
            most = min(most, bound)
    return most


@kernel
def add_neighbour(position: RawPosition) -> None:
    """Keep a position that was just scanned, in place of the oldest in its group."""
    table, group = position.table, _group(position)
    if len(position.answers) < position.frame.worker.neighbour_size:
        return
    own, ring = own_columns(position), table.neighbours[group]
    width = HEAD + len(own)
    row = ring[table.neighbour_counts[group] % (len(ring) // width) * width :]
    table.neighbour_counts[group] += 1
    row[0] = position.most_buckets
    row[1], row[2] = position.demand_key_low, position.demand_key_high
    copy_bits(own, row[HEAD:])
