"""Finding the second words that go well with a first."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from wordtree.engine.board.state import LOSS
from wordtree.engine.numbering import Numbering
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.machine import LANES
from wordtree.engine.tasks.task import Kind, Task

Pair = tuple[str, str]


class Pairing:
    """The openings of two words, where the second is one of `words`.

    `ask` does a task on the answers at the start of the game. The net is left out, so a pair that
    is found may yet cost more, or lose.
    """

    def __init__(self, numbering: Numbering, words: Iterable[str], ask: Callable[[Task], int]):
        self._numbering, self._ask = numbering, ask
        self._seconds = np.sort(numbering.numbers(words))
        self._weights = np.array([*map(numbering.game.weight, numbering.words)], np.int64)

    def pairs_below(
        self, first: str, limit: Callable[[], int | None], any_order: bool
    ) -> Iterator[Pair]:
        """Each pair with this word whose total is below the limit, which may fall meanwhile.

        With `any_order`, a pair is left to just one of its two words, and comes in its better
        order. The buckets are the same either way. Only the two words' own games differ, so the
        heavier goes first, and saves the difference of their weights.
        """
        words, weights, weight = self._numbering.words, self._weights, int(self._weights.sum())
        [number] = opening = self._numbering.numbers([first])
        seconds = self._seconds[self._seconds > number if any_order else self._seconds != number]
        repeats = np.zeros(len(words) + LANES, np.uint32)
        task = Task(opening=opening, among=seconds, weights=weights, repeats=repeats)
        if len(seconds):
            task.kind = Kind.REPEATS
            self._ask(task)
        savings = np.maximum(weights - weights[number], 0) * any_order
        bounds = 3 * weight - 2 * weights[number] - weights - savings + repeats[: len(words)]

        seconds = seconds[bounds[seconds] < (limit() or LOSS)]
        seconds = seconds[bounds[seconds].argsort(kind="stable")]
        while len(seconds := seconds[bounds[seconds] < (bar := limit() or LOSS)]):
            task.kind, task.among = Kind.NEXT_SECOND, seconds
            task.limits = bar - weight + savings[seconds]
            if (place := self._ask(task)) == NONE:
                return
            pair, seconds = (first, words[seconds[place]]), seconds[place + 1 :]
            yield self._better_order(*pair) if any_order else pair

    def _better_order(self, *pair: str) -> Pair:
        first, second = sorted(pair, key=lambda word: (-self._numbering.game.weight(word), word))
        return first, second
