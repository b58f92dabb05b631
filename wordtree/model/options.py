"""The options of a game, and the one rule that gives their defaults."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from wordtree.model.history import Past
from wordtree.model.rules import Mode
from wordtree.model.sets import SetChoice
from wordtree.model.weights import EQUAL, LIKELY, Figures
from wordtree.model.words import REAL_LISTS, WordList

REAL = "real"  # In place of a list's name, it asks for the real game, whatever a file says.
DEFAULT_MAX_GUESSES = 6
DEFAULT_SLIPS = 0.01  # This is a judgement: see `docs/memorising.md`.

Purpose = Literal["search", "rule of thumb", "sheet", "sized sheet"]
Words = WordList | Iterable[str]


class RuleOptions(TypedDict, total=False):
    """Every option but `lists`. One that is left out, or is None, takes its default."""

    mode: Mode
    max_guesses: int
    answers: Words | None
    guesses: Words | None
    add: Iterable[str]
    exclude: Words | None
    starts: str | None  # The first letter, where the game gives it.
    ignore_accents: bool
    net: SetChoice | None
    vocabulary: SetChoice | None
    free: SetChoice | None
    ban: Iterable[str]
    weights: str | Figures | Mapping[str, float] | None
    past: Past | None
    date: datetime.date | str | None  # Only the history before this day counts.
    slips: float | None
    habit: bool | None

    # A user never gives these two. A file records the first, and a command sets the second.
    avoid_offensive: bool | None
    purpose: Purpose


class GameOptions(RuleOptions, total=False):
    lists: str | None


def is_real(given: GameOptions) -> bool:
    """Return whether these options mean the real game. To name a list is to ask for the plain."""
    has_own_list = given.get("answers") is not None or given.get("guesses") is not None
    return given.get("lists") in (None, REAL) and not has_own_list


def default_options(real: bool, purpose: Purpose, is_english: bool = True) -> GameOptions:
    """Return the defaults of the real game or the plain one, for this purpose.

    Only a search for a tree or for advice must win on words off the list. A sheet is for a person,
    who knows common words and not the answer list, and who sometimes slips.
    """
    is_for_a_person = is_english and purpose in ("sheet", "sized sheet")
    counts_slips = real and purpose == "sized sheet"
    return GameOptions(
        lists=REAL_LISTS,
        mode="normal",
        max_guesses=DEFAULT_MAX_GUESSES,
        weights=LIKELY if real else EQUAL,
        net="plausible" if real and purpose == "search" else "answers",
        vocabulary="common" if is_for_a_person else "accepted",
        free="dictionary" if is_for_a_person else "answers",
        slips=DEFAULT_SLIPS if counts_slips else 0,
        habit=counts_slips,
        avoid_offensive=real,
    )
