"""Run a batch again and again, and kill it each time at a seeded random line of its writing.

    python -m tests.batch.killer KILLS ARGUMENT...

Each run is a fork, which saves loading the engine. It prints where it was killed, and its folder
is copied as the kill left it.
"""

import os
import random
import shutil
import signal
import sys
from pathlib import Path

from wordtree import solve
from wordtree.batch import schedule
from wordtree.cli.main import main

WRITERS = ["append", "add_tree", "write_bytes", "save_table"]


def die_after(results, writer, lines):
    """Let so many results be journalled, and then so many more lines of a writer run."""

    def on_call(frame, event, argument):
        nonlocal results
        if not frame.f_globals.get("__name__", "").startswith("wordtree"):
            return None
        results -= frame.f_code.co_name == "append"
        return on_line if frame.f_code.co_name == writer else None

    def on_line(frame, event, argument):
        nonlocal lines
        lines -= results <= 0
        if lines < 0:
            print(f"{frame.f_code.co_name}:{frame.f_lineno}", flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        return on_line

    sys.settrace(on_call)


if __name__ == "__main__":
    kills, *arguments = sys.argv[1:]
    solve("batch", optimal=False, memory=1)
    schedule._SAVE_SECONDS = 0  # So that kills land in the table's writing too.
    rng = random.Random(8)
    for kill in range(int(kills)):
        moment = rng.randint(3, 8), WRITERS[kill % len(WRITERS)], rng.randrange(9)
        if (child := os.fork()) == 0:
            die_after(*moment)
            os._exit(main(arguments))
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        shutil.copytree("out", Path("killed", str(kill)))
