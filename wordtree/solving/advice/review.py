"""Grading the moves of a finished game."""

import re
from dataclasses import dataclass, replace
from typing import Any

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.position import Position, check_legal, is_won, position_after
from wordtree.model.rules import Move, Moves, capitals, fitting, pattern_of
from wordtree.model.words import count_guesses
from wordtree.solving.advice.outcome import (
    Outcome,
    answers_alone,
    best_gamble,
    common_words,
    quickest_guess,
    sacrifice_after,
    sacrifice_at,
)
from wordtree.solving.engines import Engine
from wordtree.solving.losses.fewest_lost import Sacrifice

_SQUARES = frozenset("🟩🟧🟨🟦🟪⬛⬜")
_LARGEST_RANKED_START = 500  # Answers. With more, proving the best opener is a job for `best`.


@dataclass(frozen=True, repr=False)
class Grade:
    """One move, judged by what could be known then. `docs/advice.md` explains each field."""

    guess: str
    pattern: str
    left: int
    total: int | None = None  # None unless a win on the whole net can be forced after this guess.
    best: str | None = None  # None for an opener that was not ranked.
    best_total: int | None = None
    luck: float = 0.0
    gave_up_win: bool = False  # The move's outcome is worse than the best.
    weight: int = 0  # Of the answers left.
    on_list: bool = True  # If not, no answer fitted, and the other words that did stood in.
    common: str | None = None  # Where the best guess is obscure, the best that anyone knows.
    common_total: int | None = None
    outcome: Outcome = Outcome.WIN
    best_outcome: Outcome = Outcome.WIN
    mean: float | None = None  # The guesses to come, if every listed answer can still be won.
    best_mean: float | None = None
    chance: float | None = 1.0  # Of a win. This and `lost` are None for an unranked opener's loss.
    best_chance: float | None = 1.0
    lost: int | None = 0  # The number of words that must be given up.
    best_lost: int | None = 0

    def __repr__(self) -> str:
        best = f", best {capitals(self.best)}" if self.best else ""
        return f"<Grade: {self.guess}:{self.pattern}, {self.left:,} left, {self.outcome}{best}>"

    @property
    def wasted(self) -> float:
        """How many guesses the best move would have saved, on average."""
        if self.mean is None or self.best_mean is None:
            return 0.0
        return max(self.mean - self.best_mean, 0.0)


def read_played(game: Game, played: Moves) -> tuple[Move, ...]:
    """Return the moves of a game that is given as moves, or as words with the answer last."""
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
        return _moves_of(game, words)
    if not (moves := game.moves(items)):
        raise InputError("a game has at least one word, its answer")
    position_after(game, moves)  # This refuses moves that can't have happened.
    return moves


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


def grade_move(
    engine: Engine, game: Game, at: Position, move: Move, starts: dict[GameId, Outcome]
) -> Grade:
    """Return the `Grade` of a move that was played in this position of the player's `game`.

    If no answer fits, the engine is for another game, whose answers are the words that do. `starts`
    is a cache of each game's best outcome from the start, which takes long to find.
    """
    answers = answers_alone(engine.game, at).answers
    grade = Grade(
        *move,
        left=len(answers),
        luck=_luck(engine.game, at, move),
        weight=engine.game.weight_of(answers),
        on_list=answers[0] in game.answers,
    )
    is_ranked = at.after or len(answers) <= _LARGEST_RANKED_START
    grade = _ranked(engine, at, grade) if is_ranked else _unranked(engine, at, grade, starts)
    if grade.best in game.avoided.words and grade.best != move.guess:
        grade = replace(grade, best=None)
    return replace(grade, gave_up_win=grade.outcome != grade.best_outcome)


def _unranked(engine: Engine, at: Position, grade: Grade, starts: dict[GameId, Outcome]) -> Grade:
    """Return an opener's grade with its total or its outcome filled in.

    Unlike a later move, it is not compared with the best guess, which would take too long to find.
    """
    if total := engine.guess_total(at, grade.guess):
        return replace(grade, total=total, mean=total / grade.weight)
    listed = answers_alone(engine.game, at)
    loses_listed = engine.losing_core(listed, grade.guess)
    outcome = Outcome.NO_SURE_WIN if loses_listed else Outcome.WIN_ON_LIST
    grade = replace(grade, outcome=outcome, chance=None if loses_listed else 1.0, lost=None)
    rules = replace(engine.game.id, weights=None)  # An outcome is the same on every day's weights.
    if rules not in starts:
        outcomes = (Outcome.WIN, at), (Outcome.WIN_ON_LIST, listed)
        won = (outcome for outcome, words in outcomes if not engine.losing_answers(words))
        starts[rules] = next(won, Outcome.NO_SURE_WIN)
    if starts[rules] == Outcome.WIN:
        return grade
    if starts[rules] == outcome == Outcome.NO_SURE_WIN:
        return replace(grade, best_outcome=outcome, best_chance=None, best_lost=None)
    return replace(grade, best_outcome=Outcome.WIN_ON_LIST, best_lost=None)


def _ranked(engine: Engine, at: Position, grade: Grade) -> Grade:
    """Return the grade with two sets of figures filled in: the played move's and the best move's.

    The played move counts as the best, unless another is proven to lose less or has a lower total.
    """
    guess, played = grade.guess, sacrifice_after(engine, at, grade.guess)
    least = sacrifice_at(engine, at) if played.words else played
    # The guess may be outside the vocabulary, and so lose less than the search.
    least = min(least, played, key=lambda sacrifice: sacrifice.lost)
    loses_more, rest = least.lost < played.bound, at.without(least.words)
    total = best_total = None
    if not played.lost.weight:
        total = engine.guess_total(rest, guess)
        total = total or engine.guess_total(at.without(played.words), guess)
    if least.lost.weight:
        best = best_gamble(engine, at, least)[0] if loses_more else guess
    else:
        found = quickest_guess(engine, rest)
        if total and not loses_more and not (found and found[0] < total):
            found = total, guess
        assert found
        best_total, best = found
    grade = replace(grade, best=best, **_figures("", played, total, grade.weight))
    return _with_common(
        engine, at, replace(grade, **_figures("best_", least, best_total, grade.weight))
    )


def _with_common(engine: Engine, at: Position, grade: Grade) -> Grade:
    """Return the grade, with the best common word added if the best guess is an obscure one."""
    if not grade.best_total or grade.best == grade.guess or len(at.answers) == 1:
        return grade
    common = common_words(engine.game)
    if grade.best in common or not (found := quickest_guess(engine, at, common)):
        return grade
    is_as_good = grade.guess in common and grade.total == found[0]
    return replace(grade, common=grade.guess if is_as_good else found[1], common_total=found[0])


def _figures(prefix: str, sacrifice: Sacrifice, total: int | None, weight: int) -> dict[str, Any]:
    """Return some fields of a `Grade` as a dictionary, with `prefix` before each field's name."""
    figures = {
        "outcome": Outcome.of(sacrifice),
        "total": None if sacrifice.words else total,
        "mean": total and total / weight,
        "chance": 1 - sacrifice.lost.weight / weight,
        "lost": len(sacrifice.words),
    }
    return {prefix + name: figure for name, figure in figures.items()}


def _luck(game: Game, at: Position, move: Move) -> float:
    """Return the chance that the answer would have left the player more than it did.

    What is left is measured by weight, and an equal weight counts half. If no listed answer gives
    the move's pattern, each guess that gives it weighs 1.
    """
    weights = {
        bucket.after[-1]: game.weight_of(bucket.answers) for bucket in at.buckets(move.guess)
    }
    if is_won([move]):
        more, same = sum(weights.values()), game.weight(move.guess)
    else:
        left = weights.get(move) or len(fitting(game.guesses.words, [*at.after, move]))
        more = sum(weight for weight in weights.values() if weight > left)
        same = sum(weight for weight in weights.values() if weight == left)
    return round((more + same / 2) / game.weight_of(at.answers), 4)
