"""Every way of playing only words that still fit. Such a guess is legal in every mode."""

from collections.abc import Sequence
from functools import cache

from wordtree.model.game import Game
from wordtree.model.rules import buckets_of

WordTuple = tuple[str, ...]


def _longest_game(words: Sequence[str]) -> int:
    """Return a number of guesses within which every way of picking finds any of these words.

    Some place is wrong in every miss, and each guess has a new letter there.

    >>> _longest_game(["batch", "catch", "hatch", "botch"])
    3
    """
    return max(len(set(letters)) for letters in zip(*words, strict=True))


class FreePlay:
    """It looks for lost games, where the player picks from some words and the game from the net.

    It remembers each set of words that it meets, so keep one for all of a game's positions.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._losing_game = cache(self._find_losing_game)

    def losing_game(self, words: Sequence[str], guesses_left: int) -> WordTuple:
        """Return fitting guesses that use up the game and then its answer, or () if none can."""
        if len(words) <= guesses_left or _longest_game(words) <= guesses_left:
            return ()
        return self._losing_game(tuple(words), guesses_left)

    def _find_losing_game(self, words: WordTuple, guesses_left: int) -> WordTuple:
        answers, net = self._game.answers, self._game.net
        if guesses_left <= 0:
            return (min(words, key=lambda word: (word not in answers, word not in net)),)
        for guess in words:
            for bucket in buckets_of(guess, words).values():
                can_happen = any(word in net for word in bucket)
                if can_happen and (rest := self.losing_game(bucket, guesses_left - 1)):
                    return (guess, *rest)
        return ()
