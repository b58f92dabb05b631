"""The history of the real game: which word was the answer on which day."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from os import PathLike
from typing import NamedTuple

from wordtree.errors import InputError, Note
from wordtree.model.shipped import WORDLISTS
from wordtree.model.words import WordList, counted, quoted

FIRST_DAY = datetime.date(2021, 6, 19)


class Day(NamedTuple):
    """A word that has been the answer, with its date and its line in a file, if those are known."""

    word: str
    date: datetime.date | None = None
    line: int = 0


History = Sequence[Day]

Past = Mapping[str, datetime.date | None] | Iterable[str | tuple[str, datetime.date | None] | Day]
"""The forms in which a program may give a history: words, or words with their dates."""


@cache
def shipped_history() -> History:
    lines = (WORDLISTS / "past-answers.tsv").read_text("utf-8").splitlines()[1:]
    return tuple(Day(word, datetime.date.fromisoformat(day)) for day, word in map(str.split, lines))


def as_history(past: Past) -> History:
    if isinstance(past, str | PathLike):
        raise InputError(
            f"past must be a list of words or a mapping from word to date, and not {past!r:.60}"
        )
    rows = past.items() if isinstance(past, Mapping) else past
    days = [Day(row) if isinstance(row, str) else Day(*row) for row in rows]
    return tuple(day._replace(date=day.date and as_date(day.date)) for day in days)


def as_date(value: object) -> datetime.date:
    """Return the day of a date, of a date with a time, or of text such as "2026-11-07"."""
    try:
        return datetime.datetime.fromisoformat(str(value)).date()
    except ValueError:
        raise InputError(f"{quoted(str(value))} is not a date such as 2026-11-07") from None


def checked_history(own: History, accepted: WordList, note: Note) -> History:
    """Return a user's history without the days to come, or refuse it if it can't be true."""
    today = datetime.date.today()
    known = [day for day in own if not day.date or day.date <= today]
    if to_come := len(own) - len(known):  # To name their words would spoil those games.
        note(f"the history has {counted(to_come, 'day')} still to come, which is left out")
    # Another guess list is another game, which has its own word on each day.
    word_on = {day.date: day.word for day in shipped_history() if accepted.is_named}
    words_on = Counter(date for _, date in {(day.word, day.date) for day in known})
    for word, date, line in known:
        where = f"the history, line {line}" if line else "the history"
        if date and date < FIRST_DAY and accepted.is_named:
            raise InputError(f"{where}: {date} is before the game began, on {FIRST_DAY}")
        if word not in accepted:
            raise InputError(f"{where}: {quoted(word)} is not a word that the game accepts")
        if date and words_on[date] > 1:
            raise InputError(f"{where}: {words_on[date]:,} words share one day, {date}")
        if date and (other := word_on.get(date, word)) != word:
            raise InputError(
                f"{where}: {quoted(word)} is dated {date}, when {other} was the answer"
            )
    return known


def before(history: History, date: datetime.date | None) -> History:
    """Return what was known on the morning of a day. A word with no date is always known."""
    return [day for day in history if not (date and day.date and day.date >= date)]


def last_days(history: History) -> dict[str, datetime.date | None]:
    """Return each word's latest date, or None for a word that has no date at all."""
    dated = sorted((day.date, day.word) for day in history if day.date)
    return dict.fromkeys(day.word for day in history) | {word: date for date, word in dated}


def days_lacking(history: History, date: datetime.date) -> int:
    """Return how many of the game's days before this one have no answer in the history."""
    known = {day.date for day in history if day.date and FIRST_DAY <= day.date < date}
    return max((date - FIRST_DAY).days, 0) - len(known)
