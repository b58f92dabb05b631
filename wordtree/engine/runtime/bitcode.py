"""Compiling one kernel to LLVM bitcode, apart from all others.

A call to a kernel needs only its name and its annotations. So kernels can be compiled in any order
and in any process, and may call each other in cycles. `jit.py` links them.
"""

import importlib
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from llvmlite import binding
from numba import extending, types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing import templates

from wordtree.engine.runtime.structs import numba_type

_PREFIX = "kernel:"  # A kernel's symbol is this, its module, another colon and its name.


class Compiled(NamedTuple):
    """A kernel's bitcode, and the symbols of the kernels that it calls."""

    bitcode: bytes
    callees: list[str]


@cache
def signature_of(function: Callable[..., Any]) -> Any:
    *arguments, result = map(numba_type, get_type_hints(function, include_extras=True).values())
    return result(*arguments)


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{_PREFIX}{function.__module__}:{function.__name__}"


def declare(function: Callable[..., Any]) -> None:
    """Let compiled code call this function. Its arguments are cast to the annotated types."""

    class Typing(templates.AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: Any, keywords: Any) -> Any:
            signature = signature_of(function)
            return signature if len(arguments) == len(signature.args) and not keywords else None

    templates.infer_global(function, types.Function(Typing))

    @extending.lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, (signature.return_type, signature.args)
        symbol = symbol_of(function)
        if context.active_code_library.name == symbol:
            callee = builder.function  # It calls itself, and gets its symbol only at the end.
        else:
            kind = convention.get_function_type(*kinds)
            callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        status, result = convention.call_function(builder, callee, *kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result


def kernels_in(module: Any) -> list[Any]:
    """Return the kernels that an LLVM module declares or defines."""
    return [function for function in module.functions if function.name.startswith(_PREFIX)]


class _Unfinished(JITCodeLibrary):
    """Numba would go on to optimise and assemble a kernel, which its callers only do again."""

    def module(self) -> Any:
        """Return the LLVM module, with those of Numba's own functions that it calls."""
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        return self._final_module


def compile_kernel(symbol: str) -> Compiled:
    """Return the bitcode of the kernel with this symbol."""
    _, module_name, name = symbol.split(":")
    function = inspect.unwrap(getattr(importlib.import_module(module_name), name))
    flags, signature = compiler.Flags(), signature_of(function)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"  # No reference counts, and no checks for zero.
    with global_compiler_lock:
        contexts = cpu_target.typing_context, cpu_target.target_context
        library = _Unfinished(cpu_target.target_context.codegen(), symbol)
        result = compiler.compile_extra(
            *contexts, function, signature.args, signature.return_type, flags, {}, library
        )
        module = library.module()
        # Numba numbers its names afresh in each process, so none of them may meet another's.
        for value in (*module.functions, *module.global_variables):
            if not value.is_declaration:
                value.linkage = binding.Linkage.internal
        callees = [callee.name for callee in kernels_in(module)]
        own = module.get_function(result.fndesc.mangled_name)
        own.name, own.linkage = symbol, binding.Linkage.external
        return Compiled(module.as_bitcode(), callees)
