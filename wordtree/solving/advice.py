"""Exact advice from any position."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.game import Game
from wordtree.model.position import Position, is_won
from wordtree.model.rules import capitals
from wordtree.progress import Progress

if TYPE_CHECKING:
    from wordtree.engine import Engine

_GAMBLES_TRIED = 12  # In the first position. Below it, half as many at each step.


class Choice(NamedTuple):
    """A guess, its least total from here, and the least worst case that goes with that total."""

    guess: str
    total: int
    worst: int


class Gamble(NamedTuple):
    """A guess that can go on to find so many of the answers in time."""

    guess: str
    found: int
    proven_best: bool


@dataclass(frozen=True)
class Advice:
    answers: tuple[str, ...]
    on_list: bool  # If not, no answer fits, and `answers` are the guesses that do.
    guesses_left: int
    total: int | None  # The guesses still to come, summed over the answers, with best play.
    best: tuple[Choice, ...] = ()
    safe: tuple[str, ...] = ()  # The answers after which a win can still be forced.
    trap: tuple[str, ...] = ()  # If no win can be forced: answers that can't all be found,
    gamble: Gamble | None = None  # and what to play.

    def __repr__(self) -> str:
        best = self.best[0] if self.best else self.gamble
        play = f", play {capitals(best.guess)}" if best else ""
        return f"<Advice: {len(self.answers):,} left, {'wins' if self.wins else 'loses'}{play}>"

    @property
    def wins(self) -> bool:
        return self.total is not None


def plain_advice(game: Game, at: Position) -> Advice:
    """What can be said without a search. That is all, unless the position `needs_search`."""
    answers = tuple(at.answers)
    advice = Advice(answers, answers[0] in game.answers, at.guesses_left, None)
    if is_won(at.after):
        return replace(advice, total=0)
    if at.guesses_left > 0 and len(answers) == 1:
        return replace(advice, total=1, best=(Choice(answers[0], 1, 1),), safe=answers)
    return advice


def needs_search(at: Position) -> bool:
    return at.guesses_left > 0 and len(at.answers) > 1


def searched(engine: Engine, at: Position, advice: Advice, top: int, progress: Progress) -> Advice:
    """The plain advice, with the verdict and the guesses."""

    def step(number: int, name: str) -> AbstractContextManager[None]:
        return engine.reporting(
            lambda: progress(number, 4, f"{name}, {engine.nodes:,} guesses tried")
        )

    with step(0, "deciding"):
        core = engine.losing_answers(at)
    if core:
        with step(2, "weighing the odds"):
            trap = engine.smaller_core(replace(at, answers=core))
            gamble = engine.within(None, lambda: _best_gamble(engine, at))
        return replace(advice, trap=tuple(trap), gamble=gamble)
    with step(1, "deciding"):
        cores = engine.each(lambda answer: engine.losing_core(at, answer), at.answers)
    safe = tuple(answer for answer in at.answers if not cores[answer])
    with step(2, "ranking"):
        ranked = engine.best_guesses(at, top)
        if safe and not any(guess in safe for _, guess in ranked):
            ranked += engine.best_guesses(at, 1, fitting_only=True)
    with step(3, "worst cases"):
        best = list(engine.each(lambda pair: _choice(engine, at, *pair), ranked).values())
        least = ranked[0][0]
        worst = min(choice.worst for choice in best if choice.total == least)
        if quicker := _quickest_tie(engine, at, least, worst):
            best.append(quicker)
    best.sort(key=lambda choice: (choice.total, choice.guess))
    return replace(advice, total=least, best=tuple(best), safe=safe)


def _choice(engine: Engine, at: Position, total: int, guess: str) -> Choice:
    """The least worst case is the lowest guess limit that leaves the total as it is."""
    for worst in range(2, at.guesses_left):
        if engine.guess_total(replace(at, guesses_left=worst), guess, total + 1):
            return Choice(guess, total, worst)
    return Choice(guess, total, at.guesses_left)


def _quickest_tie(engine: Engine, at: Position, total: int, worst: int) -> Choice | None:
    """A guess with this total and the least worst case, if that is below `worst`."""
    found = None
    for limit in range(worst - 1, 1, -1):
        ties = engine.best_guesses(replace(at, guesses_left=limit), 1, limit=total + 1)
        if not ties:
            break
        found = Choice(ties[0][1], total, limit)
    return found


def _best_gamble(engine: Engine, at: Position, width: int = _GAMBLES_TRIED) -> Gamble:
    """For a position that loses: of the guesses that split it best, the one that saves the most.

    No guess does better if just one answer is lost. Nor with two guesses left, when each bucket
    saves one answer.
    """
    if at.guesses_left == 1:
        return Gamble(at.answers[0], 1, True)

    def found_in(bucket: Position) -> int:
        if not engine.losing_answers(bucket):
            return len(bucket.answers)
        return _best_gamble(engine, bucket, max(width // 2, 1)).found

    best, most_buckets = Gamble("", 0, False), [-1] * (len(at.answers) + 1)
    for guess in engine.best_splits(at, most_buckets, 1 if at.guesses_left == 2 else width):
        found = (guess in at.answers) + sum(map(found_in, at.buckets(guess)))
        if found > best.found:
            best = Gamble(guess, found, at.guesses_left == 2 or found == len(at.answers) - 1)
        if best.proven_best:
            break
    return best
