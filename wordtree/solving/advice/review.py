"""Grading a finished game."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import Position, check_legal, is_won, position_after
from wordtree.model.rules import Move, Moves, capitals, fitting, pattern_of
from wordtree.model.words import count_guesses, named_set, rarity

if TYPE_CHECKING:
    from wordtree.engine import Engine

_SQUARES = frozenset("🟩🟧🟨🟦⬛⬜")
_LARGEST_RANKED_START = 500  # Answers. With more, proving the best opener is a job for `best`.


@dataclass(frozen=True)
class Grade:
    """One move, by what could be known then. `left` and the totals are for the position before."""

    guess: str
    pattern: str
    left: int
    total: int | None  # None if no win can be forced after this guess.
    best: str | None  # None if no win could be forced, or for an opener that was not ranked.
    best_total: int | None
    luck: float  # The share of the weight that would have left more, with those that tie as half.
    gave_up_win: bool  # A win could be forced before this guess, but not after it.
    weight: int  # Of the answers left.
    on_list: bool  # If not, no answer fitted, and the words of the guess list stood in.
    common: str | None = None  # Where the best guess is obscure, the best that anyone knows.
    common_total: int | None = None


def read_played(game: Game, played: Moves) -> tuple[Move, ...]:
    """The moves of a game, from moves or from words."""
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


def grade(engine: Engine, game: Game, at: Position, move: Move) -> Grade:
    """`game` is the player's. The engine has another where no answer of that one fits."""
    total = engine.guess_total(at, move.guess)
    could_win = total is not None or not engine.losing_answers(at)
    weight, on_list = engine.game.weight_of(at.answers), engine.game is game
    ranked: list[tuple[int, str]] = []
    if len(at.answers) == 1:
        ranked = [(weight, at.answers[0])]
    elif could_win and (at.after or len(at.answers) <= _LARGEST_RANKED_START):
        ranked = engine.best_guesses(at, 1, ties=True)
        ranked += [(total, move.guess)] if total else []  # It may be outside the vocabulary.
    best_total, best = _first(ranked, move.guess)
    common_total, common = None, None
    if best and best != move.guess and not _is_common(game, best) and len(at.answers) > 1:
        words = [word for word in game.guesses.words if _is_common(game, word)]
        common_total, common = _first(
            engine.best_guesses(at, 1, among=words, ties=True), move.guess
        )
    luck, gave_up_win = _luck(engine.game, at, move), could_win and total is None
    figures = len(at.answers), total, best, best_total, luck, gave_up_win, weight, on_list
    return Grade(move.guess, move.pattern, *figures, common, common_total)


def _first(ranked: list[tuple[int, str]], played: str) -> tuple[int | None, str | None]:
    """Of equals, the word that was played, or else the commonest."""
    ranked = sorted(ranked, key=lambda pair: (pair[0], pair[1] != played, rarity(pair[1]), pair[1]))
    return ranked[0] if ranked else (None, None)


def _is_common(game: Game, word: str) -> bool:
    """Only English lists have obscure words that wordtree can tell."""
    return not game.guesses.is_named or word in named_set("common") or word in game.answers


def _luck(game: Game, at: Position, move: Move) -> float:
    """Where no answer gives the move's pattern, each word of the guess list that does counts 1."""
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
