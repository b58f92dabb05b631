"""Where an opener stands in a table that comes with wordtree."""

from typing import NamedTuple

from wordtree.batch.opened_table import OpenedTable
from wordtree.batch.table import TableGame, read_table_game
from wordtree.model.game_id import GameId
from wordtree.model.shipped import TREES


class Standing(NamedTuple):
    """`rank` is None if the opener is not one of the winners."""

    rank: int | None
    winners: int
    best: str
    best_total: int


def standing_of(total: int | None, game: GameId) -> Standing | None:
    """Return the standing of a least total, or None if no finished table has this game."""
    code = TableGame.of(game).game
    games = {path: read_table_game(path) for path in sorted(TREES.glob("*.csv"))}
    if not (paths := [path for path, found in games.items() if found and found.game == code]):
        return None
    table = OpenedTable(paths[0])
    if not (table.is_proven and table.winners):
        return None
    rank, best = None if total is None else table.rank_of(total), table.winners[0]
    return Standing(rank, len(table.winners), best.opener, best.total)
