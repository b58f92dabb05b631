"""A tree or a sheet, position by position. It must have been verified."""

from collections.abc import Iterator
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import Position, is_won, start_of
from wordtree.model.rules import Move, capitals, pattern_of
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree
from wordtree.verifier.free_play import FreePlay
from wordtree.views.tiles import squares, tiles

SAFE_LEGEND = "* From here on, any answer that still fits is safe to play."
_FEW = 8  # So few answers are named.


class Step(NamedTuple):
    at: Position
    guess: str | None  # None where a sheet leaves the choice free.
    safe: bool


class Reader:
    def __init__(self, strategy: Tree | Sheet, game: Game) -> None:
        self._strategy, self._game, self._free_play = strategy, game, FreePlay(game)
        self._start = start_of(game, free_play=isinstance(strategy, Sheet))

    def follow(self, moves: tuple[Move, ...]) -> Position:
        """The position after these moves, which must be the strategy's own."""
        at = self._start
        for move in moves:
            guess = self._strategy.guess_after(at.after)
            if move.guess not in ([guess] if guess else at.choices):
                where = f"after {' '.join(map(str, at.after))}" if at.after else "first"
                free = "a free word that fits" if self._game.id.free else "an answer that fits"
                raise InputError(
                    f"it plays {capitals(guess) if guess else free} {where}, not "
                    f"{capitals(move.guess)}. For advice off the strategy, use `wordtree next`"
                )
            if is_won([move]):
                raise InputError(f"the game is over at {move}")
            at = at.then(move)
            if not at.answers:
                raise InputError(
                    f"no answer left gives {move}. `wordtree next` offers near patterns"
                )
        return at

    def branch(self, at: Position, depth: int) -> Iterator[Step]:
        """A position and those below it. Each comes before its buckets, the heaviest first."""
        step = self._step(at)
        yield step
        if depth > 0 and step.guess:
            buckets = at.buckets(step.guess)
            for bucket in sorted(buckets, key=lambda b: -self._game.weight_of(b.answers)):
                yield from self.branch(bucket, depth - 1)

    def game_of(self, answer: str) -> Iterator[Step]:
        """Where the choice is free, the first answer that fits is played."""
        self._game.check_answer(answer)
        step = self._step(self._start)
        yield step
        while (guess := step.guess or step.at.answers[0]) != answer:
            step = self._step(step.at.then(Move(guess, pattern_of(guess, answer))))
            yield step

    def _step(self, at: Position) -> Step:
        safe = self._free_play.is_safe(at.choices, at.guesses_left)
        return Step(at, self._strategy.guess_after(at.after), safe)


def branch_lines(steps: list[Step]) -> Iterator[str]:
    top = len(steps[0].at.after)
    for at, guess, safe in steps:
        depth = len(at.after) - top
        moves = tiles(at.after[-1:] if depth else at.after) or "start"
        play = capitals(guess) if guess else "any that fits"
        mark = " *" if safe and len(at.answers) > 1 else _lost_mark(at)
        yield f"{'  ' * depth}{moves} {len(at.answers):5,} left  {play}{mark}{_named(at, guess)}"


def game_lines(steps: list[Step], answer: str) -> Iterator[str]:
    for turn, (at, guess, _) in enumerate(steps, 1):
        move = Move(guess or at.answers[0], pattern_of(guess or at.answers[0], answer))
        line = f"{turn}  {tiles([move])}  {squares(move.pattern)}"
        if turn < len(steps):
            after = steps[turn]
            mark = " *" if after.safe else ""
            line += f" {len(after.at.answers):5,} left{mark}{_named(after.at, None)}"
        yield line + ("  (a free choice)" if not guess and at.choices[1:] else _lost_mark(at))


def _lost_mark(at: Position) -> str:
    return "  LOST" if at.guesses_left <= 0 else ""


def _named(at: Position, guess: str | None) -> str:
    is_plain = list(at.answers) == [guess]
    return f"  ({' '.join(at.answers)})" if len(at.answers) <= _FEW and not is_plain else ""
