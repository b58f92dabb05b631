"""Grading a finished game."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game, count_guesses
from wordtree.model.position import Position, check_legal, position_after, start_of
from wordtree.model.rules import Move, Moves, capitals, pattern_of
from wordtree.model.words import WordList
from wordtree.progress import Progress

if TYPE_CHECKING:
    from wordtree.engine import Engine

_SQUARES = frozenset("🟩🟧🟨🟦⬛⬜")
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


def read_played(game: Game, played: Moves) -> tuple[Game, tuple[Move, ...]]:
    """The moves of a game, from moves or from words; and the game, with an answer that it lacks."""
    items = played.split() if isinstance(played, str) else list(played)
    texts = [item for item in items if isinstance(item, str) and ":" not in item]
    if not (_SQUARES - game.guesses.alphabet).isdisjoint("".join(texts)):
        hard = ". Its star means --hard" if re.search(r"/\d\*", " ".join(texts)) else ""
        raise InputError(
            "share text has your colours but not your words: "
            f"in its place give each guess, and the answer last{hard}"
        )
    if words := list(map(game.spelt, texts)):
        if len(words) < len(items):
            raise InputError("give every guess with its colours, as raise:y..yG, or none")
        moves, answers = _moves_of(game, words), words[-1:]
    elif not (moves := game.moves(items)):
        raise InputError("a game has at least one word, its answer")
    else:
        answers = list(position_after(game, moves).answers)
    if not any(answer in game.answers for answer in answers):
        game = game.changed(answers=WordList(game.answers.name, [*game.answers.words, *answers]))
    return game, moves


def grade_moves(engine: Engine, moves: tuple[Move, ...], progress: Progress) -> list[Grade]:
    at, grades = start_of(engine.game), list[Grade]()

    def report() -> None:
        progress(len(grades), len(moves), f"{engine.nodes:,} guesses tried")

    with engine.reporting(report):
        for move in moves:
            grades.append(_grade(engine, at, move))
            at = at.then(move)
    return grades


def _moves_of(game: Game, guesses: list[str]) -> tuple[Move, ...]:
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


def _grade(engine: Engine, at: Position, move: Move) -> Grade:
    total = engine.guess_total(at, move.guess)
    could_win = total is not None or not engine.losing_answers(at)
    best_total, best = None, None
    if len(at.answers) == 1:
        best_total, best = 1, at.answers[0]
    elif could_win and (at.after or len(at.answers) <= _LARGEST_RANKED_START):
        [(best_total, best)] = engine.best_guesses(at, 1)
        best = move.guess if total == best_total else best
    gave_up_win = could_win and total is None
    return Grade(*move, len(at.answers), total, best, best_total, _luck(at, move), gave_up_win)


def _luck(at: Position, move: Move) -> float:
    sizes = {bucket.after[-1]: len(bucket.answers) for bucket in at.buckets(move.guess)}
    left = sizes.get(move, 0)
    more = sum(size for size in sizes.values() if size > left)
    same = sum(size for size in sizes.values() if size == left) if left else 1
    return round((more + same / 2) / len(at.answers), 4)
