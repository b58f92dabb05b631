"""The three kinds of proof: of a loss, of an optimal tree, and of the best opener."""

from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.proof import Proof
from wordtree.model.tree import Tree
from wordtree.progress import Progress
from wordtree.solving.engines import Engine
from wordtree.solving.losses.explain import Loss
from wordtree.solving.proofs.drafts import Draft, numbered_lemmas, numbered_position
from wordtree.solving.proofs.losses import Refuter
from wordtree.solving.proofs.totals import Bounder, Expansion
from wordtree.verifier.proof_bounds import LowerBounds
from wordtree.verifier.proof_rules import Rules
from wordtree.verifier.proofs import verify_proof


def proof_of_loss(engine: Engine, loss: Loss, progress: Progress) -> Proof:
    """Return a checked `Proof` that the words of `loss` can't all be found in the guesses left."""
    rules = Rules(engine.game)
    refuter = Refuter(engine, rules)
    at = numbered_position(rules, Position(loss.after, loss.answers, loss.guesses_left))
    with engine.reporting(lambda: progress(0, 1, f"{refuter.count:,} lemmas")):
        draft = engine.within(None, lambda: refuter.prove(at))
    proof = Proof(engine.game.id.for_trees(), loss.after, numbered_lemmas(rules, [draft]))
    return _checked(engine, proof, progress)


def proof_of_optimum(engine: Engine, top: Forced, tree: Tree, progress: Progress) -> Proof:
    """Return a checked proof that no tree with the same forced moves has a lower total."""
    rules, drafts = Rules(engine.game), list[Draft | None]()
    bounder, done = Bounder(engine, rules), 0
    buckets = [at for play in top.walk() for at in play.rest.buckets(play.guess)]
    buckets.sort(key=lambda at: -len(at.answers))  # The longest jobs start first.

    def prove(at: Position) -> None:
        nonlocal done
        drafts.append(bounder.prove_total(numbered_position(rules, at)))
        done += len(at.answers)

    with engine.reporting(lambda: progress(done, top.left, f"{bounder.count:,} lemmas")):
        engine.each(prove, buckets)
    lemmas = numbered_lemmas(rules, filter(None, drafts), bounder.strongest)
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
    lemmas = numbered_lemmas(rules, start.by, bounder.strongest)
    proof = Proof(engine.game.id.for_trees(), (), lemmas, total, tree, every_opener=True)
    return _checked(engine, proof, progress, bounder.bounds)


def _checked(
    engine: Engine, proof: Proof, progress: Progress, bounds: LowerBounds | None = None
) -> Proof:
    if errors := verify_proof(proof, engine.game, progress, bounds).errors:
        raise AssertionError(f"the engine's proof is wrong: {errors[0]}")
    return proof
