"""The time that a batch has left, from what its remaining openers will cost."""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from wordtree.model.position import start_of

if TYPE_CHECKING:
    from wordtree.engine import Engine

# These were fitted to the times of whole batches.
_GROWTH = 2.5  # A bucket's search takes about its size to this power.
_SHARE_OF_A_RELATIVE = 0.15  # The rest it finds in the memo, after the first of its family.
_TREE_SHARE = 1.0  # To grow, replay and write any tree, as a share of the cheapest search.
LEARNING = 0.85  # As the memo fills, the time so far grows as the cost so far to this power.


def search_costs(engine: Engine) -> dict[str, int]:
    """What each opener's search for its optimum costs, in no particular unit."""
    start = start_of(engine.game)
    by_size = [round(size**_GROWTH) for size in range(len(start.answers) + 1)]
    return engine.best_splits(start, by_size, len(engine.game.guesses))


def costs_in_turn(families: Iterable[Sequence[str]], alone: Mapping[str, int]) -> dict[str, float]:
    """The same when they are searched in these families. An opener with no figure is costly."""
    tree, unknown = _TREE_SHARE * min(alone.values(), default=1), max(alone.values(), default=1)
    return {
        opener: tree + alone.get(opener, unknown) * (_SHARE_OF_A_RELATIVE if place else 1)
        for family in families
        for place, opener in enumerate(family)
    }


class Clock:
    """The pace is that of the later half of the time so far. With `learning` it goes on rising."""

    def __init__(self, costs: Mapping[str, float], now: float, learning: float = 1) -> None:
        self._costs, self._learning, self._cost_so_far = costs, learning, 0.0
        self._all_work: float = sum(costs.values()) ** learning
        self._marks = [(now, self._all_work)]  # Times, and the work left.

    def finish(self, opener: str, now: float) -> None:
        self._cost_so_far += self._costs[opener]
        self._marks.append((now, self._all_work - self._cost_so_far**self._learning))

    def seconds_left(self, now: float) -> float | None:
        """None until there is a pace to go by."""
        halfway = (self._marks[0][0] + now) / 2
        before = bisect.bisect(self._marks, halfway, hi=len(self._marks) - 1, key=lambda m: m[0])
        (then, left_then), (_, left) = self._marks[max(before - 1, 0)], self._marks[-1]
        return max(left, 0) * (now - then) / (left_then - left) if left < left_then else None
