"""The best openers, with proof that no other beats them."""

import bisect
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.position import start_of
from wordtree.model.rules import capitals
from wordtree.progress import Progress, no_progress

if TYPE_CHECKING:
    from wordtree.engine import Engine


class RankedOpener(NamedTuple):
    opener: str
    total: int


def rank_openers(
    engine: "Engine", top: int, progress: Progress = no_progress, openers: Sequence[str] = ()
) -> list[RankedOpener]:
    """Each opener is searched only far enough to show that it misses the leaders of the moment.

    The leaders only improve, so it misses the final ones too. By default it tries the vocabulary.
    """
    openers = openers or [w for w in engine.openers_by_promise() if w in engine.game.vocabulary]
    start, lock, done = start_of(engine.game), threading.Lock(), 0
    leaders: list[tuple[int, str]] = []

    def try_opener(opener: str) -> None:
        nonlocal done
        with lock:
            limit = None
            if len(leaders) >= top:
                last_total, last = leaders[top - 1]
                limit = last_total + (opener < last)  # It would win a tie.
        total = engine.guess_total(start, opener, limit)
        with lock:
            done += 1
            if total is not None:
                bisect.insort(leaders, (total, opener))

    def report() -> None:
        leader = (
            f"{capitals(leaders[0][1])} leads with {leaders[0][0]}" if leaders else "no winner yet"
        )
        progress(done, len(openers), leader)

    with engine.reporting(report):
        engine.each(try_opener, openers)
    return [RankedOpener(opener, total) for total, opener in leaders[:top]]
