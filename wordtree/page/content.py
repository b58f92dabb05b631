"""The page's data, which `scripts/files/library.js` reads."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from wordtree.batch.table import COLUMNS, Row, TableGame, best_first
from wordtree.formats.own import sheet_json, tree_json
from wordtree.formats.own.layout import game_json, pin_json
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.history import last_days, shipped_history
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree, stats_of
from wordtree.model.words import NAMED_LISTS, ListId, WordList, named_lists, named_set

_MOST_SHARED = 9  # One digit.


class StrategyFile(NamedTuple):
    """A strategy that is playable in this game. The page trusts that it is.

    A sheet's `unwon` is the verifier's. Without it a phone would take seconds to work that out.
    """

    name: str
    strategy: Tree | Sheet
    game: Game
    unwon: Sequence[float] | None = None


class TableFile(NamedTuple):
    """A batch's table, and as much as is known of its game."""

    name: str
    rows: Sequence[Row]
    game: TableGame


def content_json(strategies: Sequence[StrategyFile], tables: Sequence[TableFile]) -> str:
    """Every named list is included, so that the page can check a file that is dropped on it."""
    named = {name: named_lists(name) for name in NAMED_LISTS}
    pairs = [*named.values(), *((file.game.answers, file.game.guesses) for file in strategies)]
    lists = {words.id.sha256: words for pair in pairs for words in pair}
    content = {
        "lists": {sha256: _packed(words) for sha256, words in lists.items()},
        "named": {
            name: {"answers": answers.id.sha256, "guesses": guesses.id.sha256}
            for name, (answers, guesses) in named.items()
        },
        "sets": {name: _packed(named_set(name)) for name in ("common", "dictionary")},
        "past": {
            word: day.isoformat() for word, day in last_days(shipped_history()).items() if day
        },
        "strategies": [
            {"file": file.name, "document": _document(file), "unwon": file.unwon}
            for file in strategies
        ],
        "tables": list(map(_table, tables)),
    }
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    # With no "<", nothing can end the element that holds this. A file's name may not be Unicode.
    return text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()


def _packed(words: WordList) -> dict[str, object]:
    """Each word is a digit that counts the letters shared with the word before, and the rest.

    >>> _packed(WordList("example", ["cloud", "clout", "crane"]))
    {'length': 5, 'packed': '0cloud4t1rane'}
    """
    parts = []
    for before, word in pairwise(["", *words.words]):
        shared = 0
        while shared < _MOST_SHARED and before.startswith(word[: shared + 1]):
            shared += 1
        parts.append(f"{shared}{word[shared:]}")
    return {"length": len(words.words[0]), "packed": "".join(parts)}


def _document(file: StrategyFile) -> object:
    """The strategy as its own file has it, but in the game that it is shown in."""
    strategy, game = file.strategy, _game_id(file.strategy.game, file.game.id)
    if isinstance(strategy, Sheet):
        optional = {"stop_at": strategy.stop_at, "risk": strategy.risk}
        return {
            "format": sheet_json.FORMAT,
            "version": sheet_json.VERSION,
            "game": game_json(game),
            "opening": strategy.opening,
            **{key: value for key, value in optional.items() if value is not None},
            "entries": list(map(pin_json, strategy.entries)),
        }
    is_optimal = strategy.stats.optimal and game.has_rules_of(strategy.game)
    tree = replace(strategy, game=game, stats=stats_of(strategy.root, file.game, is_optimal))
    return json.loads(tree_json.tree_text(tree))


def _game_id(recorded: GameId, played: GameId) -> GameId:
    """A list keeps the name that the strategy gives it, wherever its words were found."""

    def named(own: ListId, found: ListId) -> ListId:
        return own if own.sha256 == found.sha256 else found

    answers = named(recorded.answers, played.answers)
    return replace(played, answers=answers, guesses=named(recorded.guesses, played.guesses))


def _table(table: TableFile) -> dict[str, object]:
    """Openers that follow each other with the same figures share a row."""

    def figures(row: Row) -> tuple[object, ...]:
        return row[1 : len(COLUMNS) if row.verdict == "wins" else 2]

    runs = groupby(best_first(table.rows), figures)
    rows = [([row.opener for row in run], *shared) for shared, run in runs]
    game = {key: value or None for key, value in table.game._asdict().items()}
    limit = game.pop("max_guesses") or ""
    max_guesses = int(limit) if limit.isdecimal() else None
    return {"file": table.name, **game, "maxGuesses": max_guesses, "rows": rows}
