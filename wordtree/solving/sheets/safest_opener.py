"""Searching for the opener whose sheet of a chosen size risks least. This proves nothing."""

from __future__ import annotations

import heapq
import math
import threading
from collections import defaultdict
from typing import TYPE_CHECKING

from wordtree.model.game import Game
from wordtree.model.position import start_of
from wordtree.solving.sheets.free_risks import free_risks
from wordtree.solving.sheets.least_risk import RiskSearch

if TYPE_CHECKING:
    from wordtree.engine import Engine

_SEEDS = 20  # The openers that test the most letters of traps are tried first.


def _by_traps(game: Game) -> list[str]:
    """Free play loses in large traps, so an opener should test the letters that vary there."""
    traps = defaultdict(list)
    for word in game.free.words:
        for place in range(len(word)):
            traps[place, word[:place] + word[place + 1 :]].append(word)
    worth = defaultdict[str, float](float)
    for (place, _), words in traps.items():
        excess = game.weight_of(words) * max(len(words) + 2 - game.max_guesses, 0) / len(words)
        for word in words:
            worth[word[place]] += excess
    return sorted(game.vocabulary.words, key=lambda word: -sum(worth[c] for c in sorted(set(word))))


class Screening:
    """Best-first search: after an opener that does well come those with nearly its letters."""

    def __init__(self, engine: Engine, entries: int) -> None:
        self._engine, self._entries = engine, entries
        self._start = start_of(engine.game, free_play=True)
        self._openers = _by_traps(engine.game)
        self._waiting = [(0 if n < _SEEDS else math.inf, n) for n in range(len(self._openers))]
        self._taken: set[int] = set()
        self._lock = threading.Lock()
        self.risks: list[tuple[float, tuple[str, ...]]] = []

    def work(self, _: int) -> None:
        """Go on until stopped, or until every opener has been tried."""
        while (opener := self._next()) is not None:
            risk, letters = self._estimate(opener), set(opener)
            near = [n for n, w in enumerate(self._openers) if len(letters ^ set(w)) <= 2]
            with self._lock:
                self.risks.append((risk, (opener,)))
                for number in near:
                    heapq.heappush(self._waiting, (risk, number))

    def _next(self) -> str | None:
        with self._lock:
            while self._waiting:
                if (number := heapq.heappop(self._waiting)[1]) not in self._taken:
                    self._taken.add(number)
                    return self._openers[number]
        return None

    def _estimate(self, opener: str) -> float:
        positions = free_risks(self._engine, [(at, 1) for at in self._start.buckets(opener)], 0)
        return RiskSearch(self._engine, positions).rough_risk(self._entries)
