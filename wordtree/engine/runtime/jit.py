"""The decorators that compile the engine.

A kernel has one signature, read from its annotations. It is compiled when first needed, holds
no lock on the interpreter and allocates nothing.
"""

import contextlib
import hashlib
import logging
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast, get_type_hints

from llvmlite import binding
from numba import config
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary, get_host_cpu_features
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from wordtree.engine.runtime.structs import numba_type

F = TypeVar("F", bound=Callable[..., Any])


def _build_id() -> str:
    """What the cache's files are named by.

    Numba notices only edits to a kernel's own file, so this covers all the engine's. It covers
    the processor too, so machines that share a home folder never write to the same file.
    """
    settings = config.BOUNDSCHECK, config.CPU_NAME, config.CPU_FEATURES
    processor = binding.get_host_cpu_name(), get_host_cpu_features()
    digest = hashlib.sha256(repr((settings, processor)).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


BUILD_ID = _build_id()


@cache
def _announce() -> None:
    logging.getLogger("wordtree").info(
        "Compiling the engine. This is done once, in under a minute."
    )


class _Library(JITCodeLibrary):
    """A kernel's LLVM module. Only an exported one is linked, optimised and made machine code.

    Numba would do all that for each kernel, and again for every caller above it, which takes over
    five times as long.
    """

    def __init__(self, codegen: Any, is_exported: bool) -> None:
        super().__init__(codegen, "wordtree")
        self.is_exported = is_exported
        self.callees: list[_Library] = []
        self.enable_object_caching()

    @property
    def codegen(self) -> Any:
        """Numba hands a function its Python objects through this. A kernel uses none."""
        return self._codegen if self.is_exported else SimpleNamespace(set_env=lambda *_: None)

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, _Library):
            self.callees.append(library)
        else:
            super().add_linking_library(library)

    def finalize(self) -> None:
        if self.is_exported:  # Callers go first: the linker drops what nothing has called so far.
            for library in reversed(self._callees_first({})):
                super().add_linking_library(library)
        super().finalize()

    def _optimize_final_module(self) -> None:
        if self.is_exported:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self.is_exported:
            super()._finalize_final_module()
        self._finalized = True

    def _callees_first(self, found: dict["_Library", None]) -> dict["_Library", None]:
        for callee in self.callees:
            if callee not in found:
                callee._callees_first(found)[callee] = None
        return found


class _Compiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        _announce()
        is_exported = not self.state.flags.no_cpython_wrapper
        self.state.library = _Library(self.state.targetctx.codegen(), is_exported)
        return super().compile_extra(func)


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


class _Kernel(CPUDispatcher):
    def compile(self, sig: Any) -> Any:
        """Compile the annotated signature, whatever the caller passes: arguments are cast."""
        hints = get_type_hints(self.py_func, include_extras=True)
        *arguments, result = map(numba_type, hints.values())
        return super().compile(result(*arguments))


def _dispatcher(function: Callable[..., Any], **options: object) -> _Kernel:
    options |= {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    return _Kernel(function, targetoptions=options, pipeline_class=_Compiler)


def kernel(function: F) -> F:
    """A function that only kernels call.

    It may call itself, but only with arguments of exactly the annotated types. A literal such
    as `True` has a type of its own, and the cached code then crashes in the next process.
    """
    return cast(F, _dispatcher(function, no_cpython_wrapper=True))


def inlined(function: F) -> F:
    """A kernel that is pasted into its callers, which it may therefore call back.

    Numba can cache a function that calls itself, but not two that call each other. And without
    reference counts, only a pasted function can return a slice of an array.
    """
    return cast(F, _dispatcher(function, no_cpython_wrapper=True, inline="always"))


def exported(function: F) -> F:
    """A kernel that Python calls. It is cached on disk, with all the kernels that it calls."""
    function.__qualname__ += f"_{BUILD_ID}"
    dispatcher = _dispatcher(function, nogil=True)
    try:
        dispatcher._cache = _Cache(function)
    except RuntimeError:
        _warn_uncached("no folder is writable")
    return cast(F, dispatcher)
