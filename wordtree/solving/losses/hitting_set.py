"""The fewest words that cure a loss: answers to give up, or guesses to allow.

A choice of words that fails gives a *clause*: other words, of which every cure has one. So only
a choice that meets all the clauses so far is worth trying, and a size that has none is too small.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

Words = frozenset[str]


class Remedy:
    """`best` is the best cure so far, and no cure has fewer words than `least`.

    `obstacle` gives a clause for a choice of words, which is empty if they cure the loss. It must
    hold that a cure with more words is still one. `on_step` may raise, to end any method early.
    """

    def __init__(
        self,
        best: Words,
        obstacle: Callable[[Words], Sequence[str]],
        cost: Callable[[str], int],
        on_step: Callable[[], None],
    ) -> None:
        self.best, self.least = best, 1
        self._obstacle, self._cost, self._on_step = obstacle, cost, on_step
        self._clauses: list[Words] = []

    @property
    def is_fewest(self) -> bool:
        return len(self.best) <= self.least

    def offer(self, cure: Words) -> None:
        self.best = min(self.best, cure, key=self._standing)

    def try_greedily(self) -> None:
        """Add the word that is in the most clauses until it is a cure, then drop what is spare."""
        chosen = Words()
        while unmet := [c for c in self._clauses if c.isdisjoint(chosen)] or self._ask(chosen):
            counts = Counter(word for clause in unmet for word in clause)
            chosen |= {min(counts, key=lambda word: (-counts[word], self._cost(word), word))}
        for word in reversed(self._cheapest_first(chosen)):
            rest = chosen - {word}
            if not any(clause.isdisjoint(rest) for clause in self._clauses) and not self._ask(rest):
                chosen = rest
        self.offer(chosen)

    def prove(self) -> None:
        """Raise `least`, a word at a time, until a cure has that many."""
        while not self.is_fewest:
            if cure := next(self._cures(Words(), self.least, Words(), [], 0), None):
                self.offer(cure)
            else:
                self.least += 1

    def equals(self) -> Iterator[Words]:
        """Other cures as small as the best: first those that change one word, then all."""
        for word in reversed(self._cheapest_first(self.best)):
            if word in self.best:
                yield from self._cures(self.best - {word}, 1, Words({word}), [], 0)
        yield from self._cures(Words(), len(self.best), Words(), [], 0)

    def cost(self, cure: Words) -> int:
        return sum(map(self._cost, cure))

    def _standing(self, cure: Words) -> tuple[int, int]:
        return len(cure), self.cost(cure)

    def _cheapest_first(self, words: Words) -> list[str]:
        return sorted(words, key=lambda word: (self._cost(word), word))

    def _ask(self, chosen: Words) -> list[Words]:
        self._on_step()
        new = [Words(clause)] if (clause := self._obstacle(chosen)) else []
        self._clauses += new
        return new

    def _cures(
        self, chosen: Words, room: int, barred: Words, unmet: list[Words], seen: int
    ) -> Iterator[Words]:
        """The cures that add up to `room` words, none of them barred, and that might beat the best.

        `unmet` has what is left of the first `seen` clauses.
        """
        self._on_step()
        if self.is_fewest and self.cost(chosen) > self.cost(self.best):
            return
        unmet = [c - barred for c in unmet + self._clauses[seen:] if c.isdisjoint(chosen)]
        if not (unmet := unmet or [clause - barred for clause in self._ask(chosen)]):
            yield chosen
            return
        unmet.sort(key=len)
        if _disjoint_count(unmet) <= room:
            seen = len(self._clauses)
            for word in self._cheapest_first(unmet[0]):
                yield from self._cures(chosen | {word}, room - 1, barred, unmet, seen)
                barred |= {word}  # Every cure with it has been seen.


def _disjoint_count(clauses: list[Words]) -> int:
    """Clauses that share no word need a word each."""
    count, used = 0, set[str]()
    for clause in clauses:
        if used.isdisjoint(clause):
            count += 1
            used |= clause
    return count
