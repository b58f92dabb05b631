"""The best openers, with proof that no other beats them."""

import bisect
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import start_of
from wordtree.model.rules import capitals
from wordtree.solving.trees import DEFAULT_MEMORY, Progress, no_progress, open_search

if TYPE_CHECKING:
    from wordtree.engine.search import Search


class RankedOpener(NamedTuple):
    opener: str
    total: int


def best_openers(
    game: Game | None = None,
    top: int = 1,
    *,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> list[RankedOpener]:
    """The `top` openers with the least totals, ties in alphabetical order. Fewer if fewer win."""
    if top < 1:
        raise InputError("the number of openers must be 1 or more")
    with open_search(game or Game(), threads, memory) as search:
        return rank_openers(search, top, progress)


def rank_openers(
    search: "Search", top: int, progress: Progress = no_progress, openers: Sequence[str] = ()
) -> list[RankedOpener]:
    """Each opener is searched only far enough to show that it misses the leaders of the moment.

    The leaders only improve, so it misses the final ones too. The openers default to all.
    """
    openers = openers or search.openers_by_promise()
    start, lock, done = start_of(search.game), threading.Lock(), 0
    leaders: list[tuple[int, str]] = []

    def try_opener(opener: str) -> None:
        nonlocal done
        with lock:
            limit = None
            if len(leaders) >= top:
                last_total, last = leaders[top - 1]
                limit = last_total + (opener < last)  # It would win a tie.
        total = search.guess_total(start, opener, limit)
        with lock:
            done += 1
            if total is not None:
                bisect.insort(leaders, (total, opener))

    def report() -> None:
        leader = (
            f"{capitals(leaders[0][1])} leads with {leaders[0][0]}" if leaders else "no winner yet"
        )
        progress(done, len(openers), leader)

    search.crew.each(try_opener, openers, report)
    return [RankedOpener(opener, total) for total, opener in leaders[:top]]
