"""The decorators that compile the engine.

A kernel has one signature, read from its annotations. It holds no lock on the interpreter and
allocates nothing. A *task* is a kernel that Python can call too. Each task names its *library*,
which holds one copy of all the kernels that its tasks reach, and is compiled when first needed.
"""

import contextlib
import gc
import logging
import pickle
from collections import defaultdict
from collections.abc import Callable
from functools import cache, wraps
from itertools import starmap
from typing import Any, TypeVar, cast

from llvmlite import binding
from numba.core.caching import NullCache, make_library_cache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment
from numba.core.funcdesc import ExternalFunctionDescriptor
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys

from wordtree.engine.runtime.bitcode import declare, kernels_in, signature_of, symbol_of
from wordtree.engine.runtime.build_id import BUILD_ID
from wordtree.engine.runtime.building import bitcode_of
from wordtree.engine.runtime.structs import checked

F = TypeVar("F", bound=Callable[..., Any])

_LibraryCache: Any = make_library_cache("tasks")
_CACHE_ERRORS = (OSError, EOFError, pickle.UnpicklingError)

_LIBRARIES = defaultdict[str, list["_Task"]](list)


def kernel(function: F) -> F:
    """Mark a function that compiled code calls. To Python it stays an ordinary function."""
    declare(function)
    return function


def inlined(function: F) -> F:
    """Mark a function that is pasted into its callers.

    Only such a function can take a kernel as an argument, or return an array or a vector.
    """
    return cast(F, CPUDispatcher(function, targetoptions={"nopython": True, "inline": "always"}))


def task(library: str, holds_lock: bool = False) -> Callable[[F], F]:
    """Mark a kernel that Python calls too, with its arguments by position.

    A very short task `holds_lock`, as its thread might wait long to get the interpreter back.
    """

    def mark(function: F) -> F:
        entry = _Task(function, holds_lock)
        _LIBRARIES[library].append(entry)

        @wraps(function)
        def call(*arguments: object) -> Any:
            if entry.compiled is None:
                make_ready(library)
            return entry.compiled(*starmap(checked, zip(arguments, entry.argtypes, strict=True)))

        return kernel(cast(F, call))

    return mark


class _Cache(_LibraryCache):
    def load_overload(self, key: object, context: Any) -> Any:
        """Return the cached library, or None.

        Numba would first import all its implementations, which only compiling needs.
        """
        rtsys.initialize(context)
        return self._load_overload(key, context)


class _Task(ExternalFunctionDescriptor):
    """What Numba needs to know of a task, to make the wrapper through which Python calls it."""

    def __init__(self, function: Callable[..., Any], holds_lock: bool) -> None:
        signature = signature_of(function)
        super().__init__(symbol_of(function), signature.return_type, signature.args)
        self.function, self.modname, self.holds_lock = function, function.__module__, holds_lock
        self.environment = Environment.from_fndesc(self)
        self.compiled: Any = None

    @property
    def llvm_cpython_wrapper_name(self) -> str:
        return f"wrapper:{self.mangled_name}"


@global_compiler_lock
def make_ready(library: str, cores: int = 1) -> None:
    """Load a library from the cache now, or else compile it on so many cores.

    A cache that is damaged or can't be written costs a compile, and never the search.
    """
    context, tasks = cpu_target.target_context, _LIBRARIES[library]
    if all(entry.compiled for entry in tasks):
        return
    kept, key, code = _cache_of(library), tuple(entry.mangled_name for entry in tasks), None
    try:
        code = kept.load_overload(key, context)
    except _CACHE_ERRORS:
        with contextlib.suppress(OSError):
            kept.flush()
    if code is None:
        code = _compile(tasks, cores)
        try:
            kept.save_overload(key, code)
        except _CACHE_ERRORS as error:
            _warn_uncached(str(error))
    for entry in tasks:
        entry.compiled = context.get_executable(code, entry, entry.environment)


def _cache_of(library: str) -> Any:
    """Return a library's cache. Numba puts it beside a function, and names it after that."""
    function = _LIBRARIES[library][0].function
    function.__qualname__ = f"{library}_{BUILD_ID}"
    try:
        return _Cache(function)
    except RuntimeError:
        _warn_uncached("no folder is writable")
        return NullCache()


def _compile(tasks: list[_Task], cores: int) -> Any:
    """Return a library with a wrapper for each task, and with every kernel that those reach."""
    _announce()
    context, collects = cpu_target.target_context, gc.isenabled()
    context.refresh()
    code = context.codegen().create_library("wordtree")
    code.enable_object_caching()
    gc.disable()  # The compiler keeps most of what it makes, so collecting only takes time.
    try:
        for bitcode in bitcode_of([entry.mangled_name for entry in tasks], cores):
            code._final_module.link_in(binding.parse_bitcode(bitcode))
    finally:
        if collects:
            gc.enable()
    for entry in tasks:
        releases_lock = not entry.holds_lock
        context.create_cpython_wrapper(code, entry, entry.environment, None, releases_lock)
    for function in kernels_in(code._final_module):
        function.linkage = binding.Linkage.internal
    code.finalize()
    return code


@cache
def _announce() -> None:
    logging.getLogger("wordtree").info(
        "Compiling the engine. This is done once, and takes some seconds."
    )


@cache
def _warn_uncached(cause: str) -> None:
    logging.getLogger("wordtree").warning(
        f"warning: the compiled engine can't be kept, so every run compiles it ({cause}). "
        "Set NUMBA_CACHE_DIR to a folder that can be written"
    )
