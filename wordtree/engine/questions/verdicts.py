"""Whether a position or a guess wins, and if it loses, on which answers."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from wordtree.engine.board.state import LOSS, RawPosition
from wordtree.engine.questions.jobs import Jobs, Setup
from wordtree.engine.verdict.search import first_winner, refute_guess
from wordtree.errors import StoppedError
from wordtree.model.position import Position
from wordtree.model.proof import Lemma

_SHRINK_EFFORT = 30_000  # The most nodes to spend on shortening the reason for a loss.


class VerdictQuestions(Jobs):
    def losing_core(self, at: Position, guess: str) -> Sequence[str]:
        """Return answers that share a bucket of this guess and lose there, or none if it wins."""
        core = self.refutation(at, guess)
        return core.answers if core else ()

    def refutation(self, at: Position | Lemma, guess: str) -> Lemma | None:
        """Return what `losing_core` does, with the guesses left and the facts that make it lose."""
        number, turns = self._numbering.number_of[guess], self._new_turns()
        return self._ask_all(
            Setup(at), lambda own: self._core(own) if refute_guess(own, number, turns) else None
        )

    def losing_answers(self, at: Position, also_allowed: Collection[str] = ()) -> Sequence[str]:
        """Return answers that can't all be found in time, or none if the position wins.

        For this one question, the vocabulary has the words that are also allowed.
        """
        verdict = self._verdict(at, also_allowed)
        return verdict.answers if isinstance(verdict, Lemma) else ()

    def winning_guess(self, at: Position, also_allowed: Collection[str] = ()) -> str | None:
        """Return the first guess that is found to win, if any does."""
        verdict = self._verdict(at, also_allowed)
        return None if isinstance(verdict, Lemma) else verdict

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

    def _verdict(self, at: Position, also_allowed: Collection[str]) -> str | Lemma:
        """Return a guess that wins, or else the core on which the position loses."""

        def decide(own: RawPosition) -> str | Lemma:
            with self._workspace.widened(own.frame.worker, also_allowed):
                guess = first_winner(self._placed(own, Setup(at)))
            return self._core(own) if guess == LOSS else self._numbering.words[guess]

        return self._alone(decide)

    def _core(self, own: RawPosition) -> Lemma:
        core = own.frame.worker.core
        return self._numbering.lemma(core.rows[: core.size], core.guesses_left, core.demands)
