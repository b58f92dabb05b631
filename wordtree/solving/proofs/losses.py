"""Lemmas of losses. The checker's rules say what is left to refute, and the engine how."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations
from typing import TYPE_CHECKING

from wordtree.solving.proofs.lemmas import Step, lemma_of
from wordtree.verifier.places import Place, Rules, members

if TYPE_CHECKING:
    from wordtree.engine import Engine


class Refuter:
    def __init__(self, engine: Engine, rules: Rules) -> None:
        self._engine, self._rules, self.count = engine, rules, 0
        self._index = defaultdict[tuple[int, ...], list[Step]](list)  # By two answers, and `left`.

    def refutation(self, at: Place, guess: int) -> Step | None:
        """A loss that the guess leads to, if there is one."""
        rules = self._rules
        if not (core := self._engine.refutation(lemma_of(rules, at), rules.words[guess])):
            return None
        part = rules.place_of(core)._replace(left=at.left - 1)
        known = (s for s in self._known_in(part, part.left) if not s.at.shown & ~part.shown)
        return next(known, None) or self.prove(part)

    def prove(self, at: Place) -> Step:
        """The lemma of a place that loses."""
        guesses, by = self._rules.useful(at), []
        for known in self._known_in(at, at.left - 1) if guesses else ():
            if refuted := guesses & self._rules.leading_to(at, known.at):
                guesses ^= refuted
                by.append(known)
        while guesses:
            loss = self.refutation(at, next(members(guesses)))
            assert loss, "a loss that the engine gave is false"
            guesses &= ~self._rules.leading_to(at, loss.at)
            by.append(loss)
        step = self._trimmed(at, by)
        self._index[*at.answers[:2], at.left].append(step)
        self.count += 1
        return step

    def _known_in(self, at: Place, left: int) -> list[Step]:
        pairs, answers = combinations(at.answers, 2), set(at.answers)
        known = (step for pair in pairs for step in self._index.get((*pair, left), ()))
        return [step for step in known if answers.issuperset(step.at.answers)]

    def _trimmed(self, at: Place, by: list[Step]) -> Step:
        """Without the facts and lemmas that it does not need. With fewer facts it applies more."""
        own = self._rules.facts[at.answers[0]]
        for fact in (*members(at.shown & ~own), *members(at.shown & own)):
            if self._needed(weaker := at._replace(shown=at.shown ^ 1 << fact), by) is not None:
                at = weaker
        return Step(at, None, tuple(self._needed(at, by) or ()))

    def _needed(self, at: Place, by: list[Step]) -> list[Step] | None:
        """Enough of some losses to refute every guess, if they do."""
        guesses, needed = self._rules.useful(at), []
        for loss in reversed(by):
            if refuted := guesses and guesses & self._rules.leading_to(at, loss.at):
                guesses ^= refuted
                needed.append(loss)
        return None if guesses else needed[::-1]
