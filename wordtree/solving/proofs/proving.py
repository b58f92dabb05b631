"""The three kinds of proof: of a loss, of an optimal tree, and of the best opener."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.proof import Lemma, Proof, facts_of
from wordtree.model.tree import Tree
from wordtree.progress import Progress
from wordtree.solving.engines import Engine
from wordtree.solving.losses.explain import Loss
from wordtree.solving.proofs.drafts import Draft, lemma_of
from wordtree.solving.proofs.losses import Refuter
from wordtree.solving.proofs.totals import Bounder, Expansion
from wordtree.verifier.proof_bounds import LowerBounds
from wordtree.verifier.proof_rules import NumberedPosition, Rules, members
from wordtree.verifier.proofs import verify_proof


def proof_of_loss(engine: Engine, loss: Loss, progress: Progress) -> Proof:
    rules = Rules(engine.game)
    refuter = Refuter(engine, rules)
    at = _position(rules, Position(loss.after, loss.answers, loss.guesses_left))
    with engine.reporting(lambda: progress(0, 1, f"{refuter.count:,} lemmas")):
        draft = engine.within(None, lambda: refuter.prove(at))
    proof = Proof(engine.game.id.for_trees(), loss.after, _numbered(rules, [draft]))
    return _checked(engine, proof, progress)


def proof_of_optimum(engine: Engine, top: Forced, tree: Tree, progress: Progress) -> Proof:
    """Return a proof that the tree is optimal. It bounds each position after the forced moves."""
    rules, drafts = Rules(engine.game), list[Draft]()
    bounder = Bounder(engine, rules)
    ends = [_position(rules, at) for play in top.walk() for at in play.rest.buckets(play.guess)]
    ends.sort(key=lambda at: -len(at.answers))  # The longest jobs start first.
    done = 0

    def prove(at: NumberedPosition) -> None:
        nonlocal done
        drafts.extend(bounder.prove_total(at))
        done += len(at.answers)

    with engine.reporting(lambda: progress(done, top.left, f"{bounder.count:,} lemmas")):
        engine.each(prove, ends)
    lemmas = _numbered(rules, drafts, bounder.strongest)
    proof = Proof(tree.game, (), lemmas, tree.stats.total, tree)
    return _checked(engine, proof, progress, bounder.bounds)


def proof_of_best(engine: Engine, tree: Tree | None, progress: Progress) -> Proof:
    """Return a proof that no opener beats this tree, or, with no tree, that every opener loses."""
    rules, total = Rules(engine.game), tree.stats.total if tree else None
    bounder, done = Bounder(engine, rules), 0
    start = Expansion(bounder, rules.start, total)
    openers = start.hopefuls(rules.playable(rules.start) & rules.vocabulary)

    def rule_out(opener: tuple[float, int]) -> None:
        nonlocal done
        start.rule_out(*opener)
        done += 1

    with engine.reporting(lambda: progress(done, len(openers), f"{bounder.count:,} lemmas")):
        engine.each(rule_out, openers)
    lemmas = _numbered(rules, start.by, bounder.strongest)
    proof = Proof(engine.game.id.for_trees(), (), lemmas, total, tree, every_opener=True)
    return _checked(engine, proof, progress, bounder.bounds)


def _position(rules: Rules, at: Position) -> NumberedPosition:
    shown = rules.fact_set(fact for move in at.after for fact in facts_of(move.guess))
    return NumberedPosition(tuple(members(rules.word_set(at.answers))), shown, at.guesses_left)


def _numbered(
    rules: Rules, roots: Iterable[Draft], strongest: Callable[[Draft], Draft] = lambda draft: draft
) -> tuple[Lemma, ...]:
    """Return the roots and all the lemmas that they rest on, each before those that cite it."""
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
    """Return a draft as the file holds it. One with a total lists facts in place of its answers.

    It leaves out each fact that the others imply, unless a loss that it cites needs that one.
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


def _checked(
    engine: Engine, proof: Proof, progress: Progress, bounds: LowerBounds | None = None
) -> Proof:
    if errors := verify_proof(proof, engine.game, progress, bounds).errors:
        raise AssertionError(f"the engine's proof is wrong: {errors[0]}")
    return proof
