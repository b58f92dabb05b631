"""Opening a tree or a sheet together with its game."""

from dataclasses import replace
from pathlib import Path

from wordtree.errors import InputError, Note
from wordtree.formats.detect import load_strategy
from wordtree.formats.recorded import OWN_WORDS, MissingListError, game_of
from wordtree.model.game import Game, GameOptions
from wordtree.model.sheet import Sheet
from wordtree.model.tree import IMPORTED, Tree, answers_of
from wordtree.model.words import WordList, quoted


def open_strategy(path: Path, given: GameOptions, note: Note) -> tuple[Tree | Sheet, Game]:
    """A tree or a sheet, and its own game but for the options that were given."""
    strategy = load_strategy(path, given, note)
    try:
        return strategy, game_of(strategy, given, [path.parent, Path()])
    except MissingListError as error:
        raise InputError(
            f"{path} needs the list {quoted(error.name)}, which is neither beside it nor in the "
            f"working folder: name its file with --{error.kind}"
        ) from None


def open_for_reading(path: Path, given: GameOptions, note: Note) -> tuple[Tree | Sheet, Game]:
    """As `open_strategy`, but another program's incomplete tree is taken for the games it has."""
    strategy, game = open_strategy(path, given, note)
    if isinstance(strategy, Tree) and strategy.request.strategy == IMPORTED:
        held = WordList(OWN_WORDS, answers_of(strategy.root))
        if set(held.words) < set(game.answers.words):
            count = f"{len(held):,} of the {len(game.answers):,} answers of {game.answers.name}"
            note(f"{path} is incomplete, and is taken for what it has: {count}")
            game = game.with_lists(held)
            strategy = replace(strategy, game=game.id)
    return strategy, game
