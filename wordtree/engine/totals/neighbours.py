"""The neighbour bound: a set of answers splits little better than one that it nearly equals.

Similar guesses leave similar buckets. If no guess has a spread above k on V, none has more than
k + weight(U - V) on U, for each answer that V lacks adds its own weight at most. That holds only
for the guesses that were legal with V, so U must have all of V's demands.

A table keeps the sets that were scanned on it in groups that are likely to overlap. A group is a
chain of pages. A page has a lane for each of 64 sets, so that they are compared all at once:

    │ older page │ sets │ by lane: most spread  │ by row: lanes that lack it │ by lane: demands │
"""

from wordtree.engine.board.spread import run_end
from wordtree.engine.board.state import RawPosition, Table
from wordtree.engine.runtime.bits import clear, copy_bits, is_subset
from wordtree.engine.runtime.instructions import (
    LANES,
    add_products,
    as_lanes,
    load_sums,
    lowest_bit,
    splat,
    splat_sums,
    store_sums,
    sums_below,
)
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Ints

GROUPS = 1024

_PAGES_READ = 16
_OLDER, _SETS, _MOST, _LACKING = 0, 1, 2, 2 + LANES // 2


@kernel
def forget_neighbours(table: Table) -> None:
    clear(table.newest_pages)
    table.neighbours_end = 1  # No page starts at 0.


@kernel
def _group(position: RawPosition) -> int:
    return position.group >> 40 & GROUPS - 1


@inlined
def _demands(position: RawPosition, page: int, lane: int) -> Ints:
    start = page + _LACKING + position.table.row_count + lane * len(position.demands)
    return position.table.neighbours[start : start + len(position.demands)]


@kernel
def spread_by_neighbours(position: RawPosition) -> int:
    """Return an upper bound on the spread of a legal guess."""
    memory, worker, most = position.table.neighbours, position.frame.worker, position.most_spread
    if len(position.rows) < worker.neighbour_size:
        return most
    page, by_lane = position.table.newest_pages[_group(position)], worker.lane_bounds
    for _ in range(_PAGES_READ):
        if not page:
            break
        lacking, bounds, end = memory[page + _LACKING :], load_sums(memory, page + _MOST), 0
        while end < len(position.rows):
            run, counts = position.rows[end : run_end(position, end)], splat(0)
            for row in run:
                counts -= as_lanes(lacking[row])
            bounds = add_products(bounds, counts, position.table.weights[run[0]])
            end += len(run)
        store_sums(by_lane, 0, bounds)
        lanes = sums_below(bounds, most)
        while lanes:
            lane = lowest_bit(lanes)
            if by_lane[lane] < most and is_subset(_demands(position, page, lane), position.demands):
                most = by_lane[lane]
            lanes &= lanes - 1
        page = memory[page + _OLDER]
    return most


@kernel
def add_neighbour(position: RawPosition) -> None:
    """Keep a position that was just scanned. When the memory is full, it starts afresh."""
    table, group, memory = position.table, _group(position), position.table.neighbours
    page = table.newest_pages[group]
    page_size = _LACKING + table.row_count + LANES * len(position.demands)
    if len(position.rows) < position.frame.worker.neighbour_size or page_size >= len(memory):
        return
    if not page or memory[page + _SETS] == LANES:
        if table.neighbours_end + page_size > len(memory):
            forget_neighbours(table)
        page, table.neighbours_end = table.neighbours_end, table.neighbours_end + page_size
        memory[page : page + _LACKING + table.row_count] = -1  # Every row is lacking.
        store_sums(memory, page + _MOST, splat_sums(0))
        memory[page + _OLDER], memory[page + _SETS] = table.newest_pages[group], 0
        table.newest_pages[group] = page
    lane, lacking = memory[page + _SETS], memory[page + _LACKING :]
    memory[page + _SETS] += 1
    sums, only_here = load_sums(memory, page + _MOST), as_lanes(1 << lane) & splat(1)
    store_sums(memory, page + _MOST, add_products(sums, only_here, position.most_spread))
    for row in position.rows:
        lacking[row] ^= 1 << lane
    copy_bits(position.demands, _demands(position, page, lane))
