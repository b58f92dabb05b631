"""Exact advice from any position."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import Position, is_won, position_after
from wordtree.model.rules import parse_move
from wordtree.model.words import WordList
from wordtree.solving.trees import DEFAULT_MEMORY, Progress, no_progress, open_search

if TYPE_CHECKING:
    from wordtree.engine.study import Study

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

    @property
    def wins(self) -> bool:
        return self.total is not None


def advise(
    moves: str | Iterable[str],
    game: Game | None = None,
    top: int = 5,
    *,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> Advice:
    """The best guesses after moves such as "raise:y..yG".

    Beyond the `top`, `best` also has the best fitting answer, and of the guesses that tie for the
    least total, one with the least worst case.
    """
    if top < 1:
        raise InputError("the number of guesses to list must be 1 or more")
    game = game or Game()
    texts = moves.split() if isinstance(moves, str) else moves
    at = position_after(game, tuple(map(parse_move, texts)))
    answers = tuple(at.answers)
    advice = Advice(answers, answers[0] in game.answers, at.guesses_left, None)
    if is_won(at.after):
        return replace(advice, total=0)
    if at.guesses_left == 0:
        return advice
    if len(answers) == 1:
        return replace(advice, total=1, best=(Choice(answers[0], 1, 1),), safe=answers)
    # The other answers no longer matter, and without them the engine is ready sooner.
    with open_search(game.with_lists(WordList("fitting", answers)), threads, memory) as study:
        return _advise(study, at, top, advice, progress)


def _advise(study: Study, at: Position, top: int, advice: Advice, progress: Progress) -> Advice:
    def step(number: int, name: str) -> Callable[[], None]:
        return lambda: progress(number, 4, f"{name}, {study.crew.nodes:,} guesses tried")

    crew = study.crew
    if core := crew.alone(lambda: study.losing_answers(at), step(0, "deciding")):
        trap = study.smaller_core(replace(at, answers=core))
        gamble = crew.alone(lambda: _best_gamble(study, at), step(2, "weighing the odds"))
        return replace(advice, trap=tuple(trap), gamble=gamble)
    cores = crew.each(lambda answer: study.losing_core(at, answer), at.answers, step(1, "deciding"))
    safe = tuple(answer for answer in at.answers if not cores[answer])

    ranked = study.rank(at, top, step(2, "ranking"))
    if safe and not any(guess in safe for _, guess in ranked):
        ranked += study.rank(at, 1, step(2, "ranking"), fitting_only=True)
    choices = crew.each(lambda pair: _choice(study, at, *pair), ranked, step(3, "worst cases"))
    best = list(choices.values())
    least = ranked[0][0]
    worst = min(choice.worst for choice in best if choice.total == least)
    if quicker := _quickest_tie(study, at, least, worst, step(3, "worst cases")):
        best.append(quicker)
    best.sort(key=lambda choice: (choice.total, choice.guess))
    return replace(advice, total=least, best=tuple(best), safe=safe)


def _choice(study: Study, at: Position, total: int, guess: str) -> Choice:
    """The least worst case is the lowest guess limit that leaves the total as it is."""
    for worst in range(2, at.guesses_left):
        if study.guess_total(replace(at, guesses_left=worst), guess, total + 1):
            return Choice(guess, total, worst)
    return Choice(guess, total, at.guesses_left)


def _quickest_tie(
    study: Study, at: Position, total: int, worst: int, on_wait: Callable[[], None]
) -> Choice | None:
    """A guess with this total and the least worst case, if that is below `worst`."""
    found = None
    for limit in range(worst - 1, 1, -1):
        ties = study.rank(replace(at, guesses_left=limit), 1, on_wait, limit=total + 1)
        if not ties:
            break
        found = Choice(ties[0][1], total, limit)
    return found


def _best_gamble(study: Study, at: Position, width: int = _GAMBLES_TRIED) -> Gamble:
    """For a position that loses: of the guesses that split it best, the one that saves the most.

    No guess does better if just one answer is lost. Nor with two guesses left, when each bucket
    saves one answer.
    """
    if at.guesses_left == 1:
        return Gamble(at.answers[0], 1, True)

    def found_in(bucket: Position) -> int:
        if not study.losing_answers(bucket):
            return len(bucket.answers)
        return _best_gamble(study, bucket, max(width // 2, 1)).found

    best = Gamble("", 0, False)
    for guess in study.best_splits(at, 1 if at.guesses_left == 2 else width):
        found = (guess in at.answers) + sum(map(found_in, at.buckets(guess)))
        if found > best.found:
            best = Gamble(guess, found, at.guesses_left == 2 or found == len(at.answers) - 1)
        if best.proven_best:
            break
    return best
