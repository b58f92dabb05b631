"""Solving an opening: its verdict, its least total and its tree."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game, count_guesses
from wordtree.model.opening import Forced, forced_moves, make_request
from wordtree.model.position import Position
from wordtree.model.rules import Move, pattern_of
from wordtree.model.tree import Node, Request, Stats, Tree, histogram_of
from wordtree.model.words import some_words

if TYPE_CHECKING:
    from wordtree.engine.search import Search
    from wordtree.engine.study import Study

DEFAULT_MEMORY = 128  # Megabytes for the memo.
_MOST_THREADS = 1024
_ANSWERS_SHOWN = 20

Progress = Callable[[int, int, str], None]
"""Called now and then with the work done, the work in all, and a few words on how it stands."""


def no_progress(done: int, total: int, note: str) -> None:
    """The `Progress` of a caller who wants none."""


@dataclass(frozen=True)
class Loss:
    """Why an opening loses: after these moves, these answers can't all be found in time."""

    after: tuple[Move, ...]
    answers: tuple[str, ...]
    guesses_left: int

    def __str__(self) -> str:
        moves, count = " ".join(map(str, self.after)), len(self.answers)
        words = some_words(self.answers, _ANSWERS_SHOWN)
        if self.guesses_left == 0:
            return f"after {moves} no guess is left to play {words}"
        more = count_guesses(self.guesses_left, "more ")
        return f"after {moves} these {count} answers can't all be found in {more}: {words}"


@dataclass(frozen=True)
class Solution:
    """A `tree` if the opening wins, and otherwise the `loss` that proves that it can't."""

    tree: Tree | None
    loss: Loss | None
    search_seconds: float  # From a ready engine to the verdict, or to the proven total.

    @property
    def wins(self) -> bool:
        return self.tree is not None and not self.tree.lost


def solve(
    opening: str | Iterable[str],
    game: Game | None = None,
    *,
    pins: Iterable[str] = (),
    optimal: bool = True,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> Solution:
    """The tree with the least total that starts with `opening` and never loses.

    A pin such as "raise:..... clout" forces a guess at one position. With `optimal=False` the
    first winning tree is taken. `threads` defaults to all cores. `memory` is the memo's size in MB.
    """
    game = game or Game()
    request = make_request(opening, pins, optimal)
    return solve_request(game, request, forced_moves(game, request), threads, memory, progress)


def solve_request(
    game: Game, request: Request, top: Forced, threads: int | None, memory: int, progress: Progress
) -> Solution:
    with open_search(game, threads, memory) as search:
        solution = solve_forced(search, request, top, progress)
        if solution.loss is None:
            return solution
        return Solution(None, shortened(search, solution.loss), solution.search_seconds)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def open_search(game: Game, threads: int | None, memory: int) -> Iterator[Study]:
    """A ready engine, whose threads stop when the block is left for any reason."""
    threads = usable_cores() if threads is None else threads
    if not 1 <= threads <= _MOST_THREADS:
        raise InputError(f"the number of threads must be from 1 to {_MOST_THREADS}")
    if memory < 1:
        raise InputError("the memory must be 1 MB or more")
    from wordtree.engine.study import Study  # Numba takes most of a second to import.

    try:
        search = Study(game, threads, memory << 20)
    except (MemoryError, OSError):
        table = len(game.answers) * len(game.guesses) >> 20
        raise InputError(
            f"there is not enough memory for a memo of {memory} MB, "
            f"{table} MB of patterns and {threads} threads"
        ) from None
    try:
        search.prepare()
        yield search
    finally:
        search.crew.close()
        logging.getLogger("wordtree").debug("%d nodes", search.crew.nodes)


def solve_forced(
    search: Search, request: Request, top: Forced, progress: Progress = no_progress
) -> Solution:
    """Solve a request whose forced moves are known. Every verdict comes before any total."""
    start, optimal = time.perf_counter(), request.strategy == "optimal"
    plays = [play for play in top.walk() if play.free.answers]
    done = 0

    def report(stage: str, more: int = 0) -> None:
        progress(done + more, top.left, f"{stage}, {search.crew.nodes:,} guesses tried")

    if loss := first_loss(search, top, lambda: report("deciding")):
        return Solution(None, loss, time.perf_counter() - start)
    proofs = {}
    for play in plays if optimal else []:
        proofs[play.free.after] = search.prove(play.free, play.guess, partial(report, "proving"))
        done += len(play.free.answers)
    seconds = time.perf_counter() - start

    def grown(play: Forced) -> Node:
        then = {pattern: grown(below) for pattern, below in play.then.items()}
        if play.free.answers:
            then |= search.grow(play.free, play.guess, proofs.get(play.free.after))
        return Node(play.guess, play.left, then)

    report("growing the tree")
    root = grown(top)
    stats = Stats.of(histogram_of(root), optimal)
    return Solution(Tree(search.game.id, request, stats, root), None, seconds)


def first_loss(search: Search, top: Forced, on_wait: Callable[[], None]) -> Loss | None:
    """Why the forced moves lose, if they do."""
    for play in top.walk():
        if play.free.answers and (core := search.losing_core(play.free, play.guess, on_wait)):
            after = (*play.free.after, Move(play.guess, pattern_of(play.guess, core[0])))
            return Loss(after, tuple(core), play.free.guesses_left - 1)
    return None


def shortened(search: Search, loss: Loss) -> Loss:
    core = Position(loss.after, loss.answers, loss.guesses_left)
    return Loss(loss.after, tuple(search.smaller_core(core)), loss.guesses_left)
