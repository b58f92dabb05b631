"""Mutable records that Python builds and kernels reach through one pointer.

Numba passes a tuple of arrays field by field and cannot cache a jitclass. A
`Struct` costs a kernel one register, however many fields it has.

    class Stack(Struct):        slots:  ┌─────┬────────────┬───────────┬────────┐
        top: int                        │ top │ items data │ items len │ &below │
        items: Ints                     └─────┴────────────┴───────────┴────────┘
        below: Stack

Nothing is reference-counted: the Python objects keep the memory alive.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast, get_type_hints

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import imputils
from numba.core.typing import templates
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

Bytes = Annotated[NDArray[np.uint8], types.uint8[::1]]
ByteRows = Annotated[NDArray[np.uint8], types.uint8[:, ::1]]
Shorts = Annotated[NDArray[np.uint16], types.uint16[::1]]
ShortRows = Annotated[NDArray[np.uint16], types.uint16[:, ::1]]
Indices = Annotated[NDArray[np.uint32], types.uint32[::1]]
IndexRows = Annotated[NDArray[np.uint32], types.uint32[:, ::1]]
Ints = Annotated[NDArray[np.int64], types.int64[::1]]
IntRows = Annotated[NDArray[np.int64], types.int64[:, ::1]]

_SLOT = ir.IntType(64)
S = TypeVar("S", bound="Struct")


class Struct:
    """Subclass this and annotate the fields: `int`, `bool`, an array alias or a `Struct`.

    Fields that are not given start as zero. Python sees a kernel's changes to numbers and to
    the contents of arrays, but not to which array or struct a field points at.
    """

    def __init__(self, **fields: object) -> None:
        cls: type = type(self)
        self.__dict__.update(_slots=np.zeros(slot_count(cls), np.int64), _numba_type_=_Pointer(cls))
        self.__dict__.update(_address=self._slots.ctypes.data, _fields=_layout(cls))
        for name, value in fields.items():
            setattr(self, name, value)

    def _write(self, name: str, value: Any) -> None:
        slot, kind = self._fields[name]
        if isinstance(kind, types.Array):
            value = self.__dict__[name] = checked(value, kind)
            self._slots[slot : slot + 1 + kind.ndim] = (value.ctypes.data, *value.shape)
        elif isinstance(kind, _Pointer):
            self.__dict__[name] = value
            self._slots[slot] = value._address
        else:
            self._slots[slot] = value

    def _read(self, name: str) -> int:
        if name not in self._fields:
            raise AttributeError(name)
        return int(self._slots[self._fields[name][0]])

    if TYPE_CHECKING:  # Hide the two hooks, so that a misspelt field is still an error.
        _slots: Ints
        _fields: dict[str, tuple[int, Any]]
    else:
        __setattr__, __getattr__ = _write, _read


def checked(value: Any, kind: Any) -> Any:
    """Return a value as a kernel needs it. An array must have the right items and dimensions."""
    if not isinstance(kind, types.Array):
        return value
    if (value.dtype.name, value.ndim) != (kind.dtype.name, kind.ndim):
        raise TypeError(f"a kernel needs {kind}, and not {value.ndim}d {value.dtype}")
    return np.ascontiguousarray(value)


def numba_type(annotation: Any) -> Any:
    """Return the Numba type of a field's or a kernel's annotation."""
    if hasattr(annotation, "__metadata__"):
        return annotation.__metadata__[0]
    if hasattr(annotation, "__args__"):
        return types.Tuple([numba_type(item) for item in annotation.__args__])
    if issubclass(annotation, Struct):
        return _Pointer(annotation)
    return {int: types.int64, bool: types.boolean, type(None): types.none}[annotation]


def slot_count(cls: type) -> int:
    return sum(_slots_of(kind) for _, kind in _layout(cls).values())


def row_reader(cls: type[S]) -> Callable[[IntRows, int], S]:
    """Return a function for kernels that treats a row of `slot_count(cls)` integers as a `cls`."""

    def row_as_struct(typing: Any, rows: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            data = context.make_array(rows)(context, builder, args[0]).data
            return builder.gep(data, [builder.mul(args[1], _SLOT(slot_count(cls)))])

        return _Pointer(cls)(rows, types.int64), emit

    return cast("Callable[[IntRows, int], S]", extending.intrinsic(row_as_struct))


def _array(context: Any, builder: Any, kind: Any, address: Any, shape: Any) -> Any:
    item = _SLOT(kind.dtype.bitwidth // 8)
    strides = [builder.mul(length, item) for length in shape[1:]] + [item]
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(address, array.data.type)
    return populate_array(array, data, list(shape), strides, item, meminfo=None)._getvalue()


def _slots_of(kind: Any) -> int:
    return 1 + int(getattr(kind, "ndim", 0))


@cache
def _layout(cls: type) -> dict[str, tuple[int, Any]]:
    """Return each field's first slot and Numba type."""
    layout, slot = {}, 0
    for name, annotation in get_type_hints(cls, include_extras=True).items():
        kind = numba_type(annotation)
        layout[name] = slot, kind
        slot += _slots_of(kind)
    return layout


class _Pointer(types.Type):
    def __init__(self, cls: type) -> None:
        self.cls = cls
        super().__init__(cls.__name__)


@extending.register_model(_Pointer)
class _PointerModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _SLOT.as_pointer())


@extending.unbox(_Pointer)
def _unbox(kind: Any, struct: Any, c: Any) -> Any:
    number = c.pyapi.object_getattr_string(struct, "_address")
    address = c.pyapi.long_as_voidptr(number)
    c.pyapi.decref(number)
    return extending.NativeValue(c.builder.bitcast(address, _SLOT.as_pointer()))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _Pointer

    def generic_resolve(self, pointer: _Pointer, name: str) -> Any:
        return _layout(pointer.cls).get(name, (0, None))[1]


def _field(builder: Any, pointer: _Pointer, slots: Any, name: str) -> tuple[Any, list[Any]]:
    """Return a field's type, and the address of each of its slots."""
    slot, kind = _layout(pointer.cls)[name]
    return kind, [builder.gep(slots, [_SLOT(slot + i)]) for i in range(_slots_of(kind))]


@imputils.lower_getattr_generic(_Pointer)
def _get(context: Any, builder: Any, pointer: _Pointer, slots: Any, name: str) -> Any:
    kind, addresses = _field(builder, pointer, slots, name)
    value, *shape = (builder.load(address) for address in addresses)
    if isinstance(kind, _Pointer):
        return builder.inttoptr(value, _SLOT.as_pointer())
    if isinstance(kind, types.Array):
        return _array(context, builder, kind, value, shape)
    return context.cast(builder, value, types.int64, kind)


@imputils.lower_setattr_generic(_Pointer)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, addresses = _field(builder, signature.args[0], args[0], name)
    value = context.cast(builder, args[1], signature.args[1], kind)
    if isinstance(kind, _Pointer):
        values = [builder.ptrtoint(value, _SLOT)]
    elif isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        shape = [builder.extract_value(array.shape, axis) for axis in range(kind.ndim)]
        values = [builder.ptrtoint(array.data, _SLOT), *shape]
    else:
        values = [context.cast(builder, value, kind, types.int64)]
    for value, address in zip(values, addresses, strict=True):
        builder.store(value, address)
