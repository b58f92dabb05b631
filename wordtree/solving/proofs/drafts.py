"""Lemmas while a proof is being made, in the checker's numbers, and as the file spells them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from wordtree.model.position import Position
from wordtree.model.proof import Lemma, facts_of
from wordtree.verifier.proof_rules import NumberedPosition, Rules, members


@dataclass(frozen=True, eq=False, slots=True)
class Draft:
    """A lemma in the making: the position costs at least `total`, or loses if that is None."""

    at: NumberedPosition
    total: int | None
    by: tuple["Draft", ...]  # The lemmas that it cites.


def lemma_of(rules: Rules, at: NumberedPosition) -> Lemma:
    """Return a position as a `Lemma` with no total, with its words and facts as text."""
    own = rules.facts[at.answers[0]]
    has, lacks = (
        tuple(sorted(rules.fact_names[fact] for fact in members(facts)))
        for facts in (at.shown & own, at.shown & ~own)
    )
    return Lemma(tuple(sorted(rules.words[answer] for answer in at.answers)), at.left, has, lacks)


def numbered_position(rules: Rules, at: Position) -> NumberedPosition:
    """Return a position in the form that the checker of proofs uses, with its words numbered."""
    shown = rules.fact_set(fact for move in at.after for fact in facts_of(move.guess))
    return NumberedPosition(tuple(members(rules.word_set(at.answers))), shown, at.guesses_left)


def numbered_lemmas(
    rules: Rules, roots: Iterable[Draft], strongest: Callable[[Draft], Draft] = lambda draft: draft
) -> tuple[Lemma, ...]:
    """Return the lemmas of these drafts and of all that they cite. Cited lemmas come first."""
    lemmas, numbers = list[Lemma](), dict[Draft, int]()

    def number_of(draft: Draft) -> int:
        if (draft := strongest(draft)) not in numbers:
            by = tuple(sorted(set(map(number_of, draft.by))))
            lemmas.append(replace(_written(rules, draft), by=by, total=draft.total))
            numbers[draft] = len(lemmas)
        return numbers[draft]

    for root in roots:
        number_of(root)
    return tuple(lemmas)


def _written(rules: Rules, draft: Draft) -> Lemma:
    """Return a draft's position as the `Lemma` that goes into the file.

    A lemma with a total lists no answers, as its facts define them. A fact that follows from the
    others is left out, unless a cited loss needs it.
    """
    if draft.total is None:
        return lemma_of(rules, draft.at)
    shown, own, words, kept = draft.at.shown, rules.facts[draft.at.answers[0]], -1, 0
    for cited in draft.by:
        kept |= cited.at.shown & shown if cited.total is None else 0
    for fact in (1 << number for facts in (shown & own, shown & ~own) for number in members(facts)):
        if (fewer := words & rules.fitting(fact & own, fact & ~own)) != words:
            words, kept = fewer, kept | fact
    return replace(lemma_of(rules, draft.at._replace(shown=kept)), answers=())
