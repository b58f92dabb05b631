"""wordtree itself, with the debug log on, which ends with the number of nodes.

The main thread never searches, and its processor time comes last.
"""

import atexit
import logging
import sys
import time

from wordtree.cli.main import run

if __name__ == "__main__":
    atexit.register(lambda: print(f"main thread: {time.thread_time()} s", file=sys.stderr))
    run(logging.DEBUG)
