"""The search for the entries that save the most risk.

A position is either left free, or has an entry. Either way, more entries may follow below it:

    plans(position) = the best of   an entry, with the plans of its buckets together
                                    the plans of every pick's buckets together, times its chance

The search has a *price*, and passes over any j entries that can't save more than j times that.
This loses nothing if the plans that it finds save at least the price with each further entry. For
suppose that some k entries saved more than the plan for k, with k as small as can be, and held such
a group of j. Without the group they save no more than the plan for k - j. So with it they save no
more than that plus j times the price, and the plan for k saves as much.

Only a search of width EVERY_GUESS tries every word, and entries below a free pick. Those are seldom
met, so a beam leaves them out.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.position import Position
from wordtree.model.rules import GREEN, GREY, Mode
from wordtree.model.tree import Pin
from wordtree.model.words import rarity
from wordtree.progress import Progress
from wordtree.solving.sheets.free_risks import Exposed
from wordtree.solving.sheets.knapsack import (
    NO_PLANS,
    NOISE,
    Plans,
    behind,
    best_of,
    least_step,
    moved,
    scaled,
    together,
    up_to,
)

if TYPE_CHECKING:
    from wordtree.engine import Engine

_EVERY_GUESS = math.inf
_WIDTHS = (3, 9, 27, 81, 243)  # After a first search of width 1, which is always finished.
_WIDEST_AHEAD = 9  # Wider beams leave the entries past those that were asked for as they are.
_NARROWING = 3  # Each step down divides a beam's width by this.
_LOOKS, _LOOKS_PER_WIDTH = 20, 30  # The best splits, of which a beam takes those that risk least.
_USUAL_STEPS = 6  # The last of n entries saves about the whole risk over this times n.
_MOST_KNOWN = 100_000  # Positions whose plans are remembered.
_TIES = 20  # Of so many guesses that risk the same, the commonest is played.


class _Terms(NamedTuple):
    room: int  # For entries.
    price: float
    width: float

    def covers(self, other: _Terms) -> bool:
        return self.room >= other.room and self.price <= other.price and self.width >= other.width


class _Known(NamedTuple):
    terms: _Terms
    plans: Plans


def _hints(at: Position, mode: Mode) -> Hashable:
    """All that decides which guesses are legal, apart from the words that fit."""
    if mode == "hard":
        tiles = enumerate(zip(*at.after[-1], strict=True))
        return tuple(
            sorted((c, n if colour == GREEN else -1) for n, (c, colour) in tiles if colour != GREY)
        )
    return frozenset(at.after) if mode == "ultra" else None


class RiskSearch:
    """It keeps the best plans so far for each of some positions, none of which is below another."""

    def __init__(self, engine: Engine, positions: Sequence[Exposed]) -> None:
        self._engine = engine
        self._positions = sorted(positions, key=lambda exposed: -exposed.chance * exposed.risk)
        self._found = [NO_PLANS] * len(positions)
        self._known: dict[Hashable, _Known] = {}
        self._searched: set[int] = set()  # In the latest search.

    def run(self, room: int, ahead: int, deadline: float, progress: Progress) -> tuple[Plans, bool]:
        """Plans for `room` entries and a few `ahead`. Those for `room` may be proven the best."""
        far = room + ahead
        with self._engine.reporting(self._reporter(progress, "first sheet")):
            self._search(_Terms(far, 0, 1), math.inf)
        plans = together(self._found, far)

        def improve(room: int, width: float) -> bool:
            """Returns whether it finished at a price that lost nothing."""
            nonlocal plans
            terms = _Terms(room, least_step(plans, room), width)
            beam = "every word" if width == _EVERY_GUESS else f"a beam of {width}"
            with self._engine.reporting(self._reporter(progress, f"trying {beam}")):
                is_finished = self._search(terms, deadline)
            plans = together(self._found, far)
            return is_finished and least_step(plans, room) >= terms.price

        for width in _WIDTHS if room else _WIDTHS[:1]:
            if size := far if width <= _WIDEST_AHEAD else room:
                improve(size, width)
        is_proven = room == 0
        is_exact = not any(exposed.estimated for exposed in self._positions)
        while is_exact and not is_proven and time.monotonic() < deadline:
            is_proven = improve(room, _EVERY_GUESS)
        return plans, is_proven

    def rough_risk(self, room: int) -> float:
        """What is left by the narrowest search, at a price that is usual for so many entries."""
        risk = sum(exposed.chance * exposed.risk for exposed in self._positions)
        self._search(_Terms(room, risk / (_USUAL_STEPS * room + 1), 1), math.inf)
        return risk - together(self._found, room)[-1].saved

    def _search(self, terms: _Terms, deadline: float) -> bool:
        """Returns whether it finished. What it has found stays if not."""

        def search(number: int) -> None:
            at, risk, chance, _ = self._positions[number]
            for plans in self._ways(at, risk, terms._replace(price=terms.price / chance)):
                self._found[number] = best_of(self._found[number], scaled(plans, chance))
            self._searched.add(number)

        numbers, self._searched = range(len(self._positions)), set()
        return len(self._engine.each(search, numbers, deadline)) == len(numbers)

    def _reporter(self, progress: Progress, state: str) -> Callable[[], None]:
        return lambda: progress(len(self._searched), len(self._positions), state)

    def _plans(self, at: Position, risk: float, terms: _Terms) -> Plans:
        """A position is often reached by several ways, which then share its plans."""
        key = tuple(at.choices), at.guesses_left, _hints(at, self._engine.game.mode)
        if (known := self._known.get(key)) and known.terms.covers(terms):
            return moved(known.plans[: terms.room + 1], at.after)
        plans = reduce(best_of, self._ways(at, risk, terms), NO_PLANS)
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        self._known[key] = _Known(terms, plans)
        return plans

    def _ways(self, at: Position, risk: float, terms: _Terms) -> Iterator[Plans]:
        """The plans that start with each entry that is worth a try, and those that start free."""
        room, price, width = terms
        if room == 0 or risk <= price + NOISE or at.guesses_left == 0:
            return
        best, goes_on = NO_PLANS, at.guesses_left > 1
        below = _Terms(room - 1, price, width if width == _EVERY_GUESS else -(-width // _NARROWING))
        may_follow = goes_on and room > 1
        for guess, left, is_more_to_save in self._entries(at, risk, terms)[
            : None if may_follow else 1
        ]:
            buckets = self._exposed(at, guess, price) if may_follow and is_more_to_save else []
            # Each further entry saves at most all that one bucket risks.
            hopes = accumulate((b.risk for b in buckets[: below.room]), initial=risk - left)
            if any(hope > up_to(best, size).saved + NOISE for size, hope in enumerate(hopes, 1)):
                parts = (self._plans(bucket.at, bucket.risk, below) for bucket in buckets)
                plans = behind(Pin(at.after, guess), risk - left, together(parts, below.room))
                yield (best := best_of(best, plans))
        if width == _EVERY_GUESS and goes_on and up_to(best, 1).saved < risk - NOISE:
            yield self._below_picks(at, terms)

    def _entries(self, at: Position, risk: float, terms: _Terms) -> list[tuple[str, float, bool]]:
        """Guesses, with the risk that each leaves, and whether a bucket risks more than the price.

        A bucket costs its risk if it gets no entry, and the price if it does. So a guess is passed
        over if the lesser of those, summed, and its own price come to the position's risk.
        """
        looks = _LOOKS + _LOOKS_PER_WIDTH * terms.width
        measures = self._engine.entry_risks(at, looks, terms.price)
        hopeful = [m for m in measures if m.capped + terms.price < risk]
        if not hopeful:
            return []
        least = min(m.risk for m in hopeful)
        ties = [m for m in hopeful if m.risk <= least + NOISE][:_TIES]
        first = min(ties, key=lambda m: rarity(m.guess))
        # The others can be better only with more entries, and those are taken to save about half.
        others = [m for m in hopeful if m.risk > m.capped and m is not first]
        others.sort(key=lambda m: m.risk + m.capped)
        chosen = [first, *others[: int(min(terms.width - 1, len(others)))]]
        return [(m.guess, m.risk, m.risk > m.capped) for m in chosen]

    def _below_picks(self, at: Position, terms: _Terms) -> Plans:
        picks = len(at.choices)
        below = terms._replace(price=terms.price * picks)
        parts = (
            self._plans(bucket.at, bucket.risk, below)
            for pick in self._engine.guess_risks(at, at.choices, below.price)
            if pick.risk > pick.capped
            for bucket in self._exposed(at, pick.guess, below.price)
        )
        return scaled(together(parts, terms.room), 1 / picks)

    def _exposed(self, at: Position, guess: str, price: float) -> list[Exposed]:
        """The buckets that risk more than the price, from the greatest risk."""
        buckets = (Exposed(bucket, self._engine.free_risk(bucket)) for bucket in at.buckets(guess))
        return sorted((b for b in buckets if b.risk > price), key=lambda bucket: -bucket.risk)
