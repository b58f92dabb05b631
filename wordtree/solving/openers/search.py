"""The best openings, with proof that no other beats them.

Each is searched only far enough to show that it misses the leaders of the moment. The leaders
only improve, so it misses the final ones too.
"""

import math
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from wordtree.errors import StoppedError
from wordtree.formats.own.proof_json import save_proof
from wordtree.model.lost import Lost
from wordtree.model.position import Position, start_of
from wordtree.model.rules import broken_rule, capitals
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.progress import Progress, no_progress
from wordtree.solving.engines import Engine
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.leaders import Leaders
from wordtree.solving.openers.ranking import RankedLoser, RankedOpener, Ranking
from wordtree.solving.proofs.proving import proof_of_best
from wordtree.solving.trees import optimal_tree

_SECOND_WORDS_PER_JOB = 256
_BEAM_WIDTHS = 1, 8, 64
_BEAM_OPENERS = 100


class RankingInterrupt(KeyboardInterrupt):
    """This is raised for Ctrl-C, with the `ranking` that the search had by then."""

    def __init__(self, ranking: Ranking) -> None:
        super().__init__()
        self.ranking = ranking


def rank_openers(engine: Engine, contest: Contest, progress: Progress = no_progress) -> Ranking:
    """Return the `Ranking` of a contest's best openings, and write a proof if it asks for one."""
    search = _OpenerSearch(engine, contest, progress)
    try:
        search.run()
    except StoppedError:
        return search.ranking(proven=False)
    except KeyboardInterrupt:
        raise RankingInterrupt(search.ranking(proven=False)) from None
    ranking = search.ranking(proven=True)
    if contest.proof is not None:
        tree = optimal_tree(engine, ranking[0].opener, progress) if ranking else None
        save_proof(proof_of_best(engine, tree, progress), contest.proof)
    return ranking


class _OpenerSearch:
    """One contest's search. It scores a winner by its total, and a loser by its `Lost.cost`."""

    def __init__(self, engine: Engine, contest: Contest, progress: Progress) -> None:
        self._engine, self._contest, self._progress = engine, contest, progress
        engine.prepare("estimates")  # Any compiling comes before the clock starts.
        if contest.words == 2:
            engine.prepare("pairs")
        if contest.fewest_lost:
            engine.prepare("losses")
        self._start, self._deadline = start_of(engine.game), time.monotonic() + 60 * contest.minutes
        self._winners, self._losers = Leaders(contest.top), Leaders(contest.top)
        self._buckets_of = lru_cache(2 * engine.threads)(self._start.buckets)

    def ranking(self, proven: bool) -> Ranking:
        """Return a `Ranking` of the best winners so far, followed by the best losers."""
        weight = self._engine.game.total_weight
        ranking = Ranking([], proven)
        for opening, total in self._winners.in_order():
            ranking.append(RankedOpener(opening, total, round(total / weight, MEAN_DECIMALS)))
        for opener, cost in self._losers.in_order():
            lost = Lost.at_cost(cost)
            ranking.append(RankedLoser(opener, lost.words, lost.weight))
        return ranking

    def run(self) -> None:
        """Try every opening, the most promising first. Raise StoppedError if the time runs out."""
        engine, contest, among = self._engine, self._contest, set(self._contest.among)
        words = [word for word in engine.openers_by_promise() if word in among]
        if self._all_lose():
            pass
        elif contest.first and engine.game.mode != "normal":
            self._rank_where_legal(contest.first, words)
        elif contest.first:
            self._sweep(words, partial(self._try_seconds, contest.first), _SECOND_WORDS_PER_JOB)
        elif contest.words == 2:
            self._rank_pairs(words)
        else:
            self._sweep(words, self._try_opener)
        if contest.fewest_lost and len(self._winners) < self._winners.top:
            self._rank_losers(words)

    def _all_lose(self) -> bool:
        """Return True if a single search shows that all the contest's openings lose.

        False proves nothing. That search applies only to words of the vocabulary, and it is skipped
        in a small contest, where it would take longer than trying each opening.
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
        self._sweep(contest.among, lambda *_: core.extend(verdict()), len(contest.among))
        return bool(core)

    def _try_opener(self, opener: str) -> None:
        limit = self._winners.limit(opener)
        self._winners.offer(opener, self._engine.guess_total(self._start, opener, limit))

    def _rank_pairs(self, words: Sequence[str]) -> None:
        pairing, weight = self._engine.pairing(words), self._engine.game.weight

        def try_first(first: str) -> None:
            for second in pairing.seconds_below(first, self._winners.limit, once=True):
                is_tie = weight(first) == weight(second)
                self._offer_pair(*sorted([first, second]) if is_tie else [first, second])

        self._sweep(words, try_first)

    def _try_seconds(self, first: str, *seconds: str) -> None:
        pairing = self._engine.pairing(seconds)
        for second in pairing.seconds_below(first, self._winners.limit, once=False):
            self._offer_pair(first, second)

    def _offer_pair(self, first: str, second: str) -> None:
        """Offer a pair of words to the leaders, with its total, if it wins on the whole net."""
        engine, total = self._engine, self._engine.game.total_weight
        buckets = self._buckets_of(first)
        if not any(engine.losing_core(bucket, second) for bucket in buckets):
            total += sum(engine.guess_total(bucket, second) or 0 for bucket in buckets)
            self._winners.offer(f"{first},{second}", total)

    def _rank_where_legal(self, first: str, seconds: Sequence[str]) -> None:
        """Rank the second words in hard or ultra mode, where each is played only if it is legal.

        A bucket in which it is illegal keeps its least total. In the other buckets, that least
        total is a lower bound for any second word of the vocabulary.
        """
        engine, game = self._engine, self._engine.game
        buckets, least = self._buckets_of(first), dict[Position, float]()

        def solve(at: Position) -> None:
            least[at] = math.inf if engine.losing_answers(at) else engine.position_total(at)

        def try_second(second: str) -> None:
            legal = [at for at in buckets if not broken_rule(second, at.after, game.mode)]
            bounds = least if second in game.vocabulary else least | dict.fromkeys(legal, 0)
            limit = self._winners.limit(f"{first},{second}") or math.inf
            total = game.total_weight + sum(bounds.values())
            for at in legal:
                if total < limit:
                    others = total - bounds[at]
                    room = None if limit == math.inf else int(limit - others)
                    found = engine.guess_total(at, second, room)
                    total = math.inf if found is None else others + found
            self._winners.offer(f"{first},{second}", int(total) if total < limit else None)

        self._sweep(buckets, solve)
        self._sweep(seconds, try_second)

    def _rank_losers(self, openers: Sequence[str]) -> None:
        """Rank the openers that lose, to fill the places that the winners have left empty.

        The exact search may take very long, so quick beam searches go first. Each loss that they
        report is that of a real tree.
        """
        winners = dict(self._winners.in_order())
        losers = [opener for opener in openers if opener not in winners]
        self._losers.top -= len(winners)
        for width in _BEAM_WIDTHS:
            self._sweep(losers[:_BEAM_OPENERS], partial(self._try_loser, width))
        leaders_first = list(dict(self._losers.in_order()) | dict.fromkeys(losers))
        self._sweep(leaders_first, partial(self._try_loser, self._engine.EVERY_GUESS))

    def _try_loser(self, width: int, opener: str) -> None:
        limit = self._losers.limit(opener)
        self._losers.offer(opener, self._engine.guess_lost(self._start, opener, width, limit))

    def _sweep(self, items: Sequence[object], job: Callable[..., None], step: int = 1) -> None:
        """Call `job` on the threads with `step` items at a time. Stop at the deadline."""
        done: list[object] = []

        def work(start: int) -> None:
            job(*items[start : start + step])
            done.extend(items[start : start + step])

        with self._engine.reporting(lambda: self._progress(len(done), len(items), self._news())):
            self._engine.each(work, range(0, len(items), step), self._deadline)
        if len(done) < len(items):
            raise StoppedError

    def _news(self) -> str:
        """Return a few words on which opening leads."""
        for opening, total in self._winners.in_order():
            return f"{capitals(opening)} leads with {total}"
        for opener, cost in self._losers.in_order():
            return f"{capitals(opener)} leads with {Lost.at_cost(cost).words} lost"
        return "no winner yet"
