"""Free play at random: how many games are still going after each guess.

The player draws each guess evenly from the m words that fit. So the game of each of them goes on
with the chance 1 - 1/m, and each pick's buckets are reached with the chance 1/m. A million
different sets can follow one opener, so they are played in arrays that hold many sets of one size.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtree.model.game import Game
from wordtree.model.rules import pattern_of

_WORDS_PER_PICK = 32  # Once the effort is spent, one pick is played for so many words of a set.
_BATCH = 1 << 18  # So many patterns are looked up at a time, which stay in the processor's cache.
_MOST_WAITING = 1 << 25  # Words in the sets that wait for their next guess. This bounds the memory.
_OFTEN_EQUAL = 4  # Buckets up to this size recur even within one batch.
_WORD_BITS = 16  # The limit on the pattern matrix keeps a free set below 2**16 words.

Words = NDArray[np.uint16]


class _Sets(NamedTuple):
    """A row of word numbers for each set, in order, and the chance of the picks that lead to it."""

    words: Words
    chances: NDArray[np.float64]


class RandomPlay:
    """After `effort` patterns it plays only a sample of the picks, and is then `estimated`.

    `unwon` has, by a number of guesses, the expected weight of the games that free picks leave
    unwon. It has each number that can leave a word of the net so, though that weighs nothing.
    """

    def __init__(self, game: Game, effort: float) -> None:
        self.unwon: dict[int, float] = defaultdict(float)
        self._effort, self.estimated = effort, False
        self._random = np.random.default_rng(0)
        self._words = words = game.free.words
        self._number = {word: number for number, word in enumerate(words)}
        self._weights = np.array([game.weight(word) for word in words], np.float64)
        self._in_net = np.array([word in game.net for word in words])
        self._labels: dict[str, int] = {}  # A number from 1 for each pattern.
        label = np.min_scalar_type(3**game.free.length)
        self._table = np.zeros((len(words), len(words)), label)  # Filled only where it is needed.

    def play(self, starts: Iterable[tuple[Sequence[str], float]], played: int) -> None:
        """After so many guesses, the player picks from each set of words, with its chance."""
        sets = (_Sets(self._row(words), np.array([chance])) for words, chance in starts)
        self._play((start for start in sets if start.words.size > 1), played)

    def _play(self, parts: Iterable[_Sets], played: int) -> None:
        """Equal sets are played as one, so as many are gathered as there is room for."""
        waiting, held = defaultdict(list), 0
        for part in parts:
            if (size := part.words.shape[1]) == 2:
                self._counted(part, played + 1)  # The other word is found next.
                continue
            waiting[size].append(part)
            if (held := held + part.words.size) > _MOST_WAITING:
                self._play(self._after_a_pick(waiting, played), played + 1)
                held = 0
        if waiting:
            self._play(self._after_a_pick(waiting, played), played + 1)

    def _after_a_pick(self, waiting: dict[int, list[_Sets]], played: int) -> Iterator[_Sets]:
        while waiting:
            size, parts = waiting.popitem()
            words, chances = self._counted(_merged(parts), played + 1)
            step = max(_BATCH // size**2, 1)
            for start in range(0, len(words), step):
                yield from self._buckets(words[start : start + step], chances[start : start + step])

    def _counted(self, sets: _Sets, guesses: int) -> _Sets:
        """Count the games that one more pick leaves unwon. Returns the sets that can happen."""
        can_happen = self._in_net.take(sets.words.T).any(axis=0)
        if can_happen.any():
            weight = (self._weights.take(sets.words.T) * sets.chances).sum()
            self.unwon[guesses] += float(weight) * (1 - 1 / sets.words.shape[1])
        return _Sets(*(part.compress(can_happen, axis=0) for part in sets))

    def _buckets(self, words: Words, chances: NDArray[np.float64]) -> Iterator[_Sets]:
        """What each pick leaves of each set, where that is two words or more."""
        picks, size = self._picks(words), words.shape[1]
        cells = picks.astype(np.intp)[:, :, None] * len(self._words) + words[:, None, :]
        labels = self._table.take(cells).astype(np.uint32)
        # Once it is sorted by label, each bucket is a run of words.
        dealt = np.sort(labels << _WORD_BITS | words[:, None, :]).ravel()
        is_first = np.ones(len(dealt) + 1, np.bool_)
        is_first[1:-1] = (dealt[1:] ^ dealt[:-1]) >> _WORD_BITS
        is_first[::size] = True
        edges = np.flatnonzero(is_first[:-1] != is_first[1:])
        firsts, lengths = edges[::2], edges[1::2] + 1 - edges[::2]
        for length in np.flatnonzero(np.bincount(lengths)):
            runs = firsts.compress(lengths == length)
            buckets = _Sets(
                dealt.take(runs[:, None] + np.arange(length)).astype(np.uint16),
                chances.take(runs // (size * picks.shape[1])) / picks.shape[1],
            )
            yield _merged([buckets]) if 2 < length <= _OFTEN_EQUAL else buckets

    def _picks(self, words: Words) -> Words:
        self._effort -= words.size * words.shape[1]
        if self._effort >= 0:
            return words
        self.estimated = True
        return self._random.permuted(words, axis=1)[:, : 1 + words.shape[1] // _WORDS_PER_PICK]

    def _row(self, words: Sequence[str]) -> Words:
        """One set as an array. The table gets the patterns that its words give each other."""
        numbers = np.array([self._number[word] for word in words], np.uint16)
        if len(words) > 2:
            guesses, answers = numbers[np.argwhere(self._table[np.ix_(numbers, numbers)] == 0)].T
            spelt, labels = self._words, self._labels
            self._table[guesses, answers] = [
                labels.setdefault(pattern_of(spelt[guess], spelt[answer]), len(labels) + 1)
                for guess, answer in zip(guesses.tolist(), answers.tolist(), strict=True)
            ]
        return numbers[None]


def _merged(parts: list[_Sets]) -> _Sets:
    """Equal sets as one, with the sum of their chances. A hash only brings them side by side."""
    words, chances = map(np.concatenate, zip(*parts, strict=True))
    hashes = words @ np.cumprod(np.full(words.shape[1], 1_000_003, np.uint64))
    order = np.argsort(hashes)
    rows = words.take(order, axis=0).view(f"V{words[0].nbytes}").ravel()
    firsts = np.flatnonzero(np.append(True, rows[1:] != rows[:-1]))
    return _Sets(words.take(order[firsts], axis=0), np.add.reduceat(chances[order], firsts))
