"""Lemmas of totals. The checker's rules say which guesses are open, and the engine what is true."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from wordtree.solving.proofs.lemmas import Step, lemma_of
from wordtree.solving.proofs.losses import Refuter
from wordtree.verifier.places import Place, Rules, members
from wordtree.verifier.totals import Totals

if TYPE_CHECKING:
    from wordtree.engine import Engine


class Bounder:
    """The lemmas so far. Threads share it, and only ever add to it."""

    def __init__(self, engine: Engine, rules: Rules) -> None:
        self.engine, self.rules = engine, rules
        self.totals, self.refuter = Totals(rules), Refuter(engine, rules)
        self._steps, self._count = defaultdict[tuple[int, ...], list[Step]](list), 0

    @property
    def count(self) -> int:
        return self._count + self.refuter.count

    def known(self, at: Place) -> Step | None:
        """The lemma with the highest total of those that apply."""
        steps = (s for s in self._steps.get(at.answers, ()) if self.rules.is_no_easier(at, s.at))
        return max(steps, key=_total_of, default=None)

    def strongest(self, step: Step) -> Step:
        """A later lemma may say more about the same place, and then this one is not needed."""
        return step if step.total is None else self.known(step.at) or step

    def prove_total(self, at: Place) -> list[Step]:
        """What it takes to show the least total of a place that wins."""
        total = self.engine.position_total(lemma_of(self.rules, at))
        return [self.prove(at, total)] if total > self.totals.floor(at) else []

    def prove(self, at: Place, total: int) -> Step:
        expansion = Expansion(self, at, total)
        for bound, guess in expansion.hopefuls(self.rules.useful(at)):
            expansion.rule_out(bound, guess)
        self._steps[at.answers].append(step := Step(at, total, tuple(expansion.by)))
        self._count += 1
        return step

    def raise_by(self, buckets: list[Place], gap: int) -> None:
        """Prove lemmas that add this much to the buckets' bounds, as cheaply as can be foreseen.

        A lemma must look into each guess whose first bound is below its total, and their number
        grows fast with the total. So many small rises cost far less than one that is large.
        """
        ladders = [self._rises(bucket, gap) for bucket in buckets]
        offers = [(len(bucket.answers), i, 0, 0) for i, bucket in enumerate(buckets)]
        heapq.heapify(offers)
        totals = {}
        while gap > 0 and offers:  # They run out if another thread has done a part meanwhile.
            _, i, low, high = heapq.heappop(offers)
            if rise := min(high - low, gap):
                totals[i], gap = low + rise, gap - rise
            if gap > 0 and (offer := next(ladders[i], None)):
                heapq.heappush(offers, (offer[0], i, *offer[1:]))
        for i, total in totals.items():
            self.prove(buckets[i], total)

    def _rises(self, at: Place, most: int) -> Iterator[tuple[int, int, int]]:
        """The true rises of a bucket's bound: a price, and from what total to what."""
        low = int(max(self.totals.floor(at), _total_of(self.known(at))))
        true = self.engine.position_total(lemma_of(self.rules, at), low + most)
        if true > low:
            bounds = np.sort(self.totals.first_bounds(at.answers, self.rules.useful(at)))
            while low < true:
                opened = int(bounds.searchsorted(low, "right"))
                high = int(min(true, bounds[opened] if opened < len(bounds) else math.inf))
                yield opened * len(at.answers), low, high
                low = high


class Expansion:
    """Showing that each guess of a place costs at least a total, or loses if that is None."""

    def __init__(self, bounder: Bounder, at: Place, total: int | None) -> None:
        self._bounder, self._at, self._total = bounder, at, total
        self._refuted = 0
        self.by: dict[Step, None] = {}

    def hopefuls(self, guesses: int) -> list[tuple[float, int]]:
        if self._total is None:
            return [(0, guess) for guess in members(guesses)]
        return self._bounder.totals.hopefuls(self._at, guesses, self._total)

    def rule_out(self, bound: float, guess: int) -> None:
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
        """As the checker will find it. If there is none, the lemmas that it used are cited."""
        if self._total is None:
            return math.inf
        used = []

        def cited(bucket: Place) -> int:
            if step := self._bounder.known(bucket):
                used.append(step)
            return _total_of(step)

        gap = self._bounder.totals.shortfall(self._at, guess, self._total - bound, cited)
        if gap <= 0:
            self.by.update(dict.fromkeys(used))
        return gap


def _total_of(step: Step | None) -> int:
    return (step and step.total) or 0
