"""Each method of `Solver` as a function that opens a solver, makes the call and closes it.

A function takes the keywords of its method, which has their defaults, and `threads` and `memory`.
If it is given `keep` and no game, it takes the game of the strategy that is kept.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypedDict, TypeVar, Unpack, overload

from wordtree.formats.opened import Keepable, game_to_keep
from wordtree.formats.text.files import FileName
from wordtree.model.game import Game
from wordtree.model.rules import Moves
from wordtree.model.sets import SetChoice
from wordtree.model.tree import Pin
from wordtree.progress import Progress
from wordtree.solving.advice.next_guess import Advice
from wordtree.solving.advice.review import Grade
from wordtree.solving.advice.series import Date, Games, Series
from wordtree.solving.openers.ranking import Ranking
from wordtree.solving.sheets.result import SheetResult
from wordtree.solving.solver import Solver
from wordtree.solving.trees import Solution

T = TypeVar("T")
Opening = str | Iterable[str]
GameChoice = Game | str | None


class _CommonKeywords(TypedDict, total=False):
    threads: int | None
    memory: int
    progress: Progress


class _TreeKeywords(_CommonKeywords, total=False):
    fewest_lost: bool
    minutes: float
    proof: FileName | None


class _Solve(_TreeKeywords, total=False):
    pins: Iterable[str | Pin]
    keep: Keepable | None
    optimal: bool


class _BestOpeners(_TreeKeywords, total=False):
    words: int | None
    first: str | None
    among: SetChoice | None


class _Advise(_CommonKeywords, total=False):
    try_: str | None


class _Grading(_CommonKeywords, total=False):
    date: Date | None


class _FindOpenings(_CommonKeywords, total=False):
    entries: int | None
    stop_at: int | None
    minutes: float


class _FindSheet(_FindOpenings, total=False):
    pins: Iterable[str | Pin]
    keep: Keepable | None


def _call(method: Callable[..., T], game: GameChoice, /, *args: object, **options: Any) -> T:
    resources = {name: options.pop(name) for name in ("threads", "memory") if name in options}
    with Solver(game or game_to_keep(options.get("keep"), {}), **resources) as solver:
        return method(solver, *args, **options)


def solve(opening: Opening, game: GameChoice = None, **options: Unpack[_Solve]) -> Solution:
    """Return an opening's optimal tree or its loss: see `Solver.solve`."""
    return _call(Solver.solve, game, opening, **options)


def best_openers(game: GameChoice = None, top: int = 1, **options: Unpack[_BestOpeners]) -> Ranking:
    """Return the ranking of the best openings: see `Solver.best_openers`."""
    return _call(Solver.best_openers, game, top, **options)


def advise(
    moves: Moves, game: GameChoice = None, top: int = 5, **options: Unpack[_Advise]
) -> Advice:
    """Return what to play after these moves: see `Solver.advise`."""
    return _call(Solver.advise, game, moves, top, **options)


@overload
def review(words: Moves, game: GameChoice = None, **options: Unpack[_Grading]) -> list[Grade]: ...
@overload
def review(*, games: Games, game: GameChoice = None, **options: Unpack[_Grading]) -> Series: ...


def review(
    words: Moves | None = None, game: GameChoice = None, **options: Any
) -> list[Grade] | Series:
    """Return the grades of a game or of a series: see `Solver.review`."""
    return _call(Solver.review, game, words, **options)


def find_sheet(
    opening: Opening, game: GameChoice = None, **options: Unpack[_FindSheet]
) -> SheetResult:
    """Return the best sheet found for an opening: see `Solver.find_sheet`."""
    return _call(Solver.find_sheet, game, opening, **options)


def find_openings(
    words: int, game: GameChoice = None, **options: Unpack[_FindOpenings]
) -> list[SheetResult]:
    """Return the sheets of the best openings found: see `Solver.find_openings`."""
    return _call(Solver.find_openings, game, words, **options)
