"""The best openings, with proof that no other beats them.

Each is searched only far enough to show that it misses the leaders of the moment. The leaders
only improve, so it misses the final ones too.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from wordtree.errors import StoppedError
from wordtree.model.lost import Lost
from wordtree.model.position import Position, start_of
from wordtree.model.rules import broken_rule, capitals
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.progress import Progress, no_progress
from wordtree.solving.openers.contest import Contest, make_contest
from wordtree.solving.openers.leaders import Leaders
from wordtree.solving.openers.ranking import RankedLoser, RankedOpener, Ranking

if TYPE_CHECKING:
    from wordtree.engine import Engine, Pairing

_SECONDS_PER_JOB = 256  # Second words, after a fixed first.
_BEAMS = 1, 8, 64  # Their widths.
_BEAM_OPENERS = 100


class RankingInterrupt(KeyboardInterrupt):
    """Ctrl-C, with what the search had by then."""

    def __init__(self, ranking: Ranking) -> None:
        super().__init__()
        self.ranking = ranking


def rank_openers(
    engine: Engine,
    top: int,
    progress: Progress = no_progress,
    contest: Contest | None = None,
    minutes: float = math.inf,
) -> Ranking:
    """Return the `top` openings of the contest, which by default is of the vocabulary's words."""
    search = _Search(engine, contest or make_contest(engine.game), top, 60 * minutes, progress)
    try:
        search.run()
    except StoppedError:
        return search.ranking(proven=False)
    except KeyboardInterrupt:
        raise RankingInterrupt(search.ranking(proven=False)) from None
    return search.ranking(proven=True)


class _Search:
    def __init__(
        self, engine: Engine, contest: Contest, top: int, seconds: float, progress: Progress
    ) -> None:
        self._engine, self._contest, self._progress = engine, contest, progress
        engine.prepare("estimates")  # Any compiling comes before the clock starts.
        if contest.words == 2:
            engine.prepare("pairs")
        if contest.fewest_lost:
            engine.prepare("losses")
        self._start, self._deadline = start_of(engine.game), time.monotonic() + seconds
        self._winners, self._losers = Leaders(top), Leaders(top)
        self._buckets_of = lru_cache(2 * engine.threads)(self._start.buckets)

    def ranking(self, proven: bool) -> Ranking:
        winners = [
            RankedOpener(
                opening, total, round(total / self._engine.game.total_weight, MEAN_DECIMALS)
            )
            for opening, total in self._winners.in_order()
        ]
        return Ranking([*winners, *self._ranked_losers()], proven)

    def _ranked_losers(self) -> list[RankedLoser]:
        losses = ((opener, Lost.at_cost(cost)) for opener, cost in self._losers.in_order())
        return [RankedLoser(opener, lost.words, lost.weight) for opener, lost in losses]

    def run(self) -> None:
        """Try every opening, the most promising first. Raise StoppedError if the time runs out."""
        engine, contest, among = self._engine, self._contest, set(self._contest.among)
        words = [word for word in engine.openers_by_promise() if word in among]
        if self._all_lose():
            pass
        elif contest.first and engine.game.mode != "normal":
            self._rank_where_legal(contest.first, words)
        elif contest.first:
            self._sweep(words, partial(self._try_seconds, contest.first), _SECONDS_PER_JOB)
        elif contest.words == 2:
            self._sweep(words, partial(self._try_firsts, engine.pairing(words)))
        else:
            self._sweep(words, self._try_openers)
        if contest.fewest_lost and len(self._winners) < self._winners.top:
            self._rank_losers(words)

    def _all_lose(self) -> bool:
        """Return True if one verdict shows that every opening of the contest loses.

        A verdict on the start is on the vocabulary, and is too dear for a contest of a few words.
        """
        engine, contest, vocabulary = self._engine, self._contest, self._engine.game.vocabulary
        if not all(word in vocabulary for word in contest.among):
            return False
        if contest.first:
            verdict = partial(engine.losing_core, self._start, contest.first)
        elif 10 * contest.size > len(vocabulary):
            verdict = partial(engine.losing_answers, self._start)
        else:
            return False
        core: list[str] = []
        self._sweep(contest.among, lambda _: core.extend(verdict()), len(contest.among))
        return bool(core)

    def _try_openers(self, openers: Sequence[str]) -> None:
        for opener in openers:
            limit = self._winners.limit(opener)
            self._winners.offer(opener, self._engine.guess_total(self._start, opener, limit))

    def _try_firsts(self, pairing: Pairing, firsts: Sequence[str]) -> None:
        for first in firsts:
            for second in pairing.seconds_below(first, self._winners.limit, once=True):
                is_tie = self._engine.game.weight(first) == self._engine.game.weight(second)
                self._offer_pair(*sorted([first, second]) if is_tie else [first, second])

    def _try_seconds(self, first: str, seconds: Sequence[str]) -> None:
        pairing = self._engine.pairing(seconds)
        for second in pairing.seconds_below(first, self._winners.limit, once=False):
            self._offer_pair(first, second)

    def _offer_pair(self, first: str, second: str) -> None:
        """Offer a pair with its total on the whole net, once it has passed on the answers alone."""
        engine, total = self._engine, self._engine.game.total_weight
        buckets = self._buckets_of(first)
        if not any(engine.losing_core(bucket, second) for bucket in buckets):
            total += sum(engine.guess_total(bucket, second) or 0 for bucket in buckets)
            self._winners.offer(f"{first},{second}", total)

    def _rank_where_legal(self, first: str, seconds: Sequence[str]) -> None:
        """Rank second words that are played only in the buckets where they are legal.

        Every other bucket keeps its least total. A word of the vocabulary can't do better than
        that total, so it also bounds each bucket that is still to be searched.
        """
        engine, game = self._engine, self._engine.game
        buckets = {bucket.after[0].pattern: bucket for bucket in self._buckets_of(first)}
        least: dict[str, float] = {}

        def solve(patterns: Sequence[str]) -> None:
            bucket = buckets[patterns[0]]
            loses = engine.losing_answers(bucket)
            least[patterns[0]] = math.inf if loses else engine.position_total(bucket)

        def try_seconds(words: Sequence[str]) -> None:
            second, totals, legal = words[0], dict(least), list[tuple[str, Position]]()
            for pattern, bucket in buckets.items():
                if not broken_rule(second, bucket.after, game.mode):
                    legal.append((pattern, bucket))
                    totals[pattern] = least[pattern] if second in game.vocabulary else 0
            limit = self._winners.limit(f"{first},{second}") or math.inf
            total = game.total_weight + sum(totals.values())
            for pattern, bucket in legal:
                if total < limit:
                    others = total - totals[pattern]
                    room = None if limit == math.inf else int(limit - others)
                    found = engine.guess_total(bucket, second, room)
                    total = math.inf if found is None else others + found
            self._winners.offer(f"{first},{second}", int(total) if total < limit else None)

        self._sweep(list(buckets), solve)
        self._sweep(seconds, try_seconds)

    def _rank_losers(self, openers: Sequence[str]) -> None:
        """Fill the places that the winners have left. Every winner is known by now.

        The exact search may take very long, so beams go first. Their losses are of true trees.
        """
        from wordtree.engine import EVERY_GUESS

        winners = dict(self._winners.in_order())
        losers = [opener for opener in openers if opener not in winners]
        self._losers.top -= len(winners)
        for width in _BEAMS:
            self._sweep(losers[:_BEAM_OPENERS], partial(self._try_losers, width))
        leading = dict(self._losers.in_order())
        self._sweep([*leading | dict.fromkeys(losers)], partial(self._try_losers, EVERY_GUESS))

    def _try_losers(self, width: int, openers: Sequence[str]) -> None:
        for opener in openers:
            limit = self._losers.limit(opener)
            self._losers.offer(opener, self._engine.guess_lost(self._start, opener, width, limit))

    def _sweep(
        self, words: Sequence[str], job: Callable[[Sequence[str]], None], step: int = 1
    ) -> None:
        """Share the words out among the threads, so many to a job, and report on the way."""
        done: list[str] = []

        def work(start: int) -> None:
            job(words[start : start + step])
            done.extend(words[start : start + step])

        def report() -> None:
            losing = (
                f"{capitals(r.opener)} leads with {r.lost} lost" for r in self._ranked_losers()
            )
            news = self._winners.news() or next(losing, "no winner yet")
            self._progress(len(done), len(words), news)

        with self._engine.reporting(report):
            self._engine.each(work, range(0, len(words), step), self._deadline)
        if len(done) < len(words):
            raise StoppedError
