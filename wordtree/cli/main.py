"""Choosing the command, and turning whatever ends it into an exit code."""

import argparse
import gc
import io
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn, TextIO

from wordtree import __version__
from wordtree.cli import BAD_INPUT, CLOSED_PIPE, INTERRUPTED
from wordtree.errors import InputError

# Each is a module of this package. They load late, so that Ctrl-C is caught while they do.
_COMMANDS = (
    "solve",
    "verify",
    "batch",
    "best",
    "sheet",
    "show",
    "page",
    "next",
    "review",
    "compare",
    "rank",
    "lowscore",
    "convert",
)
_GRACE_SECONDS = 3


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help")


def _load_commands() -> dict[str, ModuleType]:
    return {name: import_module(f"wordtree.cli.{name}") for name in _COMMANDS}


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser("wordtree", description="An exact Wordle solver.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"wordtree {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _load_commands().items():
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
            typed = sys.argv[1:] if argv is None else argv
            args = make_parser().parse_args(typed, argparse.Namespace(typed=typed))
            code: int = copy_context().run(args.run, args)  # What it sets ends with it.
        finally:
            sys.stdout.flush()  # Here, where a closed pipe can be caught: also after --help.
    except BrokenPipeError:
        return CLOSED_PIPE
    except InputError as error:
        return _end(f"error: {error}", BAD_INPUT)
    except OSError as error:
        return _end(f"error: {error.filename or 'output'}: {error.strerror}", BAD_INPUT)
    except KeyboardInterrupt:
        return _end("Interrupted.", INTERRUPTED)
    return code


def _end(message: str, code: int) -> int:
    from wordtree.views.terminal import note

    with suppress(OSError):  # Standard error may be closed too.
        note(message)
    return code


def run(log_level: int = logging.INFO) -> NoReturn:
    """Run the program, and exit with its code."""
    # NumPy's linear algebra is never used, and its idle threads would spin on our cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout, sys.stderr = _ready(sys.stdout), _ready(sys.stderr)
    logger = logging.getLogger("wordtree")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(log_level)
    # There is nothing to save yet, and an exception can crash a library that is half loaded.
    _on_signals(lambda *_: os._exit(INTERRUPTED))
    _load_commands()
    _on_signals(_interrupt)
    code = main()
    _on_signals(lambda *_: os._exit(code))  # All is done and printed.
    if code in (INTERRUPTED, CLOSED_PIPE, BAD_INPUT):
        # Python would wait for a thread that is compiling, or write again what it failed to write.
        os._exit(code)
    gc.freeze()  # Otherwise Python would walk all of Numba's objects several times as it exits.
    sys.exit(code)


def _ready(stream: TextIO | None) -> TextIO:
    """Return a standard stream that takes any text. Python has None for one that was closed."""
    stream = stream or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(stream, io.TextIOWrapper):
        # Windows would give a pipe or a file its old code page, which lacks most alphabets.
        is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
        stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    return stream


def _on_signals(handler: Callable[..., object]) -> None:
    signal.signal(signal.SIGTERM, handler)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # As it is in a script's background job.
        signal.signal(signal.SIGINT, handler)


def _interrupt(*_: object) -> NoReturn:
    """The first signal ends the command in good order.

    A second often comes at once, as `timeout` and make pass it on, and must not cut that short.
    One that comes later ends the process where it stands, which no file of ours minds.
    """
    patience = time.monotonic() + _GRACE_SECONDS
    _on_signals(lambda *_: time.monotonic() < patience or os._exit(INTERRUPTED))
    raise KeyboardInterrupt
