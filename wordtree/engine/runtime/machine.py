"""Machine operations that Numba lacks: vectors of bytes, bit counts and atomics.

They are written in portable LLVM, which picks AVX2, AVX-512 or NEON to suit the processor.
As with Numba's own indexing, an index is checked only if NUMBA_BOUNDSCHECK is set.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils

LANES = 64  # Bytes in a vector: one cache line, and one lane for each bit of an integer.

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_VECTOR, _SHORTS = ir.VectorType(_I8, LANES), ir.VectorType(ir.IntType(16), LANES // 2)


class _LanesType(types.Type):
    pass


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_lanes, _int, _void = _LanesType("Lanes"), types.int64, types.void


class _Place(NamedTuple):
    """Stands for two arguments, an array and a flat index, which are passed on as an address."""

    bytes_used: int

    def address(self, context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
        array = context.make_array(kind)(context, builder, array)
        if config.BOUNDSCHECK and self.bytes_used:
            last = builder.add(index, _I64(8 * self.bytes_used // kind.dtype.bitwidth - 1))
            for item in (index, last):
                cgutils.do_boundscheck(context, builder, item, array.nitems)
        return builder.gep(array.data, [index])


_VECTOR_AT, _CHUNK_AT, _ANYWHERE = _Place(LANES), _Place(8), _Place(0)


def _operation(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *values)` a function that kernels can call."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        place = parameters[0] if isinstance(parameters[0], _Place) else None

        def resolve(typing: Any, *given: Any) -> Any:
            kinds = (given[0], _int, *parameters[1:]) if place else parameters

            def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
                values = cgutils.unpack_tuple(builder, args[0])
                if place:
                    values[:2] = [place.address(context, builder, kinds[0], *values[:2])]
                value = emit(builder, *values)
                return context.get_dummy_value() if result is _void else value

            return result(types.StarArgTuple.from_types(kinds)), lower

        resolve.__name__ = emit.__name__
        return extending.intrinsic(resolve)

    return define


def _llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


def _bits(builder: Any, flags: Any) -> Any:
    return builder.bitcast(flags, _I64)


@_operation(_lanes, _VECTOR_AT)
def load(builder: Any, address: Any) -> Any:
    """`load(array, index)`: the 64 bytes from there on."""
    return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=1)


@_operation(_void, _VECTOR_AT, _lanes)
def store(builder: Any, address: Any, lanes: Any) -> None:
    builder.store(lanes, builder.bitcast(address, _VECTOR.as_pointer()), align=1)


@_operation(_void, _ANYWHERE)
def prefetch(builder: Any, address: Any) -> None:
    """Start to bring an item into the cache. Any address is harmless."""
    address = builder.bitcast(address, _I8.as_pointer())
    _llvm(builder, "prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))


@_operation(_lanes, _int)
def splat(builder: Any, value: Any) -> Any:
    """The value's low byte in every lane."""
    first = builder.insert_element(_VECTOR(None), builder.trunc(value, _I8), _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, LANES)(None))


@_operation(_lanes, _lanes, _lanes)
def both(builder: Any, left: Any, right: Any) -> Any:
    return builder.and_(left, right)


@_operation(_lanes, _lanes, _lanes)
def either(builder: Any, left: Any, right: Any) -> Any:
    return builder.or_(left, right)


@_operation(_lanes, _lanes, _lanes)
def without(builder: Any, left: Any, right: Any) -> Any:
    return builder.and_(left, builder.not_(right))


@_operation(_lanes, _lanes, _lanes)
def add(builder: Any, left: Any, right: Any) -> Any:
    """Sums that stop at 255."""
    return _llvm(builder, f"uadd.sat.v{LANES}i8", _VECTOR, left, right)


@_operation(_lanes, _lanes, _lanes)
def add_shorts(builder: Any, left: Any, right: Any) -> Any:
    """Sums of 32 numbers of two bytes each."""
    total = builder.add(builder.bitcast(left, _SHORTS), builder.bitcast(right, _SHORTS))
    return builder.bitcast(total, _VECTOR)


def _as_shorts(builder: Any, lanes: Any, start: int) -> Any:
    chosen = ir.VectorType(_I32, LANES // 2)(list(range(start, start + LANES // 2)))
    half = builder.shuffle_vector(lanes, lanes, chosen)
    return builder.bitcast(builder.zext(half, _SHORTS), _VECTOR)


@_operation(_lanes, _lanes)
def first_as_shorts(builder: Any, lanes: Any) -> Any:
    """The first 32 bytes, as numbers of two bytes each."""
    return _as_shorts(builder, lanes, 0)


@_operation(_lanes, _lanes)
def last_as_shorts(builder: Any, lanes: Any) -> Any:
    return _as_shorts(builder, lanes, LANES // 2)


@_operation(_lanes, _lanes, _lanes)
def least(builder: Any, left: Any, right: Any) -> Any:
    return _llvm(builder, f"umin.v{LANES}i8", _VECTOR, left, right)


@_operation(_lanes, _lanes, _lanes)
def subtract(builder: Any, left: Any, right: Any) -> Any:
    return builder.sub(left, right)


@_operation(_lanes, _lanes, _lanes)
def equal(builder: Any, left: Any, right: Any) -> Any:
    """All ones, that is -1, in the lanes that are equal, and 0 in the others."""
    return builder.sext(builder.icmp_unsigned("==", left, right), _VECTOR)


@_operation(_lanes, _lanes)
def one_hot(builder: Any, lanes: Any) -> Any:
    """`1 << lane % 8` in each lane."""
    return builder.shl(_VECTOR([1] * LANES), builder.and_(lanes, _VECTOR([7] * LANES)))


@_operation(_lanes, _lanes)
def lane_bit_counts(builder: Any, lanes: Any) -> Any:
    return _llvm(builder, f"ctpop.v{LANES}i8", _VECTOR, lanes)


@_operation(_int, _lanes, _lanes)
def lanes_below(builder: Any, left: Any, right: Any) -> Any:
    """An integer with bit i set if `left` is less than `right` in lane i."""
    return _bits(builder, builder.icmp_unsigned("<", left, right))


@_operation(types.boolean, _lanes)
def any_bit(builder: Any, lanes: Any) -> Any:
    chunks = builder.bitcast(lanes, ir.VectorType(_I64, LANES // 8))
    merged = _llvm(builder, f"vector.reduce.or.v{LANES // 8}i64", _I64, chunks)
    return builder.icmp_unsigned("!=", merged, _I64(0))


@_operation(_int, _int)
def bit_count(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_operation(_int, _int)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit."""
    return builder.cttz(bits, cgutils.false_bit)


@_operation(_int, _int)
def bit_length(builder: Any, bits: Any) -> Any:
    return builder.sub(_I64(64), builder.ctlz(bits, cgutils.false_bit))


@_operation(_int, _CHUNK_AT)
def atomic_load(builder: Any, address: Any) -> Any:
    """An integer that other threads write. The compiler may neither repeat nor skip the read."""
    return builder.load_atomic(address, "monotonic", 8)


@_operation(_int, _CHUNK_AT, _int)
def atomic_or(builder: Any, address: Any, bits: Any) -> Any:
    """Set bits in an integer and return what it was before, in one step."""
    return builder.atomic_rmw("or", address, bits, "monotonic")


@_operation(_void, _CHUNK_AT, _int)
def atomic_min(builder: Any, address: Any, value: Any) -> None:
    builder.atomic_rmw("min", address, value, "monotonic")
