"""wordtree itself, with the debug log on, which ends with the number of nodes."""

import logging

from wordtree.cli.main import run

if __name__ == "__main__":
    run(logging.DEBUG)
