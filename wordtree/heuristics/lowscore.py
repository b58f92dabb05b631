"""Playing to score least: the longest chain of guesses that are grey from end to end.

A grey letter may not be used again, so the guesses share no letter with the answer or each other.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from wordtree.model.rules import GREY, pattern_of
from wordtree.verifier.proof_rules import members

Chain = tuple[str, ...]

_MEMO_BYTES, _BYTES_PER_ENTRY = 400_000_000, 200


class Chains:
    """Dynamic programming over sets of letters. A set stands as the bitset of the words it spells.

    Keep one for all answers: their sets soon shrink to the same ones.
    """

    def __init__(self, guesses: Iterable[str], on_work: Callable[[], None] = lambda: None) -> None:
        self._words, self._on_work, self.sets_tried = _with_fewest_letters(guesses), on_work, 0
        self._having: Counter[str] = Counter()  # By letter: the words that have it.
        for number, word in enumerate(self._words):
            for letter in set(word):
                self._having[letter] |= 1 << number
        self._apart = list(map(self._apart_from, self._words))
        entries = _MEMO_BYTES // (_BYTES_PER_ENTRY + len(self._words) // 7)
        self._longest = lru_cache(entries)(self._find_longest)

    def longest(self, answer: str) -> Chain:
        chain = tuple(sorted(self._longest(self._apart_from(answer))))
        if not is_all_grey(chain, answer):
            raise AssertionError(f"the chain for {answer} is wrong: {' '.join(chain)}")
        return chain

    def _apart_from(self, word: str) -> int:
        """Return the words that share no letter with this one."""
        words = (1 << len(self._words)) - 1
        for letter in word:
            words &= ~self._having[letter]
        return words

    def _find_longest(self, words: int) -> Chain:
        """Return the longest chain of these words.

        Only one word of a chain can have the commonest letter, so such words add one at most.
        """
        if not words:
            return ()
        self.sets_tried += 1
        if self.sets_tried % 10_000 == 0:
            self._on_work()
        having = max((words & having for having in self._having.values()), key=int.bit_count)
        without = self._longest(words & ~having)
        length = len(without)
        for number in members(having):
            rest = words & self._apart[number]
            if rest.bit_count() >= length and len(chain := self._longest(rest)) == length:
                return (self._words[number], *chain)
        return without


def is_all_grey(chain: Sequence[str], answer: str) -> bool:
    """Return whether, by the game's rules, no tile has a colour and no grey letter comes back."""
    return all(
        set(pattern_of(guess, other)) == {GREY}
        for turn, guess in enumerate(chain)
        for other in (answer, *chain[:turn])
    )


def _with_fewest_letters(guesses: Iterable[str]) -> list[str]:
    """Return the words less each that has all the letters of another, which could replace it."""
    kept: dict[frozenset[str], str] = {}
    for word in sorted(guesses, key=lambda word: (len(set(word)), word)):
        subsets = [frozenset[str]()]
        for letter in set(word):
            subsets += [subset | {letter} for subset in subsets]
        if kept.keys().isdisjoint(subsets):
            kept[frozenset(word)] = word
    return list(kept.values())
