"""Words that fit but are not listed answers. The real game picks one now and then."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, cached_property, partial

from wordtree.errors import StoppedError
from wordtree.model.game import Game
from wordtree.model.position import Position, position_after
from wordtree.model.rules import Move, buckets_of, fitting
from wordtree.model.words import WordList, commonest_first
from wordtree.solving.engines import Engine, open_engine

_EFFORT = 20_000  # Nodes for one verdict. A word that takes more is not counted as safe.
_MEMORY = 8  # Megabytes.


def position_to_advise(game: Game, moves: tuple[Move, ...]) -> Position:
    """Return the position after these moves. Offensive words are left out, unless only they fit."""
    at = position_after(game, moves)
    return replace(at, answers=[w for w in at.answers if w not in game.avoided] or at.answers)


def off_list_words(game: Game, at: Position) -> tuple[str, ...]:
    """Return the ordinary words that fit the moves but are not in the net, the commonest first."""
    fits = fitting(game.ordinary_words.words, at.after)
    known = set(at.answers)
    return tuple(commonest_first(w for w in fits if w in game.guesses and w not in known))


def game_for(game: Game, at: Position) -> Game:
    """Return the game in which to search this position.

    That is `game` itself, unless none of its answers fits. Then it is a new game, whose answers are
    the words that do fit.
    """
    on_list = any(word in game.answers for word in at.answers)
    return game if on_list else _with_answers(game, at.answers)


def _with_answers(game: Game, answers: Sequence[str]) -> Game:
    """Return a game with the same guesses and rules, and these equally likely answers."""
    return Game(
        answers=WordList("the words that fit", answers),
        guesses=game.guesses,
        mode=game.mode,
        max_guesses=game.max_guesses,
        vocabulary=game.vocabulary,
    )


class OffListCounter(ExitStack):
    """It counts the words off the list that a guess is safe for. Use it in a `with` block.

    Most buckets are too small to lose, so the engine that knows these words is started late.
    """

    def __init__(self, game: Game, at: Position, off_list: Sequence[str]) -> None:
        super().__init__()
        self._game, self._at, self._off_list = game, at, off_list
        self.safe_count: Callable[[str], int] = cache(self._safe_count)

    @cached_property
    def _engine(self) -> Engine:
        game = _with_answers(self._game, [*self._at.answers, *self._off_list])
        return self.enter_context(open_engine(game, 1, _MEMORY))

    def _safe_count(self, guess: str) -> int:
        """Return how many unlisted words can still be won after this guess, with no answer lost."""
        at, count = self._at, int(guess in self._off_list)
        listed = buckets_of(guess, at.answers) if self._off_list else {}
        for pattern, words in buckets_of(guess, self._off_list).items():
            after = (*at.after, Move(guess, pattern))
            bucket = Position(after, listed.get(pattern, []), at.guesses_left - 1)
            count += self._held(bucket, words)
        return count

    def _held(self, bucket: Position, words: Sequence[str]) -> int:
        """Return how many of these words can be added to the bucket, one by one, while it wins."""
        if self._wins(bucket, words):
            return len(words)
        held: list[str] = []
        for word in words:
            if self._wins(bucket, [*held, word]):
                held.append(word)
        return len(held)

    def _wins(self, bucket: Position, more: Sequence[str]) -> bool:
        at = replace(bucket, answers=sorted([*bucket.answers, *more]))
        if len(at.answers) <= at.guesses_left or at.guesses_left <= 1:
            return len(at.answers) <= at.guesses_left
        with suppress(StoppedError):
            return not self._engine.within(_EFFORT, partial(self._engine.losing_answers, at))
        return False
