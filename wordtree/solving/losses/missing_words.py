"""The fewest words that a vocabulary lacks, where nothing else makes an opening lose."""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from wordtree.model.game import Game
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import broken_rule
from wordtree.model.tree import Pin
from wordtree.model.words import rarity
from wordtree.solving.engines import Engine, open_engine
from wordtree.solving.losses.explain import Loss
from wordtree.solving.losses.hitting_set import HittingSet, Words

_COMMON_SECONDS, _PROOF_SECONDS = 1, 10
_MEMORY = 16  # Megabytes.


def with_saving_words(engine: Engine, top: Forced, loss: Loss) -> Loss:
    """Return the loss, with the fewest words filled in that would make the opening win.

    Those are words that the vocabulary lacks. If none would help, the loss is returned as it is.
    """
    game, positions = engine.game, top.open_positions()
    spare = sorted((w for w in game.suggestible.words if w not in game.vocabulary), key=rarity)
    if not spare or _loses_with_every_guess(game, positions):
        return loss
    cores = engine.each(engine.losing_answers, positions)
    losing = [at for at in positions if cores[at]]

    def first_core(chosen: Collection[str]) -> Position | None:
        cores = (replace(at, answers=engine.losing_answers(at, chosen)) for at in losing)
        return next((core for core in cores if core.answers), None)

    def clause_of(chosen: Words) -> list[str]:
        if (core := first_core(chosen)) is None:
            return []
        others = [w for w in spare if w not in chosen and not broken_rule(w, core.after, game.mode)]
        return _clause(lambda more: not engine.losing_answers(core, [*chosen, *more]), [], others)

    def trimmed(cure: list[str]) -> Words:
        return Words(_needed(lambda words: not first_core(words), [], cure))

    def first_cure() -> Words:
        played = {pin.play for at in losing for pin in _plays(engine, at, spare)}
        return trimmed([word for word in spare if word in played])

    cures = HittingSet(engine.within(None, first_cure), clause_of, engine.heed)
    # The spare words run from the commonest, so to trim them all may give a commoner cure.
    engine.each(lambda _: cures.offer(trimmed(spare)), [None], time.monotonic() + _COMMON_SECONDS)
    engine.each(HittingSet.prove, [cures], time.monotonic() + _PROOF_SECONDS)
    plays = [pin for at in losing for pin in _plays(engine, at, cures.best)]
    above = {pin.after[:turn] for pin in plays for turn in range(len(pin.after))}
    pins = sorted(pin for pin in plays if pin.after not in above)  # A pin forces the way to it.
    words = tuple(sorted(cures.best))
    return replace(loss, saved_by=words, saved_by_fewest=cures.is_fewest, saving_pins=tuple(pins))


def _loses_with_every_guess(game: Game, positions: list[Position]) -> bool:
    """Return whether one of the positions would lose even if every guess were allowed.

    This starts an engine of its own. The game's engine would be slower, since it has to forget its
    losing cores whenever its vocabulary is widened, and has more demands to tell apart.
    """
    unlimited = game.changed(vocabulary="accepted", ban=(), free="answers")
    with open_engine(unlimited, 1, _MEMORY) as engine:
        return any(map(engine.losing_answers, sorted(positions, key=lambda at: len(at.answers))))


Wins = Callable[[list[str]], bool]


def _needed(wins: Wins, given: list[str], words: list[str]) -> list[str]:
    """Return those of `words` that are needed, beside the `given` ones, to win.

    No word of the result can be left out, and earlier words are preferred. The caller makes sure
    that all the words together do win.
    """
    if wins(given):
        return []
    if len(words) == 1:
        return words
    early, late = words[: len(words) // 2], words[len(words) // 2 :]
    late = _needed(wins, given + early, late)
    return _needed(wins, given + late, early) + late


def _clause(wins: Wins, useless: list[str], words: list[str]) -> list[str]:
    """Return some of `words`, such that the position still loses with all the rest allowed.

    Those other words are added to `useless`, the list of words that are known not to help.
    """
    if not wins(useless + words):
        useless += words
        return []
    if len(words) == 1:
        return words
    half = len(words) // 2
    return _clause(wins, useless, words[:half]) + _clause(wins, useless, words[half:])


def _plays(engine: Engine, at: Position, words: Collection[str]) -> Iterator[Pin]:
    """Yield the pins that win a position with the help of these extra words.

    They stop wherever the vocabulary can win by itself.
    """
    if engine.losing_answers(at) and (guess := engine.winning_guess(at, words)):
        yield Pin(at.after, guess)
        for bucket in at.buckets(guess):
            yield from _plays(engine, bucket, words)
