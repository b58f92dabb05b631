"""The errors that cross modules, and the notes that stop short of one."""

from collections.abc import Callable

Note = Callable[[str], None]
"""Called with one line on each choice that was made for the user."""


def no_note(text: str) -> None:
    """The `Note` of a caller who wants none."""


class InputError(ValueError):
    """A word, option or file can't be used. The message is one line that names the cause."""


def missing_extra(purpose: str, package: str, extra: str) -> InputError:
    install = f'pip install ".[{extra}]"'
    return InputError(f"{purpose} needs the package {package}: in wordtree's folder, run {install}")


class StoppedError(Exception):
    """A search was told to stop, or ran out of effort. It stored nothing that it had not proved."""
