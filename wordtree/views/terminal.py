"""Text for a terminal or a pipe."""

import sys
from collections.abc import Container, Sequence

from wordtree.model.game import Game
from wordtree.model.tree import MEAN_DECIMALS, Stats

_BAR_WIDTH = 40


def printable(text: str) -> str:
    """Return the text as one line, in which no file or argument can control the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """Tell of a choice that was made for the user."""
    note(f"note: {text}")


def figures(stats: Stats) -> str:
    return f"mean {stats.mean:.{MEAN_DECIMALS}f} guesses, worst {stats.worst}, total {stats.total}"


def histogram(games: Sequence[int]) -> str:
    """Return a bar for each number of guesses.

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


def table(rows: Sequence[Sequence[object]], text_columns: Container[int] = (0,)) -> str:
    """Return columns as wide as they need to be. Text is set to the left, and figures to the right.

    >>> print(table([("opener", "total"), ("48/6+1=9", 12)]))
    opener    total
    48/6+1=9     12
    """
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = ["<" if number in text_columns else ">" for number in range(len(widths))]
    layout = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    return "\n".join(layout.format(*row).rstrip() for row in cells)


def size_text(size: float) -> str:
    """Return a rough size for a number of bytes.

    >>> size_text(1.84e9), size_text(2e4)
    ('1.8 GB', '1 MB')
    """
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"


def with_net(answers_figures: str, game: Game, net_worst: int) -> str:
    """Return the figures, and if there is a net, what they count and the net's own worst case."""
    if not game.id.net:
        return answers_figures
    answers, net = f"{len(game.answers):,} answers", f"{len(game.net):,} words of the net"
    return f"{answers_figures} on the {answers}; worst {net_worst} on the {net}"
