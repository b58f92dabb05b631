"""The tasks that find the risk of leaving a player free."""

from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.jit import exported
from wordtree.engine.runtime.structs import Indices, IntRows, Ints, Struct
from wordtree.engine.sheets.risk import free_risk, measure_guesses
from wordtree.engine.tasks.common import prepare


class RiskTask(Struct):
    stakes: Ints  # The share of all games that each row stands for: see `sheets/risk.py`.
    among: Indices  # The guesses to measure. If there are none, the best splitters are taken.
    cap: int  # In the capped risk of a guess, no bucket counts for more than this.
    measures: IntRows  # A row for each guess. With no rows, the position itself is measured.


@exported
def perform_risk(position: RawPosition, task: RiskTask) -> int:
    """Return the position's risk, or else the number of guesses that were measured."""
    prepare(position, False)
    if len(task.measures) == 0:
        return free_risk(position, task.stakes)
    return measure_guesses(position, task.among, task.stakes, task.cap, task.measures)
