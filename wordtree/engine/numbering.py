"""From words and positions to the numbers that kernels take, and back."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from wordtree.engine.board.lexicon import Spelling, bitsets
from wordtree.engine.runtime.structs import Indices, IntRows, Ints
from wordtree.model.flat_tree import FlatTree
from wordtree.model.game import Game
from wordtree.model.patterns import Letters, letters_of, pattern_numbers, pattern_texts
from wordtree.model.position import Position
from wordtree.model.proof import Lemma, facts_of
from wordtree.model.rules import MODES
from wordtree.model.words import rarity


def _in_order(game: Game) -> list[str]:
    """Return the answers, the rest of the net, the rest of the free set, and the other guesses.

    Ties go to the earlier word, so in a game with sets the commoner words come first. The answers
    run from the heaviest, which the bounds rely on, and then in alphabetical order.
    """
    others = [word for word in game.guesses.words if word not in game.answers]
    if game.id.sets or game.id.ban:
        sets = game.net, game.free, game.vocabulary
        others.sort(key=lambda word: ([word not in words for words in sets], rarity(word)))
    return [*sorted(game.answers.words, key=game.weight, reverse=True), *others]


class Numbering:
    def __init__(self, game: Game) -> None:
        self.game, self.words = game, tuple(_in_order(game))
        self.number_of = {word: number for number, word in enumerate(self.words)}
        self.by_alphabet = self.numbers(game.guesses.words)
        self.spelling = Spelling(self.words)
        self.feature_chunks = (self.spelling.feature_count + 63) // 64

        # In ultra mode every legal guess fits, so there the net's words need no rule of their own.
        outside = [word for word in game.net.words if word not in game.vocabulary]
        self.allowed = [*game.vocabulary.words, *(outside if game.mode == "ultra" else [])]
        self.if_fitting = [] if game.mode == "ultra" else outside
        self.binding_chunks = MODES.index(game.mode) * self.feature_chunks
        self.demand_chunks = 2 * self.feature_chunks if self.if_fitting else self.binding_chunks

    def numbers(self, words: Iterable[str]) -> Indices:
        return np.array([self.number_of[word] for word in words], np.uint32)

    def words_of(self, numbers: Indices | Ints) -> list[str]:
        return [self.words[number] for number in numbers.tolist()]

    def bitset(self, words: Iterable[str], chunks: int) -> Ints:
        flags = np.zeros((1, len(self.words)), np.uint16)
        flags[0, self.numbers(words)] = 1
        return bitsets(flags, chunks)[0]

    def rows(self, answers: Sequence[str], others: Sequence[str] = ()) -> Indices:
        """Return these words' rows in order. The start of a game has all of the first rows."""
        count = len(answers) + len(others)
        if len(answers) == len(self.game.net) and count in (len(answers), len(self.game.free)):
            return np.arange(count, dtype=np.uint32)
        return np.sort(self.numbers([*answers, *others]))

    def demands(self, at: Position | Lemma) -> Ints:
        """Return the features that the answer was shown to have, then to lack."""
        flags = np.zeros((2, 64 * self.feature_chunks), np.bool_)
        if isinstance(at, Lemma):
            for shown, facts in zip(flags, (at.has, at.lacks), strict=True):
                shown[[self._feature_of[fact] for fact in facts]] = True
        elif self.demand_chunks:
            features = self.spelling.features
            own = features[self.number_of[at.answers[0]]]
            flags[1, features[self.numbers(move.guess for move in at.after)]] = True
            flags[0, own], flags[1, own] = flags[1, own], False
        return np.packbits(flags, bitorder="little").view(np.int64)[: self.demand_chunks]

    def lemma(self, rows: Indices, guesses_left: int, demands: Ints) -> Lemma:
        shown = np.unpackbits(demands.view(np.uint8), bitorder="little")
        size = 64 * self.feature_chunks
        has, lacks = (
            tuple(sorted(self._facts[feature] for feature in np.flatnonzero(flags)))
            for flags in (shown[:size], shown[size:])
        )
        return Lemma(tuple(sorted(self.words_of(rows))), guesses_left, has, lacks)

    def tree(self, guess: str, left: int, rows: IntRows) -> FlatTree:
        """Return the tree of a guess, from the rows that `totals.growing` wrote below it."""
        root, written = (self.number_of[guess], left, 0, 0), rows.compress(rows[:, 1] > 0, 0)
        guesses, lefts, answers, depths = np.vstack([root, written]).T.copy()
        parents = np.zeros_like(depths)  # The last node before, of those one guess higher.
        for depth in range(1, depths.max()):
            latest = np.maximum.accumulate((depths == depth) * np.arange(len(depths)))
            parents = np.where(depths == depth + 1, latest, parents)
        letters = self._letters
        numbers = pattern_numbers(letters.take(guesses[parents], 1), letters.take(answers, 1))
        distinct, patterns = np.unique(numbers.astype(np.uint32), return_inverse=True)
        texts = tuple(pattern_texts(distinct, len(guess)))
        return FlatTree(self.words, texts, guesses, lefts, depths, parents, patterns)

    @cached_property
    def _letters(self) -> Letters:
        return letters_of(self.words, len(self.words[0]))

    @cached_property
    def _facts(self) -> list[str]:
        """Return the fact that each feature stands for in a proof."""
        features = self.spelling.features
        places = (divmod(i, features.shape[1]) for i in np.unique(features, return_index=True)[1])
        return [facts_of(self.words[word])[place] for word, place in places]

    @cached_property
    def _feature_of(self) -> dict[str, int]:
        return {fact: feature for feature, fact in enumerate(self._facts)}
