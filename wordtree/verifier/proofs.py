"""Checking a proof that a position loses. `docs/proofs.md` says why the rule is sound.

A set of words is an integer, with a bit for each of the game's guesses.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import and_, or_

from wordtree.model.game import Game
from wordtree.model.proof import Lemma, Proof, facts_of
from wordtree.model.rules import GREEN, fitting
from wordtree.verifier.report import Report, why_unplayable


class WordSets:
    """The sets of guesses that the rule speaks of."""

    def __init__(self, game: Game) -> None:
        self.game, self.words = game, game.guesses.words
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._facts = {word: frozenset(facts_of(word)) for word in self.words}
        having = defaultdict(list)
        for word, facts in self._facts.items():
            for fact in facts:
                having[fact].append(word)
        self._having = {fact: self.set_of(words) for fact, words in having.items()}
        self._net, self._vocabulary = (
            self.set_of(game.net.words),
            self.set_of(game.vocabulary.words),
        )
        self.splitting = cache(self._splitting)

    def set_of(self, words: Iterable[str]) -> int:
        return reduce(or_, (1 << self._numbers[word] for word in words), 0)

    def fitting(self, has: Iterable[str], lacks: Iterable[str] = ()) -> int:
        """The words that have all of some facts, and none of some others."""
        with_all = reduce(and_, (self._having.get(fact, 0) for fact in has), -1)
        return with_all & ~reduce(or_, (self._having.get(fact, 0) for fact in lacks), 0)

    def _splitting(self, answers: tuple[str, ...]) -> int:
        """The guesses that give two of the answers different patterns."""
        facts = [self._facts[answer] for answer in answers]
        return ~self.fitting((), frozenset.union(*facts) - frozenset.intersection(*facts))

    def legal(self, lemma: Lemma) -> int:
        """Every guess that may be played once the lemma's facts are shown."""
        fits = self.fitting(lemma.has, lemma.lacks)
        by_mode = {"normal": -1, "hard": self.fitting(lemma.has), "ultra": fits}
        return (self._vocabulary & by_mode[self.game.mode]) | (self._net & fits)

    def leading_to(self, lemma: Lemma, earlier: Lemma) -> int:
        """The guesses that keep the earlier lemma's answers together, and show all its facts."""
        unshown = {*earlier.has, *earlier.lacks}.difference(lemma.has, lemma.lacks)
        return self.fitting(unshown) & ~self.splitting(earlier.answers)

    def unrefuted(self, lemma: Lemma, by: Iterable[Lemma]) -> int:
        """The legal guesses that the rule does not show to lose."""
        if lemma.guesses_left <= 1:
            return 0
        guesses = self.legal(lemma) & self.splitting(lemma.answers)
        for earlier in by:
            guesses &= ~self.leading_to(lemma, earlier)
        for pair in combinations(lemma.answers, 2) if lemma.guesses_left == 2 else ():
            if not (guesses := guesses & self._splitting(pair)):
                break
        return guesses

    def first(self, words: int) -> str:
        return self.words[(words & -words).bit_length() - 1]


def verify_proof(proof: Proof, game: Game) -> Report:
    error = _false_lemma(proof.lemmas, game) or _false_ending(proof, game)
    return Report((error,) if error else (), 0, 0, ())


def _false_lemma(lemmas: Sequence[Lemma], game: Game) -> str | None:
    sets, answer_sets = WordSets(game), list[int]()
    for number, lemma in enumerate(lemmas, 1):
        if problem := _why_false(lemma, lemmas, answer_sets, sets):
            return f"lemma {number} fails: {problem}"
        answer_sets.append(sets.set_of(lemma.answers))
    return None


def _why_false(
    lemma: Lemma, lemmas: Sequence[Lemma], proven: list[int], sets: WordSets
) -> str | None:
    """`proven` has the answers of each earlier lemma."""
    if stranger := [answer for answer in lemma.answers if answer not in sets.game.net]:
        return f"{stranger[0]} is not an answer"
    answers = sets.set_of(lemma.answers)
    if not 0 <= lemma.guesses_left < answers.bit_count() == len(lemma.answers):
        return "it must have more answers than guesses, and none twice"
    if misfits := answers & ~sets.fitting(lemma.has, lemma.lacks):
        return f"its facts are not true of {sets.first(misfits)}"
    for number in dict.fromkeys(lemma.by):
        if not 1 <= number <= len(proven):
            return f"it cites lemma {number}, which is not an earlier one"
        if (
            proven[number - 1] & ~answers
            or lemmas[number - 1].guesses_left < lemma.guesses_left - 1
        ):
            return f"lemma {number} has other answers, or too few guesses, to apply"
    if guesses := sets.unrefuted(lemma, (lemmas[number - 1] for number in set(lemma.by))):
        return f"nothing shows that {sets.first(guesses)} loses"
    return None


def _false_ending(proof: Proof, game: Game) -> str | None:
    """The last lemma must apply after the moves."""
    if not proof.lemmas:
        return "it has no lemmas"
    last, moves = proof.lemmas[-1], proof.after
    if not 0 <= game.max_guesses - len(moves) <= last.guesses_left:
        return (
            f"its last lemma is not for the {game.max_guesses - len(moves)} guesses that are left"
        )
    answers = list(last.answers)
    for turn, move in enumerate(moves):
        if problem := why_unplayable(move.guess, moves[:turn], game):
            return problem
        if set(move.pattern) == {GREEN} or fitting(answers, [move]) != answers:
            return f"the answers of its last lemma are not all left after {move}"
    shown = {fact for move in moves for fact in facts_of(move.guess)}
    if unshown := sorted({*last.has, *last.lacks} - shown):
        return f"its last lemma needs the fact {unshown[0]}, which the moves do not show"
    return None
