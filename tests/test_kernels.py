"""The engine's parts, each against a plain version."""

import random

import numpy as np
import pytest

from tests import oracle
from tests.games import crowded_game, every_word
from tests.test_search import searching, solved
from wordtree import Game
from wordtree.engine.board import memo, scan
from wordtree.engine.board.buckets import begin
from wordtree.engine.board.lexicon import Spelling, bitsets
from wordtree.engine.board.state import NONE, RARE, Position
from wordtree.engine.runtime.jit import entry
from wordtree.errors import StoppedError


@entry
def most_buckets(position: Position) -> int:
    begin(position)
    return scan.most_buckets(position, position.frame.live, 0, False)


@entry
def store_then_probe(position: Position, value: int) -> int:
    begin(position)
    if value:
        memo.store(position, memo.TOTAL, value, True, 1)
    payload = memo.probe(position, memo.TOTAL)
    return NONE if payload == NONE else memo.value_of(payload)


def position_of(search, answers):
    position = search.crew.share(lambda position: position)
    position.answers, position.guesses_left = np.array(answers, np.uint32), 3
    return position


def among(position, columns):
    live = position.frame.live
    live[:] = bitsets(np.isin(range(64 * len(live)), columns)[None], len(live))[0]
    return position


@pytest.mark.parametrize(
    "words",
    [
        [*every_word("abc", 5), "abcde", "edcba", "aabcd", "deade"],
        [*every_word("abcd", 8)[::331], "abcdefgh", "hgfedcba", "aaaaaaaa"],
    ],
)
def test_weights_match_patterns_for_every_way_of_repeating_letters(words):
    spelling = Spelling(words)
    labels = spelling.pattern_weights(len(words))[spelling.features].sum(axis=1)
    assert labels.max() < 3 ** len(words[0])
    for column, guess in enumerate(words):
        pairs = {(oracle.pattern(guess, a), labels[row, column]) for row, a in enumerate(words)}
        assert len(pairs) == len(dict(pairs)) == len({label for _, label in pairs})


@pytest.mark.parametrize("size", [1, 2, 7, 31, 32, 33, 90, 255, 256, 600])
def test_the_scan_finds_the_most_buckets(size):
    rng, full = random.Random(size), Game()
    answers = rng.sample(full.answers.words, size + 20)
    game = Game(answers=answers, guesses=rng.sample(full.guesses.words, 200))
    rows = sorted(rng.sample(range(len(answers)), size))
    chosen = [game.answers.words[row] for row in rows]
    counts = [len({oracle.pattern(g, a) for a in chosen}) for g in game.guesses.words]
    with searching(game) as search:
        position = position_of(search, rows)
        assert most_buckets(among(position, range(len(counts)))) == max(counts)


@pytest.mark.parametrize("size", [5, 24, 60, 255, 256, 700])
def test_the_scan_among_rare_labels(size):
    game, rng = crowded_game(8, "normal", 6), random.Random(size)
    start = rng.randrange(len(game.answers) - size)
    rows, columns = range(start, start + size), [*range(640, 700), *range(1000, 1100, 3)]
    words = game.answers.words
    counts = [len({oracle.pattern(words[c], words[row]) for row in rows}) for c in columns]
    with searching(game) as search:
        position = position_of(search, rows)
        assert (position.table.labels == RARE).mean() > 0.05
        assert most_buckets(among(position, columns)) == max(counts)


def test_a_torn_memo_entry_is_a_miss():
    with searching(Game(answers=every_word("ab", 3)), memo_bytes=64) as search:
        position = position_of(search, [0, 1, 2, 3])
        entries = position.frame.worker.memo[0]
        assert store_then_probe(position, 9) == 9
        old_check = entries[0]
        assert store_then_probe(position, 8) == 8
        entries[0] = old_check
        assert store_then_probe(position, 0) == NONE


def test_stopped_searches_leave_nothing_false_behind():
    def solve_in_bursts():
        for effort in range(50, 10**6, 50):
            search.crew.limit_effort(effort)
            try:
                return solved(search, "salet").tree.stats.total, effort
            except StoppedError:
                continue
        return None

    with searching(Game("nyt-2022", mode="hard"), memo_bytes=16 << 20) as search:
        total, effort = search.crew.pool.submit(solve_in_bursts).result()
    assert total == 8097
    assert effort > 500
