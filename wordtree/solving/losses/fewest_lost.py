"""The fewest answers to give up, where a win can't be forced.

Two exact methods take turns, each twice as long as the last. `Remedy` is quick where few are
lost, and gives the lower bounds. The engine's search on the count is quick where few guesses are
left, and as a beam it gives good trees early.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from wordtree.errors import StoppedError
from wordtree.model.position import Position
from wordtree.model.rules import buckets_of
from wordtree.model.tree import Node
from wordtree.model.words import RAREST, rarity
from wordtree.progress import Progress, no_progress
from wordtree.solving.losses.hitting_set import Remedy, Words

if TYPE_CHECKING:
    from wordtree.engine import Engine

DEFAULT_MINUTES = 1.0

_FIRST_TURN, _TIE_TURN = 0.1, 1.0  # Seconds of one core.
_NODES_PER_SECOND = 500_000  # About what the engine does. It can be stopped only by that count.
_SHARE_FOR_COUNTING = 0.9  # Of the time. The rest goes to the ties.
_WIDEST_BEAM = 512
_LATE_GUESSES_TRIED = 30


class Sacrifice:
    """What one losing position gives up: `lost`. It can't be fewer than `least`."""

    def __init__(self, engine: Engine, at: Position) -> None:
        self._engine, self.at, self._turn_ends = engine, at, 0.0
        self._remedy = Remedy(Words(at.answers), self._core, self._worth, self._step)
        self._remedy.offer(Words(self._lost_by_count(at, 1)))
        self._width = 1  # The widest search on the count that has been finished.
        self.is_lightest = at.guesses_left <= 2  # Is it known that no equally few weigh less?
        if at.guesses_left <= 2:  # There the engine tries every guess, whatever the width.
            self._remedy.least = len(self.lost)

    @property
    def lost(self) -> Words:
        return self._remedy.best

    @property
    def least(self) -> int:
        return self._remedy.least

    @property
    def is_fewest(self) -> bool:
        return self._remedy.is_fewest

    def without(self, lost: Words) -> Position:
        return replace(self.at, answers=[word for word in self.at.answers if word not in lost])

    def improve(self, seconds: float) -> None:
        for method in (self._widen, self._remedy.try_greedily, self._remedy.prove):
            if not self.is_fewest:
                self._attempt(method, seconds)

    def break_ties(self, seconds: float) -> None:
        """Of equally few, give up the lightest, then the rarest, then those with most guesses."""
        remedy = self._remedy

        def try_equals() -> None:
            for other in remedy.equals():
                if remedy.cost(other) != remedy.cost(self.lost) or len(other) < len(self.lost):
                    remedy.offer(other)
                elif self._total(other) < self._total(self.lost):
                    remedy.best = other
            self.is_lightest = self.is_fewest

        if self.at.guesses_left > 1:
            self._attempt(try_equals, seconds)

    def _attempt(self, method: Callable[[], None], seconds: float) -> None:
        self._turn_ends = time.thread_time() + seconds
        with suppress(StoppedError):
            self._engine.within(int(seconds * _NODES_PER_SECOND), method)
        self._engine.heed()

    def _step(self) -> None:
        self._engine.heed()
        if time.thread_time() > self._turn_ends:
            raise StoppedError

    def _worth(self, word: str) -> int:
        """Weight comes first: the step for one unit is above any sum of the commonness."""
        unit = RAREST * len(self.at.answers)
        return unit * self._engine.game.weight(word) + RAREST - rarity(word)

    def _core(self, lost: Words) -> Sequence[str]:
        """A tree that loses no other answers wins on the rest. So it loses one of each core."""
        rest = self.without(lost)
        core = self._engine.losing_answers(rest) if rest.answers else ()
        is_least = len(core) <= rest.guesses_left + 1
        return core if is_least else self._engine.smaller_core(replace(rest, answers=core))

    def _total(self, lost: Words) -> int:
        return self._engine.position_total(self.without(lost))

    def _widen(self) -> None:
        from wordtree.engine import EVERY_GUESS

        while not self.is_fewest:
            self._step()
            width = 2 * self._width if self._width < _WIDEST_BEAM else EVERY_GUESS
            if self._engine.fewest_lost(self.at, width, len(self.lost))[1]:
                self._remedy.offer(Words(self._lost_by_count(self.at, width)))
            self._width = width
            if width == EVERY_GUESS:
                self._remedy.least = len(self.lost)

    def _lost_by_count(self, at: Position, width: int) -> Iterator[str]:
        """The answers that the engine's count stands for."""
        from wordtree.engine import EVERY_GUESS

        if at.guesses_left <= 1 or len(at.answers) <= at.guesses_left:
            yield from sorted(at.answers, key=self._worth, reverse=True)[at.guesses_left :]
        elif guess := self._engine.fewest_lost(at, width)[1]:
            narrower = width if width == EVERY_GUESS else (width + 1) // 2
            for bucket in at.buckets(guess):
                yield from self._lost_by_count(bucket, narrower)


def sacrifices(
    engine: Engine, positions: list[Position], seconds: float, progress: Progress = no_progress
) -> list[Sacrifice]:
    """One for each position that loses. A first, quick choice is made whatever the time."""
    start, found = time.monotonic(), list[Sacrifice]()

    def begin(index: int) -> None:
        if engine.losing_answers(positions[index]):
            found.append(Sacrifice(engine, positions[index]))

    def report() -> None:
        least, lost = sum(s.least for s in found), sum(len(s.lost) for s in found)
        progress(sum(s.is_fewest for s in found), len(found), f"from {least:,} to {lost:,} lost")

    with engine.reporting(lambda: progress(0, len(positions), "deciding")):
        engine.each(begin, range(len(positions)))
    found.sort(key=lambda sacrifice: (len(sacrifice.at.answers), sacrifice.at.after))
    until = start + _SHARE_FOR_COUNTING * seconds
    with engine.reporting(report):
        for turn in count():
            jobs = [(s, _FIRST_TURN * 2**turn) for s in found if not s.is_fewest]
            if not jobs or time.monotonic() >= until:
                break
            engine.each(lambda job: job[0].improve(job[1]), jobs, until)
        undecided = found
        for turn in count():
            break_ties = partial(Sacrifice.break_ties, seconds=_TIE_TURN * 2**turn)
            engine.each(break_ties, undecided, start + seconds)
            undecided = [s for s in found if s.is_fewest and not s.is_lightest]
            if not (undecided and engine.game.id.weights and time.monotonic() < start + seconds):
                break
    return found


def played_on(node: Node | None, at: Position, lost: Words) -> Node:
    """A tree that wins on the other answers, with the lost games played on to their end."""
    if node and lost.isdisjoint(at.answers):
        return node
    likeliest = sorted(at.answers, key=rarity)[:_LATE_GUESSES_TRIED]
    guess = node.guess if node else max(likeliest, key=lambda w: len(buckets_of(w, at.answers)))
    then = {}
    for bucket in at.buckets(guess):
        pattern = bucket.after[-1].pattern
        then[pattern] = played_on(node.then.get(pattern) if node else None, bucket, lost)
    return Node(guess, len(at.answers), then)
