"""What a rule of thumb knows of a game. Each part is made when a rule first asks for it."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property, lru_cache

from wordtree import limits
from wordtree.errors import InputError, missing_extra
from wordtree.heuristics.letters import GuessLetters, Numbers
from wordtree.model.game import Game
from wordtree.model.position import Position
from wordtree.model.rules import Move, buckets_of
from wordtree.solving.engines import Engine, open_engine


class Player(ExitStack):
    """Use it in a `with` block. If a rule has started the `engine`, that closes it."""

    def __init__(self, game: Game, seed: int, threads: int | None, memory: int = 1) -> None:
        super().__init__()
        if game.id.for_trees().sets or game.id.ban:
            raise InputError("a rule of thumb knows no net and no vocabulary: only a search does")
        self.game, self.seed, self._threads, self._memory = game, seed, threads, memory
        self.letters = GuessLetters(game)
        # A tree is grown depth first, so only the positions above the present one come up again.
        self._hard_guesses = lru_cache(limits.DEPTH)(self._find_hard_guesses)
        self._guess_buckets = lru_cache(limits.DEPTH)(self._find_guess_buckets)

    def legal(self, at: Position) -> Numbers:
        """Return the numbers of the guesses that the mode allows here."""
        if self.game.mode == "ultra":
            return self.letters.numbers(self.fitting(at.after))
        return self._hard_guesses(at.after if self.game.mode == "hard" else ())

    def fitting(self, moves: tuple[Move, ...]) -> Sequence[str]:
        """Return the words of the guess list that would have given these patterns."""
        if not moves:
            return self.game.suggestible.words
        return self._guess_buckets(moves[:-1], moves[-1].guess)[moves[-1].pattern]

    @cached_property
    def engine(self) -> Engine:
        return self.enter_context(open_engine(self.game, self._threads, self._memory))

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """For each guess, its share of all the words in English text."""
        try:
            from wordfreq import get_frequency_dict
        except ImportError:
            raise missing_extra("the strategy frequency", "wordfreq", "frequency") from None
        if not all(letter.isascii() and letter.isalpha() for letter in self.letters.alphabet):
            raise InputError(
                f"the strategy frequency knows only English, which {self.game.guesses.name} is not"
            )
        share = get_frequency_dict("en")
        return {word: share.get(word, 0) for word in self.letters.words}

    def _find_hard_guesses(self, moves: tuple[Move, ...]) -> Numbers:
        if not moves:
            return self.letters.numbers(self.fitting(()))
        return self.letters.keeping_hints(self._hard_guesses(moves[:-1]), moves[-1])

    def _find_guess_buckets(self, moves: tuple[Move, ...], guess: str) -> dict[str, list[str]]:
        return buckets_of(guess, self.fitting(moves))
