"""The most risk that each number of entries can save, and how such lists are put together."""

from collections.abc import Iterable
from itertools import accumulate, zip_longest
from typing import NamedTuple

from wordtree.model.rules import Move
from wordtree.model.tree import Pin

NOISE = 1e-12  # A difference in risk that rounding may make. No entry is spent on so little.


class Plan(NamedTuple):
    saved: float
    entries: tuple[Pin, ...]


Plans = list[Plan]
"""Item k is the best known with at most k entries. The last holds for any greater number too."""

NO_PLANS: Plans = [Plan(0, ())]


def best_of(first: Plans, second: Plans) -> Plans:
    """For each number of entries, the better plan. Of equals, the shorter or else the first."""
    pairs = zip_longest(first, second, fillvalue=NO_PLANS[0])
    return _rising(_better(*pair) for pair in pairs)


def together(parts: Iterable[Plans], room: int) -> Plans:
    """The best ways to share up to `room` entries among different positions: a knapsack."""
    shared = NO_PLANS
    for part in parts:
        if len(part) > 1:
            sizes = range(min(len(shared) + len(part) - 1, room + 1))
            shared = _rising(_best_sum(shared, part, size) for size in sizes)
    return shared


def behind(entry: Pin, saved: float, below: Plans) -> Plans:
    """An entry that saves so much by itself, with the plans for the positions after it."""
    plans = (Plan(saved + plan.saved, (entry, *plan.entries)) for plan in below)
    return _rising([*NO_PLANS, *plans])


def scaled(plans: Plans, chance: float) -> Plans:
    return [Plan(chance * plan.saved, plan.entries) for plan in plans]


def moved(plans: Plans, after: tuple[Move, ...]) -> Plans:
    """The plans of a position, for the same one after as many other moves."""
    return [
        Plan(saved, tuple(Pin(after + pin.after[len(after) :], pin.play) for pin in entries))
        for saved, entries in plans
    ]


def up_to(plans: Plans, entries: int) -> Plan:
    return plans[min(entries, len(plans) - 1)]


def least_step(plans: Plans, room: int) -> float:
    """The least that one more entry saves, on the way from none to `room`."""
    if len(plans) <= room:
        return 0
    return min(plans[size + 1].saved - plans[size].saved for size in range(room))


def _best_sum(first: Plans, second: Plans, size: int) -> Plan:
    shares = range(max(size - len(first) + 1, 0), min(size + 1, len(second)))
    share = max(shares, key=lambda share: first[size - share].saved + second[share].saved)
    one, other = first[size - share], second[share]
    return Plan(one.saved + other.saved, one.entries + other.entries)


def _better(plan: Plan, rival: Plan) -> Plan:
    return rival if rival.saved > plan.saved + NOISE else plan


def _rising(plans: Iterable[Plan]) -> Plans:
    """An entry that saves nothing more is left out."""
    best = list(accumulate(plans, _better))
    while len(best) > 1 and best[-1] is best[-2]:
        best.pop()
    return best
