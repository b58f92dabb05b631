"""A proof that no strategy has less than some total, or that none wins at all."""

from dataclasses import dataclass

from wordtree.model.game_id import GameId
from wordtree.model.rules import Move
from wordtree.model.tree import Tree


@dataclass(frozen=True)
class Lemma:
    """Once these facts are shown, finding these answers in so many guesses costs at least `total`.

    With no total, it can't be done at all. `has` and `lacks` are facts as `facts_of` spells them.
    With no `answers`, it is about every word of the net that fits the facts. `by` numbers the
    earlier lemmas, from 1, that it rests on.
    """

    answers: tuple[str, ...]
    guesses_left: int
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    by: tuple[int, ...] = ()
    total: int | None = None


@dataclass(frozen=True)
class Proof:
    """The `tree` has this `total`, and no strategy with its opening and pins has less.

    With no tree and no total, no strategy wins if it plays the guesses of the moves `after`.
    With `every_opener`, either claim is of all strategies that open with a word of the vocabulary.
    """

    game: GameId
    after: tuple[Move, ...]
    lemmas: tuple[Lemma, ...]
    total: int | None = None
    tree: Tree | None = None
    every_opener: bool = False

    def __repr__(self) -> str:
        lost = f"lost after {' '.join(map(str, self.after))}" if self.after else "lost"
        claim = lost if self.total is None else f"no total below {self.total}"
        scope = " with any opener" if self.every_opener else ""
        return f"<Proof: {len(self.lemmas):,} lemmas, {claim}{scope} ({self.game})>"


def facts_of(word: str) -> list[str]:
    """Return a word's facts: each letter in its place, and then each copy of a letter.

    A pattern tells exactly which of the guess's facts the answer has too.

    >>> facts_of("eke")
    ['e__', '_k_', '__e', 'e', 'k', 'ee']
    """
    placed = [("_" * place + letter).ljust(len(word), "_") for place, letter in enumerate(word)]
    return placed + [letter * word.count(letter, 0, place + 1) for place, letter in enumerate(word)]
