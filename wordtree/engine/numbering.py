"""From words and positions to the numbers that kernels take, and back."""

from collections.abc import Iterable, Sequence

import numpy as np

from wordtree.engine.board.state import Lexicon
from wordtree.engine.runtime.structs import Indices, IntRows, Ints
from wordtree.model.game import Game
from wordtree.model.position import Position
from wordtree.model.rules import pattern_of
from wordtree.model.tree import Node


class Numbering:
    """The answers come first, and then the other guesses, each part in alphabetical order."""

    def __init__(self, game: Game) -> None:
        answers = game.answers.words
        self.words = [*answers, *(word for word in game.guesses.words if word not in game.answers)]
        self.number_of = {word: number for number, word in enumerate(self.words)}
        self.by_alphabet = self.numbers(game.guesses.words)
        self._every_answer = self.numbers(answers)
        self._answers = answers

    def numbers(self, words: Iterable[str]) -> Indices:
        return np.array([self.number_of[word] for word in words], np.uint32)

    def words_of(self, numbers: Indices | Ints) -> list[str]:
        return [self.words[number] for number in numbers.tolist()]

    def rows(self, answers: Sequence[str]) -> Indices:
        return self._every_answer if answers is self._answers else self.numbers(answers)

    def demands(self, at: Position, lexicon: Lexicon) -> Ints:
        """The features that the moves so far showed the answer to have, then to lack."""
        features = lexicon.feature_bits
        asked = np.bitwise_or.reduce(features[self.numbers(move.guess for move in at.after)])
        answer = features[self.number_of[at.answers[0]]]
        return np.concatenate([asked & answer, asked & ~answer])

    def branches(self, guess: str, rows: IntRows) -> dict[str, Node]:
        """What follows a guess, from the rows that `totals.growing` wrote."""
        words, path = self.words, [Node(guess, 0, {})]
        for word, left, answer, depth in rows[rows[:, 1] > 0].tolist():
            node, parent = Node(words[word], left, {}), path[depth - 1]
            parent.then[pattern_of(parent.guess, words[answer])] = node
            path[depth:] = (node,)
        return path[0].then
