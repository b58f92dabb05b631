"""Text for a terminal or a pipe."""

import sys
from collections.abc import Sequence

from wordtree.tree import MEAN_DECIMALS, Stats

_BAR_WIDTH = 40


def printable(text: str) -> str:
    """One line, in which nothing from a file or an argument can control the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """Tell of a choice that was made for the user."""
    note(f"note: {text}")


def column_width(word_length: int) -> int:
    """For a column of words under a heading such as "opener"."""
    return max(word_length, len("opener")) + 1


def figures(stats: Stats) -> str:
    return f"total {stats.total}, mean {stats.mean:.{MEAN_DECIMALS}f}, worst {stats.worst}"


def histogram(games: Sequence[int]) -> str:
    """A bar for each number of guesses.

    >>> print(histogram([0, 40, 10]))
    guesses  games
          1      0
          2     40  ########################################
          3     10  ##########
    """
    lines = ["guesses  games"]
    for guesses, count in enumerate(games, 1):
        bar = "#" * -(-count * _BAR_WIDTH // max(games))
        lines.append(f"{guesses:7}{count:7}  {bar}".rstrip())
    return "\n".join(lines)


def size_text(size: float) -> str:
    """A rough size for a number of bytes.

    >>> size_text(1.84e9), size_text(2e4)
    ('1.8 GB', '1 MB')
    """
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"
