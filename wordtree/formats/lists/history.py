"""The days in a table of past answers."""

import re
from collections import Counter
from datetime import date

from wordtree.errors import Note
from wordtree.formats.lists.columns import FLAGS, Column, only_column
from wordtree.formats.lists.dates import ANY_DATE, READINGS, day_of
from wordtree.formats.lists.tables import Table
from wordtree.formats.text.spreadsheets import BOOLEANS
from wordtree.model.history import FIRST_DAY, Day, History, shipped_history
from wordtree.model.words import quoted

_NAMES = {"date", "day", "print_date", "datum", "fecha", "data"}
_UNUSED = {"", "0", "no", "never", "unused", *(w for w in BOOLEANS if BOOLEANS[w] == "false")}
_MARKS = {*_UNUSED, *FLAGS, "1", "x", "used"}


def history_of(table: Table, words: list[str], others: list[Column], note: Note) -> History:
    """Return each row's word with each of its days, which are in one of the other columns."""
    dated = [column for column in others if column.is_dates]
    chosen = [column for column in dated if column.is_called(table.choice)]
    dated = chosen or [column for column in dated if column.name in _NAMES] or dated
    cells = table.cells(only_column(table, "dates", dated).number) if dated else [""] * len(words)
    found = []  # Each date as the file has it, after its row.
    for row, cell in enumerate(cells):
        texts = [match[0] for match in ANY_DATE.finditer(cell)]
        # Digits that make no date are kept, to be refused. A blank or #DIV/0! is no date.
        found += [(row, text) for text in texts or [cell if re.match(r"[^#]*\d", cell) else ""]]
    days = _days(table, words, found, note)
    rows = [(row, day) for (row, _), day in zip(found, days, strict=True)]
    for column in others:
        if (unused := _unused_row(table, column, rows)) is not None:
            problem = f"{column} may mean that {quoted(words[unused])} was never the answer"
            raise table.error(unused, f"{problem}. Keep only the rows of past answers")
    if others and None in days:
        note(f"{table.name}: {days.count(None):,} of its past answers have no date")
    return [Day(words[row], day, table.lines[row] if table.lines else 0) for row, day in rows]


def _unused_row(table: Table, column: Column, rows: list[tuple[int, date | None]]) -> int | None:
    """Return the first row that this column marks as unused, as a list of all words might."""
    is_called_used = re.search(r"(?<![a-z])(is)?used", column.name)
    if not (is_called_used or _MARKS.issuperset(column.cells)):
        return None
    # Other marks on a dated row may mean anything. The game deals with shared and future days.
    counts = Counter(day for _, day in rows if day and day < date.today())
    doubtful = (row for row, day in rows if not day or (is_called_used and counts[day] == 1))
    marks = table.cells(column.number)
    return next((row for row in doubtful if marks[row] in _UNUSED), None)


def _days(
    table: Table, words: list[str], found: list[tuple[int, str]], note: Note
) -> list[date | None]:
    """Return the days in the reading that fits a history best, or no days if two fit as well."""
    known, today = {day.date: day.word for day in shipped_history()}, date.today()
    readings = {name: [day_of(text, how) for _, text in found] for name, how in READINGS.items()}

    def misfit(name: str) -> tuple[int, int, int]:
        """Return the rows with no day, the days spanned, and the days that can't be true."""
        pairs = [(words[row], d) for (row, _), d in zip(found, readings[name], strict=True) if d]
        numbers = [day.toordinal() for _, day in pairs] or [0]
        untrue = sum(day > today or known.get(day, word) != word for word, day in pairs)
        return len(found) - len(pairs), max(numbers) - min(numbers), untrue

    days = readings[best := min(readings, key=misfit)]
    for (row, text), day in zip(found, days, strict=True):
        if text and not day:
            raise table.error(row, f"{quoted(text)} is no day since the game began on {FIRST_DAY}")
    rivals = [misfit(name) for name in readings if readings[name] != days]
    if misfit(best) in rivals:
        note(f"{table.name}: its dates were left out, as they can be read in two ways")
        return [None] * len(days)
    if any(undated == days.count(None) for undated, _, _ in rivals):
        note(f"{table.name}: its dates were read {best}")
    return days
