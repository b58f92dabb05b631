"""A game: word lists, a mode and a guess limit."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.rules import MODES, Mode, Moves, clean_word, fitting, read_moves
from wordtree.model.words import (
    DEFAULT_LISTS,
    Listed,
    ListId,
    WordList,
    make_list,
    named_lists,
    quoted,
)

DEFAULT_MAX_GUESSES = 6


@dataclass(frozen=True)
class GameId:
    """What a file records of a game."""

    mode: Mode
    max_guesses: int
    answers: ListId
    guesses: ListId

    def has_rules_of(self, other: "GameId") -> bool:
        """Is it the same game, whatever the lists are called?"""
        mine, theirs = (
            (game.mode, game.max_guesses, game.answers.sha256, game.guesses.sha256)
            for game in (self, other)
        )
        return mine == theirs

    def __str__(self) -> str:
        lists = " with ".join(dict.fromkeys([self.answers.name, self.guesses.name]))
        return f"{lists}, {self.mode} mode, {count_guesses(self.max_guesses)}"


def count_guesses(count: int, kind: str = "") -> str:
    """Words for a number of guesses.

    >>> count_guesses(1), count_guesses(5, "more ")
    ('1 guess', '5 more guesses')
    """
    return f"{count} {kind}guess{'' if count == 1 else 'es'}"


class GameOptions(TypedDict, total=False):
    """The arguments of `Game` that a user chose. The others come from a file, or are defaults."""

    lists: str
    mode: Mode
    max_guesses: int
    answers: WordList
    guesses: WordList
    add: list[str]


class Game:
    """The named `lists`, or your own `answers` or `guesses` in their place.

    `add` has more answers. Every answer is also a guess. Answers of another length or alphabet
    than the named guesses, if given alone, are the only guesses.

    >>> len(Game("nyt-2022", mode="hard").answers)
    2309
    """

    def __init__(
        self,
        lists: str = DEFAULT_LISTS,
        *,
        mode: Mode = "normal",
        max_guesses: int = DEFAULT_MAX_GUESSES,
        answers: WordList | Iterable[str] | None = None,
        guesses: WordList | Iterable[str] | None = None,
        add: Iterable[str] = (),
    ) -> None:
        if mode not in MODES:
            raise InputError(f'there is no mode "{mode}": choose {", ".join(MODES)}')
        if not 1 <= max_guesses <= limits.GUESS_LIMIT:
            raise InputError(f"the guess limit must be from 1 to {limits.GUESS_LIMIT:,}")
        self.mode: Mode = mode
        self.max_guesses = max_guesses
        named_answers, named_guesses = named_lists(lists)
        own = named_answers if answers is None else _as_list("answers", answers)
        self.answers = own.plus(map(clean_word, add.split(",") if isinstance(add, str) else add))
        if guesses is not None:
            self.guesses = _with_answers(_as_list("guesses", guesses), self.answers)
        elif _suits(named_guesses, own):
            self.guesses = _with_answers(named_guesses, self.answers)
        else:
            self.guesses = self.answers
        _check_size(self.answers, self.guesses)

    @property
    def id(self) -> GameId:
        return GameId(self.mode, self.max_guesses, self.answers.id, self.guesses.id)

    def __repr__(self) -> str:
        return f"<Game: {self.id}>"

    def fitting(self, moves: Moves) -> list[str]:
        """The answers that would have given these patterns.

        >>> Game().fitting("crane:GGGG.")
        ['crank']
        """
        played = read_moves(moves)
        for move in played:
            self.check_guess(move.guess)
        return fitting(self.answers.words, played)

    def with_lists(
        self, answers: WordList | None = None, guesses: WordList | None = None
    ) -> "Game":
        """The same rules, with other words."""
        answers, guesses = answers or self.answers, guesses or self.guesses
        return Game(mode=self.mode, max_guesses=self.max_guesses, answers=answers, guesses=guesses)

    def check_answer(self, word: str) -> None:
        if word not in self.answers:
            raise InputError(f"{quoted(word)} is not in the answer list of {self.answers.name}")

    def check_guess(self, word: str) -> None:
        if word not in self.guesses:
            near = difflib.get_close_matches(word, self.guesses.words, 1, 0.75)
            hint = f". Did you mean {near[0]}?" if near else ""
            raise InputError(
                f"{quoted(word)} is not in the guess list of {self.guesses.name}{hint}"
            )


def _as_list(name: str, words: WordList | Iterable[str]) -> WordList:
    if isinstance(words, str):
        raise InputError(f"{name} must be a list of words, not one string")
    if isinstance(words, WordList):
        return words
    cleaned = enumerate(map(clean_word, words), 1)
    return make_list(name, (Listed(line, word) for line, word in cleaned if word))


def _suits(guesses: WordList, answers: WordList) -> bool:
    return answers.length == guesses.length and answers.alphabet <= guesses.alphabet


def _with_answers(guesses: WordList, answers: WordList) -> WordList:
    if guesses.length != answers.length:
        raise InputError(
            f"the answers of {answers.name} have {answers.length} letters, "
            f"but the guesses of {guesses.name} have {guesses.length}"
        )
    if all(answer in guesses for answer in answers.words):
        return guesses
    return WordList(guesses.name, guesses.words + answers.words)


def _check_size(answers: WordList, guesses: WordList) -> None:
    letters = len(guesses.alphabet)
    if letters > limits.ALPHABET:
        raise InputError(
            f"the words use {letters:,} different letters, but the limit is {limits.ALPHABET}"
        )
    # For each guess, the engine keeps a byte for each answer and 8 for each letter in each place.
    needed = len(guesses) * (len(answers) + 8 * letters * guesses.length)
    if needed > limits.MATRIX_BYTES:
        raise InputError(
            f"{len(answers):,} answers and {len(guesses):,} guesses need a pattern matrix of "
            f"{needed / 1e9:.2f} GB, but the limit is {limits.MATRIX_BYTES / 1e9:.0f} GB"
        )
