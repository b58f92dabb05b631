"""Small strategies that need no search."""

from pathlib import Path

from tests.conftest import ROOT
from wordtree import Game, save_tree
from wordtree.model.rules import buckets_of
from wordtree.model.tree import Node, Request, Tree, stats_of
from wordtree.model.words import WordList

TREES = ROOT / "trees"
CARD = ROOT / "tests" / "stored" / "strategies-1" / "tines-rhabd-clomp.sheet.json"
CARD_GAME = Game("nyt-2026")
TRAP = "batch catch hatch latch match".split()


def first_fit_tree(game):
    """It always plays the first answer that fits, however long that takes."""

    def node(answers):
        buckets = buckets_of(answers[0], answers)
        return Node(answers[0], len(answers), {p: node(bucket) for p, bucket in buckets.items()})

    root = node(game.net.words)
    return Tree(game.id, Request((root.guess,), strategy="first"), stats_of(root, game), root)


def write_tree(words, name="words.txt", max_guesses=6):
    """tree.json and words.txt, in the working folder."""
    own = WordList(name, words)
    Path("words.txt").write_text("\n".join(words), encoding="utf-8")
    save_tree(first_fit_tree(Game(answers=own, guesses=own, max_guesses=max_guesses)), "tree.json")
    return Path("tree.json")
