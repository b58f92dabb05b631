"""The guesses of a game as arrays of letters, for scoring all of them at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtree.model.game import Game
from wordtree.model.patterns import letters_of
from wordtree.model.rules import GREEN, GREY, Move

Numbers = NDArray[np.int64]


class LetterCounts(NamedTuple):
    """How many of some words have each letter of the alphabet: anywhere, and by place."""

    anywhere: Numbers
    in_place: Numbers


class LetterTally(NamedTuple):
    """How many answers have a letter: anywhere, and in each place."""

    letter: str
    answers: int
    by_place: list[int]


class GuessLetters:
    """A guess's number is its place in alphabetical order, so `argmax` breaks ties that way."""

    def __init__(self, game: Game) -> None:
        self.words, self.alphabet = game.guesses.words, sorted(game.guesses.alphabet)
        self._numbers = {word: number for number, word in enumerate(self.words)}
        code_points = letters_of(self.words, game.guesses.length)
        # By place and guess: the letter, and whether that is its first use in the word.
        self._letter = np.searchsorted(list(map(ord, self.alphabet)), code_points)
        self._is_first = np.array(
            [(self._letter[:place] != row).all(axis=0) for place, row in enumerate(self._letter)]
        )

    def numbers(self, words: Sequence[str]) -> Numbers:
        return np.array([self._numbers[word] for word in words])

    def count(self, words: Sequence[str]) -> LetterCounts:
        numbers, size = self.numbers(words), len(self.alphabet)
        letters, is_first = self._letter[:, numbers], self._is_first[:, numbers]
        in_place = np.array([np.bincount(row, minlength=size) for row in letters])
        return LetterCounts(np.bincount(letters[is_first], minlength=size), in_place)

    def tallies(self, answers: Sequence[str]) -> list[LetterTally]:
        """Return the tally of each letter in these answers, the commonest letter first."""
        anywhere, in_place = self.count(answers)
        tallies = map(LetterTally, self.alphabet, anywhere.tolist(), in_place.T.tolist())
        return sorted(tallies, key=lambda tally: -tally.answers)

    def score(self, guesses: Numbers, *, each: Numbers | int, first: Numbers | int) -> Numbers:
        """Return each guess's points: some for `each` letter, and more for its `first` use.

        Points are by place and letter, by letter alone, or one number for all.
        """
        shape, total = (len(self._letter), len(self.alphabet)), np.zeros(len(guesses), np.int64)
        points, bonuses = np.broadcast_to(each, shape), np.broadcast_to(first, shape)
        for place in range(len(self._letter)):
            letters = self._letter[place].take(guesses)
            is_first = self._is_first[place].take(guesses)
            total += points[place].take(letters) + bonuses[place].take(letters) * is_first
        return total

    def best(self, guesses: Numbers, *, each: Numbers | int, first: Numbers | int) -> str:
        """Return the guess with the highest `score`, and of equals the first in the alphabet."""
        return self.words[int(guesses[self.score(guesses, each=each, first=first).argmax()])]

    def keeping_hints(self, guesses: Numbers, move: Move) -> Numbers:
        """Return those of the guesses that hard mode allows after this move."""
        tiles = list(zip(*move, strict=True))
        for place, (letter, colour) in enumerate(tiles):
            if colour != GREY:
                has = self._letter[:, guesses] == self.alphabet.index(letter)
                shown = move.guess.count(letter) - tiles.count((letter, GREY))
                guesses = guesses[(has.sum(axis=0) >= shown) & (has[place] | (colour != GREEN))]
        return guesses
