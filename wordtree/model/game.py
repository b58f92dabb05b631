"""A game: word lists, the sets within them, a mode and a guess limit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack, cast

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
from wordtree.model.weights import (
    LIKELY,
    Figures,
    History,
    WeightsId,
    likely_figures,
    merged_history,
    shipped_history,
    whole_weights,
)
from wordtree.model.words import (
    DEFAULT_LISTS,
    ListId,
    WordList,
    as_list,
    named_lists,
    named_set,
    nearest_word,
    quoted,
)

DEFAULT_MAX_GUESSES = 6
SHEET_SETS = {"vocabulary": "common", "free": "dictionary"}  # A sheet's defaults, in English.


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
    weights: WeightsId | None = None

    @property
    def lists(self) -> str:
        return " with ".join(dict.fromkeys([self.answers.name, self.guesses.name]))

    @property
    def sets(self) -> dict[str, ListId]:
        """Those that are not the default."""
        sets = {"net": self.net, "vocabulary": self.vocabulary, "free": self.free}
        return {kind: words for kind, words in sets.items() if words}

    @property
    def total_weight(self) -> int:
        return self.weights.total if self.weights else self.answers.count

    @property
    def limits_guesses(self) -> bool:
        """Are there guesses that the search may not choose?"""
        return bool(self.vocabulary or self.ban)

    @property
    def rules(self) -> tuple[object, ...]:
        """All that decides a result, whatever the lists are called."""
        sets = [(kind, words.sha256) for kind, words in self.sets.items()]
        lists = self.answers.sha256, self.guesses.sha256
        weights = [("weights", self.weights.sha256)] if self.weights else []
        return self.mode, self.max_guesses, *lists, *sets, *self.ban, *weights

    def has_rules_of(self, other: "GameId") -> bool:
        return self.rules == other.rules

    def for_trees(self) -> "GameId":
        """A tree leaves the player no choice, so the free set is nothing to it."""
        return replace(self, free=None)

    def __str__(self) -> str:
        parts = [self.lists, f"{self.mode} mode", count_guesses(self.max_guesses)]
        parts += (f"{kind} {words.name}" for kind, words in self.sets.items())
        if self.ban:
            parts.append(f"{len(self.ban):,} banned")
        if self.weights:
            parts.append(f"weights {self.weights.name}")
        return ", ".join(parts)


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
    weights: str | Figures | None
    past: History | None


class Game:
    """The named `lists`, or your own `answers` or `guesses` in their place.

    `exclude` has words that are no longer answers, and `add` has more answers. Every answer is
    also a guess. Answers of another length or alphabet than the named guesses, if given alone,
    are the only guesses.

    Totals count the answers. Three more sets each hold them: the `net` must be won, the search
    chooses from the `vocabulary` less the words of `ban`, and the player from the `free` set. Each
    is "answers", "common", "dictionary", "accepted" or a list of words. Left open, the vocabulary
    is every guess and the free set is the net, but see `for_sheets`.

    `weights` is "likely", or a number for each answer. `past` has words that have been the answer,
    beyond those that "likely" knows, and may map each to its date.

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
        vocabulary: SetChoice | None = None,
        free: SetChoice | None = None,
        ban: Iterable[str] = (),
        weights: str | Figures | Mapping[str, float] | None = None,
        past: History | Iterable[str] | None = None,
    ) -> None:
        if mode not in MODES:
            raise InputError(f'there is no mode "{mode}": choose {", ".join(MODES)}')
        if not 1 <= max_guesses <= limits.GUESS_LIMIT:
            raise InputError(f"the guess limit must be from 1 to {limits.GUESS_LIMIT:,}")
        self.mode: Mode = mode
        self.max_guesses, self.ignore_accents = max_guesses, ignore_accents

        named_answers, named_guesses = named_lists(lists)
        own = named_answers
        if answers is not None:
            own = self._list("answers", answers).truly_named(is_guesses=False)
        added = self._words(add)
        self.answers = own.plus(added)
        if guesses is not None:
            listed = self._list("guesses", guesses).truly_named(True, self.answers.words)
            self.guesses = _with_answers(listed, self.answers)
        elif _suits(named_guesses, own):
            self.guesses = _with_answers(named_guesses, self.answers)
        else:
            self.guesses = self.answers
        self.notes: list[str] = []  # A line on each choice that was made for the user.
        if exclude is not None:
            rest = own.less(excluded := self._list("excluded", exclude, may_be_empty=True))
            self.answers = rest.plus(added)
            if rest is own and excluded.words:
                self.notes.append(f"no word of {excluded.name} is an answer, so none is excluded")
        _check_size(self.answers, self.guesses)  # Before any work is spent on the sets.

        self._chosen = GameOptions(net=self._choice("net", net), ban=self._words(ban))
        if vocabulary is not None:
            self._chosen["vocabulary"] = self._choice("vocabulary", vocabulary)
        if free is not None:
            self._chosen["free"] = self._choice("free set", free)
        self.history: History = {}  # Only likely weights have one.
        self._weights = dict.fromkeys(self.answers.words, 1)
        weighed = self._weigh(figures) if (figures := self._figures(weights, past)) else None
        self.id = replace(self._make_sets(), weights=weighed)
        self.total_weight = self.id.total_weight

    def __repr__(self) -> str:
        return f"<Game: {self.id}>"

    def weight(self, word: str) -> int:
        """How much its game counts in a total. That is 0 for a word that is no answer."""
        return self._weights.get(word, 0)

    def weight_of(self, words: Iterable[str]) -> int:
        return sum(map(self.weight, words))

    @property
    def ordinary_words(self) -> WordList:
        """What the real game may pick some day, listed or not. Only English lists have any."""
        return named_set("dictionary") if self.guesses.is_named else self.answers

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
        if "lists" in changes:
            lists = GameOptions()
        rules = GameOptions(mode=self.mode, max_guesses=self.max_guesses)
        rules["ignore_accents"] = self.ignore_accents
        if changes.keys() & {"weights", "past"}:
            changes = GameOptions(weights=None, past=None) | changes
        return Game(**lists | rules | self._chosen | changes)

    def for_sheets(self) -> "Game":
        """With the sets that suit a person, wherever the choice was left open.

        A person knows common words, and not the answer list.
        """
        defaults = {kind: name for kind, name in SHEET_SETS.items() if kind not in self._chosen}
        if not (defaults and self.guesses.is_named):
            return self
        return self.changed(**cast(GameOptions, defaults))

    def may_choose(self, word: str, moves: Iterable[Move]) -> bool:
        """May a search play this word here, if it is legal?"""
        return word in self.vocabulary or (word in self.net and bool(fitting([word], moves)))

    def may_enter(self, word: str, moves: Iterable[Move]) -> bool:
        """May a sheet tell the player this word here? A tree may play a banned word that fits."""
        return word not in self.id.ban and self.may_choose(word, moves)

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
            near = nearest_word(word, self.guesses.words)
            hint = f". Did you mean {near}?" if near else ""
            raise InputError(
                f"{quoted(word)} is not in the guess list of {self.guesses.name}{hint}"
            )

    def _list(
        self, name: str, words: WordList | Iterable[str], may_be_empty: bool = False
    ) -> WordList:
        listed = as_list(name, words, may_be_empty)
        return listed.unaccented() if self.ignore_accents else listed

    def _words(self, words: Iterable[str]) -> list[str]:
        return sorted(set(map(self.spelt, words.split(",") if isinstance(words, str) else words)))

    def _choice(self, kind: str, choice: SetChoice) -> str | WordList:
        chosen = read_choice(kind, choice)
        return chosen if isinstance(chosen, str) else self._list(kind, chosen)

    def _figures(
        self,
        weights: str | Figures | Mapping[str, float] | None,
        past: History | Iterable[str] | None,
    ) -> Figures | None:
        if weights == LIKELY or (weights is None and past is not None):
            days = past if isinstance(past, Mapping) else dict.fromkeys(self._words(past or ()))
            own = {self.spelt(word): day for word, day in days.items()}
            self._chosen |= GameOptions(weights=LIKELY, past=own)
            self.history = merged_history(shipped_history(), own)
            likely = likely_figures(self.answers.words, self.history)
            is_grown = any(w in self.answers and w not in shipped_history() for w in own)
            return likely._replace(name=f"{LIKELY} + past") if is_grown else likely
        if isinstance(weights, str):
            raise InputError(f"there are no weights named {quoted(weights)}: choose {LIKELY}")
        if past is not None:
            raise InputError(f"--past goes with --weights {LIKELY}, and not with your own weights")
        if weights is None:
            return None
        name, by_word = weights if isinstance(weights, Figures) else ("own weights", weights)
        spelt: dict[str, float] = {}
        for word, figure in by_word.items():  # Words that differ only by accents may be one.
            spelt[self.spelt(word)] = spelt.get(self.spelt(word), 0) + figure
        return Figures(name, spelt)

    def _weigh(self, figures: Figures) -> WeightsId:
        """An answer of weight 0 moves to the net."""
        weights, notes = whole_weights(figures, self.answers.words)
        self.notes += notes
        self._weights = {word: weight for word, weight in weights.items() if weight}
        if weightless := weights.keys() - self._weights.keys():
            net = chosen_set(self._chosen["net"], self.answers, self.guesses)
            self.answers = self.answers.less(WordList(figures.name, weightless))
            if len(chosen_set(self._chosen["net"], self.answers, self.guesses)) < len(net):
                self._chosen["net"] = WordList(f"{net.name} of any weight", net.words)
        self._chosen.setdefault("weights", Figures(figures.name, self._weights))
        return WeightsId.of(figures.name, list(self._weights.values()))

    def _make_sets(self) -> GameId:
        net, free = self._chosen["net"], self._chosen.get("free", "answers")
        vocabulary, ban = self._chosen.get("vocabulary", "accepted"), self._chosen["ban"]
        for word in ban:
            self.check_guess(word)
        self.net = chosen_set(net, self.answers, self.guesses)
        self.free = chosen_set(free, self.net, self.guesses)
        self.unbanned = unbanned = chosen_set(vocabulary, self.answers, self.guesses)
        self.vocabulary = WordList(unbanned.name, set(unbanned.words).difference(ban))
        _check_size(self.free, self.guesses)
        return GameId(
            self.mode,
            self.max_guesses,
            self.answers.id,
            self.guesses.id,
            set_id(self.net, net, self.answers),
            set_id(unbanned, vocabulary, self.guesses),
            set_id(self.free, free, self.net),
            tuple(word for word in ban if word in unbanned or word in self.net),
            self.ignore_accents,
        )


def as_game(game: Game | str | None) -> Game:
    """What a program may give for a game: one, the name of its lists, or None for the default."""
    if game is None or isinstance(game, str):
        return Game(game or DEFAULT_LISTS)
    if not isinstance(game, Game):
        raise InputError(f"a game must be a Game or the name of its lists, and not {game!r:.40}")
    return game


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
