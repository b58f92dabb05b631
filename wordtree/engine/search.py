"""The engine in Python's terms: words in, and verdicts, totals and trees out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wordtree.engine import tasks
from wordtree.engine.crew import Crew
from wordtree.engine.growing import NODE_FIELDS
from wordtree.engine.state import LABELS, LOSS, NONE, Position
from wordtree.engine.structs import Ints, Words
from wordtree.engine.tasks import Task
from wordtree.engine.workspace import Workspace
from wordtree.errors import StoppedError
from wordtree.game import Game
from wordtree.opening import Forced
from wordtree.rules import MODES, pattern_of
from wordtree.tree import Node

_SHRINK_EFFORT = 30_000  # The most nodes to spend on shortening the reason for a loss.


class Search:
    """The searches of one game. They share a memo, so each makes the next faster.

    A *play* is a forced guess, and only its free answers count here.
    """

    def __init__(self, game: Game, threads: int, memo_bytes: int) -> None:
        self.game = game
        answers = game.answers.words
        self._words = [*answers, *(word for word in game.guesses.words if word not in game.answers)]
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._workspace = Workspace(
            self._words, len(answers), MODES.index(game.mode), game.max_guesses, memo_bytes
        )
        self._all_answers = np.arange(len(answers), dtype=np.uint32)
        self._most_buckets = LABELS
        self.crew = Crew(self._workspace, threads)

    def prepare(self) -> None:
        """Load or compile the kernels, and fill the root table."""
        self._share(self._opening(self._words[0]), self._task(tasks.FILL))
        self._most_buckets = int(self._workspace.labels.max()) + 1

    def openers_by_promise(self) -> list[str]:
        """Every guess, those that split the answers best first. This is only an estimate."""
        ratings = np.zeros(len(self._words), np.int64)
        task, play = self._task(tasks.RATE, results=ratings), self._opening(self._words[0])
        self.crew.pool.submit(self._share, play, task).result()
        ratings[ratings == NONE] = np.iinfo(np.int64).max
        return [self._words[number] for number in ratings.argsort(kind="stable")]

    def losing_core(self, play: Forced, on_wait: Callable[[], None] = lambda: None) -> list[str]:
        """Answers that share a bucket of this play and lose there; none if the play wins."""
        task = self._task(tasks.DECIDE)

        def work(position: Position) -> list[str] | None:
            if self._perform(position, play, task) != LOSS:
                return None
            core = position.frame.worker.core
            return [self._words[answer] for answer in core.answers[: core.size]]

        return self.crew.share(work, on_wait) or []

    def smaller_core(self, play: Forced) -> list[str]:
        """The play's answers, a core, less each that it can quickly be shown to lose without."""
        core = list(play.free)

        def work(_: Position) -> list[str]:
            smallest = core
            try:
                for answer in core:
                    if answer in smallest and len(smallest) > 1:
                        rest = [other for other in smallest if other != answer]
                        self.crew.limit_effort(_SHRINK_EFFORT // len(core))
                        with suppress(StoppedError):
                            smallest = self.losing_core(replace(play, free=rest)) or smallest
            finally:
                self.crew.limit_effort(None)
            return smallest

        return self.crew.pool.submit(self.crew.share, work).result() or core

    def opener_total(self, opener: str, limit: int | None) -> int | None:
        """The opener's least total if it wins with less than `limit`. Call it on a pool thread."""
        play = self._opening(opener)
        if limit is None and self.losing_core(play):
            return None
        task = self._task(tasks.BOUND, limit=LOSS if limit is None else limit)
        total = self.crew.share(lambda position: self._perform(position, play, task))
        return total if total is not None and total < task.limit else None

    def prove(self, play: Forced, on_progress: Callable[[int], None] = lambda _: None) -> Ints:
        """The least total of each bucket of a play that wins. Progress is in answers."""
        totals, finished = np.full(LABELS, LOSS, np.int64), np.zeros(LABELS, np.int64)
        tried = np.zeros((LABELS, self._workspace.column_words), np.int64)
        task = self._task(tasks.PROVE, results=totals, finished=finished, tried=tried)
        self._share(play, task, lambda: on_progress(int(finished.sum())))
        return totals

    def grow(self, play: Forced, proof: Ints | None) -> dict[str, Node]:
        """The branches of a play that wins: optimal given its proof, or else the first found."""
        rows = np.zeros((2 * len(play.free), NODE_FIELDS), np.int64)
        task = self._task(tasks.GROW, nodes=rows, optimal=proof is not None)
        if proof is not None:
            task.results = proof
        self._share(play, task)
        words, path = self._words, [Node(play.guess, len(play.free), {})]
        for guess, left, answer, depth in rows[rows[:, 1] > 0].tolist():
            node, parent = Node(words[guess], left, {}), path[depth - 1]
            parent.then[pattern_of(parent.guess, words[answer])] = node
            path[depth:] = (node,)
        return path[0].then

    def _opening(self, opener: str) -> Forced:
        return Forced((), opener, len(self.game.answers), self.game.answers.words, {})

    def _task(self, kind: int, **fields: object) -> Task:
        turns = np.zeros(self._workspace.column_words + 2 * LABELS // 64, np.int64)
        return Task(kind=kind, turns=turns, **fields)

    def _share(self, play: Forced, task: Task, on_wait: Callable[[], None] = lambda: None) -> None:
        self.crew.share(lambda position: self._perform(position, play, task) or None, on_wait)

    def _perform(self, position: Position, play: Forced, task: Task) -> int:
        task.guess = self._numbers[play.guess]
        position.answers = self._answer_numbers(play.free)
        position.guesses_left = min(self.game.max_guesses - len(play.after), len(play.free) + 1)
        position.demands = self._demands(play)
        position.most_buckets = self._most_buckets
        return tasks.perform(position, task)

    def _answer_numbers(self, answers: Sequence[str]) -> Words:
        if len(answers) == len(self._all_answers):
            return self._all_answers
        return np.array([self._numbers[answer] for answer in answers], np.uint32)

    def _demands(self, play: Forced) -> Ints:
        """The features that the moves so far showed the answer to have, then to lack."""
        features = self._workspace.lexicon.feature_bits
        asked = np.bitwise_or.reduce(features[[self._numbers[move.guess] for move in play.after]])
        answer = features[self._numbers[play.free[0]]]
        return np.concatenate([asked & answer, asked & ~answer])[: self._workspace.demand_words]
