"""Finding the second words that go well with a first."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from wordtree.engine.board.state import LOSS
from wordtree.engine.numbering import Numbering
from wordtree.engine.openings.repeats import weigh_repeats
from wordtree.engine.openings.search import pair_totals
from wordtree.engine.runtime.instructions import LANES

# Second words in one task. With no limit each is searched to its end, so a few go ahead to set one.
_FEW, _MANY = 8, 256


class Pairing:
    """The openings of two words, where the second is one of `words`.

    `ask` does a task on the answers at the start of the game. The net is left out, so a pair that
    is found may yet cost more, or lose.
    """

    def __init__(
        self,
        numbering: Numbering,
        words: Iterable[str],
        ask: Callable[..., object],
        most_buckets: int,
    ):
        self._numbering, self._ask, self._most_buckets = numbering, ask, most_buckets
        self._seconds = np.sort(numbering.numbers(words))
        self._weights = np.array([*map(numbering.game.weight, numbering.words)], np.int64)

    def seconds_below(
        self, first: str, limit: Callable[[], int | None], once: bool
    ) -> Iterator[str]:
        """Yield each second word whose total with this one is below the limit, which may fall.

        With `once`, a pair is left to just one of its words: the earlier, which is no lighter. The
        other order makes the same buckets, and differs only in the games of the two words
        themselves. So it costs more by the difference of their weights.
        """
        weights, [number] = self._weights, self._numbering.numbers([first])
        seconds = self._seconds[self._seconds > number if once else self._seconds != number]
        repeats = np.zeros(len(weights) + LANES, np.uint32)
        if len(seconds):
            self._ask(weigh_repeats, int(number), int(seconds[0]), repeats)
        bounds = 3 * weights.sum() - 2 * weights[number] - weights + repeats[: len(weights)]

        seconds = seconds[bounds[seconds] < (limit() or LOSS)]
        seconds = seconds[bounds[seconds].argsort(kind="stable")]
        while len(seconds) and bounds[seconds[0]] < (bar := limit() or LOSS):
            some, seconds = np.split(seconds, [_FEW if bar == LOSS else _MANY])
            totals, floors = bounds[some], np.empty((len(some), self._most_buckets), np.int64)
            self._ask(pair_totals, int(number), some, bar, totals, floors)
            for place in totals.argsort():
                if totals[place] < (limit() or LOSS):
                    yield self._numbering.words[some[place]]
