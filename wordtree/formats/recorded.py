"""From what a file records of its game, back to the words."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Literal

from wordtree.errors import InputError
from wordtree.formats.lists import read_list
from wordtree.model.game import Game, GameOptions
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree, games_of, walk
from wordtree.model.words import (
    NAMED_LISTS,
    Listed,
    WordList,
    make_list,
    named_lists,
    quoted,
    split_name,
)

OWN_WORDS = "its own words"  # The name of a list that an imported tree alone defines.

Kind = Literal["answers", "guesses"]


class MissingListError(InputError):
    def __init__(self, name: str, kind: Kind) -> None:
        super().__init__(f"it needs the list {quoted(name)}: pass a game that has it")
        self.name, self.kind = name, kind


def game_of(
    strategy: Tree | Sheet, given: GameOptions | None = None, folders: Sequence[Path] = ()
) -> Game:
    """A strategy's own game, but for the arguments of `Game` that are given.

    A user's lists are looked for in the folders.
    """
    recorded, given = strategy.game, given or {}
    own: GameOptions = {"mode": recorded.mode, "max_guesses": recorded.max_guesses}
    if "lists" not in given:
        own["answers"] = given.get("answers") or _find_list(strategy, "answers", folders)
        if recorded.guesses == recorded.answers:
            own["guesses"] = own["answers"]
        elif "guesses" not in given:
            own["guesses"] = _find_list(strategy, "guesses", folders)
    try:
        return Game(**own | given)
    except InputError as error:
        if "answers" in own and own["answers"].id.sha256 != recorded.answers.sha256 and not given:
            raise InputError(f"{own['answers'].name} has changed: {error}") from None
        raise


def _find_list(strategy: Tree | Sheet, kind: Kind, folders: Sequence[Path]) -> WordList:
    """Of the lists with the recorded name, one with the recorded words if there is one."""
    wanted = strategy.game.answers if kind == "answers" else strategy.game.guesses
    if wanted.name == OWN_WORDS and isinstance(strategy, Tree):
        answers = [game.answer for game in games_of(strategy.root)]
        words = answers if kind == "answers" else [node.guess for _, node in walk(strategy.root)]
        return make_list(OWN_WORDS, (Listed(1, word) for word in words))
    namesakes = []
    for found in _lists_called(wanted.name, kind, folders):
        if found.id.sha256 == wanted.sha256:
            return found
        namesakes.append(found)
    # A file that is gone may have been a copy of a named list.
    named = (words for name in NAMED_LISTS for words in named_lists(name))
    copies = (WordList(wanted.name, w.words) for w in named if w.id.sha256 == wanted.sha256)
    for found in chain(namesakes, copies):
        return found
    raise MissingListError(split_name(wanted.name)[0], kind)


def _lists_called(name: str, kind: Kind, folders: Sequence[Path]) -> Iterator[WordList]:
    base, more = split_name(name)
    if base in NAMED_LISTS:
        yield named_lists(base)[kind == "guesses"].plus(more)
    for folder in folders:
        if _is_file(path := folder / Path(name).name):
            yield read_list(path)
        elif _is_file(path := folder / Path(base).name):
            yield read_list(path).plus(more)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # The name came from a file, and may be far too long.
        return False
