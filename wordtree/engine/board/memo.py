"""The memo: a table of fixed size, shared by all threads, of what is proved about positions.

A position's key is the XOR of 128 random bits for each answer, each demand and the number of
guesses left. A set of four records fills one cache line. A record is two integers:

    payload  │  key_high's top 30  │ cost 5 │ exact 1 │ value 28 │
    check    │     question 30     │              0              │  XOR key_low XOR payload

The low half of `key_high` picks the set. Threads write without locks, so a reader may see the
check of one record with the payload of another. If they are of two positions, the pair passes no
more often than a false key does. If they are of one, the payloads differ only in the low bits,
where the question is not: the pair passes only if they are equal, and for the check's question.
"""

from wordtree.engine.board.state import LOSS, RawPosition
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.instructions import atomic_load, bit_length, lowest_bit, prefetch
from wordtree.engine.runtime.jit import kernel

SET_CHUNKS = 8
SET_BYTES = 8 * SET_CHUNKS

# Each question about a position has a record of its own. The numbers below zero are `total_after`.
TOTAL, SCAN, VERDICT, EASY, SAFE, FIRST_CHOICE, OPTIMAL_CHOICE = range(7)
# Each of these takes the next number too. RISK has the halves of one value. ENTRIES and LOST have a
# count and its guess, and their four numbers repeat for each width of a beam.
RISK, ENTRIES, LOST = 8, 10, 12
_BEAM_QUESTIONS = 4

_EXACT = LOSS + 1
_COST_SHIFT, _HIGHEST_COST = 29, 31
_KEY_SHIFT = 34
_BELOW_KEY = (1 << _KEY_SHIFT) - 1
_LOW_HALF = (1 << 32) - 1
_GOLDEN_STEP = 0x9E3779B1


@kernel
def fingerprint(position: RawPosition) -> None:
    """Set the position's keys, and start to fetch its records."""
    worker = position.frame.worker
    lexicon, words = worker.lexicon, position.table.words
    low, high = worker.salt_low, worker.salt_high
    for chunk, bits in enumerate(position.demands):
        while bits:
            demand = 64 * chunk + lowest_bit(bits)
            low ^= lexicon.demand_keys[demand, 0]
            high ^= lexicon.demand_keys[demand, 1]
            bits &= bits - 1
    word_keys = lexicon.word_keys
    for row in position.rows:
        low ^= word_keys[words[row], 0]
        high ^= word_keys[words[row], 1]
    # Every useful guess rules an answer out, so more guesses than answers change nothing.
    depth = min(position.guesses_left, len(position.rows))
    position.key_low = low ^ lexicon.depth_keys[depth, 0]
    position.key_high = high ^ lexicon.depth_keys[depth, 1]
    prefetch(worker.memo, _set_number(position, TOTAL) * SET_CHUNKS)


@kernel
def total_after(position: RawPosition, column: int) -> int:
    """Return the question under which the memo keeps this guess's total."""
    return -1 - int(position.table.words[column])


@kernel
def _set_number(position: RawPosition, question: int) -> int:
    """Return the set for this record. Those of single guesses are many, so they are scattered."""
    place = position.key_high + min(question, 0) * _GOLDEN_STEP & _LOW_HALF
    return place * len(position.frame.worker.memo) >> 32


@kernel
def _key(position: RawPosition, question: int) -> int:
    return position.key_low ^ question << _KEY_SHIFT


@kernel
def probe(position: RawPosition, question: int) -> int:
    """Return this position's payload, or NONE. Read it with `value_of` and `is_exact`."""
    records = position.frame.worker.memo[_set_number(position, question)]
    for way in range(0, SET_CHUNKS, 2):
        payload = atomic_load(records, way + 1)
        if (
            atomic_load(records, way) ^ payload == _key(position, question)
            and (payload ^ position.key_high) >> _KEY_SHIFT == 0
        ):
            return payload & _BELOW_KEY
    return NONE


@kernel
def value_of(payload: int) -> int:
    return payload & LOSS


@kernel
def is_exact(payload: int) -> bool:
    return payload & _EXACT != 0


@kernel
def store(position: RawPosition, question: int, value: int, exact: bool, nodes: int) -> None:
    """Replace this position's record, or else the one in its set that took the fewest nodes.

    Of equals the key picks one, or the others would stay for ever.
    """
    records = position.frame.worker.memo[_set_number(position, question)]
    key, cost = _key(position, question), min(bit_length(nodes) + 1, _HIGHEST_COST)
    victim, victim_cost = 0, _HIGHEST_COST
    for turn in range(0, SET_CHUNKS, 2):
        way = turn + 2 * key & SET_CHUNKS - 1
        way_cost = records[way + 1] >> _COST_SHIFT & _HIGHEST_COST
        if records[way] ^ records[way + 1] == key:
            victim, cost = way, max(cost, way_cost)
            break
        if way_cost < victim_cost:
            victim, victim_cost = way, way_cost
    payload = position.key_high & ~_BELOW_KEY | cost << _COST_SHIFT | exact * _EXACT | value
    records[victim] = key ^ payload
    records[victim + 1] = payload


@kernel
def recall_count(position: RawPosition, question: int, limit: int) -> int:
    """Return the count of a beam of the position's width, if it settles this limit, or NONE.

    With a count below the limit, its first guess becomes the position's favourite.
    """
    question += _BEAM_QUESTIONS * position.width
    known, guess = probe(position, question), probe(position, question + 1)
    if known != NONE and value_of(known) >= limit:
        return value_of(known)
    if known == NONE or guess == NONE or not is_exact(known):
        return NONE
    position.favourite = value_of(guess)
    return value_of(known)


@kernel
def store_count(position: RawPosition, question: int, count: int, limit: int, nodes: int) -> None:
    """Keep a beam's count, and if it is below its limit, the favourite that has it."""
    question += _BEAM_QUESTIONS * position.width
    store(position, question, count, count < limit, nodes)
    if count < limit:
        store(position, question + 1, position.favourite, True, nodes)
