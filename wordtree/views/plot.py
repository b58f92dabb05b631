"""Histograms of several trees, and what every picture shares. Import it only to draw."""

import io
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from wordtree.heuristics.comparison import games_won
from wordtree.model.rules import GREEN, GREY, YELLOW, capitals
from wordtree.model.tree import Tree
from wordtree.views.fonts import choose_fonts

TILES = {GREEN: "#3f7d45", YELLOW: "#c9a227", GREY: "#7c8590"}
INK, FAINT, BAR = "#1d2228", "#5d6670", "#d5dbe1"

_WON, _OPTIMAL, _LOST = TILES[GREY], TILES[GREEN], "#c4432b"
_COLUMNS = 4


def plot(trees: Sequence[Tree], path: Path) -> bytes:
    """Return a picture with a panel for each tree, all to one scale."""
    game, columns = trees[0].game, min(len(trees), _COLUMNS)
    rows = -(-len(trees) // columns)
    figure = Figure((max(2.7 * columns, 5), 0.5 + 2.4 * rows), dpi=110, layout="constrained")
    figure.suptitle(f"Games by their number of guesses ({game})", parse_math=False)
    bars = [[*games, tree.lost] for tree, games in zip(trees, games_won(trees), strict=True)]
    won = len(bars[0]) - 1
    for number, (tree, games) in enumerate(zip(trees, bars, strict=True), 1):
        panel = figure.add_subplot(rows, columns, number)
        colours = [_OPTIMAL if tree.stats.optimal else _WON] * won + [_LOST]
        drawn = panel.bar([*map(str, range(1, won + 1)), "lost"], games, color=colours)
        panel.bar_label(drawn, [f"{count:,}" if count else "" for count in games], fontsize=8)
        title = f"{tree.request.strategy}, {capitals(tree.root.guess)}: {tree.stats.mean:.3f}"
        panel.set_xlabel(title, fontweight="bold", parse_math=False)
        panel.set(yticks=[], ylim=(0, 1.1 * max(map(max, bars))))
        panel.spines[["left", "top", "right"]].set_visible(False)
        panel.tick_params(length=0)
    return image_of(figure, path)


def image_of(figure: Figure, path: Path) -> bytes:
    """Return the figure in the format that the path's suffix names."""
    choose_fonts(figure)
    image = io.BytesIO()
    figure.savefig(image, format=path.suffix[1:].lower())
    return image.getvalue()
