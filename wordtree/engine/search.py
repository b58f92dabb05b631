"""The engine in Python's terms: words in, and verdicts, totals and trees out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wordtree.engine import tasks
from wordtree.engine.board import state
from wordtree.engine.board.state import LOSS, NONE, RARE
from wordtree.engine.runtime.crew import Crew
from wordtree.engine.runtime.structs import Ints, Words
from wordtree.engine.tasks import Task
from wordtree.engine.totals.growing import NODE_FIELDS
from wordtree.engine.workspace import Workspace
from wordtree.errors import StoppedError
from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.rules import MODES, pattern_of
from wordtree.model.tree import Node

OnWait = Callable[[], None]  # Called now and then while the main thread waits.

_SHRINK_EFFORT = 30_000  # The most nodes to spend on shortening the reason for a loss.


class Search:
    """The searches of one game. They share a memo, so each makes the next faster."""

    def __init__(self, game: Game, threads: int, memo_bytes: int) -> None:
        self.game = game
        answers = game.answers.words
        self.words = [*answers, *(word for word in game.guesses.words if word not in game.answers)]
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._workspace = Workspace(
            self.words, len(answers), MODES.index(game.mode), game.max_guesses, memo_bytes
        )
        self._all_answers = np.arange(len(answers), dtype=np.uint32)
        self._most_buckets = self._workspace.most_buckets
        self.crew = Crew(self._workspace, threads)

    def prepare(self) -> None:
        """Load or compile the kernels, and fill the root table."""
        self._share(start_of(self.game), self._task(tasks.FILL))
        if (highest := int(self._workspace.labels.max())) != RARE:
            self._most_buckets = highest + 1

    def openers_by_promise(self) -> list[str]:
        """Every guess, those that split the answers best first. This is only an estimate."""
        ratings = np.zeros(len(self.words), np.int64)
        self.crew.alone(
            lambda: self._ask(start_of(self.game), self._task(tasks.RATE, results=ratings))
        )
        ratings[ratings == NONE] = np.iinfo(np.int64).max
        return [self.words[number] for number in ratings.argsort(kind="stable")]

    def losing_core(self, at: Position, guess: str, on_wait: OnWait = lambda: None) -> list[str]:
        """Answers that share a bucket of this guess and lose there; none if the guess wins."""
        return self._core(at, self._task(tasks.DECIDE, guess), on_wait)

    def losing_answers(self, at: Position) -> list[str]:
        """On a pool thread: answers that can't all be found in time; none if the position wins."""
        return self._core(at, self._task(tasks.SETTLE))

    def smaller_core(self, core: Position) -> Sequence[str]:
        """A losing position's answers, less each that it can quickly be shown to lose without."""

        def work() -> Sequence[str]:
            smallest = core.answers
            try:
                for answer in core.answers:
                    if answer in smallest and len(smallest) > 1:
                        rest = [other for other in smallest if other != answer]
                        self.crew.limit_effort(_SHRINK_EFFORT // len(core.answers))
                        with suppress(StoppedError):
                            smallest = self.losing_answers(replace(core, answers=rest)) or smallest
            finally:
                self.crew.limit_effort(None)
            return smallest

        return self.crew.alone(work)

    def guess_total(self, at: Position, guess: str, limit: int | None) -> int | None:
        """On a pool thread: the guess's least total, if it wins with less than `limit`."""
        if limit is None and self.losing_core(at, guess):
            return None
        task = self._task(tasks.BOUND, guess, limit=LOSS if limit is None else limit)
        total = self._ask(at, task)
        return total if total < task.limit else None

    def prove(self, at: Position, guess: str, on_progress: Callable[[int], None]) -> Ints:
        """The least total of each bucket of a guess that wins. Progress is in answers."""
        buckets = min(self._most_buckets, len(at.answers))
        totals, finished = np.full(buckets, LOSS, np.int64), np.zeros(buckets, np.int64)
        tried = np.zeros((buckets, self._workspace.column_words), np.int64)
        task = self._task(tasks.PROVE, guess, results=totals, finished=finished, tried=tried)
        self._share(at, task, lambda: on_progress(int(finished.sum())))
        return totals

    def grow(self, at: Position, guess: str, proof: Ints | None) -> dict[str, Node]:
        """The branches of a guess that wins: optimal given its proof, or else the first found."""
        rows = np.zeros((2 * len(at.answers), NODE_FIELDS), np.int64)
        task = self._task(tasks.GROW, guess, nodes=rows, optimal=proof is not None)
        if proof is not None:
            task.results = proof
        self._share(at, task)
        words, path = self.words, [Node(guess, len(at.answers), {})]
        for word, left, answer, depth in rows[rows[:, 1] > 0].tolist():
            node, parent = Node(words[word], left, {}), path[depth - 1]
            parent.then[pattern_of(parent.guess, words[answer])] = node
            path[depth:] = (node,)
        return path[0].then

    def _task(self, kind: int, guess: str | None = None, **fields: object) -> Task:
        turns = np.zeros(self._workspace.column_words + 2 * self._most_buckets // 64, np.int64)
        return Task(kind=kind, guess=self._numbers[guess] if guess else NONE, turns=turns, **fields)

    def _share(self, at: Position, task: Task, on_wait: OnWait = lambda: None) -> None:
        self.crew.share(lambda own: self._perform(own, at, task) or None, on_wait)

    def _ask(self, at: Position, task: Task) -> int:
        """On a pool thread: the result of a task that is not shared."""
        return self.crew.share(lambda own: self._perform(own, at, task)) or 0

    def _core(self, at: Position, task: Task, on_wait: OnWait = lambda: None) -> list[str]:
        def work(own: state.Position) -> list[str] | None:
            if self._perform(own, at, task) != LOSS:
                return None
            core = own.frame.worker.core
            return [self.words[answer] for answer in core.answers[: core.size]]

        return self.crew.share(work, on_wait) or []

    def _perform(self, own: state.Position, at: Position, task: Task) -> int:
        """Set a thread's own position to `at`, and do its part of the task."""
        own.answers = self._answer_numbers(at.answers)
        own.guesses_left = min(at.guesses_left, len(at.answers) + 1)
        own.demands = self._demands(at)
        own.most_buckets = self._most_buckets
        return tasks.perform(own, task)

    def _answer_numbers(self, answers: Sequence[str]) -> Words:
        if len(answers) == len(self._all_answers):
            return self._all_answers
        return np.array([self._numbers[answer] for answer in answers], np.uint32)

    def _demands(self, at: Position) -> Ints:
        """The features that the moves so far showed the answer to have, then to lack."""
        features = self._workspace.lexicon.feature_bits
        asked = np.bitwise_or.reduce(features[[self._numbers[move.guess] for move in at.after]])
        answer = features[self._numbers[at.answers[0]]]
        return np.concatenate([asked & answer, asked & ~answer])[: self._workspace.demand_words]
