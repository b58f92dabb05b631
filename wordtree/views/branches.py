"""A tree or a sheet, position by position. It must have been verified."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.model.free_pick import example_game
from wordtree.model.game import Game
from wordtree.model.position import Position, is_won, start_of
from wordtree.model.rules import Move, capitals, pattern_of
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree
from wordtree.verifier.free_play import FreePlay
from wordtree.views.tiles import squares, tiles

SAFE_LEGEND = "* From here on, any answer that still fits is safe to play."
UNLISTED_LEGEND = (
    "Only listed answers are counted. A word with a ? is off the list, but in the net."
)
_FEW = 8  # So few answers are named.


class Turn(NamedTuple):
    """A position, and what the strategy does there."""

    at: Position
    guess: str | None  # None where a sheet leaves the choice free.
    safe: bool  # Whether any word that fits will do from here on.
    listed: list[str]  # The answers that fit. The position also has the other words of the net.


class Reader:
    def __init__(self, strategy: Tree | Sheet, game: Game) -> None:
        self._strategy, self._game, self._free_play = strategy, game, FreePlay(game)
        self._start = start_of(game, free_play=isinstance(strategy, Sheet))

    def follow(self, moves: tuple[Move, ...]) -> Position:
        """Return the position after these moves, which must be the strategy's own."""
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

    def branch(self, at: Position, depth: int, unlisted: bool) -> Iterator[Turn]:
        """Yield a position and those below it, each before its buckets, the heaviest first.

        A bucket with no listed answer is left out, unless `unlisted` is set or `at` has none.
        """
        turn = self._turn(at)
        yield turn
        if depth > 0 and turn.guess:
            buckets = at.buckets(turn.guess)
            for bucket in sorted(buckets, key=lambda b: -self._game.weight_of(b.answers)):
                if unlisted or not turn.listed or self._game.weight_of(bucket.answers):
                    yield from self.branch(bucket, depth - 1, unlisted)

    def game_of(self, answer: str) -> list[Turn]:
        """Return the turns of one game. Each free choice is one that the player might make."""
        *misses, _ = example_game(self._game, self._strategy.guess_after, answer)
        return [*map(self._turn, accumulate(misses, Position.then, initial=self._start))]

    def _turn(self, at: Position) -> Turn:
        safe = not self._free_play.losing_game(at.choices, at.guesses_left)
        listed = [word for word in at.answers if word in self._game.answers]
        return Turn(at, self._strategy.guess_after(at.after), safe, listed)


def branch_lines(turns: list[Turn]) -> Iterator[str]:
    top = len(turns[0].at.after)
    for turn in turns:
        at, guess, safe, _ = turn
        depth = len(at.after) - top
        moves = tiles(at.after[-1:] if depth else at.after) or "start"
        play = capitals(guess) if guess else "any that fits"
        mark = " *" if safe and len(at.answers) > 1 else _lost_mark(at)
        yield f"{'  ' * depth}{moves} {_left(turn)}  {play}{mark}{_named(turn, guess)}"


def game_lines(turns: list[Turn], answer: str) -> Iterator[str]:
    for number, (at, guess, *_) in enumerate(turns, 1):
        word = turns[number].at.after[-1].guess if number < len(turns) else answer
        move = Move(word, pattern_of(word, answer))
        line = f"{number}  {tiles([move])}  {squares(move.pattern)}"
        if number < len(turns):
            after = turns[number]
            mark = " *" if after.safe else ""
            line += f" {_left(after)}{mark}{_named(after, None)}"
        yield line + ("  (a free choice)" if not guess and at.choices[1:] else _lost_mark(at))


def _lost_mark(at: Position) -> str:
    return "  LOST" if at.guesses_left <= 0 else ""


def _left(turn: Turn) -> str:
    return f"{len(turn.listed):5,} left"


def _named(turn: Turn, guess: str | None) -> str:
    """Return the words that fit in brackets, if they are few and the guess is not the only one."""
    words = turn.listed or [f"{word}?" for word in turn.at.answers]
    return f"  ({' '.join(words)})" if len(words) <= _FEW and words != [guess] else ""
