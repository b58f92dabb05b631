"""What each further entry buys, as a table."""

from wordtree.model.sheet import Sheet
from wordtree.views.card import odds, percent
from wordtree.views.terminal import table

_ROWS, _BAR_WIDTH = 12, 30


def curve_table(sheet: Sheet) -> str:
    """A short curve is given in full, and a long one in even steps."""
    size, last = len(sheet.entries), len(sheet.curve) - 1
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100, last) if last <= n * _ROWS)
    rows: list[tuple[object, ...]] = [("entries", "risk", "you lose", "")]
    for entries in sorted({*range(0, last, step), size, last}):
        risk = sheet.curve[entries]
        bar = "#" * round(_BAR_WIDTH * risk / max(sheet.curve)) if risk else ""
        mark = f"{bar} this card".lstrip() if entries == size else bar
        rows.append((entries, percent(risk), odds(risk) if risk else "no answer", mark))
    return table(rows, (2, 3))
