"""Checking a tree or a sheet by playing every answer through it, and a proof lemma by lemma.

It uses none of the engine's code, so that a fault in the search can't hide here. The two share
only the model: the words, the rules and a position. It checks that a strategy wins and that its
figures are true. That no better one exists takes a proof.
"""

import math
from dataclasses import replace
from os import PathLike
from pathlib import Path

from wordtree.errors import InputError, no_note
from wordtree.formats.opened import Opened, open_any, taken_for_what_it_has
from wordtree.formats.recorded_game import Recorded, own_game
from wordtree.formats.text.files import FileName
from wordtree.model.game import Game, as_game
from wordtree.model.options import GameOptions
from wordtree.model.proof import Proof
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree
from wordtree.progress import Progress, no_progress
from wordtree.verifier.proofs import verify_proof
from wordtree.verifier.report import Report, false_game
from wordtree.verifier.sheets import verify_sheet
from wordtree.verifier.trees import verify_tree

__all__ = ["Report", "check", "verify"]


def verify(
    strategy: Recorded | FileName,
    game: Game | str | None = None,
    *,
    progress: Progress = no_progress,
) -> Report:
    """Return the `Report` on a tree, a sheet or a proof, which may be given as its file.

    Its claims are checked in its own game. If another `game` is given, it must hold there too, and
    the report has that game's figures.
    """
    other = None if game is None else as_game(game)
    at_hand = GameOptions(answers=other.answers, guesses=other.guesses) if other else GameOptions()
    if isinstance(strategy, str | PathLike):
        strategy, own, _ = open_any(Path(strategy), at_hand, no_note)
    elif isinstance(strategy, Tree | Sheet | Proof):
        own = own_game(strategy, at_hand)
    else:
        kind = type(strategy).__name__
        raise InputError(f"verify takes a tree, a sheet, a proof or its file, and not a {kind}")
    if other and other.id.is_real and isinstance(strategy, Sheet):  # A sheet has no net by default.
        other = other.for_sheets(sized=bool(own.slips or own.habit))
    return check(Opened(strategy, own, other or own), progress=progress)


def check(
    opened: Opened[Recorded], effort: float = math.inf, progress: Progress = no_progress
) -> Report:
    """Return the report on a strategy whose games are known.

    `effort` limits the work on a sheet's figures, unless the sheet states a risk.
    """
    strategy, own, game = opened

    def replayed(strategy: Recorded, game: Game, is_own_game: bool) -> Report:
        if isinstance(strategy, Proof):
            return verify_proof(strategy, game, progress)
        if isinstance(strategy, Sheet):
            limit = effort if strategy.risk is None else math.inf
            return verify_sheet(strategy, game, is_own_game, limit)
        return verify_tree(strategy, game, is_own_game)

    errors = [*false_game(strategy.game, own)]  # These come first, as the cause of what follows.
    is_own_game = game.id.has_rules_of(own.id)
    if not is_own_game:
        claims = replayed(*taken_for_what_it_has(strategy, own), is_own_game=True)
        errors += () if claims.is_playable else claims.errors
    report = replayed(strategy, game, is_own_game)
    return replace(report, errors=tuple(dict.fromkeys([*errors, *report.errors])))
