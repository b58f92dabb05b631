"""A series of games, each with the history that the player could know on its morning."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.formats.games_file import GameRecord, parse_games, read_games
from wordtree.formats.text.files import FileName
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.history import Day, as_date, as_history
from wordtree.model.position import is_won
from wordtree.model.rules import Move, capitals, parse_move
from wordtree.model.weights import LIKELY, LIKELY_WITH_PAST
from wordtree.progress import Progress
from wordtree.solving.advice.review import Grade, read_played

Date = datetime.date | str
Games = FileName | Iterable[str | Iterable[object]]
"""A file of games, or its lines. A line may also be a list of a date and words."""


class Review(NamedTuple):
    """The grades of one game of a series, and the `game` in which they were given."""

    date: datetime.date | None
    moves: list[Grade]
    game: GameId

    def __repr__(self) -> str:
        return f"<Review: {self.date or 'no date'}, {' '.join(m.guess for m in self.moves)}>"

    @property
    def won(self) -> bool:
        return is_won([Move(self.moves[-1].guess, self.moves[-1].pattern)])

    @property
    def wasted(self) -> float:
        return sum(grade.wasted for grade in self.moves)


@dataclass(frozen=True)
class Series:
    """The reviews of several games, in the order in which they were given."""

    games: list[Review]

    def __repr__(self) -> str:
        return f"<Series: {self.won:,} of {len(self.games):,} won>"

    @property
    def won(self) -> int:
        return sum(review.won for review in self.games)

    @property
    def mean(self) -> float | None:
        """The mean number of guesses in the games that were won, or None if none was."""
        return fmean(len(r.moves) for r in self.games if r.won) if self.won else None

    @property
    def streak(self) -> int:
        """The number of games won since the last loss."""
        order = _in_order_of_play([review.date for review in self.games])
        return len(list(takewhile(lambda index: self.games[index].won, reversed(order))))

    @property
    def wasted(self) -> float:
        """The mean number of guesses a game that better moves would have saved."""
        return fmean(review.wasted for review in self.games)


def on_the_morning(game: Game, date: Date | None, earlier: Sequence[Day] = ()) -> Game:
    """Return the game with only the history that was known before the day `date`.

    The days of `earlier` are added to that history. The default day is the game's own, or today.
    """
    day = as_date(date or game.options.get("date") or datetime.date.today())
    is_forecast = game.id.weights and game.id.weights.name in (LIKELY, LIKELY_WITH_PAST)
    if not (is_forecast or "past" in game.options):
        return game  # To give it a history would also switch the forecast on.
    if day == game.options.get("date") and not earlier:
        return game
    return game.changed(past=[*as_history(game.options.get("past") or ()), *earlier], date=day)


def review_series(
    game: Game,
    games: Games,
    date: Date | None,
    grade: Callable[[Game, tuple[Move, ...]], list[Grade]],
    progress: Progress,
) -> Series:
    """Return a `Series` with the games graded. A game with no date counts as played on `date`."""
    records = _records(games, game.guesses.length)
    played, reviews, earlier = _checked_moves(game, records), dict[int, Review](), list[Day]()
    for index in _in_order_of_play([record.date for record in records]):
        record, moves = records[index], played[index]
        progress(len(reviews), len(records), record.where)
        known = on_the_morning(game, record.date or date, earlier)
        reviews[index] = Review(record.date, grade(known, moves), known.id)
        if answer := _answer(record):
            earlier.append(Day(game.spelt(answer), record.date))
    return Series([reviews[index] for index in range(len(records))])


def _records(games: Games, length: int) -> list[GameRecord]:
    if isinstance(games, str | PathLike):
        return read_games(Path(games), length)
    given = list(games)
    if records := [record for record in given if isinstance(record, GameRecord)]:
        return records
    lines = [(f"game {number}", _as_line(game)) for number, game in enumerate(given, 1)]
    return parse_games("games", lines, length)


def _as_line(item: object) -> str:
    if isinstance(item, Iterable) and not isinstance(item, str | Move):
        return " ".join(_as_line(part) for part in item if part is not None)
    return str(item)


def _checked_moves(game: Game, records: list[GameRecord]) -> list[tuple[Move, ...]]:
    """Return the moves of every game, or refuse the first that can't be true, before any search."""
    played, answer_on = [], {day.date: day.word for day in game.history}
    for record in records:
        try:
            played.append(moves := read_played(game, record.items))
            if not is_won(moves) and len(moves) < game.max_guesses:
                raise InputError("this game was neither won nor lost")
            answer = game.spelt(_answer(record)) if game.history and record.date else ""
            if answer and (known := answer_on.setdefault(record.date, answer)) != answer:
                truth = f"the answer on {record.date} was {capitals(known)}"
                raise InputError(f"its last word is {capitals(answer)}, but {truth}")
        except InputError as error:
            raise InputError(f"{record.where}: {error}") from None
    return played


def _answer(record: GameRecord) -> str:
    """Return the answer of a recorded game, or "" if it was lost and only its moves are given."""
    word, _, colours = record.items[-1].partition(":")
    return word if not colours or is_won([parse_move(record.items[-1])]) else ""


def _in_order_of_play(dates: Sequence[datetime.date | None]) -> list[int]:
    """Return the games' indices, the earliest game first.

    If some have no date, the list is taken to run forwards, unless its dates run backwards.
    """
    indices, known = list(range(len(dates))), [date for date in dates if date]
    if len(known) == len(dates):
        return sorted(indices, key=known.__getitem__)
    return indices[::-1] if known and known[0] > known[-1] else indices
