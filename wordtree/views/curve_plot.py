"""A sheet's curve as a picture, drawn with matplotlib."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wordtree.model.free_pick import STREAK_DAYS, streak
from wordtree.model.rules import GREEN, GREY, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.views.card import odds, streak_text
from wordtree.views.plot import BAR, FAINT, INK, TILES, image_of


def curve_picture(sheet: Sheet, path: Path) -> bytes:
    """Return an image of the games lost and of the streak, by the number of entries."""
    figure = Figure((8.6, 4), dpi=110, layout="constrained")
    size, risks = len(sheet.entries), sheet.curve
    streaks = list(map(streak, risks))
    panels = [
        ("games lost", risks, 1.1 * max(risks) or 1, f"loses {odds(risks[size])}"),
        (f"chance of a {STREAK_DAYS}-day streak", streaks, 1, streak_text(risks[size])),
    ]
    for axes, (name, values, top, label) in zip(figure.subplots(1, 2), panels, strict=True):
        axes.plot(values[: size + 1], ".-", color=TILES[GREEN], clip_on=False)
        axes.plot(range(size, len(values)), values[size:], ".:", color=TILES[GREY], clip_on=False)
        axes.plot(size, values[size], "o", color=INK, clip_on=False)
        axes.set_title(f"With {count_entries(sheet)}: {label}", fontsize=10, color=INK)
        axes.set(xlabel="entries to learn", ylabel=name, ylim=(0, top))
        axes.set_xlim(0, max(len(values) - 1, 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", color=BAR)
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"{capitals(', '.join(sheet.opening))}: what each entry buys", parse_math=False)
    figure.supxlabel(str(sheet.game), fontsize=8, color=FAINT, parse_math=False, wrap=True)
    return image_of(figure, path)
