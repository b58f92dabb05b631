"""The most risk that each number of entries can save, and how such lists are put together."""

from collections.abc import Iterable
from itertools import accumulate, zip_longest
from typing import NamedTuple

from wordtree.model.rules import Move
from wordtree.model.tree import Pin

NOISE = 1e-12  # A difference in risk that rounding may make. No entry is spent on so little.


class EntryPlan(NamedTuple):
    """Some entries, and the risk that they save."""

    saved: float
    entries: tuple[Pin, ...]


Plans = list[EntryPlan]
"""Item k is the best plan known with at most k entries. The last holds for any greater number."""

NO_PLANS: Plans = [EntryPlan(0, ())]


def best_of(first: Plans, second: Plans) -> Plans:
    """Return the better plan for each size, from two lists. A tie goes to the shorter plan."""
    pairs = zip_longest(first, second, fillvalue=NO_PLANS[0])
    return _rising(_better(*pair) for pair in pairs)


def together(parts: Iterable[Plans], room: int) -> Plans:
    """Return the best plan for each size up to `room`, sharing entries among separate positions.

    This is a knapsack problem. Each half of the positions is solved first, which keeps most of the
    lists short.
    """
    useful = [part[: room + 1] for part in parts if len(part) > 1]
    if len(useful) <= 1:
        return useful[0] if useful else NO_PLANS
    first, second = together(useful[::2], room), together(useful[1::2], room)
    sizes = range(min(len(first) + len(second) - 1, room + 1))
    return _rising(_best_sum(first, second, size) for size in sizes)


def behind(entry: Pin, saved: float, below: Plans) -> Plans:
    """Return the plans `below`, each with this entry put in front and its saving added."""
    plans = (EntryPlan(saved + plan.saved, (entry, *plan.entries)) for plan in below)
    return _rising([*NO_PLANS, *plans])


def scaled(plans: Plans, chance: float) -> Plans:
    """Return the plans with their savings multiplied by the chance of reaching their position."""
    return [EntryPlan(chance * plan.saved, plan.entries) for plan in plans]


def moved(plans: Plans, after: tuple[Move, ...]) -> Plans:
    """Return the same plans for an equal position, which is reached by the moves `after`."""
    return [
        EntryPlan(saved, tuple(Pin(after + pin.after[len(after) :], pin.play) for pin in entries))
        for saved, entries in plans
    ]


def up_to(plans: Plans, entries: int) -> EntryPlan:
    """Return the best plan with at most so many entries."""
    return plans[min(entries, len(plans) - 1)]


def least_step(plans: Plans, room: int) -> float:
    """Return the smallest saving that one more entry brings, among the first `room` entries."""
    if len(plans) <= room:
        return 0
    return min(plans[size + 1].saved - plans[size].saved for size in range(room))


def _best_sum(first: Plans, second: Plans, size: int) -> EntryPlan:
    """Return the best union of one plan from each list, with `size` entries between them."""
    shares = range(max(size - len(first) + 1, 0), min(size + 1, len(second)))
    share = max(shares, key=lambda share: first[size - share].saved + second[share].saved)
    one, other = first[size - share], second[share]
    return EntryPlan(one.saved + other.saved, one.entries + other.entries)


def _better(plan: EntryPlan, rival: EntryPlan) -> EntryPlan:
    return rival if rival.saved > plan.saved + NOISE else plan


def _rising(plans: Iterable[EntryPlan]) -> Plans:
    """Return the plans in order, with each replaced by an earlier one if that saves as much."""
    best = list(accumulate(plans, _better))
    while len(best) > 1 and best[-1] is best[-2]:
        best.pop()
    return best
