"""What each further entry buys, as a table."""

from wordtree.model.free_pick import STREAK_DAYS, streak
from wordtree.model.sheet import Sheet
from wordtree.views.card import odds, risk_text, streak_text
from wordtree.views.terminal import table

_ROWS, _BAR_WIDTH = 12, 20


def curve_table(sheet: Sheet) -> str:
    """Return the risk and the streak by the number of entries. A long curve goes in even steps."""
    size, last = len(sheet.entries), len(sheet.curve) - 1
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100, last) if last <= n * _ROWS)
    rows: list[tuple[object, ...]] = [("entries", "risk", "you lose", f"{STREAK_DAYS} days", "")]
    for entries in sorted({*range(0, last, step), size, last}):
        risk = sheet.curve[entries]
        bar = "#" * round(_BAR_WIDTH * streak(risk))
        mark = f"{bar} this card".lstrip() if entries == size else bar
        rows.append((entries, risk_text(risk), odds(risk), streak_text(risk), mark))
    return table(rows, (2, 4))
