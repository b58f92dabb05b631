"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[int, int, str], None]
"""Called now and then with the work done, the work in all, and a few words on how it stands."""


def no_progress(done: int, total: int, note: str) -> None:
    """The `Progress` of a caller who wants none."""
