"""A lemma while its proof is being made."""

from dataclasses import dataclass

from wordtree.model.proof import Lemma
from wordtree.verifier.proof_rules import NumberedPosition, Rules, members


@dataclass(frozen=True, eq=False, slots=True)
class Draft:
    """A position costs at least `total`, or loses if that is None. `by` has the lemmas cited."""

    at: NumberedPosition
    total: int | None
    by: tuple["Draft", ...]


def lemma_of(rules: Rules, at: NumberedPosition) -> Lemma:
    """Return a position with its words and facts spelt out, as the engine and the file take it."""
    own = rules.facts[at.answers[0]]
    has, lacks = (
        tuple(sorted(rules.fact_names[fact] for fact in members(facts)))
        for facts in (at.shown & own, at.shown & ~own)
    )
    return Lemma(tuple(sorted(rules.words[answer] for answer in at.answers)), at.left, has, lacks)
