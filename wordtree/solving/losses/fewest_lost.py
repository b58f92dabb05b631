"""Which words to give up where a win can't be forced: the least weight, then the fewest words.

Beam searches find a good choice at once. Exact searches with a rising limit then prove the best.
"""

import math
import time
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from wordtree.model.lost import Lost
from wordtree.model.position import Position
from wordtree.model.rules import buckets_of
from wordtree.model.tree import Node
from wordtree.model.words import commonest_first, rarity
from wordtree.progress import Progress, no_progress
from wordtree.solving.engines import Engine

DEFAULT_MINUTES = 1.0

_BEAM_WIDTHS = 8, 64
_SHARE_FOR_TIES = 0.1  # Of the time.
_TOTALS_BREAK_TIES = 24  # In a position with more words, each total would take too long.
_LATE_GUESSES_TRIED = 30


class Sacrifice(NamedTuple):
    """The `words` to give up so that all the others can be won, and what is `lost` with them."""

    words: frozenset[str] = frozenset()
    lost: Lost = Lost()
    bound: Lost = Lost()  # Any strategy is proven to lose at least this weight and so many words.

    @property
    def is_least(self) -> bool:
        return self.lost == self.bound


def least_sacrifice(
    engine: Engine, positions: Sequence[Position], seconds: float, progress: Progress = no_progress
) -> Sacrifice:
    """Return the smallest `Sacrifice` for these positions that is found in so many seconds.

    Even with no time, it gives up no listed answer in a position where all of those can be won.
    """
    searches: list[_SacrificeSearch] = []

    def begin(at: Position) -> None:
        if engine.losing_answers(at):
            searches.append(_SacrificeSearch(engine, at))

    def report() -> None:
        lost = sum(len(search.words) for search in searches)
        progress(sum(search.is_done for search in searches), len(searches), f"{lost:,} lost so far")

    with engine.reporting(lambda: progress(0, len(positions), "deciding")):
        engine.each(begin, positions)
    searches.sort(key=lambda search: (len(search.at.answers), search.at.after))
    engine.prepare("losses")
    deadline = time.monotonic() + (1 - _SHARE_FOR_TIES) * seconds
    with engine.reporting(report):
        engine.each(_SacrificeSearch.try_beams, searches, deadline)
        engine.each(_SacrificeSearch.prove, searches, deadline)
        engine.each(_SacrificeSearch.break_ties, searches, deadline + _SHARE_FOR_TIES * seconds)
    words = frozenset[str]().union(*(search.words for search in searches))
    bound = Lost.at_cost(sum(search.bound.cost for search in searches))
    return Sacrifice(words, Lost.of(engine.game, words), bound)


class _SacrificeSearch:
    """The search in one losing position. Its `words` are the best found so far to give up."""

    def __init__(self, engine: Engine, at: Position) -> None:
        self._engine, self.at, self.is_done = engine, at, False
        self.words = frozenset(self._given_up(at, 1, None))
        # No choice costs less than this, since even a beam loses weight only where it must.
        self._least_cost = Lost(min(self._lost.weight, 1), 1).cost

    @property
    def _lost(self) -> Lost:
        return Lost.of(self._engine.game, self.words)

    @property
    def bound(self) -> Lost:
        """A proven lower bound on the weight and the number of words that are lost here.

        Until the least weight is known, the bound on the words is worked out from that on the
        weight.
        """
        least = Lost.at_cost(self._least_cost)
        if least.weight == self._lost.weight:
            return least
        heaviest = max(map(self._engine.game.weight, self.at.answers))
        return Lost(least.weight, math.ceil(least.weight / heaviest))

    def try_beams(self) -> None:
        for width in _BEAM_WIDTHS:
            found = self._given_up(self.at, width, self._lost.cost)
            self.words = min(self.words, frozenset(found) or self.words, key=self._standing)

    def prove(self) -> None:
        """Set `words` to the proven least loss, by exact searches whose limit doubles each time.

        The last limit also admits losses equal to the best so far. So the choice among equal losses
        does not depend on what the beam searches found.
        """
        while not self.is_done:
            limit = min(2 * self._least_cost, self._lost.cost + 1)
            if words := frozenset(self._given_up(self.at, self._engine.EVERY_GUESS, limit)):
                self.words, self.is_done = words, True
            self._least_cost = self._lost.cost if self.is_done else limit

    def break_ties(self) -> None:
        """Swap the words to give up one at a time, for as long as that gives a better choice."""
        while swapped := next(self._better_swaps(), None):
            self.words = swapped

    def _better_swaps(self) -> Iterator[frozenset[str]]:
        """Yield each better choice of words to give up that differs from `words` by one swap.

        A swap takes one word back, and gives up at most one other in its place. That other word
        must be in every losing core of the position, once the first word is back in it.
        """
        losing_answers, standing = self._engine.losing_answers, self._standing(self.words)
        is_small = len(self.at.answers) <= _TOTALS_BREAK_TIES
        for old in commonest_first(self.words):
            others = self.words - {old}
            if not (core := losing_answers(self.at.without(others))):
                yield others
            for words in (others | {new} for new in sorted(core) if new != old):
                is_tie = is_small and self._standing(words) == standing
                if not (is_tie or self._standing(words) < standing):
                    continue
                wins = not losing_answers(self.at.without(words))
                if wins and (not is_tie or self._total(words) < self._total(self.words)):
                    yield words

    def _standing(self, words: frozenset[str]) -> tuple[Lost, int]:
        """Return a sort key for the words to give up: the least loss first, then the rarest."""
        return Lost.of(self._engine.game, words), -sum(map(rarity, words))

    def _total(self, words: frozenset[str]) -> int:
        return self._engine.position_total(self.at.without(words))

    def _given_up(self, at: Position, width: int, limit: int | None) -> Iterator[str]:
        """Yield the words that are lost here by the best tree that a beam search finds.

        Nothing is yielded if that tree's cost is not below `limit`.
        """
        if at.guesses_left == 0:
            yield from at.answers
        elif guess := self._engine.least_losing_guess(at, width, limit):
            narrower = width if width == self._engine.EVERY_GUESS else (width + 1) // 2
            for bucket in at.buckets(guess):
                if len(bucket.answers) > bucket.guesses_left:
                    yield from self._given_up(bucket, narrower, None)


def played_on(node: Node | None, at: Position, lost: Set[str]) -> Node:
    """Return the tree under `node`, with branches added that go on to find each lost word."""
    if node and lost.isdisjoint(at.answers):
        return node
    commonest = sorted(at.answers, key=rarity)[:_LATE_GUESSES_TRIED]
    guess = node.guess if node else max(commonest, key=lambda w: len(buckets_of(w, at.answers)))
    then = {}
    for bucket in at.buckets(guess):
        pattern = bucket.after[-1].pattern
        then[pattern] = played_on(node.then.get(pattern) if node else None, bucket, lost)
    return Node(guess, len(at.answers), then)
