"""The tasks that count the answers that must be lost."""

from enum import IntEnum, auto

from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.state import RawPosition
from wordtree.engine.losses.search import fewest_lost, lightest_in_two, lost_after
from wordtree.engine.runtime.bits import NONE, has_bit
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.structs import Indices, Struct
from wordtree.engine.tasks.common import prepare


class LossKind(IntEnum):
    OF_POSITION = auto()
    OF_GUESS = auto()
    FIRST_LOSING_FEWER = auto()


class LossTask(Struct):
    kind: int
    width: int
    limit: int  # A count is exact only if it is below this.
    guess: int  # The guess to try. The other kinds put their result here.
    among: Indices  # The guesses to choose from, in order.


@kernel
def _fewest_lost(position: RawPosition, task: LossTask) -> int:
    lost, weights = fewest_lost(position, task.limit), position.frame.worker.lexicon.weights
    task.guess = position.favourite
    is_even = weights[position.rows[0]] == weights[position.rows[-1]]
    if position.guesses_left == 2 and 0 < lost < task.limit and not is_even:
        task.guess = lightest_in_two(position, lost)
    return lost


@kernel
def _first_losing_fewer(position: RawPosition, task: LossTask) -> int:
    legal = position.frame.live
    find_legal(position, legal)
    for word in task.among:
        if has_bit(legal, word) and lost_after(position, word, task.limit) < task.limit:
            return word
    return NONE


@exported
def perform_losses(position: RawPosition, task: LossTask) -> int:
    """Return the number of answers lost, or 0 if the task asks only for a guess."""
    prepare(position, False)
    position.width = task.width
    if task.kind == LossKind.OF_POSITION:
        return _fewest_lost(position, task)
    if task.kind == LossKind.OF_GUESS:
        return lost_after(position, task.guess, task.limit)
    task.guess = _first_losing_fewer(position, task)
    return 0
