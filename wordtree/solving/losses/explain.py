"""Why an opening loses, in as few words as can be found quickly."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from wordtree.errors import StoppedError
from wordtree.model.opening import Forced
from wordtree.model.position import Position
from wordtree.model.rules import Move, capitals, pattern_of
from wordtree.model.traps import largest_trap
from wordtree.model.tree import Pin
from wordtree.model.words import count_guesses, some_words
from wordtree.solving.engines import Engine

_ANSWERS_SHOWN = 20
_CORES_SHRUNK = 4
_QUICK_EFFORT = 3000  # Nodes to spend on a bucket, in the hope of a shorter reason.


@dataclass(frozen=True)
class Loss:
    """Why an opening loses: after these moves, these answers can't all be found in time.

    If only the vocabulary is to blame, it wins with the words of `saved_by`, where the
    `saving_pins` play them. `saved_by_fewest` says that no fewer would do, as proven.
    A sheet may lose where a tree wins, because these `banned` words fit but can't be entries.
    With `wins_listed`, it wins on every listed answer, and loses only other words of the net.
    """

    after: tuple[Move, ...]
    answers: tuple[str, ...]
    guesses_left: int
    saved_by: tuple[str, ...] = ()
    saved_by_fewest: bool = False
    saving_pins: tuple[Pin, ...] = ()
    banned: tuple[str, ...] = ()
    wins_listed: bool = False

    def __repr__(self) -> str:
        return f"<Loss: {self}>"

    def __str__(self) -> str:
        moves, count = " ".join(map(str, self.after)), len(self.answers)
        words = some_words(self.answers, _ANSWERS_SHOWN)
        if self.guesses_left == 0:
            return f"after {moves} no guess is left to play {words}"
        more = count_guesses(self.guesses_left, "more ")
        if self.banned:
            banned = capitals(", ".join(self.banned))
            return f"after {moves} no sheet without {banned} is sure to find in {more}: {words}"
        kind = "words" if self.wins_listed else "answers"
        reason = f"after {moves} these {count} {kind} can't all be found in {more}: {words}"
        return reason + trap_note(self.answers)


def trap_note(answers: Sequence[str]) -> str:
    """Return a remark on the largest trap among some answers, or "" if they have none.

    >>> trap_note(["score", "shore", "snore"]), trap_note(["score", "shore", "snore", "scare"])
    (' (the trap S_ORE)', ' (3 are in the trap S_ORE)')
    """
    shape, trap = largest_trap(answers)
    count = len(trap)
    if count == len(answers) > 1:
        return f" (the trap {capitals(shape)})"
    return f" ({count} are in the trap {capitals(shape)})" if count > 2 else ""


def first_loss(engine: Engine, top: Forced) -> Loss | None:
    """Return the first `Loss` that is found after these forced moves, or None if they win."""
    for play in top.walk():
        if play.goes_on and (core := engine.losing_core(play.rest, play.guess)):
            after = (*play.rest.after, Move(play.guess, pattern_of(play.guess, core[0])))
            return Loss(after, tuple(core), play.rest.guesses_left - 1)
    return None


def explained(engine: Engine, top: Forced, loss: Loss) -> Loss:
    """Return a simpler `Loss` for the same forced moves, one that names as few words as possible.

    The search for it is brief. If the listed answers lose by themselves, it names only those.
    """
    game = engine.game
    listed = top.without(set(game.net.words).difference(game.answers.words))
    listed_loss = first_loss(engine, listed) if game.id.net else loss
    loss, blamed = (listed_loss, listed) if listed_loss else (loss, top)
    first = Position(loss.after, loss.answers, loss.guesses_left)

    def cores() -> Iterator[Position]:
        yield first
        for at in blamed.open_positions():
            with suppress(StoppedError):
                if core := engine.within(_QUICK_EFFORT, partial(engine.losing_answers, at)):
                    yield replace(at, answers=core)
            engine.heed()

    def shortest() -> Loss:
        found = sorted(cores(), key=lambda core: len(core.answers), reverse=True)
        by_position = {core.after: core for core in found}  # Each keeps its smallest core.
        smallest = sorted(by_position.values(), key=lambda at: len(at.answers))[:_CORES_SHRUNK]
        losses = (
            Loss(at.after, tuple(engine.smaller_core(at)), at.guesses_left) for at in smallest
        )
        return min(losses, key=lambda loss: (len(loss.answers), loss.after))

    return replace(engine.within(None, shortest), wins_listed=not listed_loss)
