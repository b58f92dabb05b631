"""The neighbour bound: a set of answers splits little better than one that it nearly equals.

Similar guesses leave similar buckets. If no legal guess makes more than k buckets of V, none
makes more than k + |U - V| of U, for each answer that V lacks adds one bucket at most. This
needs the same legal guesses, so only sets with the same demands are compared.
"""

from wordtree.engine.board.scan import own_columns
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.bits import as_bitset
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import bit_count

GROUPS = 256
GROUP_SIZE = 64


@kernel
def _group(position: RawPosition) -> int:
    return (position.group ^ position.demand_key_low) >> 40 & GROUPS - 1


@kernel
def _has_same_demands(position: RawPosition, group: int) -> bool:
    key = position.table.neighbours.demand_keys[group]
    return key[0] == position.demand_key_low and key[1] == position.demand_key_high


@kernel
def most_buckets_by_neighbours(position: RawPosition) -> int:
    """An upper bound on the buckets that a legal guess makes."""
    neighbours, group, size = position.table.neighbours, _group(position), len(position.answers)
    if size < position.frame.worker.neighbour_size or not _has_same_demands(position, group):
        return size
    own, members, most = own_columns(position), neighbours.members, size
    for slot in range(min(neighbours.counts[group], GROUP_SIZE)):
        other = members[(group * GROUP_SIZE + slot) * len(own) :]
        bound = neighbours.most_buckets[group, slot]
        for chunk in range(len(own)):
            bound += bit_count(own[chunk] & ~other[chunk])
        most = min(most, bound)
    return most


@kernel
def add_neighbour(position: RawPosition) -> None:
    """Keep a position that was just scanned, in place of the oldest in its group."""
    neighbours, group = position.table.neighbours, _group(position)
    if len(position.answers) < position.frame.worker.neighbour_size:
        return
    if not _has_same_demands(position, group):
        neighbours.counts[group] = 0
        neighbours.demand_keys[group, 0] = position.demand_key_low
        neighbours.demand_keys[group, 1] = position.demand_key_high
    slot = neighbours.counts[group] & GROUP_SIZE - 1
    neighbours.counts[group] += 1
    neighbours.most_buckets[group, slot] = position.most_buckets
    chunks = (min(position.table.rows, position.frame.worker.lexicon.answer_count) + 63) >> 6
    start = (group * GROUP_SIZE + slot) * chunks
    as_bitset(position.answers, neighbours.members[start : start + chunks])
