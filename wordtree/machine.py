"""The cores and the memory that this process may use.

Inside a container, the system reports those of the whole host. `proclimits` reads the limits of
every control group above the process, in both versions, and those of a job on Windows.
"""

import math
import os


def usable_cores() -> int:
    """Return the cores that it may run on, or its CPU quota rounded up, if that is less."""
    import proclimits  # Only a search or a proof needs to wait for these imports.

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, math.ceil(proclimits.get_cpu_limit() or cores or 1))


def free_megabytes() -> int:
    """Return the machine's free memory, or what is left of its own limit, if that is less."""
    import proclimits
    import psutil

    free: int = psutil.virtual_memory().available
    budget = proclimits.get_memory_budget()
    return min(free, budget.available if budget else free) >> 20
