"""The batch's quick replay gives the verifier's verdict, on sound trees and on spoilt ones."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace

import pytest

from wordtree import Game, Node, Tree, verify
from wordtree.batch.replay import is_surely_valid
from wordtree.model.rules import MODES, Move, broken_rule, buckets_of
from wordtree.model.tree import Request, stats_of, walk

CAUSES = ["illegal", "vocabulary", "the limit", "left is", "no next", "reaches", "guess list"]


def random_node(rng, game, words, moves, slips):
    """With the chance `slips`, a guess is picked with no regard for the rules."""
    legal = [word for word in game.guesses.words if not broken_rule(word, moves, game.mode)]
    legal = [word for word in legal if game.may_choose(word, moves)]
    choices = game.guesses.words if rng.random() < slips else rng.choice([words, words, legal])
    guess = rng.choice(choices)
    then = {
        pattern: random_node(rng, game, bucket, (*moves, Move(guess, pattern)), slips)
        for pattern, bucket in buckets_of(guess, words).items()
    }
    return Node(guess, len(words), then)


def random_tree(rng, mode):
    letters, length = rng.choice(["abc", "abcd", "añж1"]), rng.choice([3, 4, 5, 8])
    words = ["".join(rng.choices(letters, k=length)) for _ in range(30)]
    answers = words[: rng.choice([1, 6, 15])]
    sets = {kind: rng.sample(words, 8) for kind in ("net", "vocabulary") if rng.random() < 0.3}
    limit = rng.choice([3, 5, 9])
    game = Game(answers=answers, guesses=words, mode=mode, max_guesses=limit, **sets)
    root = random_node(rng, game, game.net.words, (), rng.choice([0, 0.1]))
    stats = stats_of(root, game, optimal=False)
    return Tree(game.id, Request((root.guess,), strategy="any"), stats, root), game


def spoilt(rng, tree, game):
    tree = deepcopy(tree)
    node = rng.choice([node for _, node in walk(tree.root)])
    pattern = "".join(rng.choices("Gy.", k=len(node.guess)))
    match rng.randrange(8):
        case 0:
            node.guess = rng.choice([*game.guesses.words, "zzz"])
        case 1:
            node.left += rng.choice([-1, 1])
        case 2:
            node.then[rng.choice([pattern, "?"])] = Node(node.guess, rng.choice([0, 1]), {})
        case 3 if node.then:
            node.then.popitem()
        case 4 if node.then:
            node.then[pattern] = node.then.popitem()[1]
        case 5:
            return replace(tree, stats=replace(tree.stats, optimal=True))
        case 6:
            return replace(tree, request=Request(game.guesses.words[:1], strategy="any"))
        case _:
            return replace(tree, stats=replace(tree.stats, total=tree.stats.total - 1))
    return tree


@pytest.mark.parametrize("mode", MODES)
def test_it_agrees_with_the_verifier(mode):
    verdicts = Counter()
    for rng in map(random.Random, range(250)):
        tree, game = random_tree(rng, mode)
        for tried in (tree, *(spoilt(rng, tree, game) for _ in range(3))):
            report = verify(tried, game)
            assert is_surely_valid(tried, game) == report.valid, report.errors
            verdicts[report.valid] += 1
            verdicts.update(c for c in CAUSES if report.errors and c in report.errors[-1])
    assert min(verdicts[True], verdicts[False]) > 100
    assert {cause for cause in CAUSES if not verdicts[cause]} <= {mode == "normal" and "illegal"}
