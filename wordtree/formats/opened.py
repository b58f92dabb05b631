"""Opening a tree, a sheet or a proof together with its game."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from wordtree.errors import InputError, Note, no_note
from wordtree.formats.detect import as_strategy, load_any
from wordtree.formats.recorded_game import OWN_WORDS, Recorded, own_game, with_options
from wordtree.formats.text.files import FileName
from wordtree.model.game import Game
from wordtree.model.options import GameOptions
from wordtree.model.restoring_game import MissingListError
from wordtree.model.sheet import Sheet
from wordtree.model.shipped import or_shipped
from wordtree.model.tree import IMPORTED, Tree, answers_of
from wordtree.model.words import WordList, quoted

Keepable = Tree | Sheet | FileName
Content = TypeVar("Content", bound=Recorded, covariant=True)


class Opened(NamedTuple, Generic[Content]):
    """What a file holds, its `own` game, and the `game` that the user's options make of that."""

    strategy: Content
    own: Game
    game: Game


def open_any(path: Path, given: GameOptions, note: Note) -> Opened[Recorded]:
    """Return a file's tree, sheet or proof with its game. A shipped file may go by its name."""
    path = or_shipped(path)
    loaded = load_any(path, given, note)
    try:
        own = own_game(loaded, given, [path.parent, Path()])
    except MissingListError as error:
        raise InputError(
            f"{path} needs the list {quoted(error.name)}, which is neither beside it nor in the "
            f"working folder: name its file with --{error.kind}"
        ) from None
    return Opened(loaded, own, with_options(own, given))


def open_for_reading(path: Path, given: GameOptions, note: Note) -> Opened[Tree | Sheet]:
    """Return a file's tree or sheet with its game.

    Another program's tree may lack some answers. Its game is then cut down to those that it has.
    """
    loaded, own, game = open_any(path, given, note)
    strategy, held = taken_for_what_it_has(as_strategy(loaded, path), own)
    if held is not own and set(held.answers.words) < set(game.answers.words):
        count = f"{len(held.answers):,} of the {len(game.answers):,} answers of {game.answers.name}"
        note(f"{path} is incomplete, and is taken for what it has: {count}")
        game = game.changed(answers=held.answers)
    return Opened(strategy, held, game)


def taken_for_what_it_has(strategy: Content, own: Game) -> tuple[Content, Game]:  # type: ignore[misc]
    """Return the strategy and its game, both cut down if an imported tree lacks some answers."""
    if isinstance(strategy, Tree) and strategy.request.strategy == IMPORTED:
        held = WordList(OWN_WORDS, answers_of(strategy.root))
        if strategy.game == own.id and set(held.words) < set(own.answers.words):
            own = own.changed(answers=held)
            return replace(strategy, game=own.id), own
    return strategy, own


def game_to_keep(keep: Keepable | None, given: GameOptions) -> Game:
    """Return the game of a strategy that is to be kept, changed only by the options that are given.

    Another program's tree does not say what its game is, so there the options alone decide.
    """
    old, game = keep, None
    if isinstance(keep, str | PathLike):
        old, _, game = open_for_reading(Path(keep), given, no_note)
    if isinstance(old, Sheet) or (isinstance(old, Tree) and old.request.strategy != IMPORTED):
        return game or with_options(own_game(old, given), given)
    return Game(**given)
