"""A player's list of past answers, with the days on which they came, if it has those."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from wordtree.errors import Note, no_note
from wordtree.formats.lists.columns import column_words
from wordtree.formats.lists.tables import MONTH, cleaned
from wordtree.formats.lists.words import read_table, words_of
from wordtree.model.weights import History, merged_history

_DAY, _MONTH, _YEAR = (
    r"(?P<d>\d\d?)(?:st|nd|rd|th)?",
    rf"(?P<m>\d\d?|{MONTH})",
    r"(?P<y>(?:20)?\d\d)",
)
# A space may part the day from a month's name, but between numbers it starts another cell.
_ORDERS = [
    re.compile(rf"(?<![\w/.]){order}(?!\d|[/.]\d)")
    for order in (
        rf"(?P<y>20\d\d)[-/.]{_MONTH}[-/.]{_DAY}",
        rf"{_MONTH}(?:[-/.]|(?<!\d)\.? ){_DAY}(?:[-/.]|,? ){_YEAR}",
        rf"{_DAY}(?:[-/.]|\.? (?!\d)){_MONTH}(?:[-/.]|(?<!\d),? ){_YEAR}",
    )
]
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905


def read_past(path: Path, note: Note = no_note) -> History:
    table = read_table(path, note)
    listed, column = words_of(table, note, may_be_empty=True)
    words = column_words(table, column, no_note) if column else []
    texts = [" ".join(cleaned(row)) for row in table.rows] if words else []
    best, *others = sorted(
        ([_day(order, text) for text in texts] for order in _ORDERS), key=_doubts
    )
    if any(days != best and _doubts(days) == _doubts(best) for days in others):
        note(f"{table.name}: its dates were left out, as the day or the month may come first")
        best = []
    dated = ({word: day} for word, day in zip(words, best, strict=False))
    return merged_history(dict.fromkeys(listed.words), *dated)


def _day(order: re.Pattern[str], text: str) -> date | None:
    """The last one in the text."""
    days = []
    for found in order.finditer(text):
        month = int(found["m"]) if found["m"].isdigit() else _MONTHS.index(found["m"][:3]) + 1
        with suppress(ValueError):
            days.append(date(2000 + int(found["y"][-2:]), month, int(found["d"])))
    return max(days, default=None)


def _doubts(days: list[date | None]) -> tuple[int, int]:
    """There is an answer every day, so the true order reads most rows, and spans the least time."""
    known = [day.toordinal() for day in days if day] or [0]
    return days.count(None), max(known) - min(known)
