"""The fewest words that a vocabulary lacks, where nothing else makes an opening lose."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.position import Position
from wordtree.model.rules import broken_rule
from wordtree.model.tree import Pin
from wordtree.model.words import rarity
from wordtree.solving.losses.hitting_set import Remedy, Words

if TYPE_CHECKING:
    from wordtree.engine import Engine

_PROOF_SECONDS = 10


class Saving(NamedTuple):
    words: tuple[str, ...]
    fewest: bool
    pins: tuple[Pin, ...]


def saving_words(engine: Engine, positions: list[Position]) -> Saving | None:
    """For positions of which some lose. None if one loses even when every guess is allowed."""
    game = engine.game
    spare = sorted(
        (word for word in game.suggestible.words if word not in game.vocabulary), key=rarity
    )
    if not spare:
        return None
    cores = engine.each(lambda i: engine.losing_answers(positions[i]), range(len(positions)))
    losing = [at for i, at in enumerate(positions) if cores[i]]
    if any(engine.losing_answers(at, spare) for at in losing):
        return None

    def legal(at: Position) -> list[str]:
        return [word for word in spare if not broken_rule(word, at.after, game.mode)]

    def first_core(chosen: Collection[str]) -> Position | None:
        cores = (replace(at, answers=engine.losing_answers(at, chosen)) for at in losing)
        return next((core for core in cores if core.answers), None)

    def obstacle(chosen: Words) -> list[str]:
        if (core := first_core(chosen)) is None:
            return []
        others = [word for word in legal(core) if word not in chosen]
        return _clause(lambda more: not engine.losing_answers(core, [*chosen, *more]), [], others)

    def trimmed(cure: list[str]) -> Words:
        return Words(_needed(lambda words: not first_core(words), [], cure))

    def first_cure() -> Words:
        played = {pin.play for at in losing for pin in _plays(engine, at, spare)}
        return trimmed([word for word in spare if word in played])

    def improve(remedy: Remedy) -> None:
        remedy.offer(trimmed(spare))
        remedy.prove()

    remedy = Remedy(engine.within(None, first_cure), obstacle, rarity, engine.heed)
    engine.each(improve, [remedy], time.monotonic() + _PROOF_SECONDS)
    plays = [pin for at in losing for pin in _plays(engine, at, remedy.best)]
    above = {pin.after[:turn] for pin in plays for turn in range(len(pin.after))}
    pins = sorted(pin for pin in plays if pin.after not in above)  # A pin forces the way to it.
    return Saving(tuple(sorted(remedy.best)), remedy.is_fewest, tuple(pins))


Wins = Callable[[list[str]], bool]


def _needed(wins: Wins, given: list[str], words: list[str]) -> list[str]:
    """Some of the words, early ones if it can, with which `given` wins, and none of them spare.

    It must win with them all.
    """
    if wins(given):
        return []
    if len(words) == 1:
        return words
    early, late = words[: len(words) // 2], words[len(words) // 2 :]
    late = _needed(wins, given + early, late)
    return _needed(wins, given + late, early) + late


def _clause(wins: Wins, useless: list[str], words: list[str]) -> list[str]:
    """Some of the words, such that it loses with all the others. Those are added to `useless`."""
    if not wins(useless + words):
        useless += words
        return []
    if len(words) == 1:
        return words
    half = len(words) // 2
    return _clause(wins, useless, words[:half]) + _clause(wins, useless, words[half:])


def _plays(engine: Engine, at: Position, words: Collection[str]) -> Iterator[Pin]:
    """Guesses that win with these further words, down to where the vocabulary is enough."""
    if engine.losing_answers(at) and (guess := engine.winning_guess(at, words)):
        yield Pin(at.after, guess)
        for bucket in at.buckets(guess):
            yield from _plays(engine, bucket, words)
