"""Writing a loss out as lemmas. The checker says what is left to refute, and the engine how."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from wordtree.model.proof import Lemma, Proof, facts_of
from wordtree.progress import Progress
from wordtree.solving.losses import Loss
from wordtree.verifier import verify
from wordtree.verifier.proofs import WordSets

if TYPE_CHECKING:
    from wordtree.engine import Engine


def proof_of(engine: Engine, loss: Loss, progress: Progress) -> Proof:
    """A proof that the verifier has checked."""
    game, prover = engine.game, _Prover(engine)
    shown = {fact for move in loss.after for fact in facts_of(move.guess)}
    true = shown.intersection(facts_of(loss.answers[0]))
    lemma = Lemma(loss.answers, loss.guesses_left, tuple(sorted(true)), tuple(sorted(shown - true)))
    with engine.reporting(lambda: progress(0, 1, f"{len(prover.lemmas):,} lemmas")):
        engine.within(None, lambda: prover.prove(lemma))
    proof = Proof(game.id.for_trees(), loss.after, _cited(prover.lemmas))
    if errors := verify(proof, game).errors:
        raise AssertionError(f"the engine's proof is wrong: {errors[0]}")
    return proof


class _Prover:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._sets = engine, WordSets(engine.game)
        self.lemmas: list[Lemma] = []
        # By a lemma's first two answers and its guesses: its answers, and its number.
        self._index: dict[tuple[object, ...], list[tuple[frozenset[str], int]]] = defaultdict(list)

    def prove(self, lemma: Lemma) -> None:
        """Add a true lemma, after those that it needs."""
        sets, by, left = self._sets, [], lemma.guesses_left - 1
        guesses, answers = sets.unrefuted(lemma, ()), frozenset(lemma.answers)
        pairs = combinations(lemma.answers, 2) if guesses else ()
        known = (item for pair in pairs for item in self._index.get((*pair, left), ()))
        for number in [number for part, number in known if part <= answers]:
            if refuted := guesses & sets.leading_to(lemma, self.lemmas[number - 1]):
                guesses ^= refuted
                by.append(number)
        while guesses:
            core = self._engine.refutation(lemma, sets.first(guesses))
            assert core, "a lemma that the engine gave is false"
            self.prove(replace(core, guesses_left=left))
            guesses &= ~sets.leading_to(lemma, self.lemmas[-1])
            by.append(len(self.lemmas))
        self.lemmas.append(self._trimmed(replace(lemma, by=tuple(by))))
        self._index[*lemma.answers[:2], lemma.guesses_left].append((answers, len(self.lemmas)))

    def _trimmed(self, lemma: Lemma) -> Lemma:
        """Without the facts and lemmas that it does not need. With fewer facts it applies more."""
        sets, cited = self._sets, [self.lemmas[number - 1] for number in lemma.by]
        for fact in (*lemma.lacks, *lemma.has):
            has, lacks = (
                tuple(f for f in facts if f != fact) for facts in (lemma.has, lemma.lacks)
            )
            if not sets.unrefuted(weaker := replace(lemma, has=has, lacks=lacks), cited):
                lemma = weaker
        guesses, by = sets.unrefuted(lemma, ()), []
        for number in reversed(lemma.by):
            if refuted := guesses & sets.leading_to(lemma, self.lemmas[number - 1]):
                guesses ^= refuted
                by.append(number)
        return replace(lemma, by=tuple(sorted(by)))


def _cited(lemmas: list[Lemma]) -> tuple[Lemma, ...]:
    """The last lemma and those that it rests on, numbered anew."""
    used = {len(lemmas)}
    for number in range(len(lemmas), 0, -1):
        if number in used:
            used.update(lemmas[number - 1].by)
    new = {old: number for number, old in enumerate(sorted(used), 1)}
    return tuple(
        replace(lemmas[old - 1], by=tuple(map(new.__getitem__, lemmas[old - 1].by))) for old in new
    )
