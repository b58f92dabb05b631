"""From what a file records of its game, back to the game.

A name that comes with wordtree always means the words that come with it, whatever the file
carries. The verifier holds the record against the game that is restored here.
"""

from collections.abc import Iterable
from typing import Literal

from wordtree.errors import InputError
from wordtree.model.forecast import forecast
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.history import shipped_history
from wordtree.model.options import GameOptions
from wordtree.model.sets import SET_NAMES
from wordtree.model.weights import EARLIER_FORECAST, LIKELY, LIKELY_WITH_PAST, Figures
from wordtree.model.words import (
    NAMED_LISTS,
    ListId,
    WordList,
    make_list,
    named_lists,
    quoted,
    source_name,
    split_name,
)

Kind = Literal["answers", "guesses"]


class MissingListError(InputError):
    def __init__(self, name: str, kind: Kind) -> None:
        super().__init__(f"it needs the list {quoted(name)}: pass a game that has it")
        self.name, self.kind = name, kind


def restored_game(
    recorded: GameId,
    is_sheet: bool,
    answers: WordList | None = None,
    guesses: WordList | None = None,
) -> Game:
    """Return the game of a record. Lists that are not given must be named or carried in it."""
    answers = answers or _recorded_list(recorded.answers, "answers")
    guesses = guesses or _recorded_list(recorded.guesses, "guesses")
    own = GameOptions(
        answers=answers,
        guesses=guesses,
        mode=recorded.mode,
        max_guesses=recorded.max_guesses,
        ignore_accents=recorded.ignore_accents,
        net=_choice(recorded.net, "answers"),
        vocabulary=_choice(recorded.vocabulary, "accepted"),
        ban=list(recorded.ban),
        weights=_weights(recorded, answers),
        avoid_offensive=bool(recorded.avoid),
    )
    if is_sheet:
        own |= GameOptions(purpose="sheet", slips=recorded.slips, habit=recorded.habit)
    if recorded.free or is_sheet:
        own["free"] = _choice(recorded.free, "answers")
    game = Game(**own)
    if is_sheet and recorded.vocabulary and game.id.vocabulary != recorded.vocabulary:
        # Before version 4, a sheet's vocabulary took in the answers, as a tree's does.
        words = [*game.unbanned.words, *game.answers.words]
        return game.changed(vocabulary=WordList(f"{game.unbanned.name}+answers", words))
    return game


def named_list(recorded: ListId, kind: Kind) -> WordList | None:
    """Return the list, if it is one of ours with words added or excluded, and otherwise None."""
    base, added = split_name(recorded.name)
    if (source := source_name(base)) not in NAMED_LISTS:
        return None
    named = named_lists(source)[kind == "guesses"]
    if source == base:
        return named.plus(added)
    words = (word for word in recorded.words or () if word in named or word in added)
    return carried_list(recorded.name, words)


def carried_list(name: str, words: Iterable[str]) -> WordList:
    """Return the words that a file carries as a list, once they are seen to be words."""
    return make_list(name, ((1, word) for word in words))


def _recorded_list(recorded: ListId, kind: Kind) -> WordList:
    if named := named_list(recorded, kind):
        return named
    if not recorded.words:
        raise MissingListError(recorded.name, kind)
    return carried_list(recorded.name, recorded.words)


def _weights(recorded: GameId, answers: WordList) -> str | Figures | None:
    """Return the file's weights. They are called "likely" only if they equal today's forecast."""
    if not recorded.weights:
        return None
    words = recorded.answers.words or answers.words
    by_word = dict(zip(words, recorded.weights.values, strict=False))
    name = recorded.weights.name
    if name == LIKELY and by_word == forecast(answers.words, shipped_history()):
        return LIKELY
    return Figures(EARLIER_FORECAST if name in (LIKELY, LIKELY_WITH_PAST) else name, by_word)


def _choice(recorded: ListId | None, default: str) -> str | WordList:
    if recorded and recorded.words and recorded.name not in SET_NAMES:
        return carried_list(recorded.name, recorded.words)
    return recorded.name if recorded else default
