"""Looking for openings whose sheet of a chosen size risks little. This proves nothing."""

from __future__ import annotations

import heapq
import math
import threading
import time
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.game import Game
from wordtree.model.position import start_of
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Request
from wordtree.solving.sheets.sized import quick_risk

if TYPE_CHECKING:
    from wordtree.engine import Engine

_SEEDS = 8  # The openers that test the most letters of traps are tried first.
_SHARED_LETTER_PENALTY = 0.1
_SETTLED = 0.97  # A leader's score is taken as settled once it falls by less than this factor.
_RIVALS, _RIVAL_FINALISTS, _RIVAL_WIDTH = 24, 2, 4
_RIVAL_SECONDS = 3  # Without the habit, scoring all those openers would take far longer.
_FAR_BETTER = 0.5  # A rival is named if its risk is at most this share of the sheet's.


class Rival(NamedTuple):
    """Another opener, and about the risk of its sheet of the same size."""

    opener: str
    risk: float


def better_opener(engine: Engine, sheet: Sheet, entries: int, deadline: float) -> Rival | None:
    """Return an opener of the vocabulary that risks far less, if a short search finds one.

    A longer opening in normal mode is not compared, as it is all but sure to beat any one word.
    """
    if not sheet.risk or (engine.game.mode == "normal" and len(sheet.opening) > 1):
        return None
    screening = Screening(engine, entries, _RIVALS)
    until = min(deadline, time.monotonic() + _RIVAL_SECONDS)
    engine.each(screening.work, range(engine.threads), until)
    openings = [opening for _, opening in sorted(screening.scores) if opening != sheet.opening]
    risks = engine.each(
        lambda opening: quick_risk(engine, Request(opening, entries=entries), _RIVAL_WIDTH),
        openings[:_RIVAL_FINALISTS],
        deadline,
    )
    rivals = [
        Rival(word, risk) for (word,), risk in risks.items() if risk <= _FAR_BETTER * sheet.risk
    ]
    return min(rivals, key=lambda rival: rival.risk, default=None)


class Scorer:
    """It scores openings by their risk plus a price for each entry. Threads may share it.

    In a good sheet of n entries, the last saves about that score over 2n + 1. So the price is taken
    from the best score so far.
    """

    def __init__(self, engine: Engine, entries: int) -> None:
        self._engine, self._shares = engine, 2 * entries + 1
        self._start, self._best = start_of(engine.game, free_play=True), 1.0

    def score(self, opening: tuple[str, ...]) -> float:
        """Return a number that is lower for an opening whose sheet is likely to risk less."""
        while True:
            best = self._best
            score = self._engine.opening_cost(self._start, opening, best / self._shares)
            self._best = min(self._best, score)
            if not 0 < score < _SETTLED * best:
                return score


class Screening:
    """A best-first search: after an opener that does well come those with nearly its letters."""

    def __init__(self, engine: Engine, entries: int, most: float = math.inf) -> None:
        self._scorer, self._most = Scorer(engine, entries), most
        self._openers = _by_traps(engine.game)
        self._letters = [frozenset(word) for word in self._openers]
        self._waiting = [(0 if n < _SEEDS else math.inf, n) for n in range(len(self._openers))]
        self._taken: set[int] = set()
        self._lock = threading.Lock()
        self.scores: list[tuple[float, tuple[str, ...]]] = []

    def work(self, _: int) -> None:
        """Score openers until this is stopped, or until the most that may be tried have been."""
        while (opener := self._next()) is not None:
            score, own = self._scorer.score((opener,)), set(opener)
            near = [n for n, letters in enumerate(self._letters) if len(letters ^ own) <= 2]
            with self._lock:
                self.scores.append((score, (opener,)))
                for number in near:
                    heapq.heappush(self._waiting, (score, number))

    def _next(self) -> str | None:
        with self._lock:
            while self._waiting and len(self._taken) < self._most:
                if (number := heapq.heappop(self._waiting)[1]) not in self._taken:
                    self._taken.add(number)
                    return self._openers[number]
        return None


def _by_traps(game: Game) -> list[str]:
    """Return the vocabulary, first the words that test the letters which vary in large traps.

    It is in such traps that free play loses. In hard mode, to find the letters that a trap's words
    share is to be caught in it, so those count against a word.
    """
    traps = defaultdict(list)
    for word in game.free.words:
        for place in range(len(word)):
            traps[place, word[:place] + word[place + 1 :]].append(word)
    worth = defaultdict[str, float](float)
    penalty = 0 if game.mode == "normal" else _SHARED_LETTER_PENALTY
    for (place, shared), words in traps.items():
        excess = game.weight_of(words) * max(len(words) + 2 - game.max_guesses, 0) / len(words)
        for word in words:
            worth[word[place]] += excess
        for letter in dict.fromkeys(shared):
            worth[letter] -= penalty * excess * len(words)
    return sorted(game.vocabulary.words, key=lambda word: -sum(worth[c] for c in sorted(set(word))))
