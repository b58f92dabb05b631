"""Making the lemmas which show that a position loses.

The checker's rules say which guesses are not yet refuted, and the engine finds where each loses.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations
from typing import TYPE_CHECKING

from wordtree.solving.proofs.drafts import Draft, lemma_of
from wordtree.verifier.proof_rules import NumberedPosition, Rules, members

if TYPE_CHECKING:
    from wordtree.engine import Engine


class Refuter:
    def __init__(self, engine: Engine, rules: Rules) -> None:
        self._engine, self._rules, self.count = engine, rules, 0
        # The lemmas so far, by their first two answers and their guesses left.
        self._index = defaultdict[tuple[int, ...], list[Draft]](list)

    def refutation(self, at: NumberedPosition, guess: int) -> Draft | None:
        """Return the lemma of a loss that this guess can lead to, or None if the guess wins."""
        rules = self._rules
        if not (core := self._engine.refutation(lemma_of(rules, at), rules.words[guess])):
            return None
        part = rules.position_of(core)._replace(left=at.left - 1)
        known = (s for s in self._known_in(part, part.left) if not s.at.shown & ~part.shown)
        return next(known, None) or self.prove(part)

    def prove(self, at: NumberedPosition) -> Draft:
        """Return the lemma of a position that loses, with a refutation of each of its guesses."""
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
        draft = self._trimmed(at, by)
        self._index[*at.answers[:2], at.left].append(draft)
        self.count += 1
        return draft

    def _known_in(self, at: NumberedPosition, left: int) -> list[Draft]:
        pairs, answers = combinations(at.answers, 2), set(at.answers)
        known = (draft for pair in pairs for draft in self._index.get((*pair, left), ()))
        return [draft for draft in known if answers.issuperset(draft.at.answers)]

    def _trimmed(self, at: NumberedPosition, by: list[Draft]) -> Draft:
        """Return the lemma with only the facts and losses that it needs, so it applies widely."""
        own = self._rules.facts[at.answers[0]]
        for fact in (*members(at.shown & ~own), *members(at.shown & own)):
            if self._needed(weaker := at._replace(shown=at.shown ^ 1 << fact), by) is not None:
                at = weaker
        return Draft(at, None, tuple(self._needed(at, by) or ()))

    def _needed(self, at: NumberedPosition, by: list[Draft]) -> list[Draft] | None:
        """Return enough of these losses to refute every guess, or None if they don't suffice."""
        guesses, needed = self._rules.useful(at), []
        for loss in reversed(by):
            if refuted := guesses and guesses & self._rules.leading_to(at, loss.at):
                guesses ^= refuted
                needed.append(loss)
        return None if guesses else needed[::-1]
