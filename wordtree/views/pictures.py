"""A sheet's curve as a picture, drawn with matplotlib."""

from __future__ import annotations

from pathlib import Path

from wordtree.model.rules import GREEN, GREY, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.views.card import odds
from wordtree.views.plot import BAR, FAINT, INK, TILES, image_of


def curve_picture(sheet: Sheet, path: Path) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure((7.5, 4.2), dpi=110, layout="constrained")
    axes, risks, size = figure.add_subplot(), sheet.curve, len(sheet.entries)
    axes.plot(risks[: size + 1], ".-", color=TILES[GREEN], clip_on=False)
    axes.plot(range(size, len(risks)), risks[size:], ".:", color=TILES[GREY], clip_on=False)
    for entries, name in {0: "No entries", size: f"This card, {count_entries(sheet)}"}.items():
        point, lost = (
            (entries, risks[entries]),
            odds(risks[entries]) if risks[entries] else "no answer",
        )
        side = "right" if entries > 0.75 * len(risks) else "left"
        axes.plot(*point, "o", color=INK, clip_on=False)
        label = axes.annotate(f"{name}:\nloses {lost}", point, (8, 10), textcoords="offset points")
        label.set(ha=side, bbox={"color": "white", "pad": 1})
    figure.suptitle(f"{capitals(', '.join(sheet.opening))}: what each entry buys", parse_math=False)
    axes.set_title(str(sheet.game), fontsize=9, color=FAINT, parse_math=False, wrap=True)
    axes.set(xlabel="entries to learn", ylabel="games lost", ylim=(0, 1.2 * max(risks) or 1))
    axes.set_xlim(0, max(len(risks) - 1, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=BAR)
    axes.spines[["top", "right"]].set_visible(False)
    return image_of(figure, path)
