"""The cores that a worker has learnt, and finding those that matter in a position.

The newest cores are kept in a ring. Each is on one list, for one of its answers and its guesses
left. The lists only say where to look: a core is checked in full before it is used.
"""

from wordtree.engine.board.buckets import words_of
from wordtree.engine.board.legality import CHUNKS_PER_VECTOR, describe_keepers, find_differences
from wordtree.engine.board.state import LOSS, CoreStore, RawPosition, Worker
from wordtree.engine.runtime.bits import (
    NONE,
    as_bitset,
    copy_bits,
    copy_indices,
    has_bit,
    is_subset,
)
from wordtree.engine.runtime.instructions import any_bit, bit_count, load, prefetch
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Indices, Ints
from wordtree.engine.verdict.cores import refute_with, set_core

LISTS_PER_ROW = 4
LIST_LENGTH = 128
_SAMPLES, _SERIALS = LIST_LENGTH, 2 * LIST_LENGTH  # Where they start in a list.


@kernel
def _list_number(store: CoreStore, row: int, guesses_left: int) -> int:
    depth = min(guesses_left - 2, LISTS_PER_ROW - 1)
    return depth * (len(store.listed) // LISTS_PER_ROW) + row


@kernel
def _signature(rows: Indices) -> int:
    """Return a hash with a bit for each answer. A subset's bits are among the set's."""
    bits = 0
    for row in rows:
        bits |= 1 << row % 64
    return bits


@kernel
def _sample(rows: Indices) -> int:
    """Return four of the answers in one integer. The limit on rows keeps each within 16 bits."""
    packed = 0
    for i in range(4):
        packed = packed << 16 | rows[i * (len(rows) - 1) // 3]
    return packed


@kernel
def _has_sample(members: Ints, packed: int) -> bool:
    found = True
    for shift in range(0, 64, 16):
        found &= has_bit(members, packed >> shift & 0xFFFF)
    return found


@kernel
def _place(store: CoreStore, serial: int) -> int:
    return serial & len(store.sizes) - 1


@inlined
def _rows_of(store: CoreStore, serial: int) -> Indices:
    return store.rows[_place(store, serial), : store.sizes[_place(store, serial)]]


@kernel
def _fetched(store: CoreStore, serial: int) -> int:
    """Start to bring a core's scattered parts into the cache, and return its serial number."""
    place = _place(store, serial)
    prefetch(store.rows, place * store.rows.shape[1])
    prefetch(store.demands, place * store.demands.shape[1])
    prefetch(store.differences, place * store.differences.shape[1])
    prefetch(store.sizes, place)
    prefetch(store.guesses_left, place)
    return serial


@kernel
def _count_outside(rows: Indices, members: Ints) -> int:
    count = 0
    for row in rows:
        count += not has_bit(members, row)
    return count


@kernel
def learn(worker: Worker) -> None:
    """Keep the worker's core, on the shortest of the lists that it may go on."""
    core, store = worker.core, worker.cores
    if core.size > store.rows.shape[1]:
        return
    rows, place = core.rows[: core.size], _place(store, store.count)
    copy_indices(rows, store.rows[place])
    copy_bits(core.demands, store.demands[place])
    find_differences(worker, rows, store.differences[place])
    store.sizes[place], store.guesses_left[place] = core.size, core.guesses_left
    shortest = _list_number(store, rows[0], core.guesses_left)
    for row in rows:
        number = _list_number(store, row, core.guesses_left)
        if store.listed[number] < store.listed[shortest]:
            shortest = number
    slot = store.lists[shortest, store.listed[shortest] % LIST_LENGTH :]
    slot[0], slot[_SAMPLES], slot[_SERIALS] = _signature(rows), _sample(rows), store.count
    store.listed[shortest] += 1
    store.count += 1


@kernel
def _hold(position: RawPosition, serial: int) -> bool:
    """Hold a core if it can refute guesses here. Return whether the position itself loses by it."""
    frame, store = position.frame, position.frame.worker.cores
    rows, demands = _rows_of(store, serial), store.demands[_place(store, serial)]
    guesses_left = store.guesses_left[_place(store, serial)]
    if guesses_left < position.guesses_left - 1 or _count_outside(rows, frame.worker.members):
        return False
    if guesses_left >= position.guesses_left and is_subset(demands, position.demands):
        set_core(frame.worker.core, rows, guesses_left, demands)
        return True
    if frame.held_count < len(frame.held):
        frame.held[frame.held_count] = serial
        differences = store.differences[_place(store, serial)]
        describe_keepers(position, differences, demands, frame.held_rules[frame.held_count])
        frame.held_count += 1
    return False


@kernel
def gather_cores(position: RawPosition) -> bool:
    """Hold the known cores that might refute a guess here.

    Returns True, with the core in the worker, if one shows that the position itself loses.
    """
    frame, store = position.frame, position.frame.worker.cores
    rows = words_of(position)
    as_bitset(rows, frame.worker.members)
    absent, members = ~_signature(rows), frame.worker.members
    frame.held_count, likely = 0, frame.worker.likely_cores
    for guesses_left in range(position.guesses_left, max(position.guesses_left - 2, 1), -1):
        for row in rows:
            number, count = _list_number(store, row, guesses_left), 0
            slots = store.lists[number]
            for i in range(min(store.listed[number], LIST_LENGTH)):
                if not slots[i] & absent and _has_sample(members, slots[_SAMPLES + i]):
                    likely[count] = _fetched(store, slots[_SERIALS + i])
                    count += 1
            for serial in likely[:count]:
                if _hold(position, serial):
                    return True
    return False


@kernel
def refute_by_held(position: RawPosition, column: int) -> bool:
    """Return whether a held core refutes this guess. If so, drop all live guesses that it does.

    Of several, take one that adds few witnesses and has a short rule, which more guesses fit.
    """
    frame = position.frame
    if frame.held_count == 0:
        return False
    store, rules, breaches = frame.worker.cores, frame.held_rules, frame.worker.rule
    features = frame.worker.lexicon.feature_bits[position.table.words[column]]
    chunks, best, least_cost = len(features), NONE, LOSS
    for chunk in range(chunks):
        breaches[chunk], breaches[chunks + chunk] = ~features[chunk], features[chunk]
    stride, first_breaches = len(breaches), load(breaches, 0)
    for i in range(frame.held_count):
        misfits = load(rules, i * stride) & first_breaches
        if any_bit(misfits):
            continue
        for chunk in range(CHUNKS_PER_VECTOR, stride, CHUNKS_PER_VECTOR):
            misfits |= load(rules, i * stride + chunk) & load(breaches, chunk)
        if any_bit(misfits) or store.count - frame.held[i] > len(store.sizes):  # Or overwritten.
            continue
        cost = 8 * _count_outside(_rows_of(store, frame.held[i]), frame.witnesses)
        for chunk in range(chunks):
            cost += 4 * bit_count(rules[i, chunk]) + bit_count(rules[i, chunks + chunk])
        if cost < least_cost:
            best, least_cost = frame.held[i], cost
    if best != NONE:
        refute_with(position, _rows_of(store, best), store.demands[_place(store, best)])
    return best != NONE
