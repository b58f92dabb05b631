"""The tasks that bound and total the openings of two words."""

from wordtree.engine.board.state import RawPosition
from wordtree.engine.openings.repeats import weigh_repeats
from wordtree.engine.openings.search import pair_totals
from wordtree.engine.runtime.jit import exported
from wordtree.engine.runtime.structs import Indices, IntRows, Ints
from wordtree.engine.tasks.common import prepare


@exported
def weigh_pairs(position: RawPosition, first: int, least_second: int, repeats: Indices) -> None:
    """Run `weigh_repeats` for this first word, on every second word from `least_second` on."""
    prepare(position, True)
    weigh_repeats(position, first, least_second, repeats)


@exported
def total_pairs(
    position: RawPosition, first: int, seconds: Indices, limit: int, totals: Ints, floors: IntRows
) -> None:
    """Run `pair_totals` for this first word, on these second words."""
    prepare(position, True)
    pair_totals(position, first, seconds, limit, totals, floors)
