"""Making the lemmas which show that a position loses.

The checker's rules say which guesses are not yet refuted, and the engine finds where each loses.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from wordtree.solving.engines import Engine
from wordtree.solving.proofs.drafts import Draft, lemma_of
from wordtree.verifier.proof_rules import NumberedPosition, Rules, members


class Refuter:
    """It makes the lemmas of losses, and keeps them so that later ones can cite them."""

    def __init__(self, engine: Engine, rules: Rules) -> None:
        self._engine, self._rules, self.count = engine, rules, 0
        # The lemmas so far, by their first two answers and their guesses left.
        self._index = defaultdict[tuple[int, ...], list[Draft]](list)

    def refutation(self, at: NumberedPosition, guess: int) -> Draft | None:
        """Return a lemma showing that one of the guess's buckets loses, or None if none does."""
        rules = self._rules
        if not (core := self._engine.refutation(lemma_of(rules, at), rules.words[guess])):
            return None
        part = rules.position_of(core)._replace(left=at.left - 1)
        known = (s for s in self._known_in(part, part.left) if not s.at.shown & ~part.shown)
        return next(known, None) or self.prove(part)

    def prove(self, at: NumberedPosition) -> Draft:
        """Return a new lemma which shows that this position loses. The position must truly lose."""
        guesses, by = self._unrefuted(at, self._known_in(at, at.left - 1))
        while guesses:
            loss = self.refutation(at, next(members(guesses)))
            assert loss, "a loss that the engine gave is false"
            guesses &= ~self._rules.leading_to(at, loss.at)
            by.append(loss)
        draft = self._trimmed(at, by)
        self._index[*at.answers[:2], at.left].append(draft)
        self.count += 1
        return draft

    def _known_in(self, at: NumberedPosition, left: int) -> Iterator[Draft]:
        """Yield each known loss that has `left` guesses and only answers of this position."""
        answers = set(at.answers)
        for pair in combinations(at.answers, 2):
            known = self._index.get((*pair, left), ())
            yield from (draft for draft in known if answers.issuperset(draft.at.answers))

    def _trimmed(self, at: NumberedPosition, by: list[Draft]) -> Draft:
        """Return the lemma of a loss, without the facts and citations that it does not need.

        With fewer facts, it applies to more positions.
        """
        own = self._rules.facts[at.answers[0]]
        for fact in (*members(at.shown & ~own), *members(at.shown & own)):
            weaker = at._replace(shown=at.shown ^ 1 << fact)
            if not self._unrefuted(weaker, reversed(by))[0]:
                at = weaker
        _, needed = self._unrefuted(at, reversed(by))
        return Draft(at, None, tuple(reversed(needed)))

    def _unrefuted(self, at: NumberedPosition, losses: Iterable[Draft]) -> tuple[int, list[Draft]]:
        """Return the guesses that lead to none of these losses, and the losses that were used."""
        guesses, used = self._rules.useful(at), []
        for loss in losses if guesses else ():
            if refuted := guesses and guesses & self._rules.leading_to(at, loss.at):
                guesses ^= refuted
                used.append(loss)
        return guesses, used
