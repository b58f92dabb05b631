"""A proof that a position loses."""

from dataclasses import dataclass

from wordtree.model.game import GameId
from wordtree.model.rules import Move


@dataclass(frozen=True)
class Lemma:
    """These answers can't all be found in so many guesses, once these facts about them are shown.

    `has` and `lacks` are facts as `facts_of` spells them. `by` numbers the earlier lemmas, from 1,
    that refute every guess here.
    """

    answers: tuple[str, ...]
    guesses_left: int
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    by: tuple[int, ...] = ()


@dataclass(frozen=True)
class Proof:
    """The last lemma applies after these moves, so no strategy that plays their guesses wins."""

    game: GameId
    after: tuple[Move, ...]
    lemmas: tuple[Lemma, ...]

    def __repr__(self) -> str:
        after = " ".join(map(str, self.after))
        return f"<Proof: {len(self.lemmas):,} lemmas, lost after {after} ({self.game})>"


def facts_of(word: str) -> list[str]:
    """Each letter in its place, and then each copy of a letter.

    A pattern tells exactly which of the guess's facts the answer has too.

    >>> facts_of("eke")
    ['e__', '_k_', '__e', 'e', 'k', 'ee']
    """
    placed = [("_" * place + letter).ljust(len(word), "_") for place, letter in enumerate(word)]
    return placed + [letter * word.count(letter, 0, place + 1) for place, letter in enumerate(word)]
