"""Checking a proof, lemma by lemma. `docs/proofs.md` says why each rule is sound."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from wordtree.machine import usable_cores
from wordtree.model.game import Game
from wordtree.model.proof import Lemma, Proof
from wordtree.model.rules import GREEN, Move, fitting, pattern_of
from wordtree.model.tree import Node, Tree, is_pinned
from wordtree.progress import Progress, no_progress
from wordtree.verifier.proof_bounds import LowerBounds
from wordtree.verifier.proof_rules import NumberedPosition, Rules, as_set, members
from wordtree.verifier.report import Report, why_unplayable
from wordtree.verifier.trees import verify_tree

Check = Callable[[], str | None]  # It returns what is wrong, if anything is.

_BATCH = 1000  # Checks that are handed to the threads at a time.


def verify_proof(
    proof: Proof, game: Game, progress: Progress = no_progress, bounds: LowerBounds | None = None
) -> Report:
    """Return a report on the proof. A caller that has the game's `bounds` can pass them in."""
    report = verify_tree(proof.tree, game) if proof.tree else Report((), 0, 0, ())
    errors = [f"its tree fails: {error}" for error in report.errors] or [*_misfits(proof, game)]
    if not errors and (error := _Checker(proof, game, bounds).first_error(progress)):
        errors.append(error)
    return replace(report, errors=tuple(errors), lost=())


def _misfits(proof: Proof, game: Game) -> Iterator[str]:
    """Yield an error for each way in which the proof's tree does not match its claim."""
    tree = proof.tree
    if proof.total != (tree.stats.total if tree else None):
        yield f"it claims a total of {proof.total}, which is not that of its tree"
    if proof.after and (tree or proof.every_opener):
        yield "it has moves, which go only with the loss of one opening"
    if tree and not tree.request.opening:
        yield "its tree has no opening"
    if tree and proof.every_opener:
        opening, pins = tree.request.opening, tree.request.pins
        if pins or len(opening) != 1 or opening[0] not in game.vocabulary:
            yield "its tree must have no pins, and one opener, which is in the vocabulary"


class _Cited:
    """The lemmas that a claim cites. A call returns the highest total that they give a bucket."""

    def __init__(self, rules: Rules, lemmas: Iterable[Lemma]) -> None:
        self._rules, self._losses = rules, list[NumberedPosition]()
        self._totals = defaultdict[tuple[int, ...], list[tuple[NumberedPosition, int]]](list)
        for lemma in lemmas:
            at = rules.position_of(lemma)
            if lemma.total is None:
                self._losses.append(at)
            else:
                self._totals[at.answers].append((at, lemma.total))

    def __call__(self, bucket: NumberedPosition) -> int:
        known, applies = self._totals.get(bucket.answers, ()), self._rules.is_no_easier
        return max((total for at, total in known if applies(bucket, at)), default=0)

    def unrefuted(self, at: NumberedPosition, guesses: int) -> int:
        """Return those of the guesses that lead to none of the cited losses."""
        answers = set(at.answers)
        for loss in self._losses:
            if answers.issuperset(loss.answers) and at.left - 1 <= loss.left:
                guesses &= ~self._rules.leading_to(at, loss)
        return guesses


class _Checker:
    def __init__(self, proof: Proof, game: Game, bounds: LowerBounds | None) -> None:
        if proof.tree and not bounds:  # A loss needs no Numba, and no table.
            bounds = LowerBounds(Rules(game))
        self._proof, self._game, self._bounds = proof, game, bounds
        self._rules = bounds.rules if bounds else Rules(game)

    def first_error(self, progress: Progress) -> str | None:
        lemmas = [partial(self._false_lemma, n) for n in range(1, len(self._proof.lemmas) + 1)]
        return _first_error(lemmas, "checking lemmas", progress) or _first_error(
            self._conclusion(), "checking the conclusion", progress
        )

    def _false_lemma(self, number: int) -> str | None:
        problem = self._why_false(self._proof.lemmas[number - 1], number)
        return problem and f"lemma {number} fails: {problem}"

    def _why_false(self, lemma: Lemma, number: int) -> str | None:
        """Return why a lemma fails, or None if it follows from the earlier ones."""
        rules = self._rules
        if strangers := [answer for answer in lemma.answers if answer not in self._game.net]:
            return f"{strangers[0]} is not an answer"
        if later := [cited for cited in lemma.by if not 1 <= cited < number]:
            return f"it cites lemma {later[0]}, which is not an earlier one"
        at = rules.position_of(lemma)
        fits = rules.fitting(rules.fact_set(lemma.has), rules.fact_set(lemma.lacks))
        if not at.answers or as_set(at.answers) & ~fits or set(lemma.has) - rules.fact_bits.keys():
            return "its facts are not true of its answers"
        cited = _Cited(rules, (self._proof.lemmas[earlier - 1] for earlier in set(lemma.by)))
        checks = self._guess_checks(at, rules.useful(at), lemma.total, cited)
        return next(filter(None, (check() for check in checks)), None)

    def _guess_checks(
        self, at: NumberedPosition, guesses: int, total: int | None, cited: _Cited
    ) -> Iterator[Check]:
        """Yield the checks that each guess loses, or has buckets that add up to the total."""
        words, bounds, guesses = self._rules.words, self._bounds, cited.unrefuted(at, guesses)

        def too_cheap(bounds: LowerBounds, guess: int, gap: float) -> str | None:
            is_short = bounds.shortfall(at, guess, gap, cited) > 0
            return f"nothing shows that {words[guess]} costs {total} or more" if is_short else None

        if bounds and total is not None:
            for bound, guess in bounds.hopefuls(at, guesses, total):
                yield partial(too_cheap, bounds, guess, total - bound)
        elif guesses:
            yield lambda: f"nothing shows that {words[next(members(guesses))]} loses"

    def _conclusion(self) -> list[Check]:
        proof, rules = self._proof, self._rules
        if not (proof.every_opener or proof.tree):
            return [self._false_loss]
        cited = _Cited(rules, proof.lemmas)
        if proof.tree and not proof.every_opener:
            return [partial(self._false_opening, proof.tree, cited)]
        # An opener that splits nothing is checked too, since a banned word may follow it.
        openers = rules.playable(rules.start) & rules.vocabulary
        return list(self._guess_checks(rules.start, openers, proof.total, cited))

    def _false_opening(self, tree: Tree, cited: _Cited) -> str | None:
        """Return an error if the lemmas don't show the tree's total. Its forced moves are known."""
        rules, bounds, request = self._rules, self._bounds, tree.request

        def bound(at: NumberedPosition, node: Node, moves: tuple[Move, ...]) -> float:
            assert bounds
            if not (request.opening_guess(moves, tree.game.mode) or is_pinned(moves, request.pins)):
                return max(bounds.floor(at), cited(at))
            total: float = rules.weight(at.answers)
            for bucket in rules.buckets(at, rules.number_of[node.guess]):
                move = Move(node.guess, pattern_of(node.guess, rules.words[bucket.answers[0]]))
                total += bound(bucket, node.then[move.pattern], (*moves, move))
            return total

        if (shown := bound(rules.start, tree.root, ())) < tree.stats.total:
            return f"its lemmas show a total of {shown:.0f} or more, and not of {tree.stats.total}"
        return None

    def _false_loss(self) -> str | None:
        """Return an error unless the last lemma is a loss that applies after the proof's moves."""
        rules, lemmas, moves = self._rules, self._proof.lemmas, self._proof.after
        if not lemmas:
            return "it has no lemmas"
        last, left = rules.position_of(lemmas[-1]), self._game.max_guesses - len(moves)
        if lemmas[-1].total is not None or not 0 <= left <= last.left:
            return f"its last lemma is not a loss with the {left} guesses that are left"
        answers, shown = [rules.words[answer] for answer in last.answers], 0
        for turn, move in enumerate(moves):
            if problem := why_unplayable(move.guess, moves[:turn], self._game):
                return problem
            if set(move.pattern) == {GREEN} or fitting(answers, [move]) != answers:
                return f"the answers of its last lemma are not all left after {move}"
            shown |= rules.facts[rules.number_of[move.guess]]
        if not rules.is_no_easier(NumberedPosition(last.answers, shown, left), last):
            return "its last lemma needs facts that the moves do not show"
        return None


def _first_error(checks: Sequence[Check], stage: str, progress: Progress) -> str | None:
    """Run the checks on every core, and return the error of the first that fails, if any."""
    pool = ThreadPoolExecutor(usable_cores())
    try:
        for start in range(0, len(checks), _BATCH):
            results: Iterator[str | None] = pool.map(
                lambda check: check(), checks[start : start + _BATCH]
            )
            for done, error in enumerate(results, start + 1):
                if error:
                    return error
                progress(done, len(checks), stage)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return None
