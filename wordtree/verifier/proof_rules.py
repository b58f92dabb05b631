"""The rules of the game for the checker of proofs, which applies them to all guesses at once.

Words and facts are numbered. A set of guesses or of facts is an integer with a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

from wordtree.model.game import Game
from wordtree.model.proof import Lemma, facts_of

_KEPT = 1 << 14  # Sets of guesses, which take 2 kB each with the named lists.


class NumberedPosition(NamedTuple):
    """A position: its answers in order, the facts that were shown, and the guesses left.

    The answers all agree on each of those facts.
    """

    answers: tuple[int, ...]
    shown: int
    left: int


def as_set(numbers: Iterable[int]) -> int:
    return reduce(or_, (1 << number for number in numbers), 0)


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Rules:
    """One game's rules. Words are numbered from the heaviest, so the answers come first."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.words = sorted(game.guesses.words, key=lambda w: (-game.weight(w), w not in game.net))
        self.number_of = {word: number for number, word in enumerate(self.words)}
        self.weights = list(map(game.weight, self.words))
        having = defaultdict[str, int](int)
        for number, word in enumerate(self.words):
            for fact in facts_of(word):
                having[fact] |= 1 << number
        self.fact_names = list(having)
        self.fact_bits = {fact: 1 << number for number, fact in enumerate(having)}
        self.facts = [self.fact_set(facts_of(word)) for word in self.words]
        self._having = list(having.values())
        self.net, self.vocabulary = map(self.word_set, (game.net.words, game.vocabulary.words))
        self.start = NumberedPosition(tuple(range(len(game.net))), 0, game.max_guesses)
        self._is_free = game.mode == "normal" and not self.net & ~self.vocabulary
        self._legal = lru_cache(_KEPT)(self._legal_with)
        self.splitting = lru_cache(_KEPT)(self._splitting)

    def word_set(self, words: Iterable[str]) -> int:
        return as_set(map(self.number_of.__getitem__, words))

    def weight(self, answers: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, answers))

    def fact_set(self, facts: Iterable[str]) -> int:
        """Return these facts as a set. One that no word has is left out, as it limits nothing."""
        return reduce(or_, (self.fact_bits.get(fact, 0) for fact in facts), 0)

    def fitting(self, has: int, lacks: int = 0) -> int:
        """Return the words that have all the facts of `has`, and none of `lacks`."""
        with_all = reduce(and_, map(self._having.__getitem__, members(has)), -1)
        return with_all & ~reduce(or_, map(self._having.__getitem__, members(lacks)), 0)

    def position_of(self, lemma: Lemma) -> NumberedPosition:
        has, lacks = self.fact_set(lemma.has), self.fact_set(lemma.lacks)
        answers = self.word_set(lemma.answers) or self.net & self.fitting(has, lacks)
        return NumberedPosition(tuple(members(answers)), has | lacks, lemma.guesses_left)

    def buckets(
        self, at: NumberedPosition, guess: int, smallest: int = 1
    ) -> list[NumberedPosition]:
        """Return the buckets of a guess that have `smallest` answers or more, apart from its own.

        Two answers give one pattern just if they share the same facts with the guess.
        """
        facts, asked, groups = self.facts, self.facts[guess], defaultdict(list)
        for answer in at.answers:
            groups[facts[answer] & asked].append(answer)
        groups.pop(asked, None)
        large = (group for group in groups.values() if len(group) >= smallest)
        return [NumberedPosition(tuple(group), at.shown | asked, at.left - 1) for group in large]

    def legal(self, at: NumberedPosition) -> int:
        """Return the guesses that may be chosen here. More facts never allow more guesses."""
        shown, facts = 0 if self._is_free else at.shown, self.facts[at.answers[0]]
        return self._legal(shown & facts, shown & ~facts)

    def _legal_with(self, has: int, lacks: int) -> int:
        fits = self.fitting(has, lacks)
        by_mode = {"normal": -1, "hard": self.fitting(has), "ultra": fits}
        return (self.vocabulary & by_mode[self.game.mode]) | (self.net & fits)

    def playable(self, at: NumberedPosition) -> int:
        """Return the legal guesses, less those that would leave two answers to the last guess."""
        guesses = self.legal(at) if at.left >= min(len(at.answers), 2) else 0
        for pair in combinations(at.answers, 2) if at.left == 2 else ():
            if not (guesses := guesses & self.splitting(pair)):
                break
        return guesses

    def useful(self, at: NumberedPosition) -> int:
        """Return the playable guesses that split the answers or may be the answer."""
        return self.playable(at) & (self.splitting(at.answers) | as_set(at.answers))

    def _splitting(self, answers: tuple[int, ...]) -> int:
        """Return the guesses that give two of the answers different patterns."""
        facts = [self.facts[answer] for answer in answers]
        return ~self.fitting(0, reduce(or_, facts) ^ reduce(and_, facts))

    def leading_to(self, at: NumberedPosition, part: NumberedPosition) -> int:
        """Return the guesses that leave all the answers of `part` in one bucket, with its facts."""
        together = ~self.splitting(part.answers) & ~as_set(part.answers)
        return together & self.fitting(part.shown & ~at.shown)

    def is_no_easier(self, at: NumberedPosition, other: NumberedPosition) -> bool:
        """Return whether each strategy for `at` also works for `other`, which has its answers."""
        return at.left <= other.left and not self.legal(at) & ~self.legal(other)
