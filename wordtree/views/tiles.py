"""Moves as coloured tiles on a terminal, as text in a pipe, and as share squares."""

import os
import sys
from collections.abc import Iterable

from wordtree.model.rules import GREEN, GREY, YELLOW, Move, capitals
from wordtree.views.terminal import printable

_STYLES = {GREEN: "1;97;48;5;28", YELLOW: "1;30;48;5;178", GREY: "1;97;48;5;240"}
_SQUARES = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬛"}


def tiles(moves: Iterable[Move]) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return printable(" ".join(map(str, moves)))
    return " ".join(map(_coloured, moves))


def _coloured(move: Move) -> str:
    pairs = zip(printable(capitals(move.guess)), move.pattern, strict=False)
    return "".join(f"\x1b[{_STYLES.get(colour, '')}m {letter} \x1b[0m" for letter, colour in pairs)


def squares(pattern: str) -> str:
    return "".join(_SQUARES[colour] for colour in pattern)
