"""How much a losing position must lose.

Each result belongs to a true strategy. With a `width` of EVERY_GUESS it is also the least.
"""

from wordtree.engine.questions.jobs import Jobs
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.tasks.losses import LossTask, perform_losses
from wordtree.model.position import Position

_NO_LIMIT = 1 << 60


class Losses(Jobs):
    """Limits and results are given as `Lost.cost`."""

    def least_losing_guess(self, at: Position, width: int, limit: int | None = None) -> str | None:
        """Return the guess that loses least. Return None if the position wins or hits the limit."""
        task = LossTask(width=width, limit=_NO_LIMIT if limit is None else limit, guess=NONE)
        cost = self._ask(at, perform_losses, task)
        return self._numbering.words[task.guess] if 0 < cost < task.limit else None

    def guess_lost(self, at: Position, guess: str, width: int, limit: int | None) -> int | None:
        """Return what is lost if this guess is played next, or None if that hits the limit."""
        task = LossTask(width=width, limit=_NO_LIMIT if limit is None else limit)
        task.guess = self._numbering.number_of[guess]
        cost = self._ask(at, perform_losses, task)
        return cost if cost < task.limit else None
