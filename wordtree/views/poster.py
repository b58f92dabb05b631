"""A strategy's branches as a poster, drawn with matplotlib."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from wordtree.model.game import Game
from wordtree.model.rules import GREEN, YELLOW, Move, capitals
from wordtree.model.words import counted
from wordtree.views.branches import Turn
from wordtree.views.plot import BAR, FAINT, INK, TILES, image_of

# A poster is laid out in tiles.
_INCHES_PER_TILE, _ROW_HEIGHT, _HEAD_HEIGHT, _BAR_WIDTH = 0.19, 1.25, 7.2, 3.2
_COLUMNS, _LEAST_ROWS, _MOST_BUCKETS = 4, 10, 240
_LEAST_WIDTH = 44


def poster(turns: Sequence[Turn], game: Game, caption: str, path: Path) -> bytes:
    """Return a picture of the first turn's guess, and of each pattern with the guess after it."""
    top, buckets = turns[0], turns[1 : 1 + _MOST_BUCKETS]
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
    patterns = counted(len(turns) - 1, "pattern")
    _text(axes, 0, 3.7, caption, 9)
    key = f"Its {patterns}{after}, each with the next guess and the answers left"
    _text(axes, 0, 5, key, 9, color=FAINT)
    if len(turns) - 1 > len(buckets):
        _text(axes, 0, 6.3, f"Only the {len(buckets)} largest are drawn.", 9, color=FAINT)

    heaviest = max((game.weight_of(turn.at.answers) for turn in buckets), default=0) or 1
    for number, (at, guess, _, listed) in enumerate(buckets):
        x, y = pitch * (number // rows), _HEAD_HEIGHT + _ROW_HEIGHT * (number % rows)
        _tiles(axes, at.after[-1], x, y, 1)
        style = {"fontweight": "bold"} if guess else {"color": FAINT}
        _text(axes, x + len(word) + 0.3, y + 0.5, capitals(guess) if guess else "any", 9, **style)
        x += 1.8 * len(word) + 1.7
        _text(axes, x, y + 0.5, f"{len(listed):,}", 8, color=FAINT, ha="right")
        _box(axes, x + 0.2, y, _BAR_WIDTH * game.weight_of(at.answers) / heaviest, 0.92, BAR)
    return image_of(figure, path)


def _tiles(axes: Axes, move: Move, x: float, y: float, size: float) -> None:
    for place, (letter, colour) in enumerate(zip(*move, strict=True)):
        left, side = x + size * place, 0.92 * size
        _box(axes, left, y, side, side, TILES[colour])
        ink = INK if colour == YELLOW else "white"
        style = {"color": ink, "fontweight": "bold", "ha": "center"}
        _text(axes, left + side / 2, y + 0.55 * side, capitals(letter), 8 * size, **style)


def _box(axes: Axes, x: float, y: float, width: float, height: float, colour: str) -> None:
    axes.add_artist(Rectangle((x, y), width, height, color=colour, linewidth=0))


def _text(axes: Axes, x: float, y: float, text: str, size: float, **style: str) -> None:
    axes.text(x, y, text, {"color": INK, **style}, size=size, va="center", parse_math=False)
