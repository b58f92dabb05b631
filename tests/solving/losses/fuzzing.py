"""The fuzzer's checks of losses against brute force."""

from itertools import combinations, islice
from math import inf

from tests.engine.test_search import solved
from tests.games import some_openers
from tests.oracle import Oracle
from tests.solving.losses.oracle import LossOracle
from wordtree import verify
from wordtree.model.lost import Lost
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.progress import no_progress
from wordtree.solving.losses.explain import explained
from wordtree.solving.losses.missing_words import with_saving_words
from wordtree.solving.proofs.proving import proof_of_loss
from wordtree.solving.trees import lose_fewest


def check_saving(loss, opener, game):
    """The words that it names must save the opener, and no fewer may."""

    def wins_with(more):
        wider = game.changed(vocabulary=[*game.vocabulary.words, *more], ban=[])
        return Oracle(wider).opener_total(opener) < inf

    spare = [word for word in game.guesses.words if word not in game.vocabulary]
    assert wins_with(loss.saved_by or spare) == bool(loss.saved_by) == loss.saved_by_fewest
    if loss.saved_by:
        assert not any(map(wins_with, islice(combinations(spare, len(loss.saved_by) - 1), 30)))
        pins = tuple(loss.saving_pins)
        forced = forced_moves(game, Request((opener,), pins))
        plays = {play.rest.after: play.guess for play in forced.walk()}
        assert Oracle(game).forced_total(plays.get, game.net.words) < inf


def check_losses(rng, engine, truth):
    """The least loss, and the proof."""
    game, losses = engine.game, LossOracle(engine.game)
    for opener in some_openers(rng, game, 3):
        if loss := solved(engine, opener).loss:
            assert verify(proof_of_loss(engine, loss, no_progress), game).valid
            top = forced_moves(game, request := Request((opener,)))
            solution = lose_fewest(engine, request, top, loss, inf, no_progress)
            loss = with_saving_words(engine, top, explained(engine, top, loss))
            least = losses.opener_loss(opener)
            assert (losses.loss_of(solution.lost_answers), solution.fewest) == (least, True)
            assert (solution.lost_weight, solution.least_lost) == least
            assert loss.wins_listed == (least[0] == 0)
            assert loss.wins_listed or set(loss.answers) <= set(game.answers.words)
            assert verify(solution.tree, game).lost == solution.lost_answers
            rest = tuple(word for word in truth.answers if word not in solution.lost_answers)
            total = sum(game.weight(word) * len(solution.tree.play(word)) for word in rest)
            assert total == truth.guess_total(opener, rest, *truth.position([]))


def check_counts(rng, engine, truth):
    """The engine's search by itself, with limits on both sides of the truth, and as a beam."""
    start, losses = start_of(engine.game), LossOracle(engine.game)
    for opener in some_openers(rng, engine.game, 3):
        least = Lost(*losses.opener_loss(opener))
        beam = Lost.at_cost(engine.guess_lost(start, opener, rng.choice([1, 2]), None))
        assert (beam >= least, beam.weight == 0) == (True, least.weight == 0)
        limits = [least.cost, least.cost + 1, rng.randint(0, 2 * least.cost), None]
        for limit in filter(lambda limit: limit != 0, rng.sample(limits, 2)):
            expected = least.cost if limit is None or least.cost < limit else None
            assert engine.guess_lost(start, opener, engine.EVERY_GUESS, limit) == expected
    least = losses.least_loss(truth.answers, *truth.position([]))
    guess = engine.least_losing_guess(start, engine.EVERY_GUESS)
    assert (losses.opener_loss(guess) if guess else (0, 0)) == least
