"""The positions that a sheet leaves free, and the risk of each.

Without the habit, the work grows faster than the cube of a position's words, and a poor opener
leaves thousands. But such a position nearly always gets an entry, and its own risk then drops out
of the sheet's. So its risk is estimated from a sample of picks if the time runs out.
"""

import math
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from wordtree.model.free_pick import picks
from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Pin
from wordtree.solving.engines import Engine

_ALWAYS_EXACT = 60  # A position with no more words to pick from is never estimated.


class FreePosition(NamedTuple):
    """A position that is left free, and the share of games that it loses if it is reached."""

    at: Position
    chance: float = 1  # That the free picks on the way are those that lead here.
    picks: int = 0  # How many free picks there are on the way.
    risk: float = 0
    estimated: bool = False


class Survey(NamedTuple):
    """What a sheet risks before the search adds to it."""

    positions: list[FreePosition]  # Those where a further entry can save something.
    curve: list[float]  # The risk with none of its entries, then with one, and so on to all.
    estimated: bool


def survey(engine: Engine, sheet: Sheet, deadline: float) -> Survey:
    """Return a `Survey` of a sheet: where it leaves a risk, and what each of its entries saves."""
    game, plays = engine.game, {entry.after: entry.play for entry in sheet.entries}
    leading = {after[:turn] for after in plays for turn in range(len(after))}
    start = FreePosition(start_of(game, free_play=True))
    reached = _with_risks(engine, list(_walk(game, sheet, start, leading)), deadline)

    # An entry saves its position's risk, less that of its buckets and of its own word's game.
    saved, bare = dict.fromkeys(plays, 0.0), 0.0
    for at, chance, earlier_picks, risk, _ in reached:
        if word := plays.get(at.after):
            saved[at.after] += chance * (risk - engine.own_risk(at, word, earlier_picks))
        if at.after[:-1] in plays:
            saved[at.after[:-1]] -= chance * risk
        bare += risk if sheet.opening_guess(at.after[:-1]) else 0
    # It comes after the entries above it, and otherwise the more it saves, the sooner.
    worth = {a: min(saved.get(a[: turn + 1], math.inf) for turn in range(len(a))) for a in plays}
    savings = [-saved[after] for after in sorted(plays, key=lambda after: (-worth[after], after))]
    fixed = plays.keys() | leading
    risky = [e for e in reached if (e.risk or e.estimated) and e.at.after not in fixed]
    return Survey(risky, [*accumulate(savings, initial=bare)], any(e.estimated for e in reached))


def _walk(
    game: Game, sheet: Sheet, free: FreePosition, leading: set[tuple[Move, ...]]
) -> Iterator[FreePosition]:
    """Yield each position that a sheet reaches after its opening, down to its last entries."""
    at, guess = free.at, sheet.guess_after(free.at.after)
    if not sheet.opening_guess(at.after):
        yield free
    words = [guess] if guess else picks(game, at) if at.after in leading else []
    for word in words:
        for bucket in at.buckets(word):
            below = FreePosition(bucket, free.chance / len(words), free.picks + (not guess))
            yield from _walk(game, sheet, below, leading)


def estimate_error(
    engine: Engine, positions: list[FreePosition], entries: tuple[Pin, ...]
) -> float:
    """Return the exact risk minus the estimated risk, summed over the positions with no entry."""
    plays = {entry.after for entry in entries}
    rough = [e for e in positions if e.estimated and e.at.after not in plays]
    exact = _with_risks(engine, rough, math.inf)
    return sum(e.chance * (e.risk - old.risk) for e, old in zip(exact, rough, strict=True))


def _with_risks(
    engine: Engine, positions: Sequence[FreePosition], deadline: float
) -> list[FreePosition]:
    """Return copies of the positions with `risk` filled in.

    Once the deadline has passed, the risk of a position with many words is only estimated.
    """

    def measured(free: FreePosition, rough: bool = False) -> FreePosition:
        return free._replace(risk=engine.free_risk(free.at, free.picks, rough), estimated=rough)

    sizes = {free: len(picks(engine.game, free.at)) for free in positions}
    # With the largest first the threads finish together. With the smallest, most meet a deadline.
    queue = sorted(positions, key=sizes.__getitem__, reverse=deadline == math.inf)
    found = engine.each(measured, [free for free in queue if sizes[free] <= _ALWAYS_EXACT])
    if time.monotonic() < deadline:  # Within one of the engine's jobs, `each` heeds no deadline.
        found |= engine.each(measured, [free for free in queue if free not in found], deadline)
    found |= engine.each(partial(measured, rough=True), [f for f in queue if f not in found])
    return [found[free] for free in positions]
