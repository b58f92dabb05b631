"""Dates as people and spreadsheets write them."""

import re
from datetime import date, timedelta

from wordtree.model.history import FIRST_DAY

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?:{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|\w+ber)?"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"\d\d(?:\d\d)?"
SPELT_DATE = rf"(?:{MONTH}\.?[ -]{_DAY}|{_DAY}\.?[ -]{MONTH}\.?)(?:-|,? +){_YEAR}\b"
DATE = re.compile(rf"(?<![\w/.])(?:{SPELT_DATE}|\d+([-/.])\w+\1\d+(?![\d/]|\.\d))")
# A spreadsheet may save a date as a count of days, with the time as a fraction.
SERIAL = re.compile(r"(4[2-9]\d{3})(?:[.,]\d+)?")
ANY_DATE = re.compile(rf"{DATE.pattern}|^{SERIAL.pattern}$")

# Each way to read a date has an order of its parts, or the day from which a serial date counts.
Reading = str | date
READINGS: dict[str, Reading] = {
    "with the year first": "ymd",
    "with the month first": "mdy",
    "with the day first": "dmy",
    "as a spreadsheet's days since 1900": date(1899, 12, 30),
    "as a spreadsheet's days since 1904": date(1904, 1, 1),
}


def read_day(text: str) -> date | None:
    """Return the day that a text names, or None if it names no day of the game, or may name two.

    >>> [str(read_day(text)) for text in ("2024-02-01", "Feb 1, 2024", "13/2/24", "1/2/24")]
    ['2024-02-01', '2024-02-01', '2024-02-13', 'None']
    """
    if not DATE.fullmatch(text := text.strip().lower()):
        return None
    days = {day for reading in READINGS.values() if (day := day_of(text, reading))}
    return days.pop() if len(days) == 1 else None


def day_of(text: str, reading: Reading) -> date | None:
    """Return the day that one date means in this reading, or None if that is no day of the game."""
    if isinstance(reading, str):
        day = _calendar_day(re.findall(r"\d+|[a-z]{3,}", text), reading)
    else:
        day = reading + timedelta(int(text[:5])) if SERIAL.fullmatch(text) else None
    return day if day and day >= FIRST_DAY else None


def _calendar_day(parts: list[str], order: str) -> date | None:
    """Return the day with these parts. A full year or a month's name overrules the order."""
    try:
        if len(parts[0]) == 4 and parts[0].isdigit():
            order = "ymd"
        elif parts[0].isalpha() or parts[1].isalpha():
            order = "mdy" if parts[0].isalpha() else "dmy"
        part = dict(zip(order, parts, strict=True))
        year = int(part["y"]) + (2000 if len(part["y"]) == 2 else 0)
        month = _MONTHS.index(part["m"][:3]) + 1 if part["m"].isalpha() else int(part["m"])
        return date(year, month, int(part["d"]))
    except (ValueError, IndexError, OverflowError):
        return None
