"""Grading a finished game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game, count_guesses
from wordtree.model.position import Position, check_legal, start_of
from wordtree.model.rules import Move, capitals, clean_word, pattern_of
from wordtree.model.words import WordList
from wordtree.solving.trees import DEFAULT_MEMORY, Progress, no_progress, open_search

if TYPE_CHECKING:
    from wordtree.engine.study import Study

_LARGEST_RANKED_START = 500  # Answers. With more, proving the best opener is a job for `best`.


@dataclass(frozen=True)
class Grade:
    """One move. `left` and the totals are for the position before it."""

    guess: str
    pattern: str
    left: int
    total: int | None  # None if no win can be forced after this guess.
    best: str | None  # None if no win could be forced, or for an opener that was not ranked.
    best_total: int | None
    luck: float  # The share of answers that would have left more, with those that tie as half.
    gave_up_win: bool  # A win could be forced before this guess, but not after it.


def review(
    words: str | Iterable[str],
    game: Game | None = None,
    *,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = no_progress,
) -> list[Grade]:
    """Grade the guesses of a game, whose last word is the answer.

    A game that was lost has the answer after its last guess. An answer that the list lacks is
    added to it.
    """
    game = game or Game()
    guesses = [clean_word(word) for word in (words.split() if isinstance(words, str) else words)]
    moves = _moves_of(game, guesses)
    if guesses[-1] not in game.answers:
        game = game.with_lists(WordList(game.answers.name, [*game.answers.words, guesses[-1]]))
    at, grades = start_of(game), list[Grade]()
    with open_search(game, threads, memory) as study:

        def report() -> None:
            progress(len(grades), len(moves), f"{study.crew.nodes:,} guesses tried")

        for move in moves:
            grades.append(_grade(study, at, move, report))
            at = at.then(move)
    return grades


def _moves_of(game: Game, guesses: list[str]) -> tuple[Move, ...]:
    if not guesses:
        raise InputError("a game has at least one word, its answer")
    answer, moves = guesses[-1], tuple[Move, ...]()
    game.check_guess(answer)
    if answer in guesses[:-1]:
        raise InputError(
            f"the last word must be the answer, but {capitals(answer)} also comes earlier"
        )
    if len(guesses) > game.max_guesses + 1:
        limit = count_guesses(game.max_guesses)
        raise InputError(f"there are {len(guesses)} words, but the limit is {limit}")
    for guess in guesses[: game.max_guesses]:
        check_legal(game, guess, moves)
        moves += (Move(guess, pattern_of(guess, answer)),)
    return moves


def _grade(study: Study, at: Position, move: Move, on_wait: Callable[[], None]) -> Grade:
    total = study.crew.alone(lambda: study.guess_total(at, move.guess, None), on_wait)
    could_win = total is not None or not study.crew.alone(lambda: study.losing_answers(at), on_wait)
    best_total, best = None, None
    if len(at.answers) == 1:
        best_total, best = 1, at.answers[0]
    elif could_win and (at.after or len(at.answers) <= _LARGEST_RANKED_START):
        [(best_total, best)] = study.rank(at, 1, on_wait)
        best = move.guess if total == best_total else best
    gave_up_win = could_win and total is None
    return Grade(*move, len(at.answers), total, best, best_total, _luck(at, move), gave_up_win)


def _luck(at: Position, move: Move) -> float:
    sizes = {bucket.after[-1]: len(bucket.answers) for bucket in at.buckets(move.guess)}
    left = sizes.get(move, 0)
    more = sum(size for size in sizes.values() if size > left)
    same = sum(size for size in sizes.values() if size == left) if left else 1
    return round((more + same / 2) / len(at.answers), 4)
