"""A game: its word lists, the sets within them, its weights, its mode and its guess limit."""

from collections.abc import Iterable
from typing import Unpack

from wordtree.errors import InputError
from wordtree.model.making_game import GameParts, make_game
from wordtree.model.options import GameOptions, Purpose, RuleOptions
from wordtree.model.rules import DOTLESS_I, Move, Moves, fitting, read_moves, spelt
from wordtree.model.words import WordList, check_member, named_set, quoted


class Game(GameParts):
    """With no options this is the real game. With `lists`, `answers` or `guesses` it is the plain.

    In the real game the likely answers weigh more, every plausible word must be won, and no
    offensive word is chosen. In the plain game every answer weighs 1, and only answers must be won.
    Each other option changes only its own part. `docs/library.md` lists them.

    >>> len(Game().answers), len(Game().net)
    (3249, 5814)
    >>> print(Game("nyt-2022", mode="hard", net="dictionary").id)
    the plain game on nyt-2022, hard mode, 6 guesses, net dictionary
    """

    def __init__(self, lists: str | None = None, **options: Unpack[RuleOptions]) -> None:
        super().__init__(**vars(make_game({"lists": lists, **options})))

    def __repr__(self) -> str:
        return f"<Game: {self.id}>"

    @property
    def total_weight(self) -> int:
        return self.id.total_weight

    @property
    def is_turkish(self) -> bool:
        """Whether its words have the dotless i, whose capital is I. That of i is then İ."""
        return DOTLESS_I in self.guesses.alphabet

    def weight(self, word: str) -> int:
        """Return how much this word's game counts in a total. That is 0 if it is no answer."""
        return self.weights.get(word, 0)

    def weight_of(self, words: Iterable[str]) -> int:
        return sum(map(self.weight, words))

    def share_of(self, words: Iterable[str]) -> float:
        """Return the chance that the answer is one of these words."""
        return self.weight_of(words) / self.total_weight

    @property
    def ordinary_words(self) -> WordList:
        """The words that a player would think of, listed or not. Only English lists have more."""
        if not self.guesses.is_named:
            return self.answers
        return named_set("dictionary").without(self.avoided)

    @property
    def suggestible(self) -> WordList:
        """Every guess that a result may name of its own accord."""
        return self.guesses.without(self.avoided)

    def fitting(self, moves: Moves) -> list[str]:
        """Return the answers that would have given these patterns.

        >>> Game().fitting("crane:GGGG.")
        ['crank']
        """
        played = self.moves(moves)
        for move in played:
            self.check_guess(move.guess)
        return fitting(self.answers.words, played)

    def spelt(self, text: str) -> str:
        """Return a player's word as this game's lists spell it."""
        return spelt(text, self.ignore_accents, self.is_turkish)

    def moves(self, moves: Moves) -> tuple[Move, ...]:
        read = read_moves(moves, self.is_turkish)
        return tuple(Move(self.spelt(guess), colours) for guess, colours in read)

    def changed(self, **changes: Unpack[GameOptions]) -> "Game":
        """Return the game of the same options but for these. None brings back a default."""
        if changes.get("lists"):
            changes = GameOptions(answers=None, guesses=None, add=(), exclude=None) | changes
        elif changes.get("answers") and "answers" in self.options:
            changes = GameOptions(guesses=self.guesses) | changes  # They may hold the old answers.
        return Game(**self.options | changes)

    def for_sheets(self, sized: bool = False) -> "Game":
        """Return it with a sheet's defaults. A `sized` sheet is one that is made with `entries`."""
        return self._for("sized sheet" if sized else "sheet")

    def for_rules_of_thumb(self) -> "Game":
        """Return it with no net, unless one was asked for."""
        return self._for("rule of thumb")

    def _for(self, purpose: Purpose) -> "Game":
        return self if self.options.get("purpose") == purpose else self.changed(purpose=purpose)

    def may_choose(self, word: str, moves: Iterable[Move]) -> bool:
        """Return whether a search may play this word here, provided that it is legal."""
        return word in self.vocabulary or (word in self.net and bool(fitting([word], moves)))

    def may_enter(self, word: str, moves: Iterable[Move]) -> bool:
        """Return whether a sheet may name this word here. It never names a banned word."""
        return word not in self.banned and self.may_choose(word, moves)

    def check_answer(self, word: str) -> None:
        if word not in self.net:
            listed = f"the answer list of {self.answers.name}"
            where = f"the net {self.net.name}" if self.id.net else listed
            raise InputError(f"{quoted(word)} is not in {where}")

    def check_guess(self, word: str) -> None:
        check_member(word, self.guesses, self.avoided)


def as_game(game: Game | str | None) -> Game:
    """Return the game for a Game, for the name of its lists, or for None, the real game."""
    if game is None or isinstance(game, str):
        return Game(game)
    if not isinstance(game, Game):
        raise InputError(f"a game must be a Game or the name of its lists, and not {game!r:.40}")
    return game
