"""The public API, which is imported from `wordtree` itself. See `docs/library.md`."""

from wordtree.errors import InputError
from wordtree.formats.own.proof_json import load_proof
from wordtree.formats.own.sheet_json import load_sheet, save_sheet
from wordtree.formats.own.tree_json import load_tree, save_tree
from wordtree.heuristics.rule_trees import follow_rule
from wordtree.model.game import Game
from wordtree.model.proof import Proof
from wordtree.model.rules import pattern
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Node, Tree
from wordtree.solving.advice.next_guess import Advice
from wordtree.solving.advice.review import Grade
from wordtree.solving.advice.series import Review, Series
from wordtree.solving.losses.explain import Loss
from wordtree.solving.openers.ranking import RankedLoser, RankedOpener, Ranking
from wordtree.solving.sheets.result import SheetResult
from wordtree.solving.solver import Solver
from wordtree.solving.solver_functions import (
    advise,
    best_openers,
    find_openings,
    find_sheet,
    review,
    solve,
)
from wordtree.solving.trees import Solution
from wordtree.verifier import Report, verify

__all__ = [
    "Advice",
    "Game",
    "Grade",
    "InputError",
    "Loss",
    "Node",
    "Proof",
    "RankedLoser",
    "RankedOpener",
    "Ranking",
    "Report",
    "Review",
    "Series",
    "Sheet",
    "SheetResult",
    "Solution",
    "Solver",
    "Tree",
    "advise",
    "best_openers",
    "find_openings",
    "find_sheet",
    "follow_rule",
    "load_proof",
    "load_sheet",
    "load_tree",
    "pattern",
    "review",
    "save_sheet",
    "save_tree",
    "solve",
    "verify",
]
