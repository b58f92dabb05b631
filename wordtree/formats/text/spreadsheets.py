"""What a spreadsheet does to the cells of a CSV file, which can't be asked of it or turned off."""

import re
from contextlib import suppress
from datetime import date, timedelta

# It takes true and false for booleans, and saves them in capitals and in its user's language.
# FALSE is an opener too, so without these words no table would survive being saved again.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda истина"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda ложь"
BOOLEANS = dict.fromkeys(_TRUE.split(), "true") | dict.fromkeys(_FALSE.split(), "false")

# It also saves a number as its user's country writes it. 1.2.2024 is a date.
NUMBER = re.compile(r"(?!\d+\.\d\d?\.\d)[-+\u2212]?[.,]?\d[\d.,'\u2019\s]*+(e[-+]?\d+)?%?")
_BARE = str.maketrans("\u2212", "-", "'\u2019 \u202f\u2009%")
_SPELLING = r"[-+]?(\d*|[1-9]\d?\d?(\{thousands}\d\d\d)+)(\{point}\d*)?(e[-+]?\d+)?"

# And so it saves a date. A space may be beside a month's name, but not between its numbers.
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?:{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|\w+ber)?"
_DAY, _MONTH, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", rf"(?P<m>\d\d?|{MONTH})", r"(?P<y>(20)?\d\d)"
_DAY_ZERO = date(1899, 12, 30)  # A date that lost its format is a count of the days since.
_DATE_ORDERS = [
    re.compile(rf"(?<![\w/.]){order}(?!\d|[/.]\d)")
    for order in (
        rf"(?P<y>20\d\d)[-/.]{_MONTH}[-/.]{_DAY}",
        rf"{_MONTH}(?:[-/.]|(?<!\d)\.? ){_DAY}(?:[-/.]|,? +){_YEAR}",
        rf"{_DAY}(?:[-/.]|\.? (?!\d)){_MONTH}(?:[-/.]|(?<!\d),? +){_YEAR}",
    )
]


def as_cell(word: str) -> str:
    """A word for a CSV file, which a spreadsheet will not run as a formula.

    >>> as_cell("-1+2=1"), from_cell(as_cell("-1+2=1")), as_cell("raise")
    ("'-1+2=1", '-1+2=1', 'raise')
    """
    return f"'{word}" if word.startswith(("=", "+", "-", "@", "'")) else word


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")


def restored(cell: object, length: int, column: str) -> str | None:
    """The word of this length that was made a boolean. But for openers, FALSO may be Spanish."""
    text = str(cell).strip()
    meant = BOOLEANS.get(text.lower(), "") if text.isupper() else ""
    is_changed = len(text) != length or (column == "opener" and text.lower() != meant)
    return meant if len(meant) == length and is_changed else None


def numbers_of(cells: list[str]) -> tuple[list[float | None], str]:
    """A column's numbers, with the decimal mark that reads most of them, or else with the point.

    The text is a cell such as 1,234 if the mark is in doubt, and that changes their proportions.

    >>> numbers_of(["0,5", "1.234", "25%", "n/a"]), numbers_of(["1.234", "5"])
    (([0.5, 1234.0, 0.25, None], ''), ([1.234, 5.0], '1.234'))
    """
    texts = {cell: cell.translate(_BARE) for cell in set(cells) if NUMBER.fullmatch(cell)}
    by_point, by_comma = _numbers(texts, ".", ","), _numbers(texts, ",", ".")
    values = max(by_point, by_comma, key=len)
    doubtful = [cell for cell in values if by_point.get(cell) != by_comma.get(cell)]
    is_in_doubt = len(by_point) == len(by_comma) > len(doubtful)
    if not all(cell.endswith("%") for cell in values):
        values = {cell: value / 100 if "%" in cell else value for cell, value in values.items()}
    return [*map(values.get, cells)], min(doubtful, default="") if is_in_doubt else ""


def _numbers(texts: dict[str, str], point: str, thousands: str) -> dict[str, float]:
    spelling = re.compile(_SPELLING.format(point=point, thousands=thousands))
    return {
        cell: float(text.replace(thousands, "").replace(point, "."))
        for cell, text in texts.items()
        if spelling.fullmatch(text)
    }


def dates_of(texts: list[str]) -> list[date | None] | None:
    """The last date in each text, or None if either the day or the month may come first.

    Wordle has an answer every day, so the true order reads most rows, and spans the least time.

    >>> [str(day) for day in dates_of(["1/2/24", "2/2/24", ""])], dates_of(["1/2/24"])
    (['2024-02-01', '2024-02-02', 'None'], None)
    """

    def doubts(days: list[date | None]) -> tuple[int, int]:
        known = [day.toordinal() for day in days if day] or [0]
        return days.count(None), max(known) - min(known)

    serials = [re.search(r"(?<!\S)4[4-9]\d{3}(?!\S)", text) for text in texts]
    if texts[2:] and all(serials) and not any(order.search(texts[0]) for order in _DATE_ORDERS):
        return [_DAY_ZERO + timedelta(int(found[0])) for found in serials if found]
    readings = ([_last_date(order, text) for text in texts] for order in _DATE_ORDERS)
    best, second, _ = sorted(readings, key=doubts)
    return None if best != second and doubts(best) == doubts(second) else best


def _last_date(order: re.Pattern[str], text: str) -> date | None:
    days = []
    for found in order.finditer(text):
        month = found["m"] if found["m"].isdigit() else _MONTHS.index(found["m"][:3]) + 1
        with suppress(ValueError):
            days.append(date(2000 + int(found["y"][-2:]), int(month), int(found["d"])))
    return max(days, default=None)
