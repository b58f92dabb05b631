"""The fewest words that turn a loss into a win, found as an implicit hitting set.

A set of words that does so is a *cure*. A set that fails gives a *clause*: other words, of which
every cure has one. So only a set that meets all the clauses so far is worth trying, and a size that
has no such set is too small.
"""

from collections.abc import Callable, Sequence

from wordtree.model.words import commonest_first, rarity

Words = frozenset[str]


def fewest_and_commonest(words: Words) -> tuple[int, int]:
    """Return a sort key for a set of words: the fewest words first, and then the commonest."""
    return len(words), sum(map(rarity, words))


class HittingSet:
    """The search for the smallest cure. `best` is the best so far, and none is under `least` words.

    `clause_of` returns a clause for a choice of words, which is empty if they cure the loss. A cure
    with more words must still be one. `on_step` may raise, to end the search early.
    """

    def __init__(
        self, best: Words, clause_of: Callable[[Words], Sequence[str]], on_step: Callable[[], None]
    ) -> None:
        self.best, self.least = best, 1
        self._clause_of, self._on_step = clause_of, on_step
        self._clauses: list[Words] = []

    @property
    def is_fewest(self) -> bool:
        return len(self.best) <= self.least

    def offer(self, cure: Words) -> None:
        """Make this cure the `best` if it has fewer words, or as many words that are commoner."""
        self.best = min(self.best, cure, key=fewest_and_commonest)

    def prove(self) -> None:
        """Improve `best` until it is proven the smallest cure. Each size is tried in turn."""
        while not self.is_fewest:
            if cure := self._cure(Words(), self.least, Words()):
                self.offer(cure)
            else:
                self.least += 1

    def _cure(self, chosen: Words, room: int, barred: Words) -> Words | None:
        """Return a cure that has the `chosen` words and up to `room` more, or else None.

        No word of `barred` may be added.
        """
        self._on_step()
        unmet = [clause for clause in self._clauses if clause.isdisjoint(chosen)]
        if not unmet:
            if not (clause := Words(self._clause_of(chosen))):
                return chosen
            self._clauses.append(clause)
        unmet = sorted((clause - barred for clause in unmet or self._clauses[-1:]), key=len)
        for word in commonest_first(unmet[0]) if _disjoint_count(unmet) <= room else ():
            if cure := self._cure(chosen | {word}, room - 1, barred):
                return cure
            barred |= {word}  # No cure of this size has it.
        return None


def _disjoint_count(clauses: list[Words]) -> int:
    """Return how many of the clauses a greedy pass finds disjoint. Each needs a word of its own."""
    count, used = 0, set[str]()
    for clause in clauses:
        if used.isdisjoint(clause):
            count += 1
            used |= clause
    return count
