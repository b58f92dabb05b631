"""What a spreadsheet does to the cells of a CSV file, and how to undo that."""

import re

# A spreadsheet takes true and false for booleans, and saves them in capitals and in its user's
# language. FALSE is a five-letter word too, so these are needed to get it back.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda истина"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda ложь"
BOOLEANS = dict.fromkeys(_TRUE.split(), "true") | dict.fromkeys(_FALSE.split(), "false")

# It also saves a number as its user's country writes it. 1.2.2024 is a date.
NUMBER = re.compile(r"(?!\d+\.\d\d?\.\d)[-+\u2212]?[.,]?\d[\d.,'\u2019\s]*+(e[-+]?\d+)?%?")
_BARE = str.maketrans("\u2212", "-", "'\u2019 \u202f\u2009%")
_SPELLING = r"[-+]?(\d*|[1-9]\d?\d?(\{thousands}\d\d\d)+)(\{point}\d*)?(e[-+]?\d+)?"


def as_cell(word: str) -> str:
    """Return a word as a cell of a CSV file, which no spreadsheet will run as a formula.

    >>> as_cell("-1+2=1"), from_cell(as_cell("-1+2=1")), as_cell("raise")
    ("'-1+2=1", '-1+2=1', 'raise')
    """
    word = re.sub(r"[\0-\x08\x0e-\x1f]", "?", word)  # A table with these would not be text.
    return f"'{word}" if word.startswith(("=", "+", "-", "@", "'")) else word


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")


def numbers_of(cells: list[str]) -> tuple[list[float | None], str]:
    """Return a column's numbers, with None for each cell that is none, and a cell in doubt.

    The decimal mark is the one that reads the most cells, or else the point. The cell in doubt is
    one such as 1,234, if both marks read them all but give different proportions. It may be empty.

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
