"""Searching for the opening whose sheet is best. This is a heuristic, and proves nothing."""

import heapq
import math
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, islice

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import start_of
from wordtree.model.tree import Request
from wordtree.progress import Progress
from wordtree.solving.engines import Engine
from wordtree.solving.sheets.arguments import SheetOrder
from wordtree.solving.sheets.chosen_size import best_sheet
from wordtree.solving.sheets.fewest_entries import share_of_time
from wordtree.solving.sheets.opener_screening import screen_openers
from wordtree.solving.sheets.opening_scores import FINALISTS, Opening, OpeningScores
from wordtree.solving.sheets.result import SheetResult

DEFAULT_MINUTES = 5.0
MOST_WORDS = 4

_SHARE_FOR_SCORING = 0.85  # The rest of the time goes to the finalists' sheets.
_STARTS = 3000  # A climb starts from words among the most promising so many.
_WORDS_SIZED, _WORDS_ESTIMATED, _WORDS_TRIED = 150, 30, 10  # Each step sifts by ever slower tests.
_NEAR = 1.25  # Entries are counted if the estimate is within this factor of the best winner's.
_PATIENCE = 600  # Steps without a better estimate, after which a climb ends.


def check_word_count(game: Game, words: int) -> None:
    most = min(MOST_WORDS if game.mode == "normal" else 1, game.max_guesses)
    if not 1 <= words <= most:
        raise InputError(f"an opening to search for has at most {most} words in this game")


def best_openings(
    engine: Engine, words: int, wanted: Request, minutes: float, progress: Progress
) -> list[SheetResult]:
    """Return a `SheetResult` for each of the best few openings found in the time, the best first.

    `wanted` is the request for the sheets, without its opening.
    """
    start, seconds = time.monotonic(), 60 * minutes
    scores, until = OpeningScores(engine, wanted), start + _SHARE_FOR_SCORING * seconds

    def report(*_: object) -> None:
        progress(round(min(time.monotonic() - start, seconds)), round(seconds), scores.news())

    with engine.reporting(report):
        if words > 1:
            engine.each(_Climber(engine, words, scores).climb, range(engine.threads), until)
        elif scores.has_size:
            screen_openers(engine, scores, until)
        else:
            engine.each(scores.score, [(word,) for word in _by_promise(engine)], until)
    leaders = scores.finalists()
    if not leaders and time.monotonic() >= until:
        raise InputError("time ran out before a winning opening was found: --minutes gives more")
    best: list[SheetResult] = []
    for rank, opening in enumerate(leaders):
        if scores.has_size and best and time.monotonic() > start + seconds:
            break  # A sheet's exact risk takes seconds, however little time is left.
        with engine.reporting(report):
            stops = dict.fromkeys([wanted.stop_at, wanted.stop_at or scores.early_stop(opening)])
        found = []
        for done, stop_at in enumerate(stops):
            order = SheetOrder.of(engine.game, replace(wanted, opening=opening, stop_at=stop_at))
            searches_left = len(stops) * (len(leaders) - rank) - done
            deadline = share_of_time(start + seconds, 1 / searches_left)
            found.append(best_sheet(engine, order, deadline, report))
        best.append(min(found, key=_burden_but_for_words))
    return sorted(best, key=lambda result: (result.burden, result.sheet and result.sheet.opening))


def _burden_but_for_words(result: SheetResult) -> tuple[float, ...]:
    """Return the result's sort key, `burden`, without the count of different words."""
    risk, can_lose, entries, _, mean = result.burden
    return risk, can_lose, entries, mean


def _by_promise(engine: Engine) -> list[str]:
    """Return the vocabulary, sorted so that the words that split the answers best come first."""
    return [word for word in engine.openers_by_promise() if word in engine.game.vocabulary]


class _Climber:
    """Best-first search from random starts. A step drops a word of an opening, and tries others."""

    def __init__(self, engine: Engine, words: int, scores: OpeningScores) -> None:
        self._engine, self._words, self._scores = engine, words, scores
        self._start = start_of(engine.game, free_play=True)
        self._by_promise = _by_promise(engine)
        self._promise = {word: rank for rank, word in enumerate(self._by_promise)}
        self._bits = {letter: 1 << i for i, letter in enumerate(engine.game.guesses.alphabet)}
        self._letters = {word: self._letters_of(word) for word in self._by_promise}
        self._extended: set[Opening] = set()
        self._best_estimate = math.inf

    def climb(self, seed: int) -> None:
        """Score the openings near one random start after another, until no new start turns up."""
        rng, starts, stale = random.Random(seed), self._by_promise[:_STARTS], 0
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
        """Return pairs of an estimate and a promising opening that adds one word to `kept`."""
        if kept in self._extended:
            return []
        self._extended.add(kept)
        unused = ~self._letters_of("".join(kept))
        words = sorted(self._by_promise, key=lambda w: -(self._letters[w] & unused).bit_count())
        fresh = (word for word in words[:_WORDS_SIZED] if word not in kept)
        easiest = self._engine.easiest_guesses(self._start, kept, fresh, _WORDS_ESTIMATED)
        found = [(n, self._in_order([*kept, w])) for w, n in islice(easiest.items(), _WORDS_TRIED)]
        if self._scores.has_size:
            return [(self._scores.score(opening), opening) for _, opening in found]
        for estimate, opening in found:
            has_room = len(self._scores.winners) < FINALISTS
            is_near = has_room or estimate <= _NEAR * self._best_estimate
            if is_near and self._scores.score(opening) < math.inf:
                self._best_estimate = min(self._best_estimate, estimate)
        return found

    def _letters_of(self, text: str) -> int:
        return sum(self._bits[letter] for letter in set(text))

    def _in_order(self, words: list[str]) -> Opening:
        """Return the words as an opening, sorted from the best opener to the worst."""
        return tuple(sorted(words, key=self._promise.__getitem__))
