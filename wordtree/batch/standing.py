"""Where an opener stands in a table that comes with wordtree."""

from pathlib import Path
from typing import NamedTuple

from wordtree.batch.table import read_table
from wordtree.model.game import Game

_FOLDER = Path(__file__).parents[2] / "trees"  # Only a clone has it.
_PROVEN_BEST = 100  # In a table that is not finished, `best` has proved so many the best.


class Standing(NamedTuple):
    """`rank` is None if the opener comes after all the `proven` ones."""

    rank: int | None
    proven: int
    best: str
    best_total: int


def standing_of(total: int | None, game: Game) -> Standing | None:
    """For an opener's least total, or None if it loses. Only the best rows can rank it."""
    path = _FOLDER / f"openers.{game.mode}.csv"
    if not (game.id.has_rules_of(Game(mode=game.mode).id) and path.is_file()):
        return None
    winners = [row for row in read_table(path) if row.verdict == "wins"]
    proven = winners if all(row.optimal for row in winners) else winners[:_PROVEN_BEST]
    if not proven:
        return None
    better = sum(total is None or row.total < total for row in proven)
    rank = better + 1 if better < len(proven) else None
    return Standing(rank, len(proven), proven[0].opener, proven[0].total)
