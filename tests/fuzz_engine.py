"""Random games against brute force. For a long run: `python -m tests.fuzz_engine MINUTES [SEED]`.

The engine runs on many threads, with a memo that evicts all the time, and with each of its
thresholds set so that small games fall on both sides.
"""

import faulthandler
import random
import sys
import time
from collections import Counter
from itertools import combinations, islice
from math import inf

from tests.games import ALPHABETS, invented_game, with_sets
from tests.oracle import Oracle
from tests.test_search import check, check_preference, searching, solved
from wordtree import verify
from wordtree.engine import EVERY_GUESS, Tuning
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.rules import MODES
from wordtree.model.tree import Request
from wordtree.progress import no_progress
from wordtree.solving.best import rank_openers
from wordtree.solving.proving import proof_of
from wordtree.solving.sheets import sheet_or_loss
from wordtree.solving.trees import lose_fewest


def random_tuning(rng):
    return Tuning(
        pairwise_size=rng.choice([2, 5, 24]),
        neighbour_size=rng.choice([3, 8]),
        neighbour_room=rng.choice([1, 400, 1 << 16]),
        shortlist_work=rng.choice([0, 40, 16_000]),
        shortlist_size=rng.choice([3, 24]),
        shortlist_bytes=rng.choice([(), (500,), (9000, 9000, 9000)]),
        largest_core=rng.choice([3, 32]),
        kept_cores=rng.choice([2, 1024]),
        held_cores=rng.choice([1, 64]),
    )


def random_game(rng):
    answers, limit = rng.randint(3, 22), rng.choice([2, 3, 3, 3, 4, 4, 4, 5, 6])
    length, letters = rng.randint(3, 8), rng.choice(ALPHABETS)
    guesses = answers + rng.randint(0, 20)
    return invented_game(rng, answers, guesses, rng.choice(MODES), limit, length, letters)


def some_openers(rng, game, count):
    return rng.sample(game.guesses.words, min(count, len(game.guesses)))


def check_trees(rng, engine, truth):
    game = engine.game
    for opener in some_openers(rng, game, 8):
        total, solution = truth.opener_total(opener), solved(engine, opener)
        check(solution, total, truth, game)
        check(solved(engine, opener, "any"), total, truth, game)
        if solution.wins and game.id.version == 1:
            check_preference(solution.tree.root, game.answers.words, (), truth)


def check_rankings(rng, engine, truth):
    game, top = engine.game, rng.choice([1, 3, 50])
    ranked = sorted((truth.opener_total(opener), opener) for opener in truth.guesses)
    winners = [(total, opener) for total, opener in ranked if total < inf]
    openers = [(opener, total) for total, opener in winners if opener in game.vocabulary]
    assert rank_openers(engine, top) == openers[:top]
    start = start_of(game)
    if len(start.answers) > 1:
        largest = {word: len(start.buckets(word)[0].answers) for _, word in winners}
        splitting = [(total, word) for total, word in winners if largest[word] < len(start.answers)]
        found = engine.best_guesses(start, top)
        assert [total for total, _ in found] == [total for total, _ in splitting[:top]]
        assert (
            set(found) <= set(splitting)
            if game.id.sets or game.id.ban
            else found == splitting[:top]
        )


def check_sheets(rng, engine, truth):
    for opener in some_openers(rng, engine.game, 2):
        request, least = Request((opener,)), truth.opener_entries(opener)
        top = forced_moves(engine.game, request, free_play=True)
        result = sheet_or_loss(engine, request, top, None, inf, no_progress)
        assert (len(result.sheet.entries) if result.wins else inf) == least
        if result.wins:
            assert result.smallest
        else:
            check_saving(result.loss, opener, engine.game)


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
            assert verify(proof_of(engine, loss, no_progress), game).valid
            request = Request((opener,))
            solution = lose_fewest(
                engine, request, forced_moves(game, request), loss, inf, no_progress
            )
            found = truth.found_after(opener, truth.answers, *truth.position([]))
            assert (len(solution.lost_answers), solution.fewest) == (len(game.net) - found, True)
            assert verify(solution.tree, game).lost == solution.lost_answers
            rest = tuple(word for word in truth.answers if word not in solution.lost_answers)
            total = sum(len(solution.tree.play(word)) for word in rest if word in game.answers)
            assert total == truth.guess_total(opener, rest, *truth.position([]))


def check_counts(rng, engine, truth):
    """The search on the count by itself, since a `Remedy` mostly comes first."""
    start = start_of(engine.game)
    lost = len(start.answers) - truth.most_found(truth.answers, *truth.position([]))
    assert engine.fewest_lost(start, rng.choice([1, 2]))[0] >= lost
    assert engine.fewest_lost(start, EVERY_GUESS, limit := rng.randint(1, lost + 2))[0] >= min(
        lost, limit
    )
    assert engine.fewest_lost(start, EVERY_GUESS)[0] == lost


def try_one(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    game = with_sets(rng, game) if rng.random() < 0.6 else game
    truth, memo_bytes = Oracle(game), rng.choice([64, 64, 256, 1 << 16])
    checkers = [check_trees, check_rankings, check_sheets, check_losses, check_counts]
    with searching(game, rng.choice([1, 2, 3, 8]), memo_bytes, random_tuning(rng)) as engine:
        for checker in rng.sample(checkers, len(checkers)):
            checker(rng, engine, truth)
    return [game.mode, *game.id.sets]


def fuzz(seeds):
    for seed in seeds:
        try:
            yield try_one(seed)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise


if __name__ == "__main__":
    deadline, games = time.monotonic() + 60 * float(sys.argv[1]), Counter()
    first = int(sys.argv[2]) if sys.argv[2:] else random.randrange(10**9)
    for kinds in fuzz(range(first, 10**12)):
        games.update(["all", *kinds])
        faulthandler.dump_traceback_later(120, exit=True)  # The next one must not hang.
        if time.monotonic() > deadline:
            break
    print(f"{games.pop('all'):,} games from seed {first}, and no mismatch:", sorted(games.items()))
