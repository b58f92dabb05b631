"""The engine in the game's terms: words and positions in; verdicts, totals and trees out."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from wordtree.engine.board.state import EVERY_GUESS, LOSS, RARE, RawPosition
from wordtree.engine.numbering import Numbering
from wordtree.engine.pairing import Pairing
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.crew import Crew
from wordtree.engine.runtime.structs import Indices, IntRows, Ints
from wordtree.engine.sheets.entries import LEFT_FREE
from wordtree.engine.sheets.risk import ALL_GAMES
from wordtree.engine.tasks.perform import perform
from wordtree.engine.tasks.task import FREE_PLAY, WEIGHTED, Kind, Task
from wordtree.engine.totals.growing import NODE_FIELDS
from wordtree.engine.tuning import Tuning
from wordtree.engine.workspace import UNLIMITED, Workspace, widened
from wordtree.errors import StoppedError
from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.proof import Lemma
from wordtree.model.tree import Node, Request

T = TypeVar("T")
Item = TypeVar("Item")

_NO_WORDS = np.zeros(0, np.uint32)
_SHRINK_EFFORT = 30_000  # The most nodes to spend on shortening the reason for a loss.


class GuessRisk(NamedTuple):
    """What a guess leaves, with no entry after it. In `capped`, no bucket counts above a cap."""

    guess: str
    risk: float
    capped: float


class Proven(NamedTuple):
    """By bucket of a guess: its least total, and what the search saw of its best guesses."""

    totals: Ints
    tied: IntRows


class Engine:
    """The questions of one game. They share a memo, so each makes the next faster.

    A question takes all the cores that it can use. Asked as part of a job of `each`, `submit` or
    `within`, it keeps to that job's core.
    """

    def __init__(self, game: Game, threads: int, memo_bytes: int, tuning: Tuning | None = None):
        self.game, self.threads = game, threads
        self._numbering = numbering = Numbering(game)
        self._workspace = workspace = Workspace(numbering, memo_bytes, tuning or Tuning())
        self._most_buckets = workspace.most_buckets
        unit, rows = ALL_GAMES // game.total_weight, numbering.words[: len(game.free)]
        self._stakes = np.array([unit * game.weight(word) for word in rows], np.int64)
        self._all_stakes = unit * game.total_weight
        self._crew = Crew((workspace.new_position() for _ in range(threads)), workspace.stop)
        try:
            self._share(start_of(game), self._task(Kind.FILL))
        except BaseException:
            self.close(wait=False)  # A thread may be compiling, which can't be stopped.
            raise
        if (highest := int(workspace.labels.max())) != RARE:
            self._most_buckets = highest + 1

    def close(self, wait: bool = True) -> None:
        """Stop every search. Once they have stopped, the memory is given back."""
        self._crew.close(wait)
        if wait:
            vars(self).pop("_workspace", None)

    # Jobs: Python code that asks many questions.

    def each(
        self, job: Callable[[Item], T], items: Iterable[Item], deadline: float = math.inf
    ) -> dict[Item, T]:
        """Do a job for each item, side by side. Those that miss the deadline are left out."""
        return self._crew.each(job, items, deadline)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Start a job as soon as a core is free."""
        return self._crew.submit(job)

    def within(self, effort: int | None, job: Callable[[], T]) -> T:
        """Do a job, but raise StoppedError if it takes more nodes than this."""

        def limited(own: RawPosition) -> T:
            worker = own.frame.worker
            before = worker.node_limit
            worker.node_limit = min(before, worker.nodes + (effort or UNLIMITED))
            try:
                return job()
            finally:
                worker.node_limit = before

        return self._crew.alone(limited)

    def reporting(self, on_wait: Callable[[], None]) -> AbstractContextManager[None]:
        """In this block, `on_wait` is called about ten times a second during a search."""
        return self._crew.reporting(on_wait)

    def heed(self) -> None:
        """Raise StoppedError if the job has been told to stop. For long work between questions."""
        if self._workspace.stop[0]:
            raise StoppedError

    @property
    def nodes(self) -> int:
        """The guesses tried so far."""
        return sum(own.frame.worker.nodes for own in self._crew.owns)

    # Verdicts.

    def losing_core(self, at: Position, guess: str) -> Sequence[str]:
        """Answers that share a bucket of this guess and lose there; none if the guess wins."""
        core = self.refutation(at, guess)
        return core.answers if core else ()

    def refutation(self, at: Position | Lemma, guess: str) -> Lemma | None:
        """That core, with the guesses left and the facts that it needs to lose."""
        return self._crew.share(partial(self._core, at, self._task(Kind.DECIDE_GUESS, guess)))

    def losing_answers(self, at: Position, also_allowed: Collection[str] = ()) -> Sequence[str]:
        """Answers that can't all be found in time; none if the position wins.

        For this one question, the vocabulary has the words that are also allowed.
        """
        core = self._verdict(at, self._task(Kind.DECIDE_POSITION), also_allowed)
        return core.answers if core else ()

    def winning_guess(self, at: Position, also_allowed: Collection[str] = ()) -> str | None:
        """The first guess that is found to win, if any does."""
        task = self._task(Kind.DECIDE_POSITION)
        return None if self._verdict(at, task, also_allowed) else self._numbering.words[task.guess]

    def smaller_core(self, core: Position) -> Sequence[str]:
        """A losing position's answers, less each that it can quickly be shown to lose without."""

        def shrunk() -> Sequence[str]:
            smallest, effort = core.answers, 1 + _SHRINK_EFFORT // len(core.answers)
            for answer in core.answers:
                if answer in smallest and len(smallest) > 1:
                    rest = replace(core, answers=[other for other in smallest if other != answer])
                    with suppress(StoppedError):
                        smallest = (
                            self.within(effort, partial(self.losing_answers, rest)) or smallest
                        )
            return smallest

        return self.within(None, shrunk)

    # Totals and trees.

    def guess_total(self, at: Position, guess: str, limit: int | None = None) -> int | None:
        """The guess's least total, if it wins with less than `limit`."""
        if limit is None and self.losing_core(at, guess):
            return None
        task = self._task(Kind.GUESS_TOTAL, guess, limit=LOSS if limit is None else limit)
        total = self._ask(at, task)
        return total if total < task.limit else None

    def position_total(self, at: Position | Lemma, limit: int = LOSS) -> int:
        """The least total of a position that wins, or `limit` if that is lower."""
        return min(self._ask(at, self._task(Kind.TOTAL, limit=limit)), limit)

    def best_guesses(
        self,
        at: Position,
        top: int,
        limit: int = LOSS,
        among: Iterable[str] | None = None,
        ties: bool = False,
    ) -> list[tuple[int, str]]:
        """The `top` totals below `limit` and their guesses, of those that split the answers.

        With `ties`, every guess follows that ties with the last. `among` limits the choice.
        """
        numbering, count = self._numbering, len(self._numbering.words)
        has_net = any(word not in self.game.answers for word in at.answers)
        totals, bar = np.full(count, LOSS, np.int64), np.array([limit], np.int64)
        kind = Kind.BEST_NET_GUESSES if has_net else Kind.BEST_GUESSES
        task = self._task(kind, results=totals, bar=bar, top=min(top, count), ties=ties)
        if among is not None:
            task.turns = ~numbering.bitset(among, len(task.turns))
        (self._ask if has_net else self._share)(at, task)
        found = sorted((int(totals[n]), numbering.words[n]) for n in np.flatnonzero(totals < bar))
        leaders = found[:top]
        return [pair for pair in found if pair[0] <= leaders[-1][0]] if ties else leaders

    def pairing(self, seconds: Iterable[str]) -> Pairing:
        """In normal mode: the search for openings of two words that end with one of these."""
        answers = Position((), self.game.answers.words, self.game.max_guesses)
        return Pairing(self._numbering, seconds, partial(self._ask, answers))

    def prove(self, at: Position, guess: str, on_progress: Callable[[int], None]) -> Proven:
        """The least total of each bucket of a guess that wins. Progress is in answers."""
        buckets = min(self._most_buckets, len(at.answers))
        totals, finished = np.full(buckets, LOSS, np.int64), np.zeros(buckets, np.int64)
        tried, tied = np.zeros((2, buckets, self._workspace.column_chunks), np.int64)
        task = self._task(Kind.PROVE, guess, results=totals, finished=finished)
        task.tried, task.tied = tried, tied
        with self.reporting(lambda: on_progress(int(finished.sum()))):
            self._share(at, task)
        return Proven(totals, tied)

    def grow(self, at: Position, guess: str, proven: Proven | None) -> dict[str, Node]:
        """The branches of a guess that wins: optimal if they were proven, or the first found."""
        rows = np.zeros((2 * len(at.answers), NODE_FIELDS), np.int64)
        task = self._task(Kind.GROW, guess, nodes=rows, optimal=proven is not None)
        if proven:
            task.results, task.tied = proven
        self._share(at, task)
        return self._numbering.branches(guess, rows)

    # Counts. They belong to a true strategy, and with a `width` of EVERY_GUESS are the least.

    def fewest_lost(self, at: Position, width: int, limit: int = LOSS) -> tuple[int, str | None]:
        """The answers that a position must lose, and if some but below `limit`, its guess."""
        return self._count(at, self._task(Kind.LOST, width=width, limit=limit))

    def guess_lost(self, at: Position, guess: str, width: int, limit: int | None) -> int | None:
        """The answers that are lost if this guess is played next, if fewer than `limit`."""
        task = self._task(
            Kind.GUESS_LOST, guess, width=width, limit=LOSS if limit is None else limit
        )
        lost = self._ask(at, task)
        return lost if lost < task.limit else None

    def first_losing_fewer(
        self, at: Position, guesses: Iterable[str], width: int, limit: int
    ) -> str | None:
        """The first of these guesses that need lose fewer answers than the limit."""
        task = self._task(Kind.FIRST_LOSING_FEWER, width=width, limit=limit)
        task.among = self._numbering.numbers(guesses)
        self._ask(at, task)
        return None if task.guess == NONE else self._numbering.words[task.guess]

    def least_entries(self, at: Position, width: int, limit: int = LOSS) -> tuple[int, str | None]:
        """The entries that a winning position needs, and if some but below `limit`, the first.

        With a ban, the position may need entries only below its free picks.
        """
        return self._count(at, self._task(Kind.ENTRIES, width=width, limit=limit))

    def loses_by_ban(self, at: Position) -> bool:
        """Does every sheet lose here, though a tree wins by playing a banned word that fits?"""
        counts = (self.least_entries(at, width)[0] for width in (2, 32, EVERY_GUESS))
        return any(word in at.answers for word in self.game.id.ban) and all(
            n >= LOSS for n in counts
        )

    def tied_entries(self, at: Position, width: int, entries: int) -> list[str]:
        """Words for the first of so many entries: for a single entry, all that would do."""
        tied = np.zeros(len(self._numbering.words), np.int64)
        self._ask(at, self._task(Kind.TIES, width=width, limit=entries, results=tied))
        return self._numbering.words_of(np.flatnonzero(tied))

    def opening_entries(self, start: Position, request: Request, width: int) -> int | None:
        """The entries of a whole sheet, or None if the opening loses."""
        task = self._task(Kind.OPENING_ENTRIES, width=width, stop_at=request.stop_at or 0)
        task.opening = self._numbering.numbers(request.opening)
        return None if (entries := self._ask(start, task)) == LOSS else entries

    # Risks: the shares of all games that are lost here, if the player picks at random.

    def free_risk(self, at: Position) -> float:
        if len(at.answers) + len(at.others) <= at.guesses_left:
            return 0
        return self._ask(at, self._task(Kind.RISK, stakes=self._stakes)) / self._all_stakes

    def entry_risks(self, at: Position, count: float, cap: float) -> list[GuessRisk]:
        """For so many of the words that may be an entry, from the one that splits best."""
        return self._risks(at, _NO_WORDS, int(min(count, len(self._numbering.words))), cap)

    def guess_risks(self, at: Position, guesses: Sequence[str], cap: float) -> list[GuessRisk]:
        return self._risks(at, self._numbering.numbers(guesses), len(guesses), cap)

    # Estimates, which prove nothing.

    def openers_by_promise(self) -> list[str]:
        """Every guess, from the one that splits best. Those outside the vocabulary come last."""
        ratings = self._measure(Position((), self.game.answers.words, 2), self._task(Kind.RATE))
        ratings[ratings <= 0] = np.iinfo(np.int64).max
        return self._numbering.words_of(ratings.argsort(kind="stable"))

    def best_splits(self, at: Position, costs: Sequence[int] | None, count: int) -> dict[str, int]:
        """The legal guesses with the least sums of `costs[size]` over their buckets, and the sums.

        Without costs, those with the smallest largest bucket. Of equals, possible answers come
        first, and then the alphabet decides.
        """
        numbering, sizes = self._numbering, len(at.answers) + 1
        largest = np.zeros(len(numbering.words), np.int64)
        by_size = np.array(costs[:sizes] if costs else [0] * sizes, np.int64)
        sums = self._measure(at, self._task(Kind.SIZES, largest=largest, costs=by_size))
        measures = sums if costs else largest
        scores = 2 * measures
        scores[numbering.rows(at.answers)] -= 1
        legal = numbering.by_alphabet[largest[numbering.by_alphabet] > 0]
        best = [scores[legal].argmin()] if count == 1 else scores[legal].argsort(kind="stable")
        return {numbering.words[word]: int(measures[word]) for word in legal[best[:count]]}

    def easiest_guesses(
        self, start: Position, opening: Sequence[str], words: Iterable[str], count: int
    ) -> dict[str, int]:
        """In normal mode: words to end an opening with, by an estimate of the entries after.

        The sizes of their buckets pick `count` of them, and their unsafe buckets order those.
        """
        numbering, played = self._numbering, self._numbering.numbers(opening)
        excess = np.arange(len(self.game.free) + 1) - (start.guesses_left - len(opening) - 1)
        task = self._task(Kind.SIZES, opening=played, costs=np.maximum(excess, 0) * (excess + 1))
        task.largest = np.zeros(len(numbering.words), np.int64)
        among = np.sort(numbering.numbers(words))
        among = among[self._measure(start, task, among)[among].argsort(kind="stable")[:count]]
        estimates = self._measure(start, self._task(Kind.HARDNESS, opening=played), among)
        order = among[estimates[among].argsort(kind="stable")]
        return {numbering.words[word]: int(estimates[word]) for word in order}

    def _task(self, kind: Kind, guess: str | None = None, **fields: object) -> Task:
        turns = np.zeros(self._workspace.column_chunks + 2 * self._most_buckets // 64, np.int64)
        number = self._numbering.number_of[guess] if guess else NONE
        return Task(kind=kind, guess=number, turns=turns, **{"opening": _NO_WORDS} | fields)

    def _share(self, at: Position, task: Task) -> None:
        self._crew.share(lambda own: self._perform(at, task, own) or None)

    def _ask(self, at: Position | Lemma, task: Task) -> int:
        return self._crew.alone(partial(self._perform, at, task))

    def _count(self, at: Position, task: Task) -> tuple[int, str | None]:
        count = self._ask(at, task)
        has_guess = 0 < count < task.limit and task.guess != LEFT_FREE
        return count, self._numbering.words[task.guess] if has_guess else None

    def _risks(self, at: Position, among: Indices, count: int, cap: float) -> list[GuessRisk]:
        words, whole, measures = (
            self._numbering.words,
            self._all_stakes,
            np.zeros((count, 3), np.int64),
        )
        task = self._task(Kind.GUESS_RISKS, among=among, stakes=self._stakes, measures=measures)
        task.limit = int(min(cap, 1) * whole)
        rows = measures[: self._ask(at, task)].tolist()
        return [GuessRisk(words[word], risk / whole, capped / whole) for word, risk, capped in rows]

    def _measure(self, at: Position, task: Task, among: Indices | None = None) -> Ints:
        task.results = np.zeros(len(self._numbering.words), np.int64)
        task.among = np.arange(len(task.results), dtype=np.uint32) if among is None else among
        self._ask(at, task)
        return task.results

    def _verdict(self, at: Position, task: Task, also_allowed: Collection[str]) -> Lemma | None:
        def core_of(own: RawPosition) -> Lemma | None:
            if not also_allowed:
                return self._core(at, task, own)
            words = self._numbering.bitset(also_allowed, self._workspace.column_chunks)
            with widened(own.frame.worker, words):
                return self._core(at, task, own)

        return self._crew.alone(core_of)

    def _core(self, at: Position | Lemma, task: Task, own: RawPosition) -> Lemma | None:
        if self._perform(at, task, own) != LOSS:
            return None
        core = own.frame.worker.core
        return self._numbering.lemma(core.rows[: core.size], core.guesses_left, core.demands)

    def _perform(self, at: Position | Lemma, task: Task, own: RawPosition) -> int:
        """Set a thread's own position to `at`, and do its part of the task."""
        others = at.others if isinstance(at, Position) and task.kind in FREE_PLAY else ()
        own.rows = rows = self._numbering.rows(at.answers, others)
        own.guesses_left = min(at.guesses_left, len(rows) + 1 + len(task.opening))
        own.demands = self._numbering.demands(at)
        task.is_weighted, task.most_buckets = task.kind in WEIGHTED, self._most_buckets
        return perform(own, task)
