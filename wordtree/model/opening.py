"""Forced moves: reading an opening and its pins, and finding the positions that they force."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.position import Position, check_legal, start_of
from wordtree.model.rules import GREEN, Move, buckets_of, capitals
from wordtree.model.tree import Pin, Request
from wordtree.model.words import count_guesses


@dataclass(frozen=True)
class Forced:
    """A position whose guess is forced.

    The buckets whose next guess is forced too are in `then`. `rest` has the answers of the others.
    """

    rest: Position
    guess: str
    then: dict[str, Forced]

    @property
    def left(self) -> int:
        """The number of words that may be the answer here."""
        return len(self.rest.answers) + sum(below.left for below in self.then.values())

    def walk(self) -> Iterator[Forced]:
        """Yield this move and every forced move below it."""
        yield self
        for below in self.then.values():
            yield from below.walk()

    @property
    def goes_on(self) -> bool:
        """Whether the guess leaves any answer for a search to find."""
        return any(answer != self.guess for answer in self.rest.answers)

    def without(self, lost: Set[str]) -> Forced:
        """Return the same moves, for a game that lacks these answers."""
        then = {pattern: below.without(lost) for pattern, below in self.then.items()}
        return Forced(self.rest.without(lost), self.guess, then)

    def extended(self, guess_at: Callable[[Position], str | None]) -> Forced:
        """Return these moves, followed by each guess that `guess_at` names below them."""
        then, taken = dict(self.then), set[str]()
        for bucket in self.rest.buckets(self.guess):
            if guess := guess_at(bucket):
                then[bucket.after[-1].pattern] = Forced(bucket, guess, {})
                taken.update(bucket.answers)
        then = {pattern: below.extended(guess_at) for pattern, below in then.items()}
        return Forced(self.rest.without(taken), self.guess, then)

    def open_positions(self) -> list[Position]:
        """Return each position after the forced moves that has more words than guesses left."""
        buckets = (bucket for play in self.walk() for bucket in play.rest.buckets(play.guess))
        return [bucket for bucket in buckets if len(bucket.choices) > bucket.guesses_left]


def make_request(
    game: Game, opening: str | Iterable[str], pins: Iterable[str | Pin], strategy: str = "any"
) -> Request:
    """Return the request for an opening such as "raise,clout", and pins as "raise:..... clout"."""
    if isinstance(opening, str):
        opening = opening.split(",")
    words = tuple(map(game.spelt, opening))
    if not words or not all(words):
        raise InputError("an opening is a word, or several with commas between: raise,clout")
    parsed = {
        _parse_pin(game, str(pin)) for pin in ([pins] if isinstance(pins, str | Pin) else pins)
    }
    return Request(words, tuple(sorted(parsed)), strategy)


def _parse_pin(game: Game, text: str) -> Pin:
    *moves, word = game.spelt(text).split() or [""]
    if not moves or ":" in word:
        raise InputError(f'"{text}" is not a pin: give moves, then a word, as "raise:..... clout"')
    return Pin(game.moves(moves), word)


def forced_moves(game: Game, request: Request, free_play: bool = False) -> Forced:
    """Return the moves that a request forces, or refuse it if it can't be played."""
    for word in request.opening:
        game.check_guess(word)
    if len(request.opening) > game.max_guesses:
        limit = count_guesses(game.max_guesses)
        raise InputError(f"the opening has {len(request.opening)} words, but the limit is {limit}")
    pinned = _pinned_guesses(game, request)

    def forced_guess(at: Position) -> str | None:
        if guess := request.opening_guess(at.after, game.mode) or pinned.get(at.after):
            check_legal(game, guess, at.after)
        return guess

    top = Forced(start_of(game, free_play), request.opening[0], {})
    return top.extended(forced_guess) if request.opening[1:] or pinned else top


def _pinned_guesses(game: Game, request: Request) -> dict[tuple[Move, ...], str]:
    """Return the guess that a pin forces after some moves: its word, or one on the way to it."""
    pinned: dict[tuple[Move, ...], str] = {}
    for pin in request.pins:
        guesses = [*(move.guess for move in pin.after), pin.play]
        for turn, guess in enumerate(guesses):
            game.check_guess(guess)
            opening = request.opening_guess(pin.after[:turn], game.mode)
            if opening and guess != opening:
                raise InputError(
                    f'the pin "{pin}" conflicts with the opening, which plays {capitals(opening)}'
                )
            if (other := pinned.setdefault(pin.after[:turn], guess)) != guess:
                raise InputError(f'the pin "{pin}" conflicts with one that plays {capitals(other)}')
        _check_reachable(game, pin)
    return pinned


def _check_reachable(game: Game, pin: Pin) -> None:
    if len(pin.after) >= game.max_guesses:
        raise InputError(f'the pin "{pin}" is past the limit of {count_guesses(game.max_guesses)}')
    answers: Sequence[str] = game.net.words
    for move in pin.after:
        answers = buckets_of(move.guess, answers).get(move.pattern, [])
        if not answers:
            cause = "the game ends at" if set(move.pattern) == {GREEN} else "no answer left gives"
            raise InputError(f'the pin "{pin}" is never reached: {cause} {move}')
