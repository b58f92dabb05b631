"""What a search for a sheet returns, once the verifier has checked and measured the sheet."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wordtree.model.free_pick import streak
from wordtree.model.game import Game
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.solving.keep import Change
from wordtree.solving.losses.explain import Loss
from wordtree.verifier.sheets import QUICK_EFFORT, RISK_TOLERANCE, SheetReport, verify_sheet


class Point(NamedTuple):
    entries: int
    risk: float


@dataclass(frozen=True)
class SheetResult:
    """A `sheet`, or else the `loss` that proves that none wins. One of a chosen `size` may lose.

    `smallest` says that it is proven to have the fewest entries, or with a size, the least risk.
    That is for this opening, these pins and the words that are allowed.
    """

    sheet: Sheet | None
    loss: Loss | None = None
    report: SheetReport | None = field(default=None, repr=False)
    smallest: bool = False
    changes: tuple[Change, ...] = ()  # How it differs from the strategy that was to be kept.
    size: int | None = None
    curve_estimated: bool = False  # This is of the other sizes. The sheet's own risk is exact.

    def __repr__(self) -> str:
        return f"<SheetResult: {self.sheet or self.loss!r}>"

    @property
    def wins(self) -> bool:
        """Whether the sheet never loses, so long as every free pick fits and none is a slip."""
        return bool(self.report and self.report.wins)

    @property
    def mean(self) -> float | None:
        """The mean number of guesses in a game, with random picks and their slips."""
        return round(self.report.total / self.report.weight, MEAN_DECIMALS) if self.report else None

    @property
    def estimated(self) -> bool:
        """Whether the mean is an estimate, as the exact one would have taken too long."""
        return bool(self.report and self.report.estimated)

    @property
    def risk(self) -> float | None:
        """The share of games that the sheet loses, with the game's slips and habit."""
        return (self.sheet.risk or 0.0) if self.sheet else None

    @property
    def streak(self) -> float | None:
        """The chance of winning on 500 days in a row."""
        return None if self.risk is None else streak(self.risk)

    @property
    def curve(self) -> tuple[Point, ...]:
        """The least risk that was found with each number of entries, from none to the `size`."""
        if self.size is None or not (risks := self.sheet and self.sheet.curve):
            return ()
        return tuple(Point(n, risks[min(n, len(risks) - 1)]) for n in range(self.size + 1))

    @property
    def burden(self) -> tuple[float, ...]:
        """A sort key that puts better sheets first. The risk counts only if a size was chosen."""
        if not (self.sheet and self.mean):
            return (math.inf,)
        risk = 0 if self.size is None else round((self.risk or 0) / RISK_TOLERANCE)
        return risk, not self.wins, len(self.sheet.entries), self.sheet.words, self.mean


def checked(sheet: Sheet, game: Game) -> SheetResult:
    """Return a `SheetResult` with the verifier's report on a new sheet, which must be valid."""
    result = measured(sheet, game)
    assert result, "the engine's sheet is wrong"
    return result


def measured(sheet: Sheet, game: Game) -> SheetResult | None:
    """Return a `SheetResult` with the verifier's report and risk, or None if the sheet is wrong."""
    lacks_a_risk = game.slips and sheet.risk is None
    report = verify_sheet(sheet, game, effort=math.inf if lacks_a_risk else QUICK_EFFORT)
    if report.estimated:  # The search's own figure is exact.
        report = replace(report, risk=sheet.risk or 0)
    risk = None if report.wins and not game.slips else report.risk
    return SheetResult(replace(sheet, risk=risk), report=report) if report.valid else None
