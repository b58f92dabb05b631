"""Whether a position or a guess wins, and if it loses, on which answers."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wordtree.engine.board.state import RawPosition
from wordtree.engine.questions.jobs import Jobs
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.tasks.verdicts import VerdictTask, perform_verdict
from wordtree.engine.workspace import widened
from wordtree.errors import StoppedError
from wordtree.model.position import Position
from wordtree.model.proof import Lemma

_SHRINK_EFFORT = 30_000  # The most nodes to spend on shortening the reason for a loss.


class Verdicts(Jobs):
    def losing_core(self, at: Position, guess: str) -> Sequence[str]:
        """Return answers that share a bucket of this guess and lose there, or none if it wins."""
        core = self.refutation(at, guess)
        return core.answers if core else ()

    def refutation(self, at: Position | Lemma, guess: str) -> Lemma | None:
        """Return what `losing_core` does, with the guesses left and the facts that make it lose."""
        task = VerdictTask(guess=self._numbering.number_of[guess], turns=self._new_turns())
        return self._crew.share(partial(self._core, at, task))

    def losing_answers(self, at: Position, also_allowed: Collection[str] = ()) -> Sequence[str]:
        """Return answers that can't all be found in time, or none if the position wins.

        For this one question, the vocabulary has the words that are also allowed.
        """
        core = self._verdict(at, VerdictTask(guess=NONE), also_allowed)
        return core.answers if core else ()

    def winning_guess(self, at: Position, also_allowed: Collection[str] = ()) -> str | None:
        """Return the first guess that is found to win, if any does."""
        task = VerdictTask(guess=NONE)
        return None if self._verdict(at, task, also_allowed) else self._numbering.words[task.guess]

    def smaller_core(self, core: Position) -> Sequence[str]:
        """Return a losing position's answers, less those that the loss turns out not to need."""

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

    def _verdict(
        self, at: Position, task: VerdictTask, also_allowed: Collection[str]
    ) -> Lemma | None:
        def core_of(own: RawPosition) -> Lemma | None:
            if not also_allowed:
                return self._core(at, task, own)
            words = self._numbering.bitset(also_allowed, self._workspace.column_chunks)
            with widened(own.frame.worker, words):
                return self._core(at, task, own)

        return self._crew.alone(core_of)

    def _core(self, at: Position | Lemma, task: VerdictTask, own: RawPosition) -> Lemma | None:
        if not perform_verdict(self._placed(own, at), task):
            return None
        core = own.frame.worker.core
        return self._numbering.lemma(core.rows[: core.size], core.guesses_left, core.demands)
