"""What to play next from any position, by an exact search."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import Position, is_won
from wordtree.model.rules import capitals
from wordtree.model.words import commonest_first, rarity
from wordtree.progress import Progress
from wordtree.solving.advice.off_list import OffListCounter, off_list_words
from wordtree.solving.advice.outcome import (
    Outcome,
    answers_alone,
    best_gamble,
    sacrifice_after,
    sacrifice_at,
)
from wordtree.solving.engines import Engine
from wordtree.solving.losses.fewest_lost import Sacrifice


class Choice(NamedTuple):
    """A guess, its least total from here, and the least worst case that goes with that total."""

    guess: str
    total: int
    worst: int


class Gamble(NamedTuple):
    """The guess that loses least, and how many of the words that fit it goes on to find in time."""

    guess: str
    found: int
    proven_best: bool


class Tried(NamedTuple):
    """A player's own guess, whether a win can still be forced after it, and with what total."""

    guess: str
    wins: bool
    total: int | None


@dataclass(frozen=True)
class Advice:
    """What to play, and what that makes sure of. `docs/advice.md` explains each field."""

    answers: tuple[str, ...]  # The likeliest first.
    on_list: bool  # If not, no answer fits, and `answers` are the other words that do.
    guesses_left: int
    total: int | None  # The guesses still to come times each answer's weight, if it `wins`.
    best: tuple[Choice, ...] = ()
    safe: tuple[str, ...] = ()  # The answers that keep the outcome, if it is a win of either kind.
    trap: tuple[str, ...] = ()  # Words that can't all be found in time.
    gamble: Gamble | None = None
    net: tuple[str, ...] = ()  # The unlisted words of the net that fit, the commonest first.
    tried: Tried | None = None
    weights: tuple[int, ...] = ()  # Of the answers, in their order.
    off_list: tuple[str, ...] = ()  # Ordinary words that fit, but are not even in the net.
    off_list_safe: tuple[int, ...] = ()  # How many of those each of `best` is safe for.
    outcome: Outcome = Outcome.WIN
    lost: tuple[str, ...] = ()  # The words that the advice gives up.
    chance: float = 1.0  # Of a win, by the weights of the answers.
    tried_outcome: Outcome | None = None
    tried_chance: float | None = None

    def __repr__(self) -> str:
        play = f", play {capitals(self.guess)}" if self.guess else ""
        return f"<Advice: {len(self.answers):,} left, {self.outcome}{play}>"

    @property
    def wins(self) -> bool:
        return self.outcome == Outcome.WIN

    @property
    def weight(self) -> int:
        return sum(self.weights)

    @property
    def guess(self) -> str | None:
        """The word to play, whatever the outcome."""
        return self.best[0].guess if self.best else self.gamble.guess if self.gamble else None

    @property
    def mean(self) -> float | None:
        """The mean number of guesses to come with best play, or None if an answer may be lost."""
        total = self.best[0].total if self.best else self.total
        return None if total is None else total / self.weight


def advice_without_search(game: Game, at: Position) -> Advice:
    """Return an `Advice` that lists the words that fit, but that has no searched guess yet.

    It needs no search to complete it if the game is over, or if only one word fits.
    """
    listed = sorted((w for w in at.answers if w in game.answers), key=lambda w: -game.weight(w))
    answers = tuple(listed or at.answers)
    if not is_won(at.after) and answers[0] in game.avoided:
        raise InputError("only words that wordtree never suggests fit: check your colours")
    net = tuple(commonest_first(set(at.answers).difference(answers)))
    weights = tuple(game.weight(word) or 1 for word in answers)
    advice = Advice(answers, bool(listed), at.guesses_left, None, net=net, weights=weights)
    if is_won(at.after):
        return replace(advice, total=0)
    advice = replace(advice, off_list=off_list_words(game, at))
    if at.guesses_left == 0:
        return replace(advice, outcome=Outcome.NO_SURE_WIN, lost=answers + net, chance=0.0)
    if len(at.answers) == 1:
        return _with_last_word(game, at, replace(advice, total=advice.weight, safe=answers))
    return advice


def with_search(
    engine: Engine, at: Position, advice: Advice, top: int, progress: Progress
) -> Advice:
    """Return a copy of the advice, with the outcome of best play and the `top` guesses filled in.

    If some words must be given up, the guesses are ranked by their totals on the other words.
    """

    def step(number: int, name: str) -> AbstractContextManager[None]:
        state = f"{capitals(winner)} is safe; {name}" if winner else name
        return engine.reporting(
            lambda: progress(number, 3, f"{state}, {engine.nodes:,} guesses tried")
        )

    winner, least, listed = None, Sacrifice(), answers_alone(engine.game, at)
    with step(0, "deciding"):
        winner = engine.winning_guess(at)
    if not winner:
        with step(1, "weighing the odds"):
            least = sacrifice_at(engine, at)
            core = engine.losing_answers(listed if least.lost.weight else at)
            advice = replace(advice, trap=tuple(engine.smaller_core(replace(at, answers=core))))
            if least.lost.weight:
                return _with_gamble(advice, *best_gamble(engine, at, least))
    with step(1, "trying the answers"):
        to_win = at if winner else listed
        cores = engine.each(lambda answer: engine.losing_core(to_win, answer), advice.answers)
    advice = replace(advice, safe=tuple(answer for answer in advice.answers if not cores[answer]))
    with step(2, "ranking"):
        advice = _with_best(engine, at.without(least.words), advice, top)
    if winner:
        return replace(advice, total=advice.best[0].total)
    return _with_gamble(advice, advice.best[0].guess, least)


def _with_gamble(advice: Advice, guess: str, sacrifice: Sacrifice) -> Advice:
    words = (*advice.answers, *advice.net)
    return replace(
        _with_outcome(advice, sacrifice),
        gamble=Gamble(guess, len(words) - len(sacrifice.words), sacrifice.is_least),
        lost=tuple(word for word in words if word in sacrifice.words),
    )


def _with_outcome(advice: Advice, sacrifice: Sacrifice) -> Advice:
    chance = 1 - sacrifice.lost.weight / advice.weight
    return replace(advice, outcome=Outcome.of(sacrifice), chance=chance)


def _with_last_word(game: Game, at: Position, advice: Advice) -> Advice:
    """Return the advice with the position's only word as its best guess."""
    [word] = at.answers
    with OffListCounter(game, at, advice.off_list) as off_list:
        best = Choice(word, advice.weight, 1)
        return replace(advice, best=(best,), off_list_safe=(off_list.safe_count(word),))


def _with_best(engine: Engine, at: Position, advice: Advice, top: int) -> Advice:
    """Return a copy of the advice, with the `top` guesses of a winning position filled in.

    Up to two more guesses are added. One is the best guess that may be the answer. The other has
    the least total too, and wins with a shorter longest game than those already listed.
    """
    if len(at.answers) == 1:
        return _with_last_word(engine.game, at, advice)
    with OffListCounter(engine.game, at, advice.off_list) as off_list:

        def standing(pair: tuple[int, str]) -> tuple[object, ...]:
            total, guess = pair
            return total, -off_list.safe_count(guess), rarity(guess), guess

        leaders = engine.best_guesses(at, top, ties=True)
        ranked = sorted(leaders, key=standing)[:top]
        if advice.safe and not any(guess in advice.safe for _, guess in ranked):
            answers = engine.best_guesses(at, 1, among=advice.safe, ties=True)
            ranked += sorted(answers, key=standing)[:1]
        best = list(engine.each(lambda pair: _choice(engine, at, *pair), ranked).values())
        least = ranked[0][0]
        worst = min(choice.worst for choice in best if choice.total == least)
        tied = [guess for total, guess in leaders if total == least]
        quickest, ties = _quickest_ties(engine, at, tied, least, worst)
        best += (Choice(guess, least, quickest) for _, guess in sorted(ties, key=standing)[:1])
        best.sort(key=lambda choice: standing((choice.total, choice.guess)))
        counts = tuple(off_list.safe_count(choice.guess) for choice in best)
        return replace(advice, best=tuple(best), off_list_safe=counts)


def _choice(engine: Engine, at: Position, total: int, guess: str) -> Choice:
    """Return a `Choice` for the guess. Its worst case is the lowest limit that keeps its total."""
    for worst in range(2, at.guesses_left):
        if engine.guess_total(replace(at, guesses_left=worst), guess, total + 1):
            return Choice(guess, total, worst)
    return Choice(guess, total, at.guesses_left)


def _quickest_ties(
    engine: Engine, at: Position, tied: Sequence[str], total: int, worst: int
) -> tuple[int, list[tuple[int, str]]]:
    """Return the least worst case of the `tied` guesses, and (total, guess) for each that has it.

    If none is below `worst`, that is returned with an empty list. Only the tied guesses are
    searched, because a lower guess limit never lowers a total.
    """
    found: list[tuple[int, str]] = []
    while worst > 2 and (
        ties := engine.best_guesses(replace(at, guesses_left=worst - 1), len(tied), total + 1, tied)
    ):
        worst, found = worst - 1, ties
    return worst, found


def with_tried(
    engine: Engine, at: Position, advice: Advice, guess: str, progress: Progress
) -> Advice:
    """Return a copy of the advice that compares the player's guess with best play."""
    with engine.reporting(lambda: progress(0, 1, f"{engine.nodes:,} guesses tried")):
        tried, least = sacrifice_after(engine, at, guess), sacrifice_at(engine, at)
        total = None if tried.words else engine.guess_total(at, guess)
        totals = [total, None if least.words else engine.position_total(at)]
    # The guess may be outside the vocabulary, and so do better than the search.
    advice = _with_outcome(advice, min(least, tried, key=lambda sacrifice: sacrifice.lost))
    after = _with_outcome(advice, tried)
    return replace(
        advice,
        total=min(filter(None, totals), default=None),
        tried=Tried(guess, after.wins, total),
        tried_outcome=after.outcome,
        tried_chance=after.chance,
    )
