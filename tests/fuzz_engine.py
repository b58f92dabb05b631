"""Random games against brute force. For a long run: `python -m tests.fuzz_engine MINUTES [SEED]`.

The engine runs on many threads, with a memo that evicts all the time, and with each of its
thresholds set so that small games fall on both sides.
"""

import faulthandler
import random
import sys
import time
from collections import Counter
from math import inf

from tests.games import ALPHABETS, invented_game
from tests.oracle import Oracle
from tests.test_search import check, check_preference, searching, solved
from wordtree.engine import Tuning
from wordtree.model.position import start_of
from wordtree.model.rules import MODES
from wordtree.solving.best import rank_openers


def random_tuning(rng):
    return Tuning(
        pairwise_size=rng.choice([2, 5, 24]),
        neighbour_size=rng.choice([3, 8]),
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


def check_trees(rng, engine, truth):
    game = engine.game
    for opener in rng.sample(game.guesses.words, min(8, len(game.guesses))):
        total, solution = truth.opener_total(opener), solved(engine, opener)
        check(solution, total, truth, game)
        check(solved(engine, opener, "any"), total, truth, game)
        if solution.wins:
            check_preference(solution.tree.root, game.answers.words, (), truth)


def check_rankings(rng, engine, truth):
    game, top = engine.game, rng.choice([1, 3, 50])
    ranked = sorted((truth.opener_total(opener), opener) for opener in game.guesses.words)
    winners = [(total, opener) for total, opener in ranked if total < inf]
    assert rank_openers(engine, top) == [(opener, total) for total, opener in winners[:top]]
    start = start_of(game)
    splitting = [
        (t, word) for t, word in winners if len(start.buckets(word)[0].answers) < len(start.answers)
    ]
    assert engine.best_guesses(start, top) == splitting[:top]


def try_one(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    truth, memo_bytes = Oracle(game), rng.choice([64, 64, 256, 1 << 16])
    with searching(game, rng.choice([1, 2, 3, 8]), memo_bytes, random_tuning(rng)) as engine:
        for checker in rng.sample([check_trees, check_rankings], 2):
            checker(rng, engine, truth)
    return game.mode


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
    for kind in fuzz(range(first, 10**12)):
        games[kind] += 1
        faulthandler.dump_traceback_later(120, exit=True)  # The next one must not hang.
        if time.monotonic() > deadline:
            break
    print(f"{games.total():,} games from seed {first}, and no mismatch:", sorted(games.items()))
