"""Where an opener stands in a table that comes with wordtree."""

from pathlib import Path
from typing import NamedTuple

from wordtree.batch.table import read_table
from wordtree.model.game import Game

_FOLDER = Path(__file__).parents[2] / "trees"  # Only a clone has it.


class Standing(NamedTuple):
    """`rank` is None if the opener is not one of the winners."""

    rank: int | None
    winners: int
    best: str
    best_total: int


def standing_of(total: int | None, game: Game) -> Standing | None:
    """For an opener's least total, or None if it loses. Only a finished table can rank it."""
    path = _FOLDER / f"openers.{game.mode}.csv"
    if not (game.id.has_rules_of(Game(mode=game.mode).id) and path.is_file()):
        return None
    rows = read_table(path)
    if not all(row.is_finished(optimal=True) for row in rows):
        return None
    winners = [row for row in rows if row.verdict == "wins"]
    rank = None if total is None else 1 + sum(row.total < total for row in winners)
    return Standing(rank, len(winners), winners[0].opener, winners[0].total)
