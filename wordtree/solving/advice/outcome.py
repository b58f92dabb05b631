"""What best play can make sure of: the three outcomes, and what to play with no sure win."""

from contextlib import suppress
from enum import StrEnum

from wordtree.errors import StoppedError
from wordtree.model.game import Game
from wordtree.model.position import Position
from wordtree.model.rules import broken_rule
from wordtree.model.words import commonest_first, named_set, rarity
from wordtree.solving.engines import Engine
from wordtree.solving.losses.fewest_lost import Sacrifice, least_sacrifice

_SECONDS = 5  # For the search for the least loss.
_COMMON_EFFORT, _COMMON_WIDTH = 300_000, 8  # The nodes and the beam for a common word as good.


class Outcome(StrEnum):
    """On which words a win can be forced. The best outcome is listed first."""

    WIN = "win"  # On every word of the net, and so on every listed answer.
    WIN_ON_LIST = "win_on_list"  # On every listed answer, but not on every word of the net.
    NO_SURE_WIN = "no_sure_win"

    @classmethod
    def of(cls, sacrifice: Sacrifice) -> "Outcome":
        """Return the outcome for a player who gives up the words of this sacrifice."""
        if sacrifice.lost.weight:
            return cls.NO_SURE_WIN
        return cls.WIN_ON_LIST if sacrifice.words else cls.WIN


def sacrifice_at(engine: Engine, at: Position) -> Sacrifice:
    """Return the `Sacrifice` that loses least in a position. It is empty if the position wins."""
    return least_sacrifice(engine, [at], _SECONDS)


def sacrifice_after(engine: Engine, at: Position, guess: str) -> Sacrifice:
    """Return the `Sacrifice` that loses least, given that this guess is played next."""
    if not engine.losing_core(at, guess):
        return Sacrifice()
    return least_sacrifice(engine, at.buckets(guess), _SECONDS)


def answers_alone(game: Game, at: Position) -> Position:
    """Return the position without the unlisted words of the net."""
    return at.without({word for word in at.answers if word not in game.answers})


def common_words(game: Game) -> list[str]:
    """Return the guesses that anyone knows. For lists that are not English, return them all."""
    if not game.guesses.is_named:
        return list(game.guesses.words)
    return [w for w in game.guesses.words if w in named_set("common") or w in game.answers]


def quickest_guess(
    engine: Engine, at: Position, among: list[str] | None = None
) -> tuple[int, str] | None:
    """Return a position's least total and the commonest guess that has it, or None if none wins."""
    if len(at.answers) == 1:
        return engine.game.weight_of(at.answers), at.answers[0]
    ranked = engine.best_guesses(at, 1, among=among, ties=True)
    return min(ranked, key=lambda pair: (rarity(pair[1]), pair[1]), default=None)


def best_gamble(engine: Engine, at: Position, least: Sacrifice) -> tuple[str, Sacrifice]:
    """Return the guess to play where no win is sure, and the `Sacrifice` that goes with it.

    That loses no more than `least` does. A common word is preferred as the guess, even if it means
    giving up different words.
    """
    game, rest, common = engine.game, at.without(least.words), common_words(engine.game)
    if found := quickest_guess(engine, rest, common):
        return found[1], least

    def first_as_good() -> str | None:
        for word in commonest_first(w for w in common if not broken_rule(w, at.after, game.mode)):
            lost = engine.guess_lost(at, word, _COMMON_WIDTH, least.lost.cost + 1)
            if lost is not None and game.may_choose(word, at.after):
                return word
        return None

    with suppress(StoppedError):
        word = engine.within(_COMMON_EFFORT, first_as_good)
        if word and (other := sacrifice_after(engine, at, word)).lost <= least.lost:
            return word, other._replace(bound=least.bound)
    found = quickest_guess(engine, rest)
    assert found
    return found[1], least
