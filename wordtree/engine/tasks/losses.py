"""The task that finds the least loss."""

from wordtree.engine.board.state import RawPosition
from wordtree.engine.losses.search import cost_after, least_cost
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.jit import exported
from wordtree.engine.runtime.structs import Struct
from wordtree.engine.tasks.common import prepare


class LossTask(Struct):
    width: int
    limit: int  # A cost is exact only if it is below this.
    guess: int  # The guess to try. If it is NONE, the best guess is sought and put here.


@exported
def perform_losses(position: RawPosition, task: LossTask) -> int:
    """Return the cost of the words that the guess or the position loses."""
    prepare(position, True)
    position.width = task.width
    if task.guess != NONE:
        return cost_after(position, task.guess, task.limit)
    cost = least_cost(position, task.limit)
    task.guess = position.favourite
    return cost
