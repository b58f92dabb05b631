"""A sheet: the least that a player must memorise."""

from dataclasses import dataclass
from functools import cached_property

from wordtree.model.free_pick import example_game
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.restoring_game import restored_game
from wordtree.model.rules import Move, capitals
from wordtree.model.tree import Pin, Request


@dataclass(frozen=True)
class Sheet:
    """Play the opening. Then play the entry for the game so far, or else a free word that fits.

    The player leaves the opening once its rows have `stop_at` green or yellow tiles in all. If the
    game has a vocabulary, the `pins` say which entries need not keep to it.

    The `risk` is the share of games that are lost, with the game's slips and habit. It is None if
    no game can be lost. A sheet of a chosen size also has a `curve`, whose item n is the least risk
    that its search found with n entries.
    """

    game: GameId
    opening: tuple[str, ...]
    entries: tuple[Pin, ...]
    pins: tuple[Pin, ...] = ()
    stop_at: int | None = None
    risk: float | None = None
    curve: tuple[float, ...] = ()

    def __repr__(self) -> str:
        opening = capitals(", ".join(self.opening))
        return f"<Sheet: {opening}, {count_entries(self)} ({self.game})>"

    @property
    def words(self) -> int:
        """How many different words its entries play."""
        return len({entry.play for entry in self.entries})

    def play(self, answer: str) -> tuple[Move, ...]:
        """Return one game that the sheet allows for this answer, even if it is lost."""
        return example_game(self._own_game, self.guess_after, self._own_game.spelt(answer))

    def guess_after(self, moves: tuple[Move, ...]) -> str | None:
        """Return the word to play, or None where the choice is free."""
        return self.opening_guess(moves) or self._plays.get(moves)

    def opening_guess(self, moves: tuple[Move, ...]) -> str | None:
        """Return the opening's next word, or None once the opening is over."""
        return self.request.opening_guess(moves, self.game.mode)

    @cached_property
    def request(self) -> Request:
        return Request(self.opening, self.pins, "any", self.stop_at)

    @cached_property
    def _plays(self) -> dict[tuple[Move, ...], str]:
        return {entry.after: entry.play for entry in self.entries}

    @cached_property
    def _own_game(self) -> Game:
        return restored_game(self.game, is_sheet=True)


def count_entries(sheet: Sheet) -> str:
    return f"{len(sheet.entries)} {'entry' if len(sheet.entries) == 1 else 'entries'}"
