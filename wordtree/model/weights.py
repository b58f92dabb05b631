"""Weights: how likely each answer is."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordtree.errors import InputError, Note
from wordtree.model.words import counted, quoted

LIKELY, EQUAL = "likely", "equal"
LIKELY_WITH_PAST = f"{LIKELY} + past"  # The forecast, from another history than the shipped one.
EARLIER_FORECAST = "earlier-forecast"  # A file's forecast, where it is not today's.
OWN_WEIGHTS = "own-weights"  # The name of weights that have no file.
MOST_WEIGHT = 1_000_000  # Of all the answers together.


class Figures(NamedTuple):
    """Counts, shares or scores by word, under a name."""

    name: str
    by_word: Mapping[str, float]


@dataclass(frozen=True)
class WeightsId:
    """What a file records of weights. The `values` are the answers', in alphabetical order."""

    name: str
    total: int
    sha256: str
    values: tuple[int, ...] = field(compare=False, repr=False)

    @classmethod
    def of(cls, name: str, values: Sequence[int]) -> "WeightsId":
        text = "".join(f"{value}\n" for value in values)
        return cls(name, sum(values), hashlib.sha256(text.encode()).hexdigest(), tuple(values))


def whole_weights(figures: Figures | None, answers: Sequence[str], note: Note) -> dict[str, int]:
    """Return a whole weight for each answer, leaving out those that weigh 0."""
    if figures is None:
        return dict.fromkeys(answers, 1)
    name, by_word = figures
    for word, figure in by_word.items():
        if not 0 <= figure < math.inf:
            raise InputError(f"{name}: {quoted(word)} weighs {figure}, but must weigh 0 or more")
    lacking = sum(answer not in by_word for answer in answers)
    if not any(by_word.get(answer) for answer in answers):
        raise InputError(f"{name} gives no answer a weight above 0")
    least = min(filter(None, by_word.values()))
    if lacking:
        note(f"{name} lacks {counted(lacking, 'answer')}, so each got its least weight")
    if spare := len(by_word) + lacking - len(answers):
        note(f"{name} has {counted(spare, 'word')} outside the answers, passed over")
    values = [by_word.get(answer, least) for answer in answers]
    if sum(values) > MOST_WEIGHT or any(value % 1 for value in values):
        values = _scaled(values)
        note(f"{name} was scaled to whole weights, which sum to {sum(values):,}")
    return {answer: int(value) for answer, value in zip(answers, values, strict=True) if value}


def _scaled(values: list[float]) -> list[float]:
    """Return whole numbers in the same proportions, whose sum is at most MOST_WEIGHT.

    Rounding adds at most 1 to each, so the scale leaves that much room.
    """
    greatest = max(values)
    shares = [value / greatest for value in values]  # These can't overflow when they are summed.
    scale = (MOST_WEIGHT - len(values)) / sum(shares)
    pairs = zip(values, shares, strict=True)
    return [max(round(share * scale), 1) if value else 0 for value, share in pairs]
