"""Forced moves: reading an opening and its pins, and finding the positions that they force."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wordtree.errors import InputError
from wordtree.game import Game, count_guesses
from wordtree.rules import GREEN, Move, broken_rule, buckets_of, parse_move
from wordtree.tree import Pin, Request
from wordtree.words import clean_word


@dataclass(frozen=True)
class Forced:
    """A position whose guess is forced.

    The buckets whose next guess is forced too are in `then`. The answers of the others are `free`.
    """

    after: tuple[Move, ...]
    guess: str
    left: int
    free: Sequence[str]
    then: dict[str, Forced]

    def walk(self) -> Iterator[Forced]:
        yield self
        for below in self.then.values():
            yield from below.walk()


def make_request(opening: str | Iterable[str], pins: Iterable[str], optimal: bool) -> Request:
    """Read an opening such as "raise,clout", and pins such as "raise:..... clout"."""
    if isinstance(opening, str):
        opening = opening.split(",")
    words = tuple(map(clean_word, opening))
    if not words or not all(words):
        raise InputError("an opening is a word, or several with commas between: raise,clout")
    parsed = {_parse_pin(pin) for pin in ([pins] if isinstance(pins, str) else pins)}
    return Request(words, tuple(sorted(parsed)), "optimal" if optimal else "any")


def _parse_pin(text: str) -> Pin:
    *moves, word = clean_word(text).split() or [""]
    if not moves or ":" in word:
        raise InputError(f'"{text}" is not a pin: give moves, then a word, as "raise:..... clout"')
    return Pin(tuple(map(parse_move, moves)), word)


def forced_moves(game: Game, request: Request) -> Forced:
    """The top of the tree, as far as the request decides it. Refuses one that can't be played."""
    for word in request.opening:
        game.check_guess(word)
    if len(request.opening) > game.max_guesses:
        limit = count_guesses(game.max_guesses)
        raise InputError(f"the opening has {len(request.opening)} words, but the limit is {limit}")
    pinned = _pinned_guesses(game, request)

    def guess_after(moves: tuple[Move, ...]) -> str | None:
        return (
            request.opening[len(moves)] if len(moves) < len(request.opening) else pinned.get(moves)
        )

    def forced(moves: tuple[Move, ...], guess: str, answers: Sequence[str]) -> Forced:
        if broken := broken_rule(guess, moves, game.mode):
            in_opening = len(moves) < len(request.opening)
            where = " ".join(map(str, moves))
            raise InputError(
                f"{guess.upper()} is illegal in {game.mode} mode after {where}, "
                f"as {broken}" + (". Use --pin to play it only where it is legal" * in_opening)
            )
        if len(moves) + 1 >= len(request.opening) and moves not in pinned:
            return Forced(moves, guess, len(answers), answers, {})
        free, then = set(answers), {}
        for pattern, bucket in buckets_of(guess, answers).items():
            after = (*moves, Move(guess, pattern))
            if word := guess_after(after):
                then[pattern] = forced(after, word, bucket)
                free.difference_update(bucket)
        return Forced(moves, guess, len(answers), sorted(free), then)

    return forced((), request.opening[0], game.answers.words)


def _pinned_guesses(game: Game, request: Request) -> dict[tuple[Move, ...], str]:
    """By position, the guess that a pin forces: its word, and each guess on the way to it."""
    pinned: dict[tuple[Move, ...], str] = {}
    for pin in request.pins:
        guesses = [*(move.guess for move in pin.after), pin.play]
        for turn, guess in enumerate(guesses):
            game.check_guess(guess)
            if turn < len(request.opening) and guess != request.opening[turn]:
                opening = request.opening[turn].upper()
                raise InputError(
                    f'the pin "{pin}" conflicts with the opening, which plays {opening}'
                )
            if (other := pinned.setdefault(pin.after[:turn], guess)) != guess:
                raise InputError(f'the pin "{pin}" conflicts with one that plays {other.upper()}')
        _check_reachable(game, pin)
    return pinned


def _check_reachable(game: Game, pin: Pin) -> None:
    if len(pin.after) >= game.max_guesses:
        raise InputError(f'the pin "{pin}" is past the limit of {count_guesses(game.max_guesses)}')
    answers: Sequence[str] = game.answers.words
    for move in pin.after:
        answers = buckets_of(move.guess, answers).get(move.pattern, [])
        if not answers:
            cause = "the game ends at" if set(move.pattern) == {GREEN} else "no answer left gives"
            raise InputError(f'the pin "{pin}" is never reached: {cause} {move}')
