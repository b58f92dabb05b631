"""The checker of proofs against brute force: no false claim may pass."""

import random
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import inf

import pytest

from tests import oracle
from tests.fuzz_engine import random_game
from tests.games import crowded_game, with_random_weights, with_sets
from tests.oracle import Oracle
from wordtree import Game, InputError, Proof, Solver, load_proof
from wordtree.model.patterns import pattern_table
from wordtree.model.proof import Lemma, facts_of
from wordtree.model.rules import MODES, Move
from wordtree.model.tree import Pin, Request, stats_of
from wordtree.verifier.proof_bounds import LowerBounds
from wordtree.verifier.proof_rules import Rules, as_set
from wordtree.verifier.proofs import verify_proof

GAMES = 70

oracle_of = lru_cache(8)(Oracle)


def a_game(rng):
    """Most are full of traps, since in other small games the floors alone prove the total."""
    choices = rng.choice(
        [(7, 4, 1), (6, 3, 2), (8, 3, 1), (5, 5, 1), (9, 2, 2), (6, 2, 1, 1, 1, 2)]
    )
    words = list(map("".join, product(*(rng.sample("abcdefghijklmnopq", n) for n in choices))))
    rng.shuffle(words)
    count, rules = (
        rng.randint(12, 20),
        {"mode": rng.choice(MODES), "max_guesses": rng.randint(4, 7)},
    )
    game = Game(answers=words[:count], guesses=words[: count + rng.randint(0, 6)], **rules)
    if (draw := rng.random()) < 0.2:
        game = with_sets(rng, random_game(rng))
    elif draw < 0.6:
        sets = {"net": words[:count], "vocabulary": game.guesses.words[::2], "ban": words[3:5]}
        game = game.changed(answers=words[3:count], **dict(rng.sample(sorted(sets.items()), 2)))
    return with_random_weights(rng, game) if rng.random() < 0.5 else game


def a_request(rng, game):
    opening = rng.sample(game.guesses.words, rng.choice([1, 1, 1, 2]))
    move = Move(opening[0], oracle.pattern(opening[0], rng.choice(game.net.words)))
    return opening, [Pin((move,), rng.choice(game.guesses.words))] if rng.random() < 0.3 else []


def true_total(truth, proof):
    """The least total of the strategies that the proof speaks of."""
    if proof.every_opener:
        return min(map(truth.opener_total, truth.vocabulary))
    if not proof.tree:
        left = truth.answers
        for guess, colours in proof.after:
            left = oracle.buckets(guess, left).get(colours, ())
        return truth.total(left, *truth.position(proof.after)) if left else 0
    opening, pins = proof.tree.request.opening, proof.tree.request.pins
    pinned = {pin.after: pin.play for pin in pins}

    def forced(moves):
        word = opening[len(moves)] if len(moves) < len(opening) else None
        is_legal = word and all(oracle.may_follow(word, *move, truth.mode) for move in moves)
        return word if is_legal else pinned.get(moves)

    return truth.forced_total(forced, truth.answers)


def true_total_of_lemma(truth, lemma):
    def has_all(word):
        return set(lemma.has) <= set(facts_of(word))

    def fits(word):
        return has_all(word) and set(lemma.lacks).isdisjoint(facts_of(word))

    rule = {"normal": lambda _: True, "hard": has_all, "ultra": fits}[truth.mode]
    legal = frozenset(w for w in truth.guesses if (rule if w in truth.vocabulary else fits)(w))
    answers = tuple(sorted(set(lemma.answers) or filter(fits, truth.answers)))
    return truth.total(answers, legal, max(lemma.guesses_left, 0))


def claimed(proof_or_lemma):
    return inf if proof_or_lemma.total is None else proof_or_lemma.total


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    """Each with its game, and a first tree for its request, which may be a worse one."""
    made, path = [], tmp_path_factory.mktemp("proofs") / "p.json"
    for rng in map(random.Random, range(GAMES)):
        game = a_game(rng)
        with Solver(game, threads=rng.choice([1, 3]), memory=1) as solver:
            solver.best_openers(proof=path)
            other = solver.solve(rng.choice(game.guesses.words)).tree
            made.append((load_proof(path), game, other))
            opening, pins = a_request(rng, game)
            try:
                first = solver.solve(opening, pins=pins, optimal=False).tree
            except InputError:  # The request can't be played.
                continue
            assert solver.solve(opening, pins=pins, proof=path).proof == load_proof(path)
            made.append((load_proof(path), game, first))
    return made


def test_each_proof_holds_and_has_the_total_of_brute_force(proofs):
    kinds = Counter()
    for proof, game, _ in proofs:
        assert verify_proof(proof, game).valid
        assert claimed(proof) == true_total(oracle_of(game), proof)
        if any(lemma.total for lemma in proof.lemmas):
            request = proof.tree.request
            kinds.update([game.mode, *game.id.sets, ("best", proof.every_opener)])
            kinds.update([("weights", bool(game.id.weights)), ("pins", bool(request.pins))])
    assert all(kinds[kind] for kind in [*MODES, "net", "vocabulary"])
    assert all(kinds[kind] for kind in product(["best", "weights", "pins"], [False, True]))


def test_no_worse_tree_passes_with_its_true_total(proofs):
    worse = [
        verify_proof(replace(proof, tree=tree, total=tree.stats.total), game).valid
        for proof, game, tree in proofs
        if tree and proof.tree and tree.stats.total > proof.total
    ]
    assert len(worse) > 20
    assert not any(worse)


def test_no_lemma_passes_above_its_true_total_whatever_it_cites(proofs):
    """The true lemmas that it may cite are of all kinds, and most of them must not apply."""
    count = 0
    for proof, game, _ in proofs:
        truth, bounds = oracle_of(game), LowerBounds(Rules(game))
        number = len(proof.lemmas) + 1
        for lemma in proof.lemmas[-4:] if proof.tree else ():
            kinds = [lemma, replace(lemma, guesses_left=lemma.guesses_left + 1)]
            if lemma.answers:
                kinds += [
                    replace(lemma, has=(), lacks=()),
                    replace(lemma, answers=lemma.answers[1:]),
                ]
            for kind in [*kinds, Lemma((), game.max_guesses)]:
                if (true := true_total_of_lemma(truth, kind)) < inf:
                    false = replace(kind, total=true + 1, by=tuple(range(1, number)))
                    longer = replace(proof, lemmas=(*proof.lemmas, false))
                    [error] = verify_proof(longer, game, bounds=bounds).errors
                    assert error.startswith(f"lemma {number} fails: nothing shows")
                    count += 1
    assert count > 150


def changed_lemma(rng, lemma, number, game):
    word = rng.choice(game.guesses.words)
    return replace(
        lemma,
        **rng.choice(
            [
                {"total": (lemma.total or 0) + rng.choice([-1, 1, 1, 2, 50])},
                {"total": None},
                {"guesses_left": lemma.guesses_left + rng.choice([-1, 1, 1])},
                {"has": lemma.has[1:]},
                {"lacks": lemma.lacks[1:]},
                {"has": (*lemma.has, rng.choice(facts_of(word)))},
                {"lacks": (*lemma.lacks, rng.choice(facts_of(word)))},
                {"answers": lemma.answers[1:]},
                {"answers": (*lemma.answers, word)},
                {"by": lemma.by[1:]},
                {"by": (*lemma.by, rng.randint(0, number + 1))},
            ]
        ),
    )


def changed(rng, proof, game, other_tree):
    """A proof and a game, with one change that may well make a claim false."""
    lemmas, tree, kind = list(proof.lemmas), proof.tree, rng.randrange(8)
    if kind < 3 and lemmas:
        place = rng.randrange(len(lemmas))
        lemmas[place] = changed_lemma(rng, lemmas[place], place + 1, game)
    elif kind == 3:
        game = game.changed(max_guesses=game.max_guesses + 1)
        lemmas = [replace(lemma, guesses_left=lemma.guesses_left + 1) for lemma in lemmas]
    elif kind == 4:
        wider = [{"mode": "normal"}, {"mode": "hard"}, {"vocabulary": "accepted", "ban": []}]
        game = game.changed(**rng.choice(wider))
    elif kind == 5:
        game = with_random_weights(rng, game)
    elif kind == 6 and tree:
        tree = replace(tree, request=Request(tree.request.opening[:1]))
        proof = replace(proof, every_opener=rng.random() < 0.5)
    elif other_tree:
        tree, proof = other_tree, replace(proof, after=())
    if tree:  # A forger would put the figures right.
        tree = replace(tree, stats=stats_of(tree.root, game))
    return replace(proof, lemmas=tuple(lemmas), tree=tree, total=tree and tree.stats.total), game


def test_each_changed_proof_that_passes_is_true(proofs):
    verdicts, rng = Counter(), random.Random(0)
    for original, own, other_tree in proofs:
        for _ in range(8):
            proof, game = original, own
            for _ in range(rng.choice([1, 1, 2, 3])):
                proof, game = changed(rng, proof, game, other_tree)
            verdicts[is_valid := verify_proof(proof, game).valid] += 1
            if is_valid:
                truth = oracle_of(game)
                assert claimed(proof) == true_total(truth, proof)
                for lemma in proof.lemmas:
                    assert claimed(lemma) <= true_total_of_lemma(truth, lemma)
    assert min(verdicts[True], verdicts[False]) > 150


def test_an_opener_that_splits_nothing_may_be_the_only_one_that_wins(tmp_path):
    """Elsewhere such a guess only wastes a turn. But a banned answer may only follow it."""
    words = ["batch", "catch"]
    game = Game(answers=words, guesses=["fuzzy"], ban=words)
    proof = Proof(game.id, (), (), every_opener=True)
    assert verify_proof(proof, game).errors == ("nothing shows that fuzzy loses",)
    with Solver(game, threads=1, memory=1) as solver:
        solver.best_openers(proof=tmp_path / "p.json")
        banned = solver.solve("batch").tree
    proof = load_proof(tmp_path / "p.json")
    assert (proof.total, banned.stats.total) == (5, 3)
    assert not verify_proof(replace(proof, tree=banned, total=3), game).valid


TRAP = "batch", "catch", "hatch", "latch"


def test_a_lemma_does_not_apply_where_more_guesses_are_legal():
    """CLIMB breaks the trap, unless the T was shown. FUZZY does not show it."""
    game = Game(answers=TRAP, guesses=["climb", "fuzzy"], mode="hard")
    with Solver(game.changed(ban=["climb"]), threads=1, memory=1) as solver:
        tree = solver.solve("fuzzy").tree
    proof = Proof(game.id, (), (Lemma(TRAP, 5, has=("t",), total=10),), 14, tree)
    assert verify_proof(proof, game).errors == (
        "its lemmas show a total of 12 or more, and not of 14",
    )


@pytest.mark.parametrize(
    ("lemmas", "error"),
    [
        ([Lemma(("catch",), 0), Lemma(("catch",), 1, by=(1,))], "nothing shows that catch loses"),
        ([Lemma(TRAP, 2, has=("b____",))], "its facts are not true"),
        ([Lemma(TRAP, 2, lacks=("c____",))], "its facts are not true"),
        ([Lemma(TRAP[:2], 2)], "nothing shows that batch loses"),  # It is banned, but it fits.
        ([Lemma(("climb", *TRAP), 1)], "climb is not an answer"),
    ],
)
def test_a_crafted_lemma(lemmas, error):
    game = Game(answers=TRAP, guesses=["climb"], ban=["climb", *TRAP[:2]], mode="hard")
    [found] = verify_proof(Proof(game.id, (), tuple(lemmas)), game).errors
    assert found.startswith(f"lemma {len(lemmas)} fails: {error}")


def test_a_total_is_no_loss():
    game = Game(answers=["batch", "catch", "hatch"], mode="hard")
    with Solver(game, threads=1, memory=1) as solver:
        tree = solver.solve("batch").tree
    true, false = Lemma(("catch", "hatch"), 5, total=3), Lemma((), 6, by=(1,))
    for lemmas in [(true,), (true, false)]:
        assert not verify_proof(Proof(game.id, (Move("batch", ".GGGG"),), lemmas), game).valid
    assert verify_proof(Proof(game.id, (), (true,), 6, tree), game).valid
    assert not verify_proof(Proof(game.id, (), (true, false), 6, tree), game).valid


@pytest.mark.parametrize(("letters", "length"), [("abcd", 3), ("abñ", 5), ("aю", 8), ("abc", 15)])
def test_the_table_gives_two_answers_one_number_just_if_they_give_one_pattern(letters, length):
    rng = random.Random(length)
    words = sorted({"".join(rng.choices(letters, k=length)) for _ in range(400)})
    for guess, column in zip(words, pattern_table(words[::2], words).T.tolist(), strict=True):
        patterns = [oracle.pattern(guess, answer) for answer in words[::2]]
        assert len({*zip(column, patterns, strict=True)}) == len({*column}) == len({*patterns})


@pytest.mark.parametrize(("length", "share"), [(5, 1), (5, 0.7), (6, 0.2), (8, 1), (8, 0.45)])
def test_first_bounds_past_the_sizes_of_the_fast_loop(length, share):
    """It takes 704 guesses and 256 patterns at a time, and picks guesses out if they are few."""
    rng = random.Random(length)
    game = with_random_weights(rng, crowded_game(length, "normal", 6, 1600, 0))
    rules = Rules(game)
    guesses = [number for number in range(len(rules.words)) if rng.random() < share]
    answers = tuple(sorted(rng.sample(guesses, 25)))
    words, expected = [rules.words[answer] for answer in answers], [inf] * len(rules.words)
    for guess in guesses:
        buckets = oracle.buckets(rules.words[guess], words).values()
        expected[guess] = game.weight_of(words) + sum(
            2 * game.weight_of(bucket) - max(map(game.weight, bucket)) for bucket in buckets
        )
    assert LowerBounds(rules).first_bounds(answers, as_set(guesses)).tolist() == expected
