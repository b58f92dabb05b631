"""Checking a tree or a sheet by playing every answer through it, and a proof lemma by lemma.

It uses none of the engine's code, so that a fault in the search can't hide here. The two share
only the model: the words, the rules and a position. It checks that a strategy wins and that its
figures are true. It can't check that no better one exists.
"""

from wordtree.formats.recorded import game_of
from wordtree.model.game import Game
from wordtree.model.proof import Proof
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree
from wordtree.verifier.proofs import verify_proof
from wordtree.verifier.report import Report
from wordtree.verifier.sheets import verify_sheet
from wordtree.verifier.trees import verify_tree

__all__ = ["Report", "verify"]


def verify(strategy: Tree | Sheet | Proof, game: Game | None = None) -> Report:
    """Replay a tree or a sheet, or check a proof, in its own game, or in this one.

    On other lists than its own it must still win legally, but its counts do not apply.
    """
    game = game or game_of(strategy)
    if isinstance(strategy, Proof):
        return verify_proof(strategy, game)
    return (
        verify_sheet(strategy, game) if isinstance(strategy, Sheet) else verify_tree(strategy, game)
    )
