"""Making the lemmas which show that a position costs at least some total.

The checker's bounds say which guesses might still cost less. The engine gives the true totals of
their buckets, so that only true lemmas are attempted.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from wordtree.solving.engines import Engine
from wordtree.solving.proofs.drafts import Draft, lemma_of
from wordtree.solving.proofs.losses import Refuter
from wordtree.verifier.proof_bounds import LowerBounds
from wordtree.verifier.proof_rules import NumberedPosition, Rules, members


class Bounder:
    """It makes the lemmas of totals, and keeps them. Threads share it, and only ever add to it."""

    def __init__(self, engine: Engine, rules: Rules) -> None:
        self.engine, self.rules = engine, rules
        self.bounds, self.refuter = LowerBounds(rules), Refuter(engine, rules)
        self._drafts, self._count = defaultdict[tuple[int, ...], list[Draft]](list), 0

    @property
    def count(self) -> int:
        return self._count + self.refuter.count

    def known(self, at: NumberedPosition) -> Draft | None:
        """Return the lemma with the highest total of those that apply to this position, if any."""
        drafts = (s for s in self._drafts.get(at.answers, ()) if self.rules.is_no_easier(at, s.at))
        return max(drafts, key=_total_of, default=None)

    def strongest(self, draft: Draft) -> Draft:
        """Return this lemma, or a later one that shows a higher total for the same position."""
        return draft if draft.total is None else self.known(draft.at) or draft

    def prove_total(self, at: NumberedPosition) -> Draft | None:
        """Return a lemma that proves the position's least total, or None if no lemma is needed."""
        total = self.engine.position_total(lemma_of(self.rules, at))
        return self.prove(at, total) if total > self.bounds.floor(at) else None

    def prove(self, at: NumberedPosition, total: int) -> Draft:
        """Return a new lemma that this position costs at least `total`, which must be true."""
        expansion = Expansion(self, at, total)
        for bound, guess in expansion.hopefuls(self.rules.useful(at)):
            expansion.rule_out(bound, guess)
        self._drafts[at.answers].append(draft := Draft(at, total, tuple(expansion.by)))
        self._count += 1
        return draft

    def raise_by(self, buckets: list[NumberedPosition], gap: int) -> None:
        """Prove the cheapest lemmas that raise the sum of these buckets' lower bounds by `gap`.

        A lemma must look into each guess whose first bound is below its total, and their number
        grows fast with the total. So many small rises cost far less than one that is large.
        """
        ladders = [self._rises(bucket, gap) for bucket in buckets]
        offers = [(len(bucket.answers), i, 0, 0) for i, bucket in enumerate(buckets)]
        heapq.heapify(offers)
        totals = {}
        while gap > 0 and offers:  # Offers run out if another thread has raised a bound meanwhile.
            _, i, low, high = heapq.heappop(offers)
            if rise := min(high - low, gap):
                totals[i], gap = low + rise, gap - rise
            if gap > 0 and (offer := next(ladders[i], None)):
                heapq.heappush(offers, (offer[0], i, *offer[1:]))
        for i, total in totals.items():
            self.prove(buckets[i], total)

    def _rises(self, at: NumberedPosition, most: int) -> Iterator[tuple[int, int, int]]:
        """Yield each step by which a proof could raise this bucket's lower bound.

        A step is (its estimated cost, the bound before, the bound after). Together the steps raise
        the bound by no more than `most`.
        """
        low = int(max(self.bounds.floor(at), _total_of(self.known(at))))
        true = self.engine.position_total(lemma_of(self.rules, at), low + most)
        if true > low:
            firsts = np.sort(self.bounds.first_bounds(at.answers, self.rules.useful(at)))
            while low < true:
                opened = int(firsts.searchsorted(low, "right"))
                high = int(min(true, firsts[opened] if opened < len(firsts) else math.inf))
                yield opened * len(at.answers), low, high
                low = high


class Expansion:
    """The work of showing that each guess of a position costs `total` or more, or else loses."""

    def __init__(self, bounder: Bounder, at: NumberedPosition, total: int | None) -> None:
        self._bounder, self._at, self._total = bounder, at, total
        self._refuted = 0
        self.by: dict[Draft, None] = {}

    def hopefuls(self, guesses: int) -> list[tuple[float, int]]:
        """Return (lower bound, guess) for each of these guesses whose bound is below the total."""
        if self._total is None:
            return [(0, guess) for guess in members(guesses)]
        return self._bounder.bounds.hopefuls(self._at, guesses, self._total)

    def rule_out(self, bound: float, guess: int) -> None:
        """Add lemmas to `by` which show that this guess can't beat the total."""
        bounder, at = self._bounder, self._at
        bounder.engine.heed()
        if self._refuted >> guess & 1 or (gap := self._shortfall(bound, guess)) <= 0:
            return
        if loss := bounder.refuter.refutation(at, guess):
            self._refuted |= bounder.rules.leading_to(at, loss.at)
            self.by[loss] = None
            return
        bounder.raise_by(bounder.rules.buckets(at, guess, smallest=3), int(gap))
        gap = self._shortfall(bound, guess)
        assert gap <= 0, "a total that the engine gave is false"

    def _shortfall(self, bound: float, guess: int) -> float:
        """Return how far this guess's bound falls short of the total, as the checker computes it.

        If it reaches the total, cite the lemmas that it needed.
        """
        if self._total is None:
            return math.inf
        used = []

        def cited(bucket: NumberedPosition) -> int:
            if draft := self._bounder.known(bucket):
                used.append(draft)
            return _total_of(draft)

        gap = self._bounder.bounds.shortfall(self._at, guess, self._total - bound, cited)
        if gap <= 0:
            self.by.update(dict.fromkeys(used))
        return gap


def _total_of(draft: Draft | None) -> int:
    return (draft and draft.total) or 0
