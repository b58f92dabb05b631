"""Each question of `Solver` as a function, which frees its memory before it returns."""

import math
from collections.abc import Iterable

from wordtree.formats.opened import Keepable, game_to_keep
from wordtree.formats.text.files import FileName
from wordtree.model.game import Game
from wordtree.model.rules import Moves
from wordtree.model.sets import SetChoice
from wordtree.model.tree import Pin
from wordtree.progress import Progress, no_progress
from wordtree.solving.advice.advice import Advice
from wordtree.solving.advice.review import Grade
from wordtree.solving.engines import DEFAULT_MEMORY
from wordtree.solving.losses.fewest_lost import DEFAULT_MINUTES as LOSING_MINUTES
from wordtree.solving.openers.ranking import Ranking
from wordtree.solving.sheets import smallest, smallest_opening
from wordtree.solving.sheets.result import SheetResult
from wordtree.solving.solver import Solver
from wordtree.solving.trees import Solution


def solve(
    opening: str | Iterable[str],
    game: Game | str | None = None,
    *,
    pins: Iterable[str | Pin] = (),
    optimal: bool = True,
    keep: Keepable | None = None,
    fewest_lost: bool = False,
    minutes: float = LOSING_MINUTES,
    proof: FileName | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> Solution:
    """`Solver.solve`, for one call. With no game, that of `keep` is taken."""
    with Solver(game or game_to_keep(keep, {}), threads=threads, memory=memory) as solver:
        return solver.solve(
            opening,
            pins=pins,
            optimal=optimal,
            keep=keep,
            fewest_lost=fewest_lost,
            minutes=minutes,
            proof=proof,
            progress=progress,
        )


def best_openers(
    game: Game | str | None = None,
    top: int = 1,
    *,
    words: int | None = None,
    first: str | None = None,
    among: SetChoice | None = None,
    fewest_lost: bool = False,
    minutes: float = math.inf,
    proof: FileName | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> Ranking:
    """`Solver.best_openers`, for one call."""
    with Solver(game, threads=threads, memory=memory) as solver:
        return solver.best_openers(
            top,
            words=words,
            first=first,
            among=among,
            fewest_lost=fewest_lost,
            minutes=minutes,
            proof=proof,
            progress=progress,
        )


def advise(
    moves: Moves,
    game: Game | str | None = None,
    top: int = 5,
    *,
    try_: str | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> Advice:
    """`Solver.advise`, for one call."""
    with Solver(game, threads=threads, memory=memory) as solver:
        return solver.advise(moves, top, try_=try_, progress=progress)


def review(
    words: Moves,
    game: Game | str | None = None,
    *,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> list[Grade]:
    """`Solver.review`, for one call."""
    with Solver(game, threads=threads, memory=memory) as solver:
        return solver.review(words, progress=progress)


def find_sheet(
    opening: str | Iterable[str],
    game: Game | str | None = None,
    *,
    pins: Iterable[str | Pin] = (),
    keep: Keepable | None = None,
    entries: int | None = None,
    stop_at: int | None = None,
    minutes: float = smallest.DEFAULT_MINUTES,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> SheetResult:
    """`Solver.find_sheet`, for one call. With no game, that of `keep` is taken."""
    with Solver(game or game_to_keep(keep, {}), threads=threads, memory=memory) as solver:
        return solver.find_sheet(
            opening,
            pins=pins,
            keep=keep,
            entries=entries,
            stop_at=stop_at,
            minutes=minutes,
            progress=progress,
        )


def find_openings(
    words: int,
    game: Game | str | None = None,
    *,
    entries: int | None = None,
    stop_at: int | None = None,
    minutes: float = smallest_opening.DEFAULT_MINUTES,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> list[SheetResult]:
    """`Solver.find_openings`, for one call."""
    with Solver(game, threads=threads, memory=memory) as solver:
        return solver.find_openings(
            words, entries=entries, stop_at=stop_at, minutes=minutes, progress=progress
        )
