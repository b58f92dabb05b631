"""Compiling many kernels, on several cores.

Numba's compiler is Python code, so threads can't share its work. Child processes do: each runs this
module, reads symbols and writes back bitcode. A child that is slow to start, or fails, costs only
time, because this process compiles whatever the children have not.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from tqdm import tqdm

from wordtree.engine.runtime.bitcode import Compiled, compile_kernel
from wordtree.engine.runtime.build_id import BUILD_ID

_MOST_CHILDREN = 3  # More would save little time, and each needs memory for its own Numba.

_COMPILED: dict[str, Compiled] = {}  # By symbol, for as long as the process lives.


class _Build:
    """The kernels that some first ones call, directly or not. More are found as each is done."""

    def __init__(self, symbols: Iterable[str]) -> None:
        self.needed: set[str] = set()
        self.waiting: deque[str] = deque()
        self.done = 0
        self.changed = threading.Condition()
        with self.changed:
            self._need(symbols)

    def _need(self, symbols: Iterable[str]) -> None:
        for symbol in symbols:
            if symbol not in self.needed:
                self.needed.add(symbol)
                if symbol in _COMPILED:
                    self.finish(symbol, _COMPILED[symbol])
                else:
                    self.waiting.append(symbol)

    def finish(self, symbol: str, compiled: Compiled) -> None:
        with self.changed:
            _COMPILED[symbol] = compiled
            self._need(compiled.callees)
            self.done += 1
            self.changed.notify_all()

    def give_back(self, symbol: str) -> None:
        with self.changed:
            self.waiting.append(symbol)
            self.changed.notify_all()

    def take(self) -> str | None:
        """Wait for a kernel to compile, and return its symbol. Return None once all are done."""
        with self.changed:
            self.changed.wait_for(lambda: self.waiting or self.done == len(self.needed))
            return self.waiting.popleft() if self.waiting else None


def _feed(child: "subprocess.Popen[bytes]", build: _Build) -> None:
    """Hand kernels to a child, once it has shown that it has the same sources and settings."""
    assert child.stdin
    assert child.stdout
    symbol = None
    with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
        if child.stdout.readline().strip() == BUILD_ID.encode():
            while symbol := build.take():
                child.stdin.write(f"{symbol}\n".encode())
                child.stdin.flush()
                build.finish(symbol, pickle.load(child.stdout))
    if symbol:
        build.give_back(symbol)


@contextmanager
def _child_for(build: _Build) -> Iterator[None]:
    # With -P the child imports from where this process does, and not from the working folder.
    command = [sys.executable, "-P", "-m", __name__]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    pipe = subprocess.PIPE
    child = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=variables
    )
    threading.Thread(target=_feed, args=(child, build), daemon=True).start()
    with suppress(BrokenPipeError), child:
        try:
            yield
        finally:
            child.kill()


def bitcode_of(symbols: Iterable[str], cores: int) -> list[bytes]:
    """Return the bitcode of these kernels and of all that they call, always in the same order."""
    build = _Build(symbols)
    is_shown = logging.getLogger("wordtree").isEnabledFor(logging.INFO)
    with ExitStack() as stack:
        layout = "{elapsed} |{bar:10}| {n}/{total} functions compiled"
        # With `disable=None` the bar is drawn only on a terminal.
        bar = stack.enter_context(
            tqdm(total=1, bar_format=layout, leave=False, disable=None if is_shown else True)
        )
        for _ in range(min(cores - 1, _MOST_CHILDREN) if sys.executable else 0):
            with suppress(OSError):
                stack.enter_context(_child_for(build))
        while symbol := build.take():
            build.finish(symbol, compile_kernel(symbol))
            bar.total = len(build.needed)
            bar.update(build.done - bar.n)
    return [_COMPILED[symbol].bitcode for symbol in sorted(build.needed)]


def _serve() -> None:
    gc.disable()
    print(BUILD_ID, flush=True)
    for line in sys.stdin:
        pickle.dump(compile_kernel(line.strip()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
