"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Collection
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

_ORDERS = {"year": "ymd", "month": "mdy", "day": "dmy"}
_DAY_ZEROS = {1900: date(1899, 12, 30), 1904: date(1904, 1, 1)}


def readings_of(texts: Collection[str]) -> dict[str, dict[str, date]]:
    """Return each way to read these dates, by its name, with the days of the game that it finds."""
    readings = {
        f"with the {first} first": {text: _calendar_day(text, order) for text in texts}
        for first, order in _ORDERS.items()
    }
    for year, zero in _DAY_ZEROS.items():
        days = {text: zero + timedelta(int(text[:5])) for text in texts if SERIAL.fullmatch(text)}
        readings[f"as a spreadsheet's days since {year}"] = days
    return {
        name: {t: d for t, d in days.items() if d >= FIRST_DAY} for name, days in readings.items()
    }


def _calendar_day(text: str, order: str) -> date:
    """Return the day, or `date.min` for none. A full year or a month's name overrules the order."""
    parts = re.findall(r"\d+|[a-z]{3,}", text)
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
        return date.min
