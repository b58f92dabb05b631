"""A table of openers, opened for reading: its ranks, and the game that it is truly of."""

import re
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

from wordtree.batch.folder import TABLE
from wordtree.batch.table import TableGame, best_first, read_table, read_table_game
from wordtree.errors import InputError
from wordtree.formats.text.files import read_text
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.rules import Mode
from wordtree.model.shipped import TREES
from wordtree.model.weights import EQUAL

_HEADER = re.compile(r"(?im)^(?=.*\bopener\b)(?=.*\bverdict\b).*\boptimal\b")
_HEAD = 1000  # The header is within so many characters of the start.


def is_table(path: Path) -> bool:
    """Return whether a file is a table of openers. Other programs' trees may be CSV files too."""
    return path.suffix.lower() == ".csv" and bool(_HEADER.search(read_text(path)[:_HEAD]))


class OpenedTable:
    def __init__(self, path: Path) -> None:
        self.path, self.columns = path, read_table_game(path)
        self.rows = {row.opener: row for row in best_first(read_table(path))}
        self.winners = [row for row in self.rows.values() if row.verdict == "wins"]

    @classmethod
    def at(cls, path: Path) -> Self | None:
        """Return the table of a file or of a batch's folder, or None if it is something else."""
        path = path / TABLE if (path / TABLE).is_file() else path
        return cls(path) if is_table(path) else None

    @classmethod
    def shipped(cls, game: GameId) -> Self | None:
        """Return the finished table of this game that comes with wordtree, if it has a winner."""
        for path in sorted(TREES.glob("*.csv")):
            if (found := read_table_game(path)) and found.game == TableGame.of(game).game:
                table = cls(path)
                return table if table.is_proven and table.winners else None
        return None

    @property
    def is_proven(self) -> bool:
        """Whether every opener has its verdict, and every winner its least total."""
        return all(row.is_finished(optimal=True) for row in self.rows.values())

    def rank_of(self, total: int) -> int:
        """Return the place of this total among the winners. Equal totals share a place."""
        return 1 + bisect_left(self.winners, total, key=lambda row: row.total)

    def game(self) -> Game | None:
        """Return its game, if that can be made from our own lists and has the table's code."""
        if not (columns := self.columns):
            return None
        for lists in (None, columns.lists):
            with suppress(InputError, ValueError):
                game = Game(
                    lists,
                    mode=cast(Mode, columns.mode),
                    max_guesses=int(columns.max_guesses),
                    net=columns.net or "answers",
                    vocabulary=columns.vocabulary or None,
                    weights=columns.weights or EQUAL,
                )
                if TableGame.of(game.id).game == columns.game:
                    return game
        return None
