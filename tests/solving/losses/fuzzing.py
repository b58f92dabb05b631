"""The fuzzer's checks of losses against brute force."""

from itertools import combinations, islice
from math import inf

from tests.engine.test_search import solved
from tests.games import some_openers
from tests.oracle import Oracle
from wordtree import verify
from wordtree.engine import EVERY_GUESS
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.progress import no_progress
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
    """The fewest lost, and the proof."""
    game = engine.game
    for opener in some_openers(rng, game, 3):
        if loss := solved(engine, opener).loss:
            assert verify(proof_of_loss(engine, loss, no_progress), game).valid
            request = Request((opener,))
            solution = lose_fewest(
                engine, request, forced_moves(game, request), loss, inf, no_progress
            )
            found = truth.found_after(opener, truth.answers, *truth.position([]))
            assert (len(solution.lost_answers), solution.fewest) == (len(game.net) - found, True)
            assert verify(solution.tree, game).lost == solution.lost_answers
            rest = tuple(word for word in truth.answers if word not in solution.lost_answers)
            total = sum(game.weight(word) * len(solution.tree.play(word)) for word in rest)
            assert total == truth.guess_total(opener, rest, *truth.position([]))
            assert game.weight_of(rest) == truth.weight_found(opener)


def check_counts(rng, engine, truth):
    """The search on the count by itself, since a `Remedy` mostly comes first."""
    start = start_of(engine.game)
    lost = len(start.answers) - truth.most_found(truth.answers, *truth.position([]))
    assert engine.fewest_lost(start, rng.choice([1, 2]))[0] >= lost
    assert engine.fewest_lost(start, EVERY_GUESS, limit := rng.randint(1, lost + 2))[0] >= min(
        lost, limit
    )
    assert engine.fewest_lost(start, EVERY_GUESS)[0] == lost
