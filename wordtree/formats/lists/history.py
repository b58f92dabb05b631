"""Reading past answers, each with its day if the file gives it."""

import re
from collections import Counter
from datetime import date
from pathlib import Path

from wordtree.errors import Note, no_note
from wordtree.formats.lists.dates import ANY_DATE, readings_of
from wordtree.formats.lists.headings import read_table
from wordtree.formats.lists.tables import FLAGS, Column, UserTable
from wordtree.formats.lists.words import listed_words
from wordtree.formats.text.spreadsheets import BOOLEANS
from wordtree.model.history import FIRST_DAY, Day, History, shipped_history
from wordtree.model.words import quoted

_NAMES = {"date", "day", "print_date", "datum", "fecha", "data"}
_UNUSED = {"", "0", "no", "never", "unused", *(w for w in BOOLEANS if BOOLEANS[w] == "false")}
_MARKS = {*_UNUSED, *FLAGS, "1", "x", "used"}


def read_past(path: Path, note: Note = no_note) -> History:
    """Return each past answer with each of its days, in the file's order."""
    table = read_table(path, note)
    chosen = [column for column in table.columns if column.is_chosen and column.is_dates]
    column, words = listed_words(table, [c for c in table.columns if c not in chosen], True)
    if not column:
        return [Day(word) for word in words]
    others = [other for other in table.columns if other.number != column.number]
    dated = [other for other in others if other.is_dates]
    dated = chosen or [other for other in dated if other.name in _NAMES] or dated
    cells = table.cells(table.only("dates", dated)) if dated else [""] * len(words)
    found = []  # Each date as the file has it, after its row.
    for row, cell in enumerate(cells):
        texts = [match[0] for match in ANY_DATE.finditer(cell)]
        # Digits that make no date are kept, to be refused. A blank or #DIV/0! is no date.
        found += [(row, text) for text in texts or [cell if re.match(r"[^#]*\d", cell) else ""]]
    days = _days(table, words, found)
    rows = [(row, days.get(text)) for row, text in found]
    for other in others:
        _check_used(table, other, words, rows)
    if others and (undated := sum(not day for _, day in rows)):
        note(f"{table.name}: {undated:,} of its past answers have no date")
    return [Day(words[row], day, table.lines[row] if table.lines else 0) for row, day in rows]


def _check_used(
    table: UserTable, column: Column, words: list[str], rows: list[tuple[int, date | None]]
) -> None:
    """Refuse a row that this column marks as unused, as a list of all words might."""
    is_called_used = re.search(r"(?<![a-z])(is)?used", column.name)
    if not (is_called_used or _MARKS.issuperset(column.cells)):
        return
    marks = table.cells(column)
    # Other marks on a dated row may mean anything. The game deals with shared and future days.
    counts = Counter(day for _, day in rows if day and day < date.today())
    for row, day in rows:
        if marks[row] in _UNUSED and (not day or (is_called_used and counts[day] == 1)):
            problem = f"{column} may mean that {quoted(words[row])} was never the answer"
            raise table.error(row, f"{problem}. Keep only the rows of past answers")


def _days(table: UserTable, words: list[str], found: list[tuple[int, str]]) -> dict[str, date]:
    """Return each date's day in the reading that fits a history best, unless two fit as well."""
    known, today = {day.date: day.word for day in shipped_history()}, date.today()
    readings = readings_of({text for _, text in found})

    def misfit(days: dict[str, date]) -> tuple[int, int, int]:
        """Return the rows with no day, the days spanned, and the days that can't be true."""
        pairs = [(words[row], days[text]) for row, text in found if text in days]
        span = (max(days.values()) - min(days.values())).days if days else 0
        untrue = sum(day > today or known.get(day, word) != word for word, day in pairs)
        return len(found) - len(pairs), span, untrue

    name, best = min(readings.items(), key=lambda reading: misfit(reading[1]))
    for row, text in found:
        if text and text not in best:
            raise table.error(row, f"{quoted(text)} is no day since the game began on {FIRST_DAY}")
    rivals = [days for days in readings.values() if days != best and len(days) == len(best)]
    if misfit(best) in map(misfit, rivals):
        table.note(f"{table.name}: its dates were left out, as they can be read in two ways")
        return {}
    if rivals:
        table.note(f"{table.name}: its dates were read {name}")
    return best
