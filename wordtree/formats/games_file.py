"""A player's record of games: one a line, with a date if it is known, and then its words."""

import datetime
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordtree.errors import InputError, Note, no_note
from wordtree.formats.lists.dates import DATE, SERIAL, readings_of
from wordtree.formats.lists.splitting import pieces, split_file
from wordtree.model.history import FIRST_DAY
from wordtree.model.words import quoted

_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?\.? "
_TIME = r"[ t]\d\d?:\d\d[\d:.]*(?: ?[ap]m\b)?(?:z| ?[+-]\d\d:?\d\d)?"
_HEADINGS = {"date", "day", "answer", "1", "my", "wordle"}


class GameRecord(NamedTuple):
    where: str  # The file and the line, for a message.
    date: datetime.date | None
    items: list[str]  # Its words, or its moves.


def read_games(path: Path, length: int, note: Note = no_note) -> list[GameRecord]:
    """Return the games in a file, whose words should have this length."""
    table = split_file(path, note)
    lines = [(table.at(number), " ".join(pieces(row))) for number, row in enumerate(table.rows)]
    return parse_games(table.name, lines, length, note)


def parse_games(
    name: str, lines: Iterable[tuple[str, str]], length: int, note: Note = no_note
) -> list[GameRecord]:
    """Return the games on some lines, each given after its place. Headings above are skipped."""
    rows: list[tuple[str, str, list[str]]] = []
    for where, line in lines:
        day, items = _date_and_items(line, length)
        if not (rows or day) and _is_heading(items, length):
            note(f"{where}: {quoted(line)} was skipped as a heading")
        elif items:
            # A table with a column for the answer repeats the last guess of a game that was won.
            rows.append((where, day, items[:-1] if items[-1:] == items[-2:-1] else items))
    if not rows:
        raise InputError(f"{name} has no games: write one a line, as 2026-11-07 raise crate prate")
    days = _days({text: where for where, text, _ in rows if text})
    return [GameRecord(where, days.get(text), items) for where, text, items in rows]


def _date_and_items(line: str, length: int) -> tuple[str, list[str]]:
    """Return the date with which a line starts, or "" if it has none, and its other items."""
    rest = re.sub(rf"(?<=\d){_TIME}", "", re.sub(f"^{_WEEKDAY}", "", line.lower()), count=1)
    day = DATE.match(rest) or re.match(rf"{SERIAL.pattern}\b", rest)
    # In a game of numbers or sums, a word may look like a date.
    if not day or (len(day[0]) == length and not any(map(str.isalpha, rest))):
        return "", line.split()
    return day[0], rest[day.end() :].removeprefix(":").split()


def _is_heading(items: list[str], length: int) -> bool:
    others = [item for item in items if len(item.partition(":")[0]) != length]
    return 2 * len(others) > len(items) or not _HEADINGS.isdisjoint(others)


def _days(places: dict[str, str]) -> dict[str, datetime.date]:
    """Return the day of each date, in the one reading that suits them all, or refuse them.

    A reading with days gone by comes before one with days to come.
    """
    today = datetime.date.today()
    readings = readings_of(places).values()

    def misfit(days: dict[str, datetime.date]) -> tuple[int, bool]:
        return len(places) - len(days), any(day > today for day in days.values())

    best = min(readings, key=misfit)
    rivals = [
        days for days in readings if misfit(days) == misfit(best) and len(days) == len(places)
    ]
    for text, where in places.items():
        if text not in best:
            raise InputError(f"{where}: {quoted(text)} is no day since the game began, {FIRST_DAY}")
        if len(days := sorted({str(days[text]) for days in rivals})) > 1:
            raise InputError(f"{where}: {quoted(text)} may be {' or '.join(days)}: write which")
    return best
