"""Free play at random: how much weight is still unwon after each pick, if none is a slip.

The player draws each pick evenly from the best of the words that fit. Millions of different sets
of words can follow one position, and most are reached in many ways. So the games are played one
pick at a time, and equal sets are merged before the next pick.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtree.machine import usable_cores
from wordtree.model.game import Game
from wordtree.model.patterns import pattern_table
from wordtree.model.words import named_set
from wordtree.verifier.compiling import compiled
from wordtree.verifier.random_play_loop import ONE_WORD, SCRATCH_ARRAYS, SLOT_SIZE, deal_sets

_PLAIN_EFFORT = 1_500_000  # Patterns that plain Python looks up in the time that compiling takes.
_MOST_PLAIN_PICKS = 150  # A set with more picks is sure to take longer than that.
_WORDS_PER_SAMPLE = 32  # Once the effort is spent, only one pick in so many is played.
# So many sets are merged at a time. The most fill two thirds of a hash table of 32 MB.
_LEAST_SETS, _MOST_SETS = 4096, 690_000
_MOST_THREADS = 4  # A few sets take most of the time, and each thread needs its own memory.
_SHORT_PATTERNS = 3**5  # A pattern's number is below this, or below the number of words.
_CUBE_PER_SET = 1500  # A set makes about the cube of its size over this many new sets.
_WORDS_PER_SET = 16  # There is room for so many words in each, on average.


class _Sets(NamedTuple):
    """Sets of word numbers, one after another, and the chance of the picks that lead to each."""

    words: NDArray[np.uint16]
    sizes: NDArray[np.int64]
    chances: NDArray[np.float64]


class RandomPlay:
    """The free play of one sheet. Past `effort` patterns it samples picks, and is `estimated`."""

    def __init__(self, game: Game, effort: float) -> None:
        self._game, self._effort, self._spent = game, effort, 0
        self._deal: Callable[..., tuple[int, int]] = deal_sets
        self.estimated = self._is_stopped = False

    def best_words(self, words: Sequence[str]) -> list[str]:
        """Return those of the words that fit from which the player draws a pick."""
        best = max(map(self._rank, words))
        return [word for word in words if self._rank(word) == best]

    def unwon(self, starts: Sequence[Sequence[str]]) -> list[list[float]]:
        """Return, for each set of words, the expected weight unwon after one pick, two, and so on.

        Each list goes on for as long as the game of any word of the net can, though such a word
        weighs nothing unless it is an answer. The smallest sets go first, so that only the largest
        need compiled code or samples. Compiled code runs on every core.
        """
        waiting = sorted(range(len(starts)), key=lambda number: -len(starts[number]))
        found: dict[int, list[float]] = {}
        if waiting and len(self.best_words(starts[waiting[0]])) > _MOST_PLAIN_PICKS:
            self._deal = compiled(deal_sets)
        while waiting and (self._deal is deal_sets or self._effort < math.inf):
            number = waiting.pop()
            found[number] = self._unwon(starts[number])
        pool = ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS))
        try:
            found |= zip(waiting, pool.map(self._unwon, (starts[n] for n in waiting)), strict=True)
        finally:
            self._is_stopped = True  # After Ctrl-C, the threads must not finish their sets.
            pool.shutdown(wait=False, cancel_futures=True)
        return [found[number] for number in range(len(starts))]

    def _unwon(self, words: Sequence[str]) -> list[float]:
        if len(words) == 1:
            return []
        sums = np.zeros((len(words), 2))  # By pick: the expected weight and number of those games.
        whole = _Sets(np.arange(len(words), dtype=np.uint16), np.array([len(words)]), np.ones(1))
        self._play(self._facts(words), whole, sums)
        return [weight for weight, games in sums.tolist() if games]

    def _rank(self, word: str) -> tuple[bool, int]:
        """Return what the habit orders words by. Without the habit, all words are equal."""
        if not self._game.habit:
            return True, 0
        return word not in named_set("inflected"), len({c for c in word if c not in "aeiou"})

    def _facts(self, words: Sequence[str]) -> list[NDArray[Any]]:
        """Return these words' patterns, ranks, weights, net flags and keys, for `deal_sets`."""
        game, ranks = self._game, list(map(self._rank, words))
        order = sorted(set(ranks))
        return [
            pattern_table(words, words).T.astype(np.uint16, "C").ravel(),
            np.array([order.index(rank) for rank in ranks], np.int64),
            np.array([game.weight(word) for word in words], np.int64),
            np.array([word in game.net for word in words], np.int64),
            np.random.default_rng(0).integers(2**63, size=len(words)),
        ]

    def _play(self, facts: list[NDArray[Any]], sets: _Sets, sums: NDArray[np.float64]) -> None:
        """Add to each row of `sums` what one more pick leaves unwon in these sets."""
        patterns = int(sets.sizes @ sets.sizes)
        step = 1 if self._spent + patterns <= self._effort else _WORDS_PER_SAMPLE
        self.estimated |= step > 1
        self._spent += patterns // step
        if self._spent > _PLAIN_EFFORT:
            self._deal = compiled(deal_sets)
        # There must be room for all the buckets of any one set.
        largest = int(sets.sizes.max()) ** 2
        room = max(
            min(int((sets.sizes**3).sum()) // _CUBE_PER_SET, _MOST_SETS),
            largest // 2,
            min(patterns, _LEAST_SETS),
        )
        while len(sets.sizes) and not self._is_stopped:
            dealt, buckets = self._dealt(facts, sets, step, room, sums)
            if len(buckets.sizes):
                self._play(facts, buckets, sums[1:])
            rest = sets.words[sets.sizes[:dealt].sum() :]
            sets = _Sets(rest, sets.sizes[dealt:], sets.chances[dealt:])

    def _dealt(
        self, facts: list[NDArray[Any]], sets: _Sets, step: int, room: int, sums: NDArray[Any]
    ) -> tuple[int, _Sets]:
        """Return how many sets were played before the `room` ran out, and their buckets."""
        table = np.zeros(SLOT_SIZE << (3 * room // 2).bit_length(), np.int64)
        slots, words = np.empty(room, np.int64), np.empty(_WORDS_PER_SET * room, np.uint16)
        merged = table, table.view(np.float64), slots, words
        longest = max(int(sets.sizes.max()) ** 2 // 2 + 1, len(facts[1]), _SHORT_PATTERNS)
        scratch = np.zeros((SCRATCH_ARRAYS, longest), np.int64)
        is_plain = self._deal is deal_sets
        groups = facts, sets, merged, scratch, [sums[:2].ravel()]
        *arguments, (unwon,) = (tuple(a.data if is_plain else a for a in group) for group in groups)
        dealt, found = self._deal(step, *arguments, unwon)
        slots = slots[:found]
        return dealt, _Sets(words, table[slots + 1] // ONE_WORD, table.view(np.float64)[slots + 2])
