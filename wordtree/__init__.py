"""An exact Wordle solver. The names here are the public API: see `docs/library.md`."""

from wordtree.errors import InputError
from wordtree.formats.tree_json import load_tree, save_tree
from wordtree.game import Game
from wordtree.ranking import RankedOpener, best_openers
from wordtree.solver import Loss, Solution, solve
from wordtree.tree import Node, Tree
from wordtree.verifier import Report, verify

__version__ = "0.1.0"

__all__ = [
    "Game",
    "InputError",
    "Loss",
    "Node",
    "RankedOpener",
    "Report",
    "Solution",
    "Tree",
    "best_openers",
    "load_tree",
    "save_tree",
    "solve",
    "verify",
]
