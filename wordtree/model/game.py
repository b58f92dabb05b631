"""A game: word lists, the sets within them, a mode and a guess limit."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.rules import (
    MODES,
    Mode,
    Move,
    Moves,
    clean_word,
    fitting,
    read_moves,
    without_accents,
)
from wordtree.model.sets import SetChoice, chosen_set, read_choice, set_id
from wordtree.model.words import (
    DEFAULT_LISTS,
    LESS,
    ListId,
    WordList,
    as_list,
    named_lists,
    quoted,
)

DEFAULT_MAX_GUESSES = 6


@dataclass(frozen=True)
class GameId:
    """What a file records of a game. A set is None if it is the default."""

    mode: Mode
    max_guesses: int
    answers: ListId
    guesses: ListId
    net: ListId | None = None
    vocabulary: ListId | None = None  # Before the ban.
    free: ListId | None = None
    ban: tuple[str, ...] = ()
    ignore_accents: bool = False

    @property
    def sets(self) -> dict[str, ListId]:
        """Those that are not the default."""
        sets = {"net": self.net, "vocabulary": self.vocabulary, "free": self.free}
        return {kind: words for kind, words in sets.items() if words}

    @property
    def limits_guesses(self) -> bool:
        """Are there guesses that the search may not choose?"""
        return bool(self.vocabulary or self.ban)

    @property
    def version(self) -> int:
        """The first version of the file formats that can record this game."""
        return 2 if self.sets or self.ban or self.ignore_accents or LESS in self.answers.name else 1

    @property
    def rules(self) -> tuple[object, ...]:
        """All that decides a result, whatever the lists are called."""
        sets = [(kind, words.sha256) for kind, words in self.sets.items()]
        lists = self.answers.sha256, self.guesses.sha256
        return self.mode, self.max_guesses, *lists, *sets, *self.ban

    def has_rules_of(self, other: "GameId") -> bool:
        return self.rules == other.rules

    def for_trees(self) -> "GameId":
        """A tree leaves the player no choice, so the free set is nothing to it."""
        return replace(self, free=None)

    def for_sheets(self) -> "GameId":
        """Version 1 has sheets of familiar words, and does not record that they are."""
        plain = replace(self, vocabulary=None)
        is_familiar = self.vocabulary is not None and self.vocabulary.name == "answers"
        return plain if is_familiar and plain.version == 1 else self

    def __str__(self) -> str:
        parts = [" with ".join(dict.fromkeys([self.answers.name, self.guesses.name]))]
        parts += [f"{self.mode} mode", count_guesses(self.max_guesses)]
        parts += (f"{kind} {words.name}" for kind, words in self.sets.items())
        return ", ".join([*parts, f"{len(self.ban):,} banned"] if self.ban else parts)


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
    exclude: WordList
    ignore_accents: bool
    net: str | WordList
    vocabulary: str | WordList
    free: str | WordList
    ban: list[str]


class Game:
    """The named `lists`, or your own `answers` or `guesses` in their place.

    `exclude` has words that are no longer answers, and `add` has more answers. Every answer is
    also a guess. Answers of another length or alphabet than the named guesses, if given alone,
    are the only guesses.

    Totals count the answers. Three more sets each hold them: the `net` must be won, the search
    chooses from the `vocabulary` less the words of `ban`, and the player from the `free` set. Each
    is "answers", "common", "dictionary", "accepted" or a list of words.

    >>> game = Game("nyt-2022", mode="hard", net="dictionary")
    >>> len(game.answers), len(game.net)
    (2309, 5393)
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
        exclude: WordList | Iterable[str] | None = None,
        ignore_accents: bool = False,
        net: SetChoice = "answers",
        vocabulary: SetChoice = "accepted",
        free: SetChoice = "answers",
        ban: Iterable[str] = (),
    ) -> None:
        if mode not in MODES:
            raise InputError(f'there is no mode "{mode}": choose {", ".join(MODES)}')
        if not 1 <= max_guesses <= limits.GUESS_LIMIT:
            raise InputError(f"the guess limit must be from 1 to {limits.GUESS_LIMIT:,}")
        self.mode: Mode = mode
        self.max_guesses, self.ignore_accents = max_guesses, ignore_accents

        named_answers, named_guesses = named_lists(lists)
        own = named_answers if answers is None else self._list("answers", answers)
        added = self._words(add)
        self.answers = own.plus(added)
        if guesses is not None:
            self.guesses = _with_answers(self._list("guesses", guesses), self.answers)
        elif _suits(named_guesses, own):
            self.guesses = _with_answers(named_guesses, self.answers)
        else:
            self.guesses = self.answers
        if exclude:
            self.answers = own.less(self._list("excluded", exclude)).plus(added)

        net, free = self._choice("net", net), self._choice("free set", free)
        vocabulary, banned = self._choice("vocabulary", vocabulary), self._banned(ban)
        self._sets = GameOptions(net=net, vocabulary=vocabulary, free=free, ban=banned)
        self.net = chosen_set(net, self.answers, self.guesses)
        self.free = chosen_set(free, self.net, self.guesses)
        unbanned = chosen_set(vocabulary, self.answers, self.guesses)
        self.vocabulary = WordList(unbanned.name, set(unbanned.words).difference(banned))
        _check_size(self.free, self.guesses)
        self.id = GameId(
            mode,
            max_guesses,
            self.answers.id,
            self.guesses.id,
            set_id(self.net, net, self.answers),
            set_id(unbanned, vocabulary, self.guesses),
            set_id(self.free, free, self.net),
            tuple(word for word in banned if word in unbanned),
            ignore_accents,
        )

    def __repr__(self) -> str:
        return f"<Game: {self.id}>"

    def fitting(self, moves: Moves) -> list[str]:
        """The answers that would have given these patterns.

        >>> Game().fitting("crane:GGGG.")
        ['crank']
        """
        played = self.moves(moves)
        for move in played:
            self.check_guess(move.guess)
        return fitting(self.answers.words, played)

    def spelt(self, text: str) -> str:
        """A player's word, as this game's lists spell it."""
        return without_accents(clean_word(text)) if self.ignore_accents else clean_word(text)

    def moves(self, moves: Moves) -> tuple[Move, ...]:
        return tuple(Move(self.spelt(guess), colours) for guess, colours in read_moves(moves))

    def changed(self, **changes: Unpack[GameOptions]) -> "Game":
        """The same game but for these arguments."""
        lists = GameOptions(answers=self.answers, guesses=self.guesses)
        rules = GameOptions(mode=self.mode, max_guesses=self.max_guesses)
        rules["ignore_accents"] = self.ignore_accents
        return Game(**lists | rules | self._sets | changes)

    def with_lists(
        self, answers: WordList | None = None, guesses: WordList | None = None
    ) -> "Game":
        """The same rules, with other words. An answer is no longer banned."""
        answers = answers or self.answers
        ban = [word for word in self._sets["ban"] if word not in answers]
        return self.changed(answers=answers, guesses=guesses or self.guesses, ban=ban)

    def may_choose(self, word: str, moves: Iterable[Move]) -> bool:
        """May a search play this word here, if it is legal?"""
        return word in self.vocabulary or (word in self.net and bool(fitting([word], moves)))

    def check_answer(self, word: str) -> None:
        if word not in self.net:
            where = (
                f"the net {self.net.name}"
                if self.id.net
                else f"the answer list of {self.answers.name}"
            )
            raise InputError(f"{quoted(word)} is not in {where}")

    def check_guess(self, word: str) -> None:
        if word not in self.guesses:
            near = difflib.get_close_matches(word, self.guesses.words, 1, 0.75)
            hint = f". Did you mean {near[0]}?" if near else ""
            raise InputError(
                f"{quoted(word)} is not in the guess list of {self.guesses.name}{hint}"
            )

    def _list(self, name: str, words: WordList | Iterable[str]) -> WordList:
        listed = as_list(name, words)
        return listed.unaccented() if self.ignore_accents else listed

    def _words(self, words: Iterable[str]) -> list[str]:
        return sorted(set(map(self.spelt, words.split(",") if isinstance(words, str) else words)))

    def _choice(self, kind: str, choice: SetChoice) -> str | WordList:
        chosen = read_choice(kind, choice)
        return chosen if isinstance(chosen, str) else self._list(kind, chosen)

    def _banned(self, ban: Iterable[str]) -> list[str]:
        words = self._words(ban)
        for word in words:
            self.check_guess(word)
            if word in self.answers:
                raise InputError(
                    f"can't ban {quoted(word)}: it is an answer, and has to be played to be won. "
                    "If the game will never pick it, use --exclude"
                )
        return words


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
