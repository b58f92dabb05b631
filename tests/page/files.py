"""Small strategies that need no search."""

import json
import re
from pathlib import Path

from tests.conftest import ROOT
from wordtree import Game, Sheet, save_sheet, save_tree
from wordtree.model.rules import buckets_of
from wordtree.model.tree import Node, Request, Tree, stats_of
from wordtree.model.words import WordList

TREES = ROOT / "trees"
CARD = ROOT / "tests" / "stored" / "strategies-1" / "tines-rhabd-clomp.sheet.json"
CARD_GAME = Game("nyt-2026")
PLAIN = "nyt-2026b"
TRAP = "batch catch hatch latch match".split()


def first_fit_tree(game):
    """It always plays the first answer that fits, however long that takes."""

    def node(answers):
        buckets = buckets_of(answers[0], answers)
        return Node(answers[0], len(answers), {p: node(bucket) for p, bucket in buckets.items()})

    root = node(game.net.words)
    return Tree(game.id, Request((root.guess,), strategy="first"), stats_of(root, game), root)


def saved(strategy):
    (save_sheet if isinstance(strategy, Sheet) else save_tree)(strategy, "saved.json")
    return Path("saved.json").read_bytes()


def without_words(text):
    """The file as the first release wrote it."""
    document = json.loads(text) | {"version": 1}
    for kind in ("answers", "guesses"):
        document["game"][kind].pop("words", None)
    return json.dumps(document)


def content_of(path):
    html = Path(path).read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def write_tree(words, name="words.txt", max_guesses=6):
    """tree.json and words.txt, in the working folder."""
    own = WordList(name, words)
    Path("words.txt").write_text("\n".join(words), encoding="utf-8")
    save_tree(first_fit_tree(Game(answers=own, guesses=own, max_guesses=max_guesses)), "tree.json")
    return Path("tree.json")
