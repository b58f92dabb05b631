"""The decorators that compile the engine.

A kernel has one signature, read from its annotations. It is compiled when first needed, holds
no lock on the interpreter and allocates nothing.
"""

import contextlib
import gc
import logging
import pickle
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

from llvmlite import binding
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from wordtree.engine.runtime.bitcode import declare, kernels_in, signature_of
from wordtree.engine.runtime.build_id import BUILD_ID
from wordtree.engine.runtime.building import bitcode_of

F = TypeVar("F", bound=Callable[..., Any])

_NO_RUNTIME = {"_nrt": False, "error_model": "numpy"}  # No reference counts, no checks for zero.
_CORES = ContextVar("cores", default=1)  # How many the compiler may use.


@cache
def _announce() -> None:
    logging.getLogger("wordtree").info(
        "Compiling the engine. This is done once, and takes some seconds."
    )


class _Library(JITCodeLibrary):
    """The LLVM module of an exported kernel, which takes in all the kernels that it calls."""

    def finalize(self) -> None:
        module = self._final_module
        for bitcode in bitcode_of([callee.name for callee in kernels_in(module)], _CORES.get()):
            module.link_in(binding.parse_bitcode(bitcode))
        for callee in kernels_in(module):
            callee.linkage = binding.Linkage.internal
        super().finalize()


class _Compiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        _announce()
        self.state.library = _Library(self.state.targetctx.codegen(), "wordtree")
        self.state.library.enable_object_caching()
        collects = gc.isenabled()
        gc.disable()  # The compiler keeps most of what it makes, so collecting only takes time.
        try:
            return super().compile_extra(func)
        finally:
            if collects:
                gc.enable()


class _Cache(FunctionCache):
    """A cache that is damaged or can't be written costs a compile, and never the search."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _warn_uncached(str(error))


def _warn_uncached(cause: str) -> None:
    logging.getLogger("wordtree").warning(
        f"warning: the compiled engine can't be kept, so every run compiles it ({cause}). "
        "Set NUMBA_CACHE_DIR to a folder that can be written"
    )


class _Entry(CPUDispatcher):
    def compile(self, sig: Any) -> Any:
        """Compile the annotated signature, whatever the caller passes: arguments are cast."""
        return super().compile(signature_of(self.py_func))


def kernel(function: F) -> F:
    """Mark a function that compiled code calls. To Python it stays an ordinary function."""
    declare(function)
    return function


def inlined(function: F) -> F:
    """Mark a function that is pasted into its callers.

    Only such a function can take a kernel as an argument, or return an array or a vector.
    """
    return cast(F, CPUDispatcher(function, targetoptions={"nopython": True, "inline": "always"}))


def exported(function: F) -> F:
    """Mark a kernel that Python calls. It is cached on disk, with all the kernels that it calls."""
    function.__qualname__ += f"_{BUILD_ID}"
    options = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}
    entry = _Entry(function, targetoptions=options | _NO_RUNTIME, pipeline_class=_Compiler)
    try:
        entry._cache = _Cache(function)
    except RuntimeError:
        _warn_uncached("no folder is writable")
    return cast(F, entry)


def make_ready(entry: Callable[..., Any], cores: int = 1) -> None:
    """Load an exported kernel from the cache now, or else compile it on so many cores."""
    token = _CORES.set(cores)
    try:
        cast(_Entry, entry).compile(None)
    finally:
        _CORES.reset(token)
