"""The net, the vocabulary and the free set: parts of a game's guesses that hold its answers."""

from collections.abc import Iterable
from dataclasses import replace

from wordtree.errors import InputError
from wordtree.model.words import ListId, WordList, as_list, named_set, own_name, quoted

SET_NAMES = ("answers", "common", "dictionary", "accepted")

SetChoice = str | WordList | Iterable[str]
"""One of SET_NAMES, or the words."""


def read_choice(kind: str, choice: SetChoice) -> str | WordList:
    if not isinstance(choice, str):
        words = as_list(f"own {kind}", choice)
        return WordList(own_name(words.name, SET_NAMES), words.words)
    if choice not in SET_NAMES:
        raise InputError(f"there is no set named {quoted(choice)}: choose {', '.join(SET_NAMES)}")
    return choice


def chosen_set(choice: str | WordList, least: WordList, guesses: WordList) -> WordList:
    """The chosen words that are guesses, with those of `least`."""
    if isinstance(choice, WordList):
        name, words = choice.name, choice.words
        if strangers := [word for word in words if word not in guesses]:
            more = f", nor are {len(strangers) - 1:,} more" if strangers[1:] else ""
            raise InputError(
                f"{name}: {quoted(strangers[0])} is not in the guess list of {guesses.name}{more}"
            )
    elif choice in ("common", "dictionary"):
        name, words = choice, named_set(choice).words
    else:
        name, words = choice, guesses.words if choice == "accepted" else ()
    return WordList(name, [*least.words, *(word for word in words if word in guesses)])


def set_id(words: WordList, choice: str | WordList, default: WordList) -> ListId | None:
    """What a file records of a set: nothing if it is the default, and of a named one no words."""
    if len(words) == len(default):
        return None
    return replace(words.id, words=None if isinstance(choice, str) else words.words)
