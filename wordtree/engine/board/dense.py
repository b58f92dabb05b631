"""Numbering one guess's buckets 0, 1, 2 and so on, in the order in which they are met.

Long words have far too many patterns to index an array by: 15 letters have over 14 million. But a
guess has no more buckets than the game has rows, so a hash table gives each a small number.
"""

from wordtree.engine.board.state import DenseNumbers, Worker
from wordtree.engine.runtime.bits import mix
from wordtree.engine.runtime.jit import kernel


def slot_count_for(rows: int) -> int:
    """Return the size of the hash table: a power of two, which is never more than half full."""
    return 2 << rows.bit_length()


@kernel
def _start_again(worker: Worker, dense: DenseNumbers, guess: int) -> None:
    features = worker.lexicon.features
    for slot in dense.taken[: dense.count]:
        dense.slots[slot] = 0
    for feature in features[max(dense.guess, 0)]:
        dense.bit_of[feature] = 0
    for place, feature in enumerate(features[guess]):
        dense.bit_of[feature] = 1 << place
    dense.guess, dense.count = guess, 0


@kernel
def dense_number(worker: Worker, answer: int, guess: int) -> int:
    """Return the number of the answer's bucket. Both words are given by their numbers.

    The numbers hold only until this thread asks about another guess.
    """
    dense = worker.dense
    if dense.guess != guess:
        _start_again(worker, dense, guess)
    shared, bit_of = 0, dense.bit_of  # The features that the two words share name the pattern.
    for feature in worker.lexicon.features[answer]:
        shared |= bit_of[feature]
    slots, key = dense.slots, shared + 1
    slot = mix(0, key) >> 40 & len(slots) - 1
    while slots[slot] != 0:
        if slots[slot] >> 16 == key:
            return slots[slot] & 0xFFFF
        slot = slot + 1 & len(slots) - 1
    slots[slot], dense.taken[dense.count] = key << 16 | dense.count, slot
    dense.count += 1
    return dense.count - 1
