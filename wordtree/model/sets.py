"""The net, the vocabulary and the free set: the parts of a game's guesses that play a role."""

from collections.abc import Iterable
from dataclasses import replace

from wordtree.errors import InputError
from wordtree.model.words import ListId, WordList, as_list, named_set, own_name, quoted

SET_NAMES = ("answers", "common", "dictionary", "plausible", "accepted")

SetChoice = str | WordList | Iterable[str]
"""One of SET_NAMES, or the words."""


def read_choice(kind: str, choice: SetChoice) -> str | WordList:
    if not isinstance(choice, str):
        words = as_list(f"own {kind}", choice)
        return WordList(own_name(words.name, SET_NAMES), words.words)
    if choice not in SET_NAMES:
        raise InputError(f"there is no set named {quoted(choice)}: choose {', '.join(SET_NAMES)}")
    return choice


def chosen_set(
    choice: str | WordList, least: WordList, guesses: WordList, avoided: WordList | None = None
) -> WordList:
    """Return the chosen words that are guesses, with those of `least`.

    A named set loses the `avoided` words. A user's own list is taken as it is.
    """
    if isinstance(choice, WordList):
        name, words = choice.name, choice.words
        if strangers := [word for word in words if word not in guesses]:
            more = f", nor are {len(strangers) - 1:,} more" if strangers[1:] else ""
            raise InputError(
                f"{name}: {quoted(strangers[0])} is not in the guess list of {guesses.name}{more}"
            )
        return WordList(name, [*least.words, *words])
    if choice == "answers":
        return WordList(choice, least.words)
    named = (guesses if choice == "accepted" else named_set(choice)).without(avoided or ())
    return WordList(choice, [*least.words, *(word for word in named.words if word in guesses)])


def set_id(words: WordList, choice: str | WordList, default: WordList) -> ListId | None:
    """Return what a file records of a set: None if it equals `default`, and no words if named."""
    if len(words) == len(default):
        return None
    return replace(words.id, words=None if isinstance(choice, str) else words.words)
