"""Finding the lists that a file was made for, and changing its game by a user's options."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.lists.words import read_list
from wordtree.formats.text.files import split_choice
from wordtree.model.game import Game
from wordtree.model.options import REAL, GameOptions, is_real
from wordtree.model.proof import Proof
from wordtree.model.restoring_game import (
    Kind,
    MissingListError,
    carried_list,
    named_list,
    restored_game,
)
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree, answers_of, walk
from wordtree.model.weights import LIKELY
from wordtree.model.words import (
    NAMED_LISTS,
    ListId,
    WordList,
    as_list,
    named_lists,
    split_name,
)

OWN_WORDS = "its own words"  # The name of a list that an imported tree alone defines.
STAND_IN = "the words that it plays / for a list that is gone"  # No file's name has a slash.

Recorded = Tree | Sheet | Proof


def own_game(strategy: Recorded, given: GameOptions, folders: Sequence[Path] = ()) -> Game:
    """Return the game that a file was made for. The options and folders help to find its lists."""
    recorded = strategy.game
    answers = _find_list(strategy, "answers", given, folders)
    is_one_list = recorded.guesses == recorded.answers and not answers.is_named
    guesses = answers if is_one_list else _find_list(strategy, "guesses", given, folders)
    try:
        return restored_game(recorded, isinstance(strategy, Sheet), answers, guesses)
    except InputError as error:
        if answers.id.sha256 != recorded.answers.sha256 and not answers.is_named:
            raise InputError(f"{answers.name} has changed: {error}") from None
        raise


def with_options(own: Game, given: GameOptions) -> Game:
    """Return a file's own game, changed only by the options that were given.

    A ban adds to the file's own. To name a list is to ask for the plain game on it, and
    "real" asks for today's real game in the file's mode.
    """
    if not given:
        return own
    if given.get("lists") == REAL:
        return Game(**GameOptions(mode=own.mode, max_guesses=own.max_guesses) | given)
    changes = GameOptions(ban=[])
    if own.id.avoid and not is_real(given):
        changes |= GameOptions(avoid_offensive=False)
        if own.options.get("weights") == LIKELY:
            changes["weights"] = None
        if own.options["net"] == "plausible":
            changes["net"] = "answers"
    if "past" in given:
        changes["weights"] = None
    if "answers" in given and "lists" not in given and own.id.guesses == own.id.answers:
        changes["guesses"] = given["answers"]
    game = own.changed(**changes | given | GameOptions(ban=[]))
    ban = [*(word for word in own.id.ban if word in game.guesses), *given.get("ban", [])]
    return game.changed(ban=ban) if ban else game


def _find_list(
    strategy: Recorded, kind: Kind, given: GameOptions, folders: Sequence[Path]
) -> WordList:
    wanted = strategy.game.answers if kind == "answers" else strategy.game.guesses
    if named := named_list(wanted, kind):
        return named
    base = split_name(wanted.name)[0]
    at_hand = given.get(kind)
    if found := _own_list(wanted, as_list(kind, at_hand) if at_hand else None, folders):
        return found
    # With another list given in its place, a tree's own words are enough to check its claims.
    if isinstance(strategy, Tree) and (base == OWN_WORDS or given.keys() & {kind, "lists"}):
        if kind == "answers":
            return carried_list(wanted.name, answers_of(strategy.root))
        name = OWN_WORDS if base == OWN_WORDS else STAND_IN
        return carried_list(name, (node.guess for _, node in walk(strategy.root)))
    raise MissingListError(base, kind)


def _own_list(wanted: ListId, given: WordList | None, folders: Sequence[Path]) -> WordList | None:
    """Return the user's own list that a file asks for, or None if it is nowhere to be found.

    A file of the right name with other words is taken too, so that the verifier reports the change.
    """
    files = [*_files_called(wanted, folders)]
    stored = [carried_list(wanted.name, wanted.words)] if wanted.words else []
    at_hand = [given] if given else []
    for found in [*files, *(words for words in at_hand if words.name == wanted.name)]:
        if found.id.sha256 == wanted.sha256:
            return found
    # A file that is gone may have been a copy of a named list.
    named = (words for name in NAMED_LISTS for words in named_lists(name))
    copies = (words for words in [*at_hand, *named] if words.id.sha256 == wanted.sha256)
    namesakes = [words for words in at_hand if words.name == wanted.name]
    known = files or stored or [WordList(wanted.name, w.words) for w in copies] or namesakes
    return known[0] if known else None


def _files_called(wanted: ListId, folders: Sequence[Path]) -> Iterator[WordList]:
    base, added = split_name(wanted.name)
    for folder in folders:
        for name, more in dict.fromkeys([(wanted.name, ()), (base, tuple(added))]):
            # The name came from a file, and may be far too long. Words that are carried suffice.
            with suppress(OSError, *([InputError] if wanted.words else [])):
                if split_choice(path := folder / Path(name).name)[0].is_file():
                    yield read_list(path).plus(more)
