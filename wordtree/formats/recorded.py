"""From what a file records of its game, back to the words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Literal, Protocol

from wordtree.errors import InputError
from wordtree.formats.lists import read_list
from wordtree.model.game import Game, GameId, GameOptions
from wordtree.model.proof import Proof
from wordtree.model.tree import Tree, games_of, walk
from wordtree.model.words import (
    NAMED_LISTS,
    Listed,
    ListId,
    WordList,
    make_list,
    named_lists,
    quoted,
    split_name,
)

OWN_WORDS = "its own words"  # The name of a list that an imported tree alone defines.

Kind = Literal["answers", "guesses"]


class Recorded(Protocol):
    """A tree, a sheet or a proof."""

    @property
    def game(self) -> GameId: ...


class MissingListError(InputError):
    def __init__(self, name: str, kind: Kind) -> None:
        super().__init__(f"it needs the list {quoted(name)}: pass a game that has it")
        self.name, self.kind = name, kind


def game_of(
    strategy: Recorded, given: GameOptions | None = None, folders: Sequence[Path] = ()
) -> Game:
    """A file's own game, but for the arguments of `Game` that are given.

    A user's lists are looked for in the folders, and then in the file itself.
    """
    recorded, given = strategy.game, given or {}
    own: GameOptions = {"mode": recorded.mode, "max_guesses": recorded.max_guesses}
    own["ignore_accents"] = recorded.ignore_accents
    if "lists" not in given:
        own["answers"] = given.get("answers") or _find_list(strategy, "answers", folders)
        # Fewer guesses make a loss easier to prove, so a proof can't redefine a named list.
        is_named = (
            isinstance(strategy, Proof) and split_name(recorded.guesses.name)[0] in NAMED_LISTS
        )
        if recorded.guesses == recorded.answers and not is_named:
            own["guesses"] = own["answers"]
        elif "guesses" not in given:
            own["guesses"] = _find_list(strategy, "guesses", folders)
    if recorded.net:
        own["net"] = _choice(recorded.net)
    if recorded.free:
        own["free"] = _choice(recorded.free)
    if recorded.vocabulary:
        own["vocabulary"] = _choice(recorded.vocabulary)
    try:
        game = Game(**own | given)
    except InputError as error:
        if "answers" in own and own["answers"].id.sha256 != recorded.answers.sha256 and not given:
            raise InputError(f"{own['answers'].name} has changed: {error}") from None
        raise
    ban = [word for word in recorded.ban if word in game.guesses and word not in game.answers]
    return game.changed(ban=ban) if ban else game


def _choice(recorded: ListId) -> str | WordList:
    return recorded.name if recorded.words is None else _carried(recorded.name, recorded.words)


def _carried(name: str, words: Iterable[str]) -> WordList:
    return make_list(name, (Listed(1, word) for word in words))


def _find_list(strategy: Recorded, kind: Kind, folders: Sequence[Path]) -> WordList:
    """Of the lists with the recorded name, one with the recorded words if there is one."""
    wanted = strategy.game.answers if kind == "answers" else strategy.game.guesses
    if wanted.name == OWN_WORDS and isinstance(strategy, Tree):
        answers = [game.answer for game in games_of(strategy.root)]
        words = answers if kind == "answers" else [node.guess for _, node in walk(strategy.root)]
        return _carried(OWN_WORDS, words)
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
    if wanted.words:
        return _carried(wanted.name, wanted.words)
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
