"""The page's data, which `scripts/files/library.js` reads."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import orjson

from wordtree.batch.table import Row, TableGame
from wordtree.formats.own import sheet_json, tree_json
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.history import shipped_history
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Node, Tree, stats_of
from wordtree.model.words import NAMED_LISTS, ListId, named_lists, named_set
from wordtree.page.packing import packed_list, packed_table, packed_tree
from wordtree.verifier.sheets import SheetReport

# The strategies that came with the releases whose pages did not yet keep a copy of the strategy
# beside a player's games and progress. Later releases add nothing to it.
_FORMER = Path(__file__).parent / "former.json"
_SETS = ("common", "dictionary", "plausible", "inflected", "offensive")


class StrategyFile(NamedTuple):
    """A strategy that is playable in this game. The page trusts that it is.

    A sheet's `report` is the verifier's. Without it a phone would take seconds over the figures.
    """

    name: str
    strategy: Tree | Sheet
    game: Game
    report: SheetReport | None = None


class TableFile(NamedTuple):
    """A batch's table, and as much as is known of its game."""

    name: str
    rows: Sequence[Row]
    game: TableGame


PageFile = StrategyFile | TableFile


def content_json(files: Sequence[PageFile]) -> str:
    """Return the data. It has every named list, so that the page can check any file of those."""
    strategies = [file for file in files if isinstance(file, StrategyFile)]
    named = {name: named_lists(name) for name in NAMED_LISTS}
    pairs = [*named.values(), *((file.game.answers, file.game.guesses) for file in strategies)]
    lists = {words.id.sha256: words for pair in pairs for words in pair}
    content = {
        "lists": {sha256: packed_list(words) for sha256, words in lists.items()},
        "named": {
            name: {"answers": answers.id.sha256, "guesses": guesses.id.sha256}
            for name, (answers, guesses) in named.items()
        },
        "sets": {name: packed_list(named_set(name)) for name in _SETS},
        "past": [(day.word, day.date) for day in shipped_history()],
        "strategies": list(map(_record, strategies)),
        "former": orjson.loads(_FORMER.read_bytes()),
        "tables": [_table(file) for file in files if isinstance(file, TableFile)],
    }
    # With no "<", nothing can end the element that holds this.
    return orjson.dumps(content).decode().replace("<", "\\u003c")


def _record(file: StrategyFile) -> dict[str, object]:
    """Return the strategy as its own file has it, but packed, and in the game that it is shown in.

    `scripts/files/held.js` describes the keys that a file does not have.
    """
    strategy, game = file.strategy, _game_id(file.strategy.game, file.game.id)
    if isinstance(strategy, Sheet):
        document = sheet_json.sheet_document(replace(strategy, game=game, pins=(), curve=()))
        return {"file": file.name, **document, **(_outcome(file.report) if file.report else {})}
    is_optimal = strategy.stats.optimal and game.has_rules_of(strategy.game)
    stats = stats_of(strategy.root, file.game, is_optimal)
    bare = replace(strategy, game=game, stats=stats, root=Node(strategy.root.guess, 1, {}))
    document = orjson.loads(tree_json.tree_text(bare))
    return {"file": file.name, **document, "packed": packed_tree(strategy.root)}


def _outcome(report: SheetReport) -> dict[str, object]:
    figures = {"total": report.total, "risk": report.risk}
    return {"unwon": report.unwon, "figures": figures | {"usualRisk": report.risk_with_usual_slips}}


def _game_id(recorded: GameId, played: GameId) -> GameId:
    """Return the game that is played, with the names that the strategy gives to its lists."""

    def named(own: ListId, found: ListId) -> ListId:
        return replace(found, name=own.name) if own.sha256 == found.sha256 else found

    answers = named(recorded.answers, played.answers)
    return replace(played, answers=answers, guesses=named(recorded.guesses, played.guesses))


def _table(table: TableFile) -> dict[str, object]:
    game = {key: value or None for key, value in table.game._asdict().items()}
    limit = game.pop("max_guesses") or ""
    max_guesses = int(limit) if limit.isdecimal() else None
    return {"file": table.name, **game, "maxGuesses": max_guesses, "rows": packed_table(table.rows)}
