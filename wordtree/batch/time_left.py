"""Estimating the time that a batch has left, from the openers that remain."""

import bisect
from collections.abc import Iterable, Mapping, Sequence

from wordtree.model.position import start_of
from wordtree.solving.engines import Engine

# These were fitted to the times of whole batches.
_GROWTH = 2.5  # A bucket's search takes about its size to this power.
_LATER_IN_GROUP = 0.15  # The share of its search that an opener does not find in the memo.
LEARNING = 0.85  # As the memo fills, the time so far grows as the cost so far to this power.


def search_costs(engine: Engine) -> dict[str, int]:
    """Return the estimated cost of each opener's optimum, in no particular unit."""
    start = start_of(engine.game)
    by_size = [round(size**_GROWTH) for size in range(len(start.answers) + 1)]
    return engine.best_splits(start, by_size, len(engine.game.guesses))


def costs_in_turn(groups: Iterable[Sequence[str]], alone: Mapping[str, int]) -> dict[str, float]:
    """Return each opener's cost when its group is searched in order, given its cost `alone`.

    To grow and write any tree costs about as much as the cheapest search.
    """
    tree, unknown = min(alone.values(), default=1), max(alone.values(), default=1)
    return {
        opener: tree + alone.get(opener, unknown) * (_LATER_IN_GROUP if index else 1)
        for group in groups
        for index, opener in enumerate(group)
    }


class Clock:
    """It goes by the pace of the later half of the time so far. See LEARNING for `learning`."""

    def __init__(self, costs: Mapping[str, float], now: float, learning: float = 1) -> None:
        self._costs, self._learning, self._cost_so_far = costs, learning, 0.0
        self._all_work: float = sum(costs.values()) ** learning
        self._marks = [(now, self._all_work)]  # Each has a time, and the work that was then left.

    def finish(self, opener: str, now: float) -> None:
        self._cost_so_far += self._costs[opener]
        self._marks.append((now, self._all_work - self._cost_so_far**self._learning))

    def seconds_left(self, now: float) -> float | None:
        """Return the estimate, or None until an opener has finished."""
        halfway = (self._marks[0][0] + now) / 2
        before = bisect.bisect(self._marks, halfway, hi=len(self._marks) - 1, key=lambda m: m[0])
        (then, left_then), (_, left) = self._marks[max(before - 1, 0)], self._marks[-1]
        return max(left, 0) * (now - then) / (left_then - left) if left < left_then else None
