"""Searching for the opening whose sheet is best. This is a heuristic, and proves nothing."""

from __future__ import annotations

import heapq
import math
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.progress import Progress
from wordtree.solving.sheets.knapsack import NOISE
from wordtree.solving.sheets.order import SheetOrder
from wordtree.solving.sheets.result import SheetResult
from wordtree.solving.sheets.safest_opener import Scorer, Screening
from wordtree.solving.sheets.sized import best_sheet, quick_risk
from wordtree.solving.sheets.smallest import BEAM_WIDTHS

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MINUTES = 5.0
MOST_WORDS = 4

_FINALISTS = 5
_SHARE_FOR_CLIMBING = 0.85  # The rest of the time goes to the finalists' sheets.
_STARTS = 3000  # A climb starts from words among the most promising so many.
_WORDS_SIZED, _WORDS_ESTIMATED, _WORDS_TRIED = 150, 30, 10  # Each step sifts by ever slower tests.
_NEAR = 1.25  # Entries are counted if the estimate is within this factor of the best winner's.
_PATIENCE = 600  # Steps without a better estimate, after which a climb ends.

Opening = tuple[str, ...]


def check_word_count(game: Game, words: int) -> None:
    most = min(MOST_WORDS if game.mode == "normal" else 1, game.max_guesses)
    if not 1 <= words <= most:
        raise InputError(f"an opening to search for has at most {most} words in this game")


def climb_openings(
    engine: Engine, words: int, wanted: Request, minutes: float, progress: Progress
) -> list[SheetResult]:
    """Return the sheets of the best few openings that are found in the time, the best first.

    The `wanted` request says all but the opening.
    """
    start, seconds = time.monotonic(), 60 * minutes
    climber, until = _Climber(engine, words, wanted), start + _SHARE_FOR_CLIMBING * seconds
    screening = None if words > 1 or wanted.entries is None else Screening(engine, wanted.entries)

    def report(*_: object) -> None:
        state = f"{len(screening.scores):,} openers tried" if screening else climber.state()
        progress(round(min(time.monotonic() - start, seconds)), round(seconds), state)

    with engine.reporting(report):
        if screening:
            engine.each(screening.work, range(engine.threads), until)
        elif words == 1:
            engine.each(climber.try_opening, [(word,) for word in climber.by_promise], until)
        else:
            engine.each(climber.climb, range(engine.threads), until)
    leaders = heapq.nsmallest(_FINALISTS, screening.scores) if screening else climber.leaders()
    if not leaders and time.monotonic() >= until:
        raise InputError("time ran out before a winning opening was found: --minutes gives more")
    best: list[SheetResult] = []
    for rank, (_, opening) in enumerate(leaders):
        if wanted.entries is not None and best and time.monotonic() > start + seconds:
            break  # A sheet's exact risk takes seconds, however little time is left.
        with engine.reporting(report):
            stops = dict.fromkeys([wanted.stop_at, wanted.stop_at or climber.early_stop(opening)])
        found = []
        for done, stop_at in enumerate(stops):
            order = SheetOrder.of(engine.game, replace(wanted, opening=opening, stop_at=stop_at))
            now, searches_left = time.monotonic(), len(stops) * (len(leaders) - rank) - done
            deadline = now + (start + seconds - now) / searches_left
            found.append(best_sheet(engine, order, deadline, report))
        best.append(min(found, key=_faster))
    return sorted(best, key=lambda result: (result.burden, result.sheet and result.sheet.opening))


def _faster(result: SheetResult) -> tuple[float, ...]:
    """Return the key by which one opening's stop is chosen: its burden, but for different words."""
    risk, can_lose, entries, _, mean = result.burden
    return risk, can_lose, entries, mean


class _Climber:
    """Best-first search from random starts. A step drops a word of an opening, and tries others.

    An opening's score is its number of entries, or if the size is given, a measure of its risk.
    """

    def __init__(self, engine: Engine, words: int, wanted: Request) -> None:
        self._engine, self._words, self._wanted = engine, words, wanted
        self._scorer = None if wanted.entries is None else Scorer(engine, wanted.entries)
        self._start = start_of(engine.game, free_play=True)
        self.by_promise = [w for w in engine.openers_by_promise() if w in engine.game.vocabulary]
        self._promise = {word: rank for rank, word in enumerate(self.by_promise)}
        self._bits = {letter: 1 << i for i, letter in enumerate(engine.game.guesses.alphabet)}
        self._letters = {word: self._letters_of(word) for word in self.by_promise}
        self._extended: set[Opening] = set()
        self._scores: dict[Opening, float] = {}  # An opening that loses has an infinite score.
        self._winners: list[tuple[float, Opening]] = []
        self._best_estimate = math.inf

    def leaders(self) -> list[tuple[float, Opening]]:
        return heapq.nsmallest(_FINALISTS, self._winners)

    def state(self) -> str:
        """Return a line of progress."""
        leaders = (
            f", {','.join(opening)} {'leads' if self._scorer else f'needs {score} entries'}"
            for score, opening in self.leaders()
        )
        return f"{len(self._scores):,} openings tried{next(leaders, '')}"

    def try_opening(self, opening: Opening) -> float:
        """Return the opening's score, and keep it."""
        if opening not in self._scores:
            if self._scorer:
                score = self._scorer.score(opening)
            elif len(opening) == 1 and self._engine.losing_core(self._start, opening[0]):
                score = math.inf
            else:
                score = self._measure(opening, self._wanted.stop_at)
            if score < math.inf and opening not in self._scores:
                self._winners.append((score, opening))
            self._scores[opening] = score
        return self._scores[opening]

    def early_stop(self, opening: Opening) -> int | None:
        """Return the fewest coloured tiles at which it can stop and be no worse, if any will do."""
        stops = range((len(opening) - 1) * len(opening[0]), 0, -1)
        whole, earliest = self._measure(opening, None) if stops else math.inf, None
        for stop_at in stops:
            if whole == math.inf or self._measure(opening, stop_at) > whole + NOISE:
                break
            earliest = stop_at
        return earliest

    def _measure(self, opening: Opening, stop_at: int | None) -> float:
        """Return what a narrow beam finds: the entries that never lose, or the size's risk."""
        request = replace(self._wanted, opening=opening, stop_at=stop_at)
        if self._scorer:
            return quick_risk(self._engine, request, BEAM_WIDTHS[0])
        entries = self._engine.opening_entries(self._start, request, BEAM_WIDTHS[0])
        return math.inf if entries is None else entries

    def climb(self, seed: int) -> None:
        """Climb from one random start after another, until stopped or no start is new any more."""
        rng, starts, stale = random.Random(seed), self.by_promise[:_STARTS], 0
        while stale < _PATIENCE:
            kept = self._in_order(rng.sample(starts, min(self._words - 1, len(starts))))
            stale = stale + 1 if kept in self._extended else 0
            frontier, least, stalls = [(0.0, kept)], math.inf, 0
            while frontier and stalls < _PATIENCE:
                for estimate, opening in self._extend(heapq.heappop(frontier)[1]):
                    least, stalls = min(least, estimate), 0 if estimate < least else stalls
                    for kept in combinations(opening, self._words - 1):
                        if kept not in self._extended:
                            heapq.heappush(frontier, (estimate, kept))
                stalls += 1

    def _extend(self, kept: Opening) -> Sequence[tuple[float, Opening]]:
        """Return the most promising openings with one word more, and an estimate of each."""
        if kept in self._extended:
            return []
        self._extended.add(kept)
        unused = ~self._letters_of("".join(kept))
        words = sorted(self.by_promise, key=lambda w: -(self._letters[w] & unused).bit_count())
        fresh = (word for word in words[:_WORDS_SIZED] if word not in kept)
        easiest = self._engine.easiest_guesses(self._start, kept, fresh, _WORDS_ESTIMATED)
        found = [(n, self._in_order([*kept, w])) for w, n in islice(easiest.items(), _WORDS_TRIED)]
        if self._scorer:
            return [(self.try_opening(opening), opening) for _, opening in found]
        for estimate, opening in found:
            is_near = estimate <= _NEAR * self._best_estimate or len(self._winners) < _FINALISTS
            if is_near and self.try_opening(opening) < math.inf:
                self._best_estimate = min(self._best_estimate, estimate)
        return found

    def _letters_of(self, text: str) -> int:
        return sum(self._bits[letter] for letter in set(text))

    def _in_order(self, words: list[str]) -> Opening:
        """Return the words with the best opener first, which gives about the best mean."""
        return tuple(sorted(words, key=self._promise.__getitem__))
