"""A sheet as a card to learn from."""

import textwrap
from collections.abc import Iterator, Sequence

from wordtree.model.rules import Move, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import Pin
from wordtree.views.terminal import printable
from wordtree.views.tiles import tiles


def card(sheet: Sheet, mean: float) -> Iterator[str]:
    opening = capitals(", ".join(sheet.opening))
    yield printable(f"{opening}: {count_entries(sheet)} ({sheet.game})") + "\n"
    yield from textwrap.wrap(
        f"Play {opening}; after that, play the word below if your game so far is listed, "
        "and otherwise any answer that still fits."
    )
    if sheet.entries:
        yield ""
    yield from entry_lines(sheet, sheet.entries)
    yield ""
    yield from textwrap.wrap(
        f"This never loses, so long as the answer and your free guesses are among the "
        f"{sheet.game.answers.count:,} answers of {printable(sheet.game.answers.name)}. "
        f"With free guesses picked at random, a game takes {mean:.4f} guesses on average."
    )


def entry_lines(sheet: Sheet, entries: Sequence[Pin]) -> Iterator[str]:
    """Grouped by the opening's patterns. An entry that follows another is indented under it."""
    depths: dict[tuple[Move, ...], int] = {}
    for entry in sorted(entries):
        parent = entry.after[:-1]
        follows = parent in depths and sheet.guess_after(parent) == entry.after[-1].guess
        depth = depths[entry.after] = depths[parent] + 1 if follows else 0
        moves = entry.after[-1:] if follows else entry.after
        yield f"{'    ' * depth}{tiles(moves)}  {capitals(entry.play)}"
