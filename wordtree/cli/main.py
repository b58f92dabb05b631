"""Choosing the command, and turning whatever ends it into an exit code."""

import argparse
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from wordtree import __version__
from wordtree.cli import (
    batch,
    best,
    compare,
    convert,
    lowscore,
    page,
    rank,
    review,
    sheet,
    show,
    solve,
    verify,
)
from wordtree.cli import next as next_move
from wordtree.cli.options import BAD_INPUT, INTERRUPTED
from wordtree.errors import InputError
from wordtree.views.terminal import note

_COMMANDS = {
    "solve": solve,
    "verify": verify,
    "batch": batch,
    "best": best,
    "sheet": sheet,
    "show": show,
    "page": page,
    "next": next_move,
    "review": review,
    "compare": compare,
    "rank": rank,
    "lowscore": lowscore,
    "convert": convert,
}
_CLOSED_PIPE = 141  # What a shell reports for SIGPIPE.


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser("wordtree", description="An exact Wordle solver.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"wordtree {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=f"{module.SUMMARY[0].upper()}{module.SUMMARY[1:]}.",
            epilog=f"example: wordtree {name} {module.EXAMPLE}",
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print one JSON value")
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            args = make_parser().parse_args(argv)
            code: int = args.run(args)
        finally:
            sys.stdout.flush()  # Here, where a closed pipe can be caught: also after --help.
    except BrokenPipeError:
        return _CLOSED_PIPE
    except InputError as error:
        note(f"error: {error}")
        return BAD_INPUT
    except OSError as error:
        note(f"error: {error.filename or 'output'}: {error.strerror}")
        return BAD_INPUT
    except KeyboardInterrupt:
        note("Interrupted.")
        return INTERRUPTED
    return code


def run(log_level: int = logging.INFO) -> NoReturn:
    """The program itself."""
    # NumPy's linear algebra is never used, and its idle threads would spin on our cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logger = logging.getLogger("wordtree")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(log_level)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # End as on Ctrl-C.
    code = main()
    if code in (INTERRUPTED, _CLOSED_PIPE):
        os._exit(code)  # Python would wait for a thread that is compiling, or flush again.
    sys.exit(code)
