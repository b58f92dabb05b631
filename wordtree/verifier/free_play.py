"""Every way of playing only words that still fit. Such a guess is legal in every mode."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from wordtree.model.game import Game
from wordtree.model.rules import buckets_of

WordTuple = tuple[str, ...]

QUICK_EFFORT = 1_000_000  # Patterns: about a second.
_SAMPLE = 3


class Figures(NamedTuple):
    """From a position on: the answers' expected total, their worst case, and the net's."""

    total: float
    worst: int
    net_worst: int


def figures_before(below: list[Figures], weight: int, choices: int) -> Figures:
    """A position's figures, from those of every bucket of every choice."""
    totals, worsts, net_worsts = zip(Figures(0, 0, 0), *below, strict=True)
    worst = 1 + max(worsts) if weight else 0
    return Figures(weight + sum(totals) / choices, worst, 1 + max(net_worsts))


def _longest_game(words: Sequence[str]) -> int:
    """A bound: some place is wrong in every miss, and has a new letter in each guess.

    >>> _longest_game(["batch", "catch", "hatch", "botch"])
    3
    """
    return max(len(set(letters)) for letters in zip(*words, strict=True))


class FreePlay:
    """It takes the words that the player may pick, of which the game picks one in the net.

    It remembers each set of words that it meets, so keep one for all of a game's positions. After
    `effort` patterns its figures are `estimated`, from a sample of the choices. Safety never is.
    """

    def __init__(self, game: Game, effort: float = math.inf) -> None:
        self._game, self._effort, self.estimated = game, effort, False
        self._losing_game = cache(self._find_losing_game)
        self._figures = cache(self._find_figures)

    def is_safe(self, words: Sequence[str], guesses_left: int) -> bool:
        return not self.losing_game(words, guesses_left)

    def losing_game(self, words: Sequence[str], guesses_left: int) -> WordTuple:
        """Guesses that each fit and use up the game, then its answer. Empty if there are none."""
        if len(words) <= guesses_left or _longest_game(words) <= guesses_left:
            return ()
        return self._losing_game(tuple(words), guesses_left)

    def figures(self, words: Sequence[str]) -> Figures:
        """When each guess is drawn uniformly."""
        return self._figures(tuple(words))

    def _buckets(self, guess: str, words: WordTuple) -> Iterator[list[str]]:
        """Those that can happen."""
        net = self._game.net
        return (b for b in buckets_of(guess, words).values() if any(word in net for word in b))

    def _find_losing_game(self, words: WordTuple, guesses_left: int) -> WordTuple:
        if guesses_left <= 0:
            likeliest = min(
                words, key=lambda w: (w not in self._game.answers, w not in self._game.net)
            )
            return (likeliest,)
        for guess in words:
            for bucket in self._buckets(guess, words):
                if rest := self.losing_game(bucket, guesses_left - 1):
                    return (guess, *rest)
        return ()

    def _find_figures(self, words: WordTuple) -> Figures:
        self._effort -= len(words) ** 2
        choices: Sequence[str] = words
        if self._effort < 0 and len(words) > _SAMPLE:
            choices, self.estimated = random.Random(0).sample(words, _SAMPLE), True
        below = [
            self.figures(bucket) for guess in choices for bucket in self._buckets(guess, words)
        ]
        return figures_before(below, self._game.weight_of(words), len(choices))
