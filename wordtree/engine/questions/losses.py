"""How much a losing position must lose.

Each result belongs to a true strategy. With a `width` of EVERY_GUESS it is also the least.
"""

from wordtree.engine.losses.search import cost_after, least_cost
from wordtree.engine.questions.jobs import Jobs, Setup
from wordtree.model.position import Position

_NO_LIMIT = 1 << 60


class LossQuestions(Jobs):
    """Limits and results are given as `Lost.cost`."""

    def least_losing_guess(self, at: Position, width: int, limit: int | None = None) -> str | None:
        """Return the guess that loses least. Return None if the position wins or hits the limit."""
        limit = _NO_LIMIT if limit is None else limit
        setup = Setup(at, weighted=True, width=width)
        cost, guess = self._ask(setup, lambda own: (least_cost(own, limit), own.favourite))
        return self._numbering.words[guess] if 0 < cost < limit else None

    def guess_lost(self, at: Position, guess: str, width: int, limit: int | None) -> int | None:
        """Return what is lost if this guess is played next, or None if that hits the limit."""
        limit = _NO_LIMIT if limit is None else limit
        setup = Setup(at, weighted=True, width=width)
        cost = self._ask(setup, cost_after, self._numbering.number_of[guess], limit)
        return cost if cost < limit else None
