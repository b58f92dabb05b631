"""Weights: how likely each answer is."""

import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

from wordtree.errors import InputError
from wordtree.model.shipped import WORDLISTS
from wordtree.model.words import counted, named_lists, quoted

LIKELY = "likely"
MOST_WEIGHT = 1_000_000  # Of all the answers together.

# These three are a judgement. `docs/weights.md` has the evidence for it.
_PAST, _UNUSED_CLASSIC, _UNUSED_OTHER = 1, 20, 5
_CLASSIC_LIST = "nyt-2022"

History = Mapping[str, date | None]
"""The words that have been the answer, each with the last day that it was, if that is known."""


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


@cache
def shipped_days() -> tuple[tuple[date, str], ...]:
    """Each day's answer, from the first day on."""
    lines = (WORDLISTS / "past-answers.tsv").read_text("utf-8").splitlines()[1:]
    return tuple((date.fromisoformat(day), word) for day, word in map(str.split, lines))


@cache
def shipped_history() -> History:
    return {word: day for day, word in shipped_days()}


def merged_history(*histories: History) -> History:
    merged: dict[str, date | None] = {}
    for history in histories:
        for word, day in history.items():
            merged[word] = max(filter(None, [day, merged.get(word)]), default=None)
    return merged


def likely_figures(words: Iterable[str], history: History) -> Figures:
    classic = named_lists(_CLASSIC_LIST)[0]
    unused = {word: _UNUSED_CLASSIC if word in classic else _UNUSED_OTHER for word in words}
    return Figures(LIKELY, unused | dict.fromkeys(unused.keys() & history.keys(), _PAST))


def is_likely(figures: Figures) -> bool:
    """Does some history give these weights?"""
    past = dict.fromkeys(word for word, weight in figures.by_word.items() if weight == _PAST)
    return figures.by_word == likely_figures(figures.by_word, past).by_word


def whole_weights(figures: Figures, answers: Sequence[str]) -> tuple[dict[str, int], list[str]]:
    """A weight for each answer, and a note on each choice that was made on the way."""
    name, by_word = figures
    for word, figure in by_word.items():
        if not 0 <= figure < math.inf:
            raise InputError(f"{name}: {quoted(word)} weighs {figure}, but must weigh 0 or more")
    lacking = sum(answer not in by_word for answer in answers)
    if not any(by_word.get(answer) for answer in answers):
        raise InputError(f"{name} gives no answer a weight above 0")
    least, notes = min(filter(None, by_word.values())), []
    if lacking:
        notes.append(f"{name} lacks {counted(lacking, 'answer')}, so each got its least weight")
    if spare := len(by_word) + lacking - len(answers):
        notes.append(f"{name} has {counted(spare, 'word')} outside the answers, passed over")
    values = [by_word.get(answer, least) for answer in answers]
    if sum(values) > MOST_WEIGHT or any(value % 1 for value in values):
        values = _scaled(values)
        notes.append(f"{name} was scaled to whole weights, which sum to {sum(values):,}")
    return dict(zip(answers, map(int, values), strict=True)), notes


def _scaled(values: list[float]) -> list[float]:
    """Rounding adds at most 1 to each, so the sum leaves that much room."""
    greatest = max(values)
    shares = [value / greatest for value in values]  # These can't overflow when they are summed.
    scale = (MOST_WEIGHT - len(values)) / sum(shares)
    pairs = zip(values, shares, strict=True)
    return [max(round(share * scale), 1) if value else 0 for value, share in pairs]
