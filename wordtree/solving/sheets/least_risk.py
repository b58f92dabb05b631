"""The search for the entries that save the most risk.

A position is either left free, or has an entry. Either way, more entries may follow below it:

    plans(position) = the best of   an entry, with the plans of its buckets together
                                    the plans of every pick's buckets together, times its chance

The search has a *price*, and passes over any j entries that can't save more than j times that.
This loses nothing if the plans that it finds save at least the price with each further entry. For
suppose that some k entries saved more than the plan for k, with k as small as can be, and held such
a group of j. Without the group they save no more than the plan for k - j. So with it they save no
more than that plus j times the price, and the plan for k saves as much.

Only a search of width EVERY_GUESS tries every word, and entries below a free pick. Any other width
is that of the engine's beam search, which names the few words that are tried here.
"""

import math
import time
from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple, Self

from wordtree.model.free_pick import picks
from wordtree.model.position import Position
from wordtree.model.rules import GREEN, GREY, Mode
from wordtree.model.tree import Pin
from wordtree.model.words import rarity
from wordtree.progress import Progress
from wordtree.solving.engines import Engine, EntryRisk
from wordtree.solving.sheets.free_positions import FreePosition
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

_WIDTHS = (2, 4, 8, 16, 32, 64, 128)  # These follow a first search of width 1.
_WIDTH_FOR_CURVE = 4  # Wider beams work only for the size that was asked for.
_WIDEST_ALWAYS = 8
_PATIENCE = 0.04  # The share of the time that a search gets after one that did not help.
_SMALL_GAME = 100  # Words that the player may pick.
_TRIED = 2  # Of a beam's guesses, so many of the least cost get plans.
_TIES = 20  # Of so many guesses that risk the same, the commonest is played.
_USUAL_STEPS = 6  # The last of n entries saves about the whole risk over this times n.
_PRICE_FACTOR, _LEAST_PRICE = 4, 1e-9
_MOST_KNOWN = 100_000  # Positions whose plans are remembered.


class _Terms(NamedTuple):
    """What a search is asked for: at most `room` entries, at this price, by a beam this wide."""

    room: int
    price: float
    width: int

    def covers(self, other: Self) -> bool:
        """Return whether a search on these terms finds every plan that one on `other` would."""
        return self.room >= other.room and self.price <= other.price and self.width >= other.width


def _hints(at: Position, mode: Mode) -> Hashable:
    """Return a key that is equal for two positions if their moves allow the same guesses."""
    if mode == "hard":
        tiles = enumerate(zip(*at.after[-1], strict=True))
        return tuple(
            sorted((c, n if colour == GREEN else -1) for n, (c, colour) in tiles if colour != GREY)
        )
    return frozenset(at.after) if mode == "ultra" else None


class RiskSearch:
    """The search for entries in some free positions, none of which is below another."""

    def __init__(
        self, engine: Engine, positions: Sequence[FreePosition], progress: Progress
    ) -> None:
        self._engine, self._progress = engine, progress
        riskiest_first = sorted(positions, key=lambda free: -free.chance * free.risk)
        self._found = dict.fromkeys(riskiest_first, NO_PLANS)
        self._known: dict[Hashable, tuple[_Terms, Plans]] = {}
        self.risk = sum(free.chance * free.risk for free in positions)  # With no entries.

    def run(self, room: int, ahead: int, deadline: float) -> tuple[Plans, bool]:
        """Return the best plans found, and whether the plan with `room` entries is proven the best.

        `room` is the number of entries that was asked for. For the curve, the plans go on for
        `ahead` more. After the beam searches comes an exhaustive one. In a small game it gets all
        the time that is left. In a large game it seldom finishes, so it gets only a little.
        """
        far, seconds = room + ahead, deadline - time.monotonic()
        self.first_plans(far, 1, deadline)
        may_finish = self._widen(room, far, seconds, deadline)
        if len(self._engine.game.free) <= _SMALL_GAME:
            may_finish = True
        else:
            deadline = min(deadline, time.monotonic() + _PATIENCE * seconds)
        may_finish &= not any(free.estimated for free in self._found)
        plans, is_proven = together(self._found.values(), far), room == 0
        while may_finish and not is_proven:
            price = least_step(plans, room)
            may_finish = self._search(_Terms(room, price, self._engine.EVERY_GUESS), deadline)
            plans = together(self._found.values(), far)
            is_proven = may_finish and least_step(plans, room) >= price
        return plans, is_proven

    def first_plans(self, room: int, width: int, deadline: float) -> Plans:
        """Return quick plans for up to `room` entries, from beam searches of this width.

        The price is lowered until there is a plan for each size. The first search ignores the
        deadline.
        """
        price = self.risk / (_USUAL_STEPS * room + 1)
        self._search(_Terms(room, price, width), math.inf)
        while len(plans := together(self._found.values(), room)) <= room and price:
            price = price / _PRICE_FACTOR if price > _LEAST_PRICE else 0
            if not self._search(_Terms(room, price, width), deadline):
                return together(self._found.values(), room)
        return plans

    def _widen(self, room: int, far: int, seconds: float, deadline: float) -> bool:
        """Improve the plans with ever wider beams, and return whether the widest one finished.

        The first few beams may use all the time. Each later one gets a small share of `seconds`,
        and more if the beam before it lowered the risk.
        """
        plans, gain = together(self._found.values(), far), 0.0
        for width in _WIDTHS:
            if width <= _WIDTH_FOR_CURVE:  # Each size has its own price, so a few are searched.
                sizes = [far, *(room >> halvings for halvings in range(room.bit_length()))]
            else:
                sizes = [room] if room and width < len(self._engine.game.vocabulary) else []
            share = 1 if width <= _WIDEST_ALWAYS else _PATIENCE + gain
            until, before = min(deadline, time.monotonic() + share * seconds), up_to(plans, room)
            for size in filter(None, sizes):
                if not self._search(_Terms(size, least_step(plans, size), width), until):
                    return False
            plans = together(self._found.values(), far)
            gain = (up_to(plans, room).saved - before.saved) / max(self.risk - before.saved, NOISE)
        return True

    def _search(self, terms: _Terms, deadline: float) -> bool:
        """Improve each position's plans by one search. Return whether it ended by the deadline."""
        searched = []

        def search(free: FreePosition) -> None:
            for plans in self._ways(free, terms._replace(price=terms.price / free.chance)):
                self._found[free] = best_of(self._found[free], scaled(plans, free.chance))
            searched.append(free)

        count = len(self._found)
        is_exact = terms.width == self._engine.EVERY_GUESS
        beam = "every word" if is_exact else f"a beam of {terms.width}"
        with self._engine.reporting(lambda: self._progress(len(searched), count, f"trying {beam}")):
            self._engine.each(search, self._found, deadline)
        return len(searched) == count

    def _plans(self, free: FreePosition, terms: _Terms) -> Plans:
        """Return a position's best plans. Equal positions share them, however they are reached."""
        at, game = free.at, self._engine.game
        slip_picks = free.picks if game.slips else 0
        key = tuple(at.choices), at.guesses_left, slip_picks, _hints(at, game.mode)
        known_terms, plans = self._known.get(key, (None, NO_PLANS))
        if known_terms and known_terms.covers(terms):
            return moved(plans[: terms.room + 1], at.after)
        plans = reduce(best_of, self._ways(free, terms), NO_PLANS)
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        self._known[key] = terms, plans
        return plans

    def _ways(self, free: FreePosition, terms: _Terms) -> Iterator[Plans]:
        """Yield one list of plans for each entry that is worth trying here.

        An exhaustive search also yields the plans that leave this position free.
        """
        at, risk, (room, price, width) = free.at, free.risk, terms
        if room == 0 or risk <= price + NOISE or at.guesses_left == 0:
            return
        best, goes_on, below = NO_PLANS, at.guesses_left > 1, terms._replace(room=room - 1)
        may_follow = goes_on and room > 1
        for entry in self._entries(free, terms)[: None if may_follow else 1]:
            has_more = may_follow and entry.risk > entry.capped
            buckets = self._buckets(at, entry.guess, free.picks, price) if has_more else []
            # Each further entry saves at most all that one bucket risks.
            hopes = accumulate((b.risk for b in buckets[: below.room]), initial=risk - entry.risk)
            if any(hope > up_to(best, size).saved + NOISE for size, hope in enumerate(hopes, 1)):
                after = together((self._plans(bucket, below) for bucket in buckets), below.room)
                plans = behind(Pin(at.after, entry.guess), risk - entry.risk, after)
                yield (best := best_of(best, plans))
        if width == self._engine.EVERY_GUESS and goes_on and up_to(best, 1).saved < risk - NOISE:
            yield self._below_picks(free, terms)

    def _entries(self, free: FreePosition, terms: _Terms) -> list[EntryRisk]:
        """Return the guesses that are worth trying as this position's entry.

        The first is the best if no entry follows it. The others may do better with entries below
        them. A bucket costs at least the lesser of its risk and the price. So a guess is passed
        over if its buckets' least costs and its own price add up to the position's risk.
        """
        measured = self._engine.entry_risks(free.at, free.picks, terms.price, terms.width)
        hopeful = [entry for entry in measured if entry.capped + terms.price < free.risk]
        if not hopeful:
            return []
        least = min(entry.risk for entry in hopeful)
        ties = [entry for entry in hopeful if entry.risk <= least + NOISE][:_TIES]
        first = min(ties, key=lambda entry: rarity(entry.guess))
        others = [entry for entry in hopeful if entry.risk > entry.capped and entry is not first]
        if terms.width < self._engine.EVERY_GUESS:
            others = sorted(others, key=lambda entry: entry.cost)[: min(_TRIED, terms.width)]
        return [first, *others]

    def _below_picks(self, free: FreePosition, terms: _Terms) -> Plans:
        """Return the plans that leave this position free, and have entries after its picks."""
        drawn = picks(self._engine.game, free.at)
        below = terms._replace(price=terms.price * len(drawn))
        parts = (
            self._plans(bucket, below)
            for pick in drawn
            for bucket in self._buckets(free.at, pick, free.picks + 1, below.price)
        )
        return scaled(together(parts, terms.room), 1 / len(drawn))

    def _buckets(self, at: Position, guess: str, picks: int, price: float) -> list[FreePosition]:
        """Return the guess's buckets that risk more than the price, the greatest risk first."""
        buckets = sorted(self._engine.risky_buckets(at, guess, picks, price), key=lambda b: -b[1])
        return [FreePosition(bucket, picks=picks, risk=risk) for bucket, risk in buckets]
