"""Searching for the opening whose sheet is smallest. This is a heuristic, and proves nothing."""

from __future__ import annotations

import math
import random
import time
from itertools import islice
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.opening import forced_moves
from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.progress import Progress
from wordtree.solving.sheets import BEAM_WIDTHS, SheetResult, free_positions, smallest_sheet

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MINUTES = 5.0
MOST_WORDS = 3

_FINALISTS = 5
_SHARE_FOR_CLIMBING = 0.75  # Of the time. The rest goes to the finalists' sheets.
_TRIES_PER_STEP = 6
_STARTS = 3000  # A climb starts from words among the most promising so many.

Opening = tuple[str, ...]


def check_word_count(game: Game, words: int) -> None:
    most = min(MOST_WORDS if game.mode == "normal" else 1, game.max_guesses)
    if not 1 <= words <= most:
        raise InputError(f"an opening to search for has at most {most} words in this game")


def climb_openings(
    engine: Engine, game: Game, words: int, minutes: float, progress: Progress
) -> list[SheetResult]:
    start, seconds = time.monotonic(), 60 * minutes
    climber = _Climber(engine, words)

    def report(*_: object) -> None:
        elapsed = min(time.monotonic() - start, seconds)
        progress(round(elapsed), round(seconds), climber.state())

    with engine.reporting(report):
        engine.each(climber.climb, range(engine.threads), start + _SHARE_FOR_CLIMBING * seconds)
    finalists, results = climber.leaders(), []
    for i, (_, opening) in enumerate(finalists):
        now = time.monotonic()
        deadline = now + (start + seconds - now) / (len(finalists) - i)
        top = forced_moves(game, Request(opening))
        results.append(smallest_sheet(engine, game, opening, top, deadline, report))
    return sorted(results, key=_standing)


def _standing(result: SheetResult) -> tuple[int, float, Opening]:
    assert result.sheet is not None
    return len(result.sheet.entries), result.mean or 0, result.sheet.opening


class _Climber:
    """Hill climbing from random starts. A step puts the best word in place of the oldest."""

    def __init__(self, engine: Engine, words: int) -> None:
        self._engine, self._words = engine, words
        self._by_promise = engine.openers_by_promise()
        self._promise = {word: rank for rank, word in enumerate(self._by_promise)}
        self._entries: dict[Opening, int | None] = {}  # None if it loses, or is being tried.

    def leaders(self) -> list[tuple[int, Opening]]:
        tried = self._entries.copy().items()
        return sorted((n, opening) for opening, n in tried if n is not None)[:_FINALISTS]

    def state(self) -> str:
        best = (f", {','.join(opening)} needs {n} entries" for n, opening in self.leaders())
        return f"{len(self._entries):,} openings tried{next(best, '')}"

    def climb(self, seed: int) -> None:
        """Go on until stopped, or until a start leads to nothing new."""
        rng, starts, tried = random.Random(seed), self._by_promise[:_STARTS], -1
        while tried < len(self._entries):
            kept = rng.sample(starts, min(self._words - 1, len(starts)))
            tried, least, stalls = len(self._entries), math.inf, 0
            while stalls < self._words:
                entries, word = self._best_word(kept)
                least, stalls = min(least, entries), 1 if entries < least else stalls + 1
                kept = [*kept, word][1:] if word else kept

    def _best_word(self, kept: list[str]) -> tuple[float, str]:
        """Try the easiest untried words with these, and return the entries and word of the best."""
        untried = (w for w in self._easiest(kept) if self._opening([*kept, w]) not in self._entries)
        results = []
        for word in islice((word for word in untried if word not in kept), _TRIES_PER_STEP):
            opening = self._opening([*kept, word])
            self._entries[opening] = None
            self._entries[opening] = entries = self._count_entries(opening)
            results.append((math.inf if entries is None else entries, word))
        return min(results, default=(math.inf, ""))

    def _easiest(self, kept: list[str]) -> list[str]:
        if not kept:
            return self._by_promise
        return list(self._engine.easiest_guesses(start_of(self._engine.game), kept, 400))

    def _opening(self, words: list[str]) -> Opening:
        """The order hardly matters to the entries, and this one gives about the best mean."""
        return tuple(sorted(words, key=self._promise.__getitem__))

    def _count_entries(self, opening: Opening) -> int | None:
        engine = self._engine
        positions = free_positions(forced_moves(engine.game, Request(opening)))
        if any(engine.losing_answers(at) for at in positions):
            return None
        return sum(engine.least_entries(at, BEAM_WIDTHS[0])[0] for at in positions)
