"""A position in plain words, and the one that a player's moves lead to."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.rules import (
    GREEN,
    GREY,
    YELLOW,
    Move,
    broken_rule,
    buckets_of,
    capitals,
    fitting,
)
from wordtree.model.words import count_guesses

_SUGGESTIONS = 3


@dataclass(frozen=True)
class Position:
    """The moves so far, the words that fit them in alphabetical order, and the guesses left.

    `answers` may yet be the answer: they are the net's words. Only a sheet has `others`, the
    rest of the free set, which the player may pick but the game will not.
    """

    after: tuple[Move, ...]
    answers: Sequence[str] = field(hash=False)  # A list has no hash. The moves are enough for one.
    guesses_left: int
    others: Sequence[str] = field(default=(), hash=False)

    @property
    def choices(self) -> Sequence[str]:
        """What a player who is left free may pick."""
        return sorted([*self.answers, *self.others]) if self.others else self.answers

    def buckets(self, guess: str) -> list[Position]:
        """Return the positions that a guess leads to unless it is the answer, the largest first."""
        buckets = sorted(buckets_of(guess, self.answers).items(), key=lambda b: (-len(b[1]), b[0]))
        others, left = buckets_of(guess, self.others), self.guesses_left - 1
        return [
            Position((*self.after, Move(guess, pattern)), answers, left, others.get(pattern, ()))
            for pattern, answers in buckets
        ]

    def then(self, move: Move) -> Position:
        """Return the position after one move. It has no answers if none gives that pattern."""
        answers, others = fitting(self.answers, [move]), fitting(self.others, [move])
        return Position((*self.after, move), answers, self.guesses_left - 1, others or ())

    def without(self, words: Container[str]) -> Position:
        """Return the same position, for a game in which these words can't be the answer."""
        return replace(self, answers=[word for word in self.answers if word not in words])


def start_of(game: Game, free_play: bool = False) -> Position:
    others = [word for word in game.free.words if word not in game.net] if free_play else ()
    return Position((), game.net.words, game.max_guesses, others or ())


def is_won(moves: Sequence[Move]) -> bool:
    return bool(moves) and set(moves[-1].pattern) == {GREEN}


def check_legal(game: Game, guess: str, moves: tuple[Move, ...]) -> None:
    game.check_guess(guess)
    if broken := broken_rule(guess, moves, game.mode):
        where = " ".join(map(str, moves))
        raise InputError(
            f"{capitals(guess)} is illegal in {game.mode} mode after {where}, as {broken}"
        )


def position_after(game: Game, moves: tuple[Move, ...]) -> Position:
    """Return the position after these moves, or refuse moves that can't have happened.

    If no word of the net fits, the words of the guess list that do fit stand in for it.
    """
    if len(moves) > game.max_guesses:
        limit = count_guesses(game.max_guesses)
        raise InputError(f"there are {len(moves)} moves, but the limit is {limit}")
    words: Sequence[str] = game.guesses.words
    for turn, move in enumerate(moves):
        if is_won(moves[:turn]):
            raise InputError(f"the game was won at {moves[turn - 1]}, before {move}")
        check_legal(game, move.guess, moves[:turn])
        if not (words := fitting(words, [move])):
            raise InputError(_conflict(game, moves, turn))
    answers = [word for word in words if word in game.net]
    return Position(moves, answers or words, game.max_guesses - len(moves))


def _conflict(game: Game, moves: tuple[Move, ...], turn: int) -> str:
    """Return why no word fits this move, and what may have been meant."""
    move = moves[turn]
    tiles = list(zip(*move, strict=True))
    problem = f"no word can give {move}"
    for place, (letter, colour) in enumerate(tiles):
        if colour == YELLOW and (letter, GREY) in tiles[:place]:
            problem += f": a grey {capitals(letter)} never comes before a yellow {capitals(letter)}"
            break
    else:
        problem += f" after {' '.join(map(str, moves[:turn]))}" if turn else ""
    near = _nearest(game, moves, turn) or _nearest(game, moves[: turn + 1], turn)
    return f"{problem}. Did you mean {' or '.join(map(str, near))}?" if near else problem


def _nearest(game: Game, moves: tuple[Move, ...], turn: int) -> list[Move]:
    """Return the smallest changes to one move after which some answer fits all the moves."""
    found = []
    for i, (guess, typed) in enumerate(moves):
        others = [move for move in moves[:i] + moves[i + 1 :] if move.guess in game.guesses]
        answers = fitting(game.answers.words, others) if guess in game.guesses else []
        for pattern, bucket in buckets_of(guess, answers).items():
            changes = sum(a != b for a, b in zip(typed, pattern, strict=True))
            found.append((changes, i != turn, -len(bucket), Move(guess, pattern)))
    return [near[-1] for near in sorted(found)[:_SUGGESTIONS]]
