"""A Dask scheduler and workers on loopback, started as a user would start them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import orjson

from benchmarks.programs import ROOT

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def one_thread_workers(count: int) -> Iterator[str]:
    """The scheduler's address, once the workers have connected. They have loaded nothing yet."""
    from distributed import Client  # The other rows need no Dask.

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(*args: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", "dask", *args, *_LOOPBACK]
            environment = os.environ | {"PYTHONPATH": str(ROOT)}
            process = stack.enter_context(
                subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.terminate)
            return process

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(file))
        while not (file.exists() and file.read_text().endswith("}")):
            if scheduler.poll() is not None:
                sys.exit("error: the Dask scheduler did not start")
            time.sleep(0.1)
        address = orjson.loads(file.read_text())["address"]
        for _ in range(count):
            start("worker", address, "--nthreads", "1")
        with Client(address) as client:
            client.wait_for_workers(count, timeout=60)
        yield address
