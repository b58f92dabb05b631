"""Risks: the shares of all games that are lost where a sheet leaves the player free.

Each question takes the free `picks` on the way to its position, since any may have been a slip.
A *price* is the risk that an entry has to save to be worth learning. With `rough`, a position
with many words to pick from is estimated from a sample of them.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordtree.engine.questions.jobs import Jobs, Setup
from wordtree.engine.sheets.beam import Pricing, cost_after, list_buckets, list_guesses
from wordtree.engine.sheets.risk import ALL_GAMES, CERTAIN, Picking, free_risk
from wordtree.model.free_pick import chances_of_overrun, pick_rank
from wordtree.model.position import Position
from wordtree.model.rules import Move, pattern_of

_SAMPLED_PICKS = 8


class EntryRisk(NamedTuple):
    """What a guess would leave as an entry."""

    guess: str
    risk: float  # With no entry after it.
    capped: float  # The same, but no bucket counts for more than the price.
    cost: float  # The risk with the entries that a beam found after it, plus their prices.


def _free(at: Position) -> Setup:
    """Return the setup for free play, in which any guess may be wasted on a slip."""
    return Setup(at, free_play=True, idle=at.guesses_left)


class RiskQuestions(Jobs):
    def free_risk(self, at: Position, picks: int = 0, rough: bool = False) -> float:
        """Return the position's risk if no entry follows."""
        if len(at.answers) + len(at.others) <= at.guesses_left and not self.game.slips:
            return 0
        picks = picks if self.game.slips else 0
        return self._ask(_free(at), free_risk, picks, self._pickings[rough]) / self._all_stakes

    def own_risk(self, at: Position, guess: str, picks: int) -> float:
        """Return the risk that the guess is the answer, but that earlier slips made it too late."""
        overruns = self._pickings[False].overruns
        chance = int(overruns[min(at.guesses_left, len(overruns)) - 1, picks]) / CERTAIN
        return chance * self.game.weight(guess) / self.game.total_weight * (guess in at.answers)

    def opening_cost(self, start: Position, opening: Sequence[str], price: float) -> float:
        """Return a rough risk of a sheet with this opening, plus the price of each of its entries.

        It takes every word of the opening to be played, and uses the narrowest beam.
        """
        pricing, words = self._pricing(0, price, rough=True), self._numbering.numbers(opening)
        return self._ask(_free(start), cost_after, pricing, words, 1) / self._all_stakes

    def entry_risks(self, at: Position, picks: int, price: float, width: int) -> list[EntryRisk]:
        """Return the entries that a beam of this width measures here, the most promising first."""
        words, whole = self._numbering.words, self._all_stakes
        room = np.empty((len(words), len(EntryRisk._fields)), np.int64)
        count = self._ask(_free(at), list_guesses, self._pricing(picks, price), width, room)
        results = room[:count].tolist()
        return [EntryRisk(words[n], a / whole, b / whole, c / whole) for n, a, b, c in results]

    def risky_buckets(
        self, at: Position, guess: str, picks: int, price: float
    ) -> list[tuple[Position, float]]:
        """Return each bucket of a guess whose free risk is above the price, with that risk."""
        words, number = self._numbering.words, self._numbering.number_of[guess]
        room = np.empty((len(at.answers) + len(at.others), 2), np.int64)
        count = self._ask(_free(at), list_buckets, self._pricing(picks, price), number, room)
        return [
            (at.then(Move(guess, pattern_of(guess, words[row]))), risk / self._all_stakes)
            for row, risk in room[:count].tolist()
        ]

    def _pricing(self, picks: int, price: float, rough: bool = False) -> Pricing:
        return Pricing(
            picking=self._pickings[rough],
            picks=picks if self.game.slips else 0,
            price=int(min(price, 1) * self._all_stakes),
        )

    @cached_property
    def _pickings(self) -> tuple[Picking, Picking]:
        """The exact way to pick, and the rough one."""
        game, rows = self.game, self._numbering.words[: len(self.game.free)]
        # Each pick that misses puts a new letter in some one place: see `longest_game`.
        most_picks = min(game.max_guesses, len(game.guesses.alphabet)) + 1
        overruns = []
        for chances in islice(chances_of_overrun(game.slips, most_picks), game.max_guesses):
            overruns.append([round(CERTAIN * chance) for chance in chances])
            if not any(overruns[-1]):
                break
        unit = ALL_GAMES // game.total_weight
        fields = {
            "stakes": np.array([unit * game.weight(word) for word in rows], np.int64),
            "ranks": np.array([pick_rank(game, word) for word in rows], np.int64),
            "can_slip": game.slips > 0,
            "overruns": np.array(overruns, np.int64),
        }
        return Picking(**fields, most_picks=len(rows)), Picking(**fields, most_picks=_SAMPLED_PICKS)

    @cached_property
    def _all_stakes(self) -> int:
        return ALL_GAMES // self.game.total_weight * self.game.total_weight
