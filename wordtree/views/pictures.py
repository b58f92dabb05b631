"""One strategy as a picture, drawn with matplotlib: a poster of its branches, or its curve."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordtree.model.game import Game
from wordtree.model.rules import GREEN, GREY, YELLOW, Move, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.words import counted
from wordtree.views.card import odds
from wordtree.views.plot import image_of
from wordtree.views.reading import Step

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TILES = {GREEN: "#3f7d45", YELLOW: "#c9a227", GREY: "#7c8590"}
_INK, _FAINT, _BAR = "#1d2228", "#5d6670", "#d5dbe1"

# A poster is laid out in tiles.
_INCHES_PER_TILE, _ROW_HEIGHT, _HEAD_HEIGHT, _BAR_WIDTH = 0.19, 1.25, 7.2, 3.2
_COLUMNS, _LEAST_ROWS, _MOST_BUCKETS = 4, 10, 240
_LEAST_WIDTH = 44


def poster(steps: Sequence[Step], game: Game, caption: str, path: Path) -> bytes:
    """The first step's guess, and for each of the others its pattern, its size and its guess."""
    from matplotlib.figure import Figure

    top, buckets = steps[0], steps[1 : 1 + _MOST_BUCKETS]
    word = top.guess or ""
    rows = max(-(-len(buckets) // _COLUMNS), min(len(buckets), _LEAST_ROWS), 1)
    pitch = 1.8 * len(word) + _BAR_WIDTH + 2.4
    width = max(pitch * -(-len(buckets) // rows), _LEAST_WIDTH)
    height = _HEAD_HEIGHT + _ROW_HEIGHT * rows
    figure = Figure((_INCHES_PER_TILE * (width + 1), _INCHES_PER_TILE * (height + 2)), dpi=110)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-1, width), ylim=(height + 1, -1))
    axes.set_axis_off()

    _tiles(axes, Move(word, GREEN * len(word)), 0, 0, 2.6)
    after = f" after {' '.join(map(str, top.at.after))}" if top.at.after else ""
    patterns = counted(len(steps) - 1, "pattern")
    _text(axes, 0, 3.7, caption, 9)
    key = f"Its {patterns}{after}, each with the next guess and the answers left"
    _text(axes, 0, 5, key, 9, color=_FAINT)
    if len(steps) - 1 > len(buckets):
        _text(axes, 0, 6.3, f"Only the {len(buckets)} largest are drawn.", 9, color=_FAINT)

    heaviest = max((game.weight_of(step.at.answers) for step in buckets), default=0) or 1
    for number, (at, guess, _) in enumerate(buckets):
        x, y = pitch * (number // rows), _HEAD_HEIGHT + _ROW_HEIGHT * (number % rows)
        _tiles(axes, at.after[-1], x, y, 1)
        style = {"fontweight": "bold"} if guess else {"color": _FAINT}
        _text(axes, x + len(word) + 0.3, y + 0.5, capitals(guess) if guess else "any", 9, **style)
        x += 1.8 * len(word) + 1.7
        _text(axes, x, y + 0.5, f"{len(at.answers):,}", 8, color=_FAINT, ha="right")
        _box(axes, x + 0.2, y, _BAR_WIDTH * game.weight_of(at.answers) / heaviest, 0.92, _BAR)
    return image_of(figure, path)


def curve_picture(sheet: Sheet, path: Path) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure((7.5, 4.2), dpi=110, layout="constrained")
    axes, risks, size = figure.add_subplot(), sheet.curve, len(sheet.entries)
    axes.plot(risks[: size + 1], ".-", color=_TILES[GREEN], clip_on=False)
    axes.plot(range(size, len(risks)), risks[size:], ".:", color=_TILES[GREY], clip_on=False)
    for entries, name in {0: "No entries", size: f"This card, {count_entries(sheet)}"}.items():
        point, lost = (
            (entries, risks[entries]),
            odds(risks[entries]) if risks[entries] else "no answer",
        )
        side = "right" if entries > 0.75 * len(risks) else "left"
        axes.plot(*point, "o", color=_INK, clip_on=False)
        label = axes.annotate(f"{name}:\nloses {lost}", point, (8, 10), textcoords="offset points")
        label.set(ha=side, bbox={"color": "white", "pad": 1})
    figure.suptitle(f"{capitals(', '.join(sheet.opening))}: what each entry buys", parse_math=False)
    axes.set_title(str(sheet.game), fontsize=9, color=_FAINT, parse_math=False, wrap=True)
    axes.set(xlabel="entries to learn", ylabel="games lost", ylim=(0, 1.2 * max(risks) or 1))
    axes.set_xlim(0, max(len(risks) - 1, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=_BAR)
    axes.spines[["top", "right"]].set_visible(False)
    return image_of(figure, path)


def _tiles(axes: Axes, move: Move, x: float, y: float, size: float) -> None:
    for place, (letter, colour) in enumerate(zip(*move, strict=True)):
        left, side = x + size * place, 0.92 * size
        _box(axes, left, y, side, side, _TILES[colour])
        style = {
            "color": _INK if colour == YELLOW else "white",
            "fontweight": "bold",
            "ha": "center",
        }
        _text(axes, left + side / 2, y + 0.55 * side, capitals(letter), 8 * size, **style)


def _box(axes: Axes, x: float, y: float, width: float, height: float, colour: str) -> None:
    from matplotlib.patches import Rectangle

    axes.add_artist(Rectangle((x, y), width, height, color=colour, linewidth=0))


def _text(axes: Axes, x: float, y: float, text: str, size: float, **style: str) -> None:
    axes.text(x, y, text, {"color": _INK, **style}, size=size, va="center", parse_math=False)
