"""The engine's parts, each against a plain version."""

import random

import numba
import numpy as np
import pytest

from tests import oracle
from tests.engine.test_search import searching, solved
from tests.games import crowded_game, english_game, every_word
from wordtree import Game
from wordtree.engine import Tuning, workspace
from wordtree.engine.board import memo, scan
from wordtree.engine.board.buckets import begin
from wordtree.engine.board.lexicon import Spelling, bitsets
from wordtree.engine.board.state import RARE, RawPosition
from wordtree.engine.runtime import instructions
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.jit import task
from wordtree.engine.totals import neighbours
from wordtree.errors import StoppedError
from wordtree.model.position import start_of


@task("parts")
def most_buckets(position: RawPosition) -> int:
    begin(position)
    return scan.most_buckets(position, position.frame.live, 0, False)


@task("parts")
def bound_then_keep(position: RawPosition, most: int) -> int:
    begin(position)
    bound = neighbours.spread_by_neighbours(position)
    position.most_spread = most
    neighbours.add_neighbour(position)
    return bound


@task("parts")
def store_then_probe(position: RawPosition, value: int) -> int:
    begin(position)
    if value:
        memo.store(position, memo.TOTAL, value, True, 1)
    payload = memo.probe(position, memo.TOTAL)
    return NONE if payload == NONE else memo.value_of(payload)


@task("parts")
def count_false_hits(position: RawPosition, rounds: int, step: int) -> int:
    """Keep rewriting one position's records. The true value of each is twice its question."""
    begin(position)
    false_hits = 0
    for turn in range(rounds):
        written, asked = turn * step & 15, turn >> 4 & 15
        memo.store(position, written, 2 * written, True, 1)
        payload = memo.probe(position, asked)
        false_hits += payload != NONE and memo.value_of(payload) != 2 * asked
    return false_hits


def position_of(search, rows):
    position = search._owns[0]
    position.rows, position.guesses_left = np.array(rows, np.uint32), 3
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
def test_terms_match_patterns_for_every_way_of_repeating_letters(words):
    spelling = Spelling(words)
    labels = spelling.pattern_terms(len(words))[spelling.features].sum(axis=1)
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
@pytest.mark.parametrize("length", [8, 15])
def test_the_scan_among_rare_labels(size, length):
    game, rng = crowded_game(length, "normal", 6), random.Random(size)
    start = rng.randrange(len(game.answers) - size)
    rows, columns = range(start, start + size), [*range(640, 700), *range(1000, 1100, 3)]
    words = game.answers.words
    counts = [len({oracle.pattern(words[c], words[row]) for row in rows}) for c in columns]
    with searching(game) as search:
        position = position_of(search, rows)
        assert (position.table.labels == RARE).mean() > 0.05
        assert most_buckets(among(position, columns)) == max(counts)


@pytest.mark.parametrize("size", [0, 32, 64])
def test_each_way_to_make_a_bit_from_a_lane(size, monkeypatch):
    if size > instructions._shuffle_bytes():
        pytest.skip("this processor lacks the instruction")
    monkeypatch.setattr(instructions, "_shuffle_bytes", lambda: size)
    operation = instructions._operation(instructions._lanes, instructions._lanes)
    low_bit_at = operation(lambda builder, lanes: instructions._one_hot(builder, lanes, 0))
    high_bit_at = operation(lambda builder, lanes: instructions._one_hot(builder, lanes, 8))

    @numba.njit
    def make_bits(values, low, high):
        for start in range(0, len(values), instructions.LANES):
            instructions.store(low, start, low_bit_at(instructions.load(values, start)))
            instructions.store(high, start, high_bit_at(instructions.load(values, start)))

    values, low, high = np.tile(np.arange(256, dtype=np.uint8), (3, 1))
    make_bits(values, low, high)
    assert low.tolist() == [1 << value & 255 for value in range(256)]
    assert high.tolist() == [1 << value >> 8 & 255 for value in range(256)]


@pytest.mark.parametrize("has_masks", [False, True])
def test_each_way_to_make_lanes_from_bits(has_masks, monkeypatch):
    monkeypatch.setattr(instructions, "_has", lambda name: has_masks)

    @numba.njit
    def spread_out(bits, lanes):
        instructions.store(lanes, 0, instructions.as_lanes(bits))

    lanes = np.zeros(instructions.LANES, np.uint8)
    for bits in (0, -1, 1, -(2**63), 0x0123456789ABCDEF):
        spread_out(bits, lanes)
        assert lanes.tolist() == [255 * (bits >> lane & 1) for lane in range(instructions.LANES)]


@pytest.mark.parametrize("known", [16, 32])
def test_each_way_to_tick_labels_off(known, monkeypatch):
    if known > instructions.ticks_at_once():
        pytest.skip("this processor lacks the instruction")
    if known == 16:
        monkeypatch.setattr(
            instructions, "_has", lambda name, has=instructions._has: name == "avx2" and has(name)
        )

    @numba.njit
    def count(labels, ticked, later):
        ticks, above = instructions.no_ticks(), instructions.splat(0)
        for start in range(0, labels.size, instructions.LANES):
            ticks = instructions.tick(ticks, instructions.load(labels, start))
            above = instructions.count_above(
                above, instructions.load(labels, start), instructions.splat(31)
            )
        instructions.store(ticked, 0, instructions.tick_counts(ticks))
        instructions.store(later, 0, above)

    labels = np.random.default_rng(0).integers(0, 256, (290, instructions.LANES), np.uint8)
    ticked, later = np.zeros((2, instructions.LANES), np.uint8)
    count(labels, ticked, later)
    assert ticked.tolist() == [len(set(lane[lane < known])) for lane in labels.T]
    assert later.tolist() == (labels > 31).sum(axis=0).clip(max=255).tolist()


@pytest.mark.parametrize("room", [700, 1 << 16])
def test_a_neighbour_bounds_only_sets_with_all_its_demands(room):
    rng, kept, exact = random.Random(room), [], 0
    game = Game(answers=every_word("abc", 3), mode="hard")
    with searching(game, tuning=Tuning(neighbour_room=room)) as search:
        for _ in range(900):
            rows, demands, most = (
                set(rng.sample(range(27), 20)),
                rng.randrange(16),
                rng.randint(9, 19),
            )
            position = position_of(search, sorted(rows))
            position.demands[0] = demands
            bounds = [k + len(rows - other) for other, needs, k in kept if needs & ~demands == 0]
            bound, least = bound_then_keep(position, most), min([20, *bounds])
            assert least <= bound <= 20
            exact += bound == least
            kept.append((rows, demands, most))
    assert exact == 900 if room > 700 else 100 < exact < 900


def test_a_torn_memo_entry_is_a_miss():
    with searching(Game(answers=every_word("ab", 3)), memo_bytes=64) as search:
        position = position_of(search, [0, 1, 2, 3])
        entries = position.frame.worker.memo[0]
        assert store_then_probe(position, 9) == 9
        old_checks = entries[::2].copy()
        assert store_then_probe(position, 8) == 8
        entries[::2] = old_checks
        assert store_then_probe(position, 0) == NONE


def test_records_torn_between_threads_never_answer_another_question():
    with searching(Game(answers=every_word("ab", 3)), threads=4, memo_bytes=64) as search:
        owns = search._owns
        for own in owns:
            own.rows, own.guesses_left = np.arange(4, dtype=np.uint32), 3
        hits = search.each(lambda i: count_false_hits(owns[i], 5_000_000, 2 * i + 1), range(4))
    assert hits == dict.fromkeys(range(4), 0)


def test_running_out_of_frames_is_an_error_and_no_crash(monkeypatch):
    monkeypatch.setattr(workspace, "_FRAMES_PER_GUESS", 1)
    game = Game("nyt-2022", mode="hard")
    with searching(game) as search, pytest.raises(AssertionError, match="ran out of frames"):
        solved(search, "salet")


def test_a_task_starts_on_the_root_table_wherever_the_last_one_ended():
    game = Game(answers=every_word("abc", 3), max_guesses=5)
    with searching(game) as search:
        before, own = solved(search, "abc").tree, search._owns[0]
        own.table = own.frame.worker.root.spare
        assert solved(search, "abc").tree == before


def test_stopped_searches_leave_nothing_false_behind():
    def solve_in_bursts():
        for effort in range(50, 10**6, 50):
            try:
                return search.within(
                    effort, lambda: solved(search, "salet")
                ).tree.stats.total, effort
            except StoppedError:
                continue
        return None

    with searching(Game("nyt-2022", mode="hard"), memo_bytes=16 << 20) as search:
        total, effort = solve_in_bursts()
    assert total == 8097
    assert effort > 500


@pytest.mark.parametrize("shape", ["..[^q]e[rd]", "[^aeq]{5}"])
def test_a_shortlist_splits_as_finely_as_every_guess(shape):
    game = english_game(1, shape, 100, 900, "normal", 6)
    answers = game.answers.words
    with searching(game, tuning=Tuning(shortlist_bytes=(1 << 20,))) as search:
        search.best_guesses(start_of(game), 1)
        short = search._owns[0].frame.worker.root.spare
        kept = search._numbering.words_of(short.words[: short.scanned])
    splits = {g: [oracle.pattern(g, a) for a in answers] for g in game.guesses.words}
    assert len(answers) < len(kept) < len(splits)
    for guess in splits.keys() - set(kept):
        pairs = (set(zip(splits[cover], splits[guess], strict=True)) for cover in kept)
        assert any(len(pair) == len(dict(pair)) for pair in pairs), guess
