"""From what a file records of its game, back to the words.

A name that comes with wordtree always means the words that come with it, whatever the file
carries and whatever lies beside it. The verifier holds the record against the words found here.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from wordtree.errors import InputError
from wordtree.formats.lists import read_list
from wordtree.model.forecast import forecast
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.history import shipped_history
from wordtree.model.options import GameOptions, is_real
from wordtree.model.proof import Proof
from wordtree.model.sets import SET_NAMES
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree, answers_of, walk
from wordtree.model.weights import LIKELY, LIKELY_WITH_PAST, OWN_WEIGHTS, Figures
from wordtree.model.words import (
    LESS,
    NAMED_LISTS,
    Listed,
    ListId,
    WordList,
    as_list,
    make_list,
    named_lists,
    quoted,
    split_name,
)

OWN_WORDS = "its own words"  # The name of a list that an imported tree alone defines.
STAND_IN = "the words that it plays / for a list that is gone"  # No file's name has a slash.

Kind = Literal["answers", "guesses"]
Recorded = Tree | Sheet | Proof


class MissingListError(InputError):
    def __init__(self, name: str, kind: Kind) -> None:
        super().__init__(f"it needs the list {quoted(name)}: pass a game that has it")
        self.name, self.kind = name, kind


def own_game(strategy: Recorded, given: GameOptions, folders: Sequence[Path] = ()) -> Game:
    """Return the game that a file was made for. The options and folders help to find its lists."""
    recorded = strategy.game
    answers = _find_list(strategy, "answers", given, folders)
    is_one_list = recorded.guesses == recorded.answers and not answers.is_named
    own = GameOptions(
        answers=answers,
        guesses=answers if is_one_list else _find_list(strategy, "guesses", given, folders),
        mode=recorded.mode,
        max_guesses=recorded.max_guesses,
        ignore_accents=recorded.ignore_accents,
        net=_choice(recorded.net, "answers"),
        vocabulary=_choice(recorded.vocabulary, "accepted"),
        ban=list(recorded.ban),
        weights=_weights(recorded, answers),
        avoid_offensive=bool(recorded.avoid),
    )
    if isinstance(strategy, Sheet):
        own |= GameOptions(purpose="sheet", slips=recorded.slips, habit=recorded.habit)
    if recorded.free or isinstance(strategy, Sheet):
        own["free"] = _choice(recorded.free, "answers")
    try:
        game = Game(**own)
    except InputError as error:
        if answers.id.sha256 != recorded.answers.sha256 and not answers.is_named:
            raise InputError(f"{answers.name} has changed: {error}") from None
        raise
    # Before version 4, a sheet's vocabulary took in the answers, as a tree's does.
    is_older_sheet = isinstance(strategy, Sheet) and game.id.vocabulary != recorded.vocabulary
    return game.changed(purpose="search") if is_older_sheet else game


def with_options(own: Game, given: GameOptions) -> Game:
    """Return a file's own game, changed only by the options that were given.

    A ban adds to the file's own. To name a list is to ask for the plain game on it.
    """
    if not given:
        return own
    changes = GameOptions(ban=[])
    if own.id.avoid and not is_real(given):
        changes |= GameOptions(avoid_offensive=False)
        if own.options["weights"] == LIKELY:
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


def _weights(recorded: GameId, answers: WordList) -> str | Figures | None:
    """Return the file's weights. They are called "likely" only if they equal today's forecast."""
    if not recorded.weights:
        return None
    words = recorded.answers.words or answers.words
    by_word = dict(zip(words, recorded.weights.values, strict=False))
    name = recorded.weights.name
    if name == LIKELY and by_word == forecast(answers.words, shipped_history()):
        return LIKELY
    return Figures(OWN_WEIGHTS if name in (LIKELY, LIKELY_WITH_PAST) else name, by_word)


def _choice(recorded: ListId | None, default: str) -> str | WordList:
    if recorded and recorded.words and recorded.name not in SET_NAMES:
        return _carried(recorded.name, recorded.words)
    return recorded.name if recorded else default


def _carried(name: str, words: Iterable[str]) -> WordList:
    return make_list(name, (Listed(1, word) for word in words))


def _find_list(
    strategy: Recorded, kind: Kind, given: GameOptions, folders: Sequence[Path]
) -> WordList:
    wanted = strategy.game.answers if kind == "answers" else strategy.game.guesses
    base, added = split_name(wanted.name)
    if (source := base.partition(LESS)[0]) in NAMED_LISTS:
        named = named_lists(source)[kind == "guesses"]
        if source == base:
            return named.plus(added)
        return _carried(wanted.name, (w for w in wanted.words or () if w in named or w in added))
    at_hand = given.get(kind)
    if found := _own_list(wanted, as_list(kind, at_hand) if at_hand else None, folders):
        return found
    # With another list given in its place, a tree's own words are enough to check its claims.
    if isinstance(strategy, Tree) and (base == OWN_WORDS or given.keys() & {kind, "lists"}):
        if kind == "answers":
            return _carried(wanted.name, answers_of(strategy.root))
        name = OWN_WORDS if base == OWN_WORDS else STAND_IN
        return _carried(name, (node.guess for _, node in walk(strategy.root)))
    raise MissingListError(base, kind)


def _own_list(wanted: ListId, given: WordList | None, folders: Sequence[Path]) -> WordList | None:
    """A user's list. A file of its name with other words is taken too, and so gets reported."""
    files = [*_files_called(wanted, folders)]
    stored = [_carried(wanted.name, wanted.words)] if wanted.words else []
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
                if (path := folder / Path(name).name).is_file():
                    yield read_list(path).plus(more)
