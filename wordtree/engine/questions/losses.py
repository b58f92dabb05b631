"""How many answers a losing position must lose.

Each count belongs to a true strategy. With a `width` of EVERY_GUESS it is also the least.
"""

from collections.abc import Iterable

from wordtree.engine.board.state import LOSS
from wordtree.engine.questions.jobs import Jobs
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.tasks.losses import LossKind, LossTask, perform_losses
from wordtree.model.position import Position


class Losses(Jobs):
    def fewest_lost(self, at: Position, width: int, limit: int = LOSS) -> tuple[int, str | None]:
        """The answers that a position must lose, and if some but below `limit`, its guess."""
        task = LossTask(kind=LossKind.OF_POSITION, width=width, limit=limit)
        lost = self._ask(at, perform_losses, task)
        return lost, self._numbering.words[task.guess] if 0 < lost < limit else None

    def guess_lost(self, at: Position, guess: str, width: int, limit: int | None) -> int | None:
        """The answers that are lost if this guess is played next, if fewer than `limit`."""
        task = LossTask(kind=LossKind.OF_GUESS, width=width, limit=LOSS if limit is None else limit)
        task.guess = self._numbering.number_of[guess]
        lost = self._ask(at, perform_losses, task)
        return lost if lost < task.limit else None

    def first_losing_fewer(
        self, at: Position, guesses: Iterable[str], width: int, limit: int
    ) -> str | None:
        """The first of these guesses that need lose fewer answers than the limit."""
        task = LossTask(kind=LossKind.FIRST_LOSING_FEWER, width=width, limit=limit)
        task.among = self._numbering.numbers(guesses)
        self._ask(at, perform_losses, task)
        return None if task.guess == NONE else self._numbering.words[task.guess]
