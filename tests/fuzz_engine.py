"""Random games against brute force. For a long run: `python -m tests.fuzz_engine MINUTES [SEED]`.

The engine runs on many threads, with a memo that evicts all the time, and with each of its
thresholds set so that small games fall on both sides. Some sizes are fixed by the machine and can't
be lowered, so every few seeds a large game crosses one of those.
"""

import faulthandler
import random
import sys
import time
from collections import Counter
from math import inf

from tests.engine.test_search import check, check_preference, searching, solved
from tests.games import (
    ALPHABETS,
    crowded_game,
    invented_game,
    some_openers,
    with_random_weights,
    with_sets,
)
from tests.oracle import Oracle
from tests.solving.losses.fuzzing import check_counts, check_losses
from tests.solving.sheets.fuzzing import check_sheets
from wordtree.engine import Tuning
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.rules import MODES
from wordtree.progress import no_progress
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.search import rank_openers
from wordtree.solving.proofs.proving import proof_of_best, proof_of_optimum


def random_tuning(rng):
    return Tuning(
        sparse_lanes=rng.choice([0, 2, 64]),
        pairwise_size=rng.choice([2, 5, 24]),
        sample_size=rng.choice([1, 128]),
        easy_size=rng.choice([0, 5, 48]),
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
    length, letters = rng.randint(3, 15), rng.choice(ALPHABETS)
    guesses = answers + rng.randint(0, 20)
    return invented_game(rng, answers, guesses, rng.choice(MODES), limit, length, letters)


def around_a_block(rng):
    """A scan takes 64 guesses at a time."""
    guesses = rng.choice([64, 128]) + rng.randint(-1, 20)
    return invented_game(rng, rng.randint(8, 14), guesses, rng.choice(MODES), 4, 5, ALPHABETS[0])


def around_a_vector(rng):
    """A bitset of guesses is filtered 512 at a time."""
    guesses, limit = 512 + rng.randint(-1, 70), rng.randint(2, 4)
    return invented_game(rng, rng.randint(5, 8), guesses, rng.choice(MODES), limit, 5, ALPHABETS[0])


def with_many_answers(rng):
    """The sieve ticks off 32 labels a pass, and a bitset of answers has 64 to a chunk."""
    return crowded_game(rng.randint(6, 15), rng.choice(MODES), 4, rng.randint(60, 75), rng.random())


def with_rare_labels(rng):
    """A byte holds 254 labels, and a lane counts up to 255 buckets."""
    return crowded_game(
        rng.choice([8, 9, 15]), "ultra", rng.randint(3, 5), rng.randint(700, 900), rng.random()
    )


LARGE_GAMES = [around_a_block, around_a_vector, with_many_answers, with_rare_labels]
LARGE_EVERY = 19  # Seeds.


def check_trees(rng, engine, truth):
    game = engine.game
    for opener in some_openers(rng, game, 8):
        total, solution = truth.opener_total(opener), solved(engine, opener)
        check(solution, total, truth, game)
        check(solved(engine, opener, "any"), total, truth, game)
        if solution.wins and not (game.id.sets or game.id.ban):
            check_preference(solution.tree.root, game.answers.words, (), truth)


def check_rankings(rng, engine, truth):
    game, top = engine.game, rng.choice([1, 3, 50])
    ranked = sorted((truth.opener_total(opener), opener) for opener in truth.guesses)
    winners = [(total, opener) for total, opener in ranked if total < inf]
    openers = [(opener, total) for total, opener in winners if opener in game.vocabulary]
    assert rank_openers(engine, Contest(game, top)) == openers[:top]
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
        among = some_openers(rng, game, rng.choice([1, 5, 1000]))
        chosen = [(total, word) for total, word in splitting if word in among]
        tied = [(total, word) for total, word in chosen if total <= chosen[:top][-1][0]]
        assert engine.best_guesses(start, top, among=among, ties=True) == tied


def check_proofs(rng, engine, truth):
    """A proof is checked as it is made."""
    game, totals = engine.game, {w: truth.opener_total(w) for w in engine.game.vocabulary.words}
    best = min(totals, key=totals.get)
    proof = proof_of_best(engine, solved(engine, best).tree, no_progress)
    assert (proof.total or inf) == totals[best]
    for opener in some_openers(rng, game, 2):
        if tree := solved(engine, opener).tree:
            proof = proof_of_optimum(engine, forced_moves(game, tree.request), tree, no_progress)
            assert proof.total == truth.opener_total(opener)


def check_large(rng, engine, truth):
    """Brute force is slow here, so it checks only two trees, and the best guess in one bucket."""
    game, start = engine.game, start_of(engine.game)
    finest = max(some_openers(rng, game, 40), key=lambda word: len(start.buckets(word)))
    for opener in (finest, *some_openers(rng, game, 1)):
        check(solved(engine, opener), truth.opener_total(opener), truth, game)
    for at in start.buckets(opener)[:1]:
        least = truth.total(tuple(at.answers), *truth.position(at.after))
        if len(at.answers) > 1 and not set(at.answers).isdisjoint(game.answers.words):
            assert min(engine.best_guesses(at, 1), default=[inf])[0] == least


def try_one(seed):
    rng, (turn, small) = random.Random(seed), divmod(seed, LARGE_EVERY)
    make_game = random_game if small else LARGE_GAMES[turn % len(LARGE_GAMES)]
    game = make_game(rng)
    game = with_sets(rng, game) if rng.random() < 0.6 else game
    game = with_random_weights(rng, game) if rng.random() < 0.5 else game
    truth, memo_bytes = Oracle(game), rng.choice([64, 64, 256, 1 << 16])
    checkers = [check_trees, check_rankings, check_sheets, check_losses, check_counts]
    checkers = [*checkers, check_proofs] if small else [check_large]
    with searching(game, rng.choice([1, 2, 3, 8]), memo_bytes, random_tuning(rng)) as engine:
        for checker in rng.sample(checkers, len(checkers)):
            checker(rng, engine, truth)
    return [game.mode, make_game.__name__, *game.id.sets, "weights" if game.id.weights else "plain"]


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
