"""The name of this build of the engine, under which its compiled code is cached."""

import hashlib
from pathlib import Path

from llvmlite import binding
from numba import config
from numba.core.codegen import get_host_cpu_features


def _build_id() -> str:
    """Return a hash of all that the compiled code depends on.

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
