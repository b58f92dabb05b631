"""Opening a tree or a sheet together with its game."""

from dataclasses import replace
from pathlib import Path

from wordtree.errors import InputError, Note
from wordtree.formats.detect import as_strategy, load_any
from wordtree.formats.recorded import OWN_WORDS, MissingListError, game_of
from wordtree.model.game import Game, GameOptions
from wordtree.model.proof import Proof
from wordtree.model.sheet import Sheet
from wordtree.model.tree import IMPORTED, Tree, answers_of
from wordtree.model.words import WordList, quoted


def open_any(path: Path, given: GameOptions, note: Note) -> tuple[Tree | Sheet | Proof, Game]:
    """What a file holds, and its own game but for the options that were given."""
    loaded = load_any(path, given, note)
    try:
        return loaded, game_of(loaded, given, [path.parent, Path()])
    except MissingListError as error:
        raise InputError(
            f"{path} needs the list {quoted(error.name)}, which is neither beside it nor in the "
            f"working folder: name its file with --{error.kind}"
        ) from None


def open_for_reading(path: Path, given: GameOptions, note: Note) -> tuple[Tree | Sheet, Game]:
    """A tree or a sheet. Another program's incomplete tree is taken for the games that it has."""
    loaded, game = open_any(path, given, note)
    strategy = as_strategy(loaded, path)
    if isinstance(strategy, Tree) and strategy.request.strategy == IMPORTED:
        held = WordList(OWN_WORDS, answers_of(strategy.root))
        if set(held.words) < set(game.answers.words):
            count = f"{len(held):,} of the {len(game.answers):,} answers of {game.answers.name}"
            note(f"{path} is incomplete, and is taken for what it has: {count}")
            game = game.with_lists(held)
            strategy = replace(strategy, game=game.id)
    return strategy, game
