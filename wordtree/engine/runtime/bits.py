"""Bitsets and sorting, without allocation. A bitset is an array of *chunks* of 64 bits."""

from wordtree.engine.runtime.instructions import atomic_or, lowest_bit
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import Indices, Ints

NONE = -1  # No bit, no guess, no record.

_HASH_FACTOR = 0x2545F4914F6CDD1D


@kernel
def has_bit(bits: Ints, index: int) -> bool:
    return bits[index >> 6] >> (index & 63) & 1 != 0


@kernel
def set_bit(bits: Ints, index: int) -> None:
    bits[index >> 6] |= 1 << (index & 63)


@kernel
def flip_bit(bits: Ints, index: int) -> None:
    bits[index >> 6] ^= 1 << (index & 63)


@kernel
def claim(claims: Ints, index: int) -> bool:
    """Set this bit, and return whether this thread is the first to do so."""
    bit = 1 << (index & 63)
    return atomic_or(claims, index >> 6, bit) & bit == 0


@kernel
def next_bit(bits: Ints, start: int) -> int:
    """Return the first set bit from `start` on, or NONE."""
    wanted = -1 << (start & 63)
    for chunk in range(start >> 6, len(bits)):
        if bits[chunk] & wanted:
            return 64 * chunk + lowest_bit(bits[chunk] & wanted)
        wanted = -1
    return NONE


@kernel
def clear(values: Ints) -> None:
    for i in range(len(values)):
        values[i] = 0


@kernel
def copy_bits(source: Ints, target: Ints) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@kernel
def copy_indices(source: Indices, target: Indices) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@kernel
def as_bitset(indices: Indices, bits: Ints) -> None:
    clear(bits)
    for index in indices:
        set_bit(bits, index)


@kernel
def is_subset(bits: Ints, of: Ints) -> bool:
    extra = 0
    for i in range(len(bits)):
        extra |= bits[i] & ~of[i]
    return extra == 0


@kernel
def mix(mixed: int, bits: int) -> int:
    """Return the hash after one more step. Its high bits are the best."""
    return (mixed ^ mixed >> 29 ^ bits) * _HASH_FACTOR


@kernel
def sort_distinct(values: Ints, target: Ints) -> None:
    """Sort into `target`. This is quadratic but branch-free, so it is fast for a few hundred."""
    for value in values:
        rank = 0
        for i in range(len(values)):
            rank += values[i] < value
        target[rank] = value


@kernel
def sort(values: Ints) -> None:
    """Sort in place by Shell's method, since Numba's own sort allocates."""
    gap = len(values)
    while gap > 1:
        gap = gap // 3 + 1 if gap > 4 else 1
        for i in range(gap, len(values)):
            value, j = values[i], i
            while j >= gap and values[j - gap] > value:
                values[j] = values[j - gap]
                j -= gap
            values[j] = value
