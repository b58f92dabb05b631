"""Run a batch, and print the processor time that is spent outside the engine's kernels.

That is an upper bound on the time under Python's lock, since NumPy and the system's calls run
without it for a part of theirs. This script works with earlier versions too.
"""

import atexit
import sys
import time
from typing import Any

from wordtree.batch.pool import Attempt
from wordtree.batch.schedule import Batch
from wordtree.cli.main import run
from wordtree.engine.runtime.threads import Crew


def time_calls(owner: type, name: str) -> None:
    """Print at exit the time that this method took on the threads that called it."""
    method, times = getattr(owner, name), list[float]()

    def timed(*args: Any, **keywords: Any) -> Any:
        start = time.thread_time()
        try:
            return method(*args, **keywords)
        finally:
            times.append(time.thread_time() - start)

    setattr(owner, name, timed)
    atexit.register(lambda: print(f"{owner.__name__}: {sum(times):.6f} s", file=sys.stderr))


if __name__ == "__main__":
    attempt = Attempt.__call__

    def first_attempt(*args: Any) -> Any:
        """Start to count here, so that setting up and loading the engine are left out."""
        Attempt.__call__ = attempt  # type: ignore[method-assign]
        result = attempt(*args)
        time_calls(Attempt, "__call__")
        time_calls(Crew, "share")
        return result

    Attempt.__call__ = first_attempt  # type: ignore[assignment, method-assign]
    time_calls(Batch, "_run_round")
    run()
