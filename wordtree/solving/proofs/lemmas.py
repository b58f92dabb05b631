"""A lemma while its proof is being made."""

from dataclasses import dataclass

from wordtree.model.proof import Lemma
from wordtree.verifier.places import Place, Rules, members


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """The place costs at least the total, or loses if that is None."""

    at: Place
    total: int | None
    by: tuple["Step", ...]


def lemma_of(rules: Rules, at: Place) -> Lemma:
    """A place in words, as the engine and the file take it."""
    own = rules.facts[at.answers[0]]
    has, lacks = (
        tuple(sorted(rules.fact_names[fact] for fact in members(facts)))
        for facts in (at.shown & own, at.shown & ~own)
    )
    return Lemma(tuple(sorted(rules.words[answer] for answer in at.answers)), at.left, has, lacks)
