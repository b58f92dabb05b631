"""Exact advice from any position."""

from __future__ import annotations

from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wordtree.errors import InputError, StoppedError
from wordtree.model.game import Game
from wordtree.model.position import Position, check_legal, is_won
from wordtree.model.rules import capitals
from wordtree.model.words import rarity
from wordtree.progress import Progress
from wordtree.solving.advice.off_list import Shelter, off_list_words
from wordtree.solving.losses.fewest_lost import sacrifices

if TYPE_CHECKING:
    from wordtree.engine import Engine

_GAMBLE_SECONDS, _GAMBLE_WIDTH = 5, 8
_COMMON_EFFORT = 300_000  # Nodes to spend on finding a commoner word with the same odds.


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


class Tried(NamedTuple):
    """A player's own guess: can a win still be forced after it, and with what total?"""

    guess: str
    wins: bool
    total: int | None


@dataclass(frozen=True)
class Advice:
    answers: tuple[str, ...]  # The likeliest first.
    on_list: bool  # If not, no answer fits, and `answers` are the guesses that do.
    guesses_left: int
    total: int | None  # The guesses still to come, times each answer's weight, with best play.
    best: tuple[Choice, ...] = ()
    safe: tuple[str, ...] = ()  # The answers after which a win can still be forced.
    trap: tuple[str, ...] = ()  # If no win can be forced: answers that can't all be found,
    gamble: Gamble | None = None  # and what to play.
    net: tuple[str, ...] = ()  # The other words of the net that fit. They too must be won.
    tried: Tried | None = None
    weights: tuple[int, ...] = ()  # Of the answers, in their order.
    off_list: tuple[str, ...] = ()  # Ordinary words that fit too, the commonest first,
    off_list_safe: tuple[int, ...] = ()  # and for each of `best`, how many of them it is safe for.

    def __repr__(self) -> str:
        best = self.best[0] if self.best else self.gamble
        play = f", play {capitals(best.guess)}" if best else ""
        return f"<Advice: {len(self.answers):,} left, {'wins' if self.wins else 'loses'}{play}>"

    @property
    def wins(self) -> bool:
        return self.total is not None

    @property
    def weight(self) -> int:
        return sum(self.weights)


def plain_advice(game: Game, at: Position) -> Advice:
    """What can be said without a search. That is all, unless the position `needs_search`."""
    listed = sorted((w for w in at.answers if w in game.answers), key=lambda w: -game.weight(w))
    answers = tuple(listed or at.answers)
    net = tuple(word for word in at.answers if word not in game.answers) if listed else ()
    weights = tuple(game.weight(word) or 1 for word in answers)
    advice = Advice(answers, bool(listed), at.guesses_left, None, net=net, weights=weights)
    if is_won(at.after):
        return replace(advice, total=0)
    advice = replace(advice, off_list=off_list_words(game, at))
    if at.guesses_left > 0 and len(at.answers) == 1:
        with Shelter(game, at, advice.off_list) as shelter:
            advice = replace(advice, off_list_safe=(shelter.count(answers[0]),))
        best = Choice(answers[0], advice.weight, 1)
        return replace(advice, total=best.total, best=(best,), safe=answers)
    return advice


def needs_search(at: Position) -> bool:
    return at.guesses_left > 0 and len(at.answers) > 1


def searched(engine: Engine, at: Position, advice: Advice, top: int, progress: Progress) -> Advice:
    """The plain advice, with the verdict and the guesses."""

    def step(number: int, name: str) -> AbstractContextManager[None]:
        state = f"{capitals(winner)} is safe; {name}" if winner else name
        return engine.reporting(
            lambda: progress(number, 4, f"{state}, {engine.nodes:,} guesses tried")
        )

    winner = None
    with step(0, "deciding"):
        winner = engine.winning_guess(at)
    if not winner:
        with step(2, "weighing the odds"):
            trap = engine.smaller_core(replace(at, answers=engine.losing_answers(at)))
            gamble = _best_gamble(engine, at)
        return replace(advice, trap=tuple(trap), gamble=gamble)
    with step(1, "trying the answers"):
        cores = engine.each(lambda answer: engine.losing_core(at, answer), advice.answers)
    safe = tuple(answer for answer in advice.answers if not cores[answer])
    with Shelter(engine.game, at, advice.off_list) as shelter:

        def standing(total: int, guess: str) -> tuple[object, ...]:
            return total, -shelter.count(guess), rarity(guess), guess

        def first(count: int, ranked: list[tuple[int, str]]) -> list[tuple[int, str]]:
            return sorted(ranked, key=lambda pair: standing(*pair))[:count]

        with step(2, "ranking"):
            leaders = engine.best_guesses(at, top, ties=True)
            ranked = first(top, leaders)
            if safe and not any(guess in safe for _, guess in ranked):
                ranked += first(1, engine.best_guesses(at, 1, among=safe, ties=True))
        with step(3, "worst cases"):
            best = list(engine.each(lambda pair: _choice(engine, at, *pair), ranked).values())
            least = ranked[0][0]
            worst = min(choice.worst for choice in best if choice.total == least)
            tied = [guess for total, guess in leaders if total == least]
            quickest, ties = _quickest_ties(engine, at, tied, least, worst)
            best += (Choice(guess, least, quickest) for _, guess in first(1, ties))
        best.sort(key=lambda choice: standing(choice.total, choice.guess))
        counts = tuple(shelter.count(choice.guess) for choice in best)
    return replace(advice, total=least, best=tuple(best), safe=safe, off_list_safe=counts)


def _choice(engine: Engine, at: Position, total: int, guess: str) -> Choice:
    """The least worst case is the lowest guess limit that leaves the total as it is."""
    for worst in range(2, at.guesses_left):
        if engine.guess_total(replace(at, guesses_left=worst), guess, total + 1):
            return Choice(guess, total, worst)
    return Choice(guess, total, at.guesses_left)


def _quickest_ties(
    engine: Engine, at: Position, tied: list[str], total: int, worst: int
) -> tuple[int, list[tuple[int, str]]]:
    """The least worst case that goes with this total, and if it is below `worst`, its guesses.

    A lower guess limit lowers no total, so they are among those that are `tied` without one.
    """
    found: list[tuple[int, str]] = []
    while worst > 2 and (
        ties := engine.best_guesses(replace(at, guesses_left=worst - 1), len(tied), total + 1, tied)
    ):
        worst, found = worst - 1, ties
    return worst, found


def _best_gamble(engine: Engine, at: Position) -> Gamble:
    """For a position that loses: of the guesses that save the most answers, a common one."""
    [given_up] = sacrifices(engine, [at], _GAMBLE_SECONDS)
    rest, lost, fits = given_up.without(given_up.lost), len(given_up.lost), set(at.answers)
    guess = engine.winning_guess(rest)
    assert guess

    def standing(word: str) -> tuple[int, bool]:
        return rarity(word), word not in fits

    words = sorted(
        (w for w in engine.game.guesses.words if standing(w) < standing(guess)), key=standing
    )
    if at.guesses_left > 1:
        with suppress(StoppedError):
            ask = partial(engine.first_losing_fewer, at, words, _GAMBLE_WIDTH, lost + 1)
            guess = engine.within(_COMMON_EFFORT, ask) or guess
    return Gamble(guess, len(at.answers) - lost, given_up.is_fewest)


def check_triable(game: Game, at: Position, guess: str) -> None:
    if is_won(at.after) or at.guesses_left == 0:
        raise InputError("the game is over, so there is no guess to try")
    check_legal(game, guess, at.after)


def with_tried(
    engine: Engine, at: Position, advice: Advice, guess: str, progress: Progress
) -> Advice:
    """The plain advice, with the least total and that of one guess. No other word is ranked."""
    with engine.reporting(lambda: progress(0, 1, f"{engine.nodes:,} guesses tried")):
        total = engine.guess_total(at, guess)
        least = None if engine.losing_answers(at) else engine.position_total(at)
    least = min(filter(None, [least, total]), default=None)  # It may be outside the vocabulary.
    return replace(advice, total=least, tried=Tried(guess, total is not None, total))
