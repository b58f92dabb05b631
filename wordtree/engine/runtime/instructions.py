"""Machine operations that Numba lacks: vectors of bytes, bit counts and atomics.

They are written in portable LLVM, which picks AVX2, AVX-512 or NEON to suit the processor. Only
`_one_hot` and `tick` name an instruction of their own, where there is one.

Each function here emits the code of its operation, and a kernel calls it without the `builder`.
Where it takes an `address`, the kernel passes an array and a flat index: `load(labels, 64)`. As
with Numba's own indexing, that index is checked only if NUMBA_BOUNDSCHECK is set.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.core.typing import templates

LANES = 64  # Bytes in a vector: one cache line, and one lane for each bit of an integer.

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_VECTOR, _SHORTS = ir.VectorType(_I8, LANES), ir.VectorType(ir.IntType(16), LANES // 2)
_SUMS, _TICKS = ir.VectorType(_I32, LANES), ir.ArrayType(_VECTOR, 4)


class _VectorType(types.Type):
    def __init__(self, name: str, layout: Any) -> None:
        super().__init__(name)
        self.layout = layout


@extending.register_model(_VectorType)
class _VectorModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.layout)


_lanes, _int, _void = _VectorType("Lanes", _VECTOR), types.int64, types.void
_sums = _VectorType("Sums", _SUMS)  # A number of four bytes for each lane.
_ticks = _VectorType("Ticks", _TICKS)  # A set of labels for each lane: see `tick`.


class _Place(NamedTuple):
    """The type of an `address`. The operation reads or writes so many bytes from there on."""

    bytes_used: int

    def address(self, context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
        array = context.make_array(kind)(context, builder, array)
        if config.BOUNDSCHECK and self.bytes_used:
            last = builder.add(index, _I64(8 * self.bytes_used // kind.dtype.bitwidth - 1))
            for item in (index, last):
                cgutils.do_boundscheck(context, builder, item, array.nitems)
        return builder.gep(array.data, [index])


_VECTOR_AT, _CHUNK_AT, _ANYWHERE = _Place(LANES), _Place(8), _Place(0)
_SUMS_AT = _Place(4 * LANES)


def _operation(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *values)` a function that kernels can call."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        place = parameters[0] if parameters and isinstance(parameters[0], _Place) else None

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


def _operator(emit: Callable[..., Any], operands: int, *forms: Any) -> None:
    """Let kernels use one of Python's operators on vectors. It works on each lane by itself."""
    for form in forms:

        class Typing(templates.ConcreteTemplate):
            cases = (_lanes(*[_lanes] * operands),)

        templates.infer_global(form)(Typing)
        define = extending.lower_builtin(form, *[_lanes] * operands)
        define(lambda context, builder, signature, values: emit(builder, *values))


_operator(ir.IRBuilder.not_, 1, operator.invert)
_operator(ir.IRBuilder.and_, 2, operator.and_, operator.iand)
_operator(ir.IRBuilder.or_, 2, operator.or_, operator.ior)
_operator(ir.IRBuilder.sub, 2, operator.sub, operator.isub)  # It wraps round below 0.


def _llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


def _bits(builder: Any, flags: Any) -> Any:
    return builder.bitcast(flags, _I64)


@_operation(_lanes, _VECTOR_AT)
def load(builder: Any, address: Any) -> Any:
    """Return the 64 bytes from this address on, as a vector."""
    return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=1)


@_operation(_void, _VECTOR_AT, _lanes)
def store(builder: Any, address: Any, lanes: Any) -> None:
    builder.store(lanes, builder.bitcast(address, _VECTOR.as_pointer()), align=1)


@_operation(_void, _ANYWHERE)
def prefetch(builder: Any, address: Any) -> None:
    """Start to bring an item into the cache. Any address is harmless."""
    address = builder.bitcast(address, _I8.as_pointer())
    _llvm(builder, "prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))


def _in_every_lane(builder: Any, kind: Any, value: Any) -> Any:
    first = builder.insert_element(kind(None), builder.trunc(value, kind.element), _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, LANES)(None))


@_operation(_lanes, _int)
def splat(builder: Any, value: Any) -> Any:
    """Return a vector with the value's low byte in every lane."""
    return _in_every_lane(builder, _VECTOR, value)


@_operation(_lanes, _lanes, _lanes)
def add(builder: Any, left: Any, right: Any) -> Any:
    """Return each lane's sum, or 255 if the sum is greater."""
    return _llvm(builder, f"uadd.sat.v{LANES}i8", _VECTOR, left, right)


@_operation(_lanes, _lanes, _lanes)
def add_shorts(builder: Any, left: Any, right: Any) -> Any:
    """Return the sum of two vectors, each of which is read as 32 numbers of two bytes."""
    total = builder.add(builder.bitcast(left, _SHORTS), builder.bitcast(right, _SHORTS))
    return builder.bitcast(total, _VECTOR)


@_operation(_lanes, _lanes, _lanes)
def least(builder: Any, left: Any, right: Any) -> Any:
    return _llvm(builder, f"umin.v{LANES}i8", _VECTOR, left, right)


@_operation(_lanes, _lanes, _lanes)
def equal(builder: Any, left: Any, right: Any) -> Any:
    """Return all ones, which is -1, in the lanes that are equal, and 0 in the others."""
    return builder.sext(builder.icmp_unsigned("==", left, right), _VECTOR)


def _has(feature: str) -> bool:
    features = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    return f"+{feature}" in features.split(",")


def _shuffle_bytes() -> int:
    """Return how many bytes this processor's `pshufb` takes, or 0. LLVM has no portable form."""
    return LANES if _has("avx512bw") else LANES // 2 if _has("avx2") else 0


def ticks_at_once() -> int:
    """Return how many labels `tick` can tell apart. AVX2 lacks the registers for more than 16."""
    return 32 if _has("avx512vbmi") else 16


def _part(builder: Any, lanes: Any, start: int, count: int) -> Any:
    chosen = ir.VectorType(_I32, count)(list(range(start, start + count)))
    return builder.shuffle_vector(lanes, lanes, chosen)


def _one_hot(builder: Any, lanes: Any, first: int) -> Any:
    """Return, for each lane's value v, the low byte of `1 << v >> first`. `first` is 0 or 8."""
    if not (size := _shuffle_bytes()):
        places = builder.sub(lanes, _VECTOR([first] * LANES))
        bits = builder.shl(_VECTOR([1] * LANES), builder.and_(places, _VECTOR([7] * LANES)))
        is_within = builder.icmp_unsigned("<", places, _VECTOR([8] * LANES))
        return builder.select(is_within, bits, _VECTOR(None))
    # A shuffle looks up a lane's low four bits, and gives 0 if its top bit is set.
    places = _llvm(builder, f"uadd.sat.v{LANES}i8", _VECTOR, lanes, _VECTOR([0x70] * LANES))
    kind = ir.VectorType(_I8, size)
    table = kind([1 << i % 16 >> first & 255 for i in range(size)])
    if size == LANES:
        return _llvm(builder, "x86.avx512.pshuf.b.512", kind, table, places)
    halves = (_part(builder, places, start, size) for start in (0, size))
    low, high = (_llvm(builder, "x86.avx2.pshuf.b", kind, table, half) for half in halves)
    return builder.shuffle_vector(low, high, ir.VectorType(_I32, LANES)(list(range(LANES))))


@_operation(_ticks)
def no_ticks(builder: Any) -> Any:
    return _TICKS(None)


@_operation(_ticks, _ticks, _lanes)
def tick(builder: Any, ticks: Any, places: Any) -> Any:
    """Return the ticks with each lane's place added to its set, if below `ticks_at_once()`."""
    for part in range(ticks_at_once() // 8):
        if ticks_at_once() == 32:  # This permutation looks up a lane's low six bits.
            table = _VECTOR([1 << i >> 8 * part & 255 for i in range(LANES)])
            capped = _llvm(builder, f"umin.v{LANES}i8", _VECTOR, places, _VECTOR([32] * LANES))
            bits = _llvm(builder, "x86.avx512.permvar.qi.512", _VECTOR, table, capped)
        else:
            bits = _one_hot(builder, places, 8 * part)
        bits = builder.or_(builder.extract_value(ticks, part), bits)
        ticks = builder.insert_value(ticks, bits, part)
    return ticks


@_operation(_lanes, _ticks)
def tick_counts(builder: Any, ticks: Any) -> Any:
    """Return how many different places have been ticked in each lane."""
    parts = (builder.extract_value(ticks, part) for part in range(ticks_at_once() // 8))
    return reduce(builder.add, (_llvm(builder, f"ctpop.v{LANES}i8", _VECTOR, p) for p in parts))


@_operation(_lanes, _lanes, _lanes, _lanes)
def count_above(builder: Any, counts: Any, left: Any, right: Any) -> Any:
    """Return the counts plus 1 in the lanes where `left` exceeds `right`. They stop at 255."""
    ones = _VECTOR([1] * LANES)
    if _has("avx512bw"):  # AVX-512 can leave lanes out of any operation, at no cost.
        more = _llvm(builder, f"uadd.sat.v{LANES}i8", _VECTOR, counts, ones)
        return builder.select(builder.icmp_unsigned(">", left, right), more, counts)
    excess = _llvm(builder, f"usub.sat.v{LANES}i8", _VECTOR, left, right)
    ones = _llvm(builder, f"umin.v{LANES}i8", _VECTOR, excess, ones)
    return _llvm(builder, f"uadd.sat.v{LANES}i8", _VECTOR, counts, ones)


@_operation(_int, _lanes, _lanes)
def lanes_below(builder: Any, left: Any, right: Any) -> Any:
    """Return an integer with bit i set if `left` is less than `right` in lane i."""
    return _bits(builder, builder.icmp_unsigned("<", left, right))


@_operation(_lanes, _int)
def as_lanes(builder: Any, bits: Any) -> Any:
    """Return a vector with all ones in lane i if bit i is set, and with 0 in the other lanes."""
    if _has("avx512bw"):  # AVX-512 has an instruction for this.
        return builder.sext(builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES)), _VECTOR)
    # For NEON, LLVM would move those bits one at a time. So each lane takes the byte that holds
    # its bit, and tests it.
    octets = builder.bitcast(bits, ir.VectorType(_I8, 8))
    which = ir.VectorType(_I32, LANES)([lane // 8 for lane in range(LANES)])
    own = _VECTOR([1 << lane % 8 for lane in range(LANES)])
    masked = builder.and_(builder.shuffle_vector(octets, octets, which), own)
    return builder.sext(builder.icmp_unsigned("==", masked, own), _VECTOR)


@_operation(types.boolean, _lanes)
def any_bit(builder: Any, lanes: Any) -> Any:
    chunks = builder.bitcast(lanes, ir.VectorType(_I64, LANES // 8))
    merged = _llvm(builder, f"vector.reduce.or.v{LANES // 8}i64", _I64, chunks)
    return builder.icmp_unsigned("!=", merged, _I64(0))


@_operation(_sums, _SUMS_AT)
def load_sums(builder: Any, address: Any) -> Any:
    """Return the 64 numbers of four bytes each from this address on."""
    return builder.load(builder.bitcast(address, _SUMS.as_pointer()), align=1)


@_operation(_void, _SUMS_AT, _sums)
def store_sums(builder: Any, address: Any, sums: Any) -> None:
    builder.store(sums, builder.bitcast(address, _SUMS.as_pointer()), align=1)


@_operation(_sums, _int)
def splat_sums(builder: Any, value: Any) -> Any:
    return _in_every_lane(builder, _SUMS, value)


@_operation(_sums, _sums, _lanes, _int)
def add_products(builder: Any, sums: Any, counts: Any, factor: Any) -> Any:
    """Return each lane's sum, plus its count times the factor."""
    factors = _in_every_lane(builder, _SUMS, factor)
    return builder.add(sums, builder.mul(builder.zext(counts, _SUMS), factors))


@_operation(_int, _sums, _int)
def sums_below(builder: Any, sums: Any, bound: Any) -> Any:
    """Return an integer with bit i set if the sum in lane i is less than the bound."""
    return _bits(builder, builder.icmp_signed("<", sums, _in_every_lane(builder, _SUMS, bound)))


@_operation(_int, _int)
def bit_count(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_operation(_int, _int)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """Return the index of the lowest set bit."""
    return builder.cttz(bits, cgutils.false_bit)


@_operation(_int, _int)
def bit_length(builder: Any, bits: Any) -> Any:
    return builder.sub(_I64(64), builder.ctlz(bits, cgutils.false_bit))


@_operation(_int, _CHUNK_AT)
def atomic_load(builder: Any, address: Any) -> Any:
    """Return an integer that other threads write. The compiler may not repeat or skip the read."""
    return builder.load_atomic(address, "monotonic", 8)


@_operation(_int, _CHUNK_AT, _int)
def atomic_or(builder: Any, address: Any, bits: Any) -> Any:
    """Set bits in an integer and return what it was before, in one step."""
    return builder.atomic_rmw("or", address, bits, "monotonic")


@_operation(_void, _CHUNK_AT, _int)
def atomic_min(builder: Any, address: Any, value: Any) -> None:
    builder.atomic_rmw("min", address, value, "monotonic")
