"""Compiling an inner loop with Numba, which is slow to import, and so is not imported sooner."""

from collections.abc import Callable
from functools import cache
from typing import Any


@cache
def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function as machine code, which other threads need not wait for."""
    from numba import njit

    machine_code: Callable[..., Any] = njit(function, nogil=True)
    return machine_code
