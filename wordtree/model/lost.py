"""How much a strategy loses, and which of two losses is the smaller."""

from collections.abc import Collection
from typing import NamedTuple, Self

from wordtree.model.game import Game

WEIGHT_UNIT = 1 << 17  # This is above any number of words in a net.


class Lost(NamedTuple):
    """The weight and the number of the words that are not found in time.

    Less weight is better, and of equal weights, fewer words. A word of the net weighs 0.
    """

    weight: int = 0
    words: int = 0

    @classmethod
    def of(cls, game: Game, words: Collection[str]) -> Self:
        return cls(game.weight_of(words), len(words))

    @classmethod
    def at_cost(cls, cost: int) -> Self:
        return cls(*divmod(cost, WEIGHT_UNIT))

    @property
    def cost(self) -> int:
        """The loss as one number. Costs add up, and are in the same order as losses."""
        return self.weight * WEIGHT_UNIT + self.words
