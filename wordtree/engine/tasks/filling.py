"""The task that works out every pattern of the game, before the first search."""

from wordtree.engine.board.matrix import fill_root
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.jit import exported
from wordtree.engine.runtime.machine import LANES
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.tasks.common import claim


@exported
def fill_table(position: RawPosition, turns: Ints) -> None:
    """Fill the root table. Threads claim its blocks of columns in the bitset `turns`."""
    worker = position.frame.worker
    for start in range(0, worker.root.column_count, LANES):
        if claim(turns, start // LANES):
            fill_root(worker, start)
