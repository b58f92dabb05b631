"""Quick scores that tell which openings are likely to have good sheets. They prove nothing."""

import heapq
import math
from dataclasses import replace

from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.solving.engines import Engine
from wordtree.solving.sheets.chosen_size import quick_risk
from wordtree.solving.sheets.fewest_entries import BEAM_WIDTHS
from wordtree.solving.sheets.knapsack import NOISE

FINALISTS = 5
_SETTLED = 0.97  # A leader's score is taken as settled once it falls by less than this factor.

Opening = tuple[str, ...]


class OpeningScores:
    """The scores of the openings tried so far, of which the least is best. Threads may share it.

    An opening's score is the number of entries that it needs, which is infinite if it loses. If
    the request has a size, the score is the risk plus a price for each entry.
    """

    def __init__(self, engine: Engine, wanted: Request) -> None:
        self._engine, self._wanted = engine, wanted
        self._start = start_of(engine.game, free_play=True)
        self._scores: dict[Opening, float] = {}
        self._least_priced_risk = 1.0
        self.has_size = wanted.entries is not None
        self.winners: list[tuple[float, Opening]] = []

    def score(self, opening: Opening) -> float:
        """Return the opening's score, which is worked out only the first time."""
        if opening not in self._scores:
            if self._wanted.entries is not None:
                score = self._priced_risk(opening, self._wanted.entries)
            elif len(opening) == 1 and self._engine.losing_core(self._start, opening[0]):
                score = math.inf
            else:
                score = self._measure(opening, self._wanted.stop_at)
            if score < math.inf and opening not in self._scores:
                self.winners.append((score, opening))
            self._scores[opening] = score
        return self._scores[opening]

    def finalists(self) -> list[Opening]:
        """Return the few openings with the least scores, the best first."""
        return [opening for _, opening in heapq.nsmallest(FINALISTS, self.winners)]

    def news(self) -> str:
        """Return a few words on how the search stands."""
        tried = f"{len(self._scores):,} openings tried"
        if not self.winners:
            return tried
        score, best = min(self.winners)
        return f"{tried}, {','.join(best)} {'leads' if self.has_size else f'needs {score} entries'}"

    def early_stop(self, opening: Opening) -> int | None:
        """Return the lowest `stop_at` that leaves the opening's sheet as good, or else None."""
        stops = range((len(opening) - 1) * len(opening[0]), 0, -1)
        whole, earliest = self._measure(opening, None) if stops else math.inf, None
        for stop_at in stops:
            if whole == math.inf or self._measure(opening, stop_at) > whole + NOISE:
                break
            earliest = stop_at
        return earliest

    def _measure(self, opening: Opening, stop_at: int | None) -> float:
        """Return a quick count of the opening's entries, or its risk if a size was chosen."""
        request = replace(self._wanted, opening=opening, stop_at=stop_at)
        if self.has_size:
            return quick_risk(self._engine, request, BEAM_WIDTHS[0])
        entries = self._engine.opening_entries(self._start, request, BEAM_WIDTHS[0])
        return math.inf if entries is None else entries

    def _priced_risk(self, opening: Opening, entries: int) -> float:
        """Return a score for the opening: its sheet's rough risk, plus a price times its entries.

        The price should be what the last entry of a good sheet saves. With n entries, that is about
        the score divided by 2n + 1. So the price is set from the best score so far.
        """
        while True:
            least = self._least_priced_risk
            score = self._engine.opening_cost(self._start, opening, least / (2 * entries + 1))
            self._least_priced_risk = min(self._least_priced_risk, score)
            if not 0 < score < _SETTLED * least:
                return score
