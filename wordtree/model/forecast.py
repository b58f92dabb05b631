"""The forecast behind `--weights likely`: how likely each answer is to be the next one.

On each day every answer is in one class. A word that has been used is in the class of the year in
which it was last used. An unused word is inflected, or on the classic list, or neither. The rate
of a class is how often the game picked from it, over how many words it had to pick from.
`docs/weights.md` has the evidence for these classes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date

from wordtree.model.history import History, last_days
from wordtree.model.words import REAL_LISTS, named_lists, named_set

_HALF_LIFE = 60  # The days after which a pick counts half as much.
_PRIOR_PICKS, _PRIOR_WORD_DAYS = 0.25, 10_000  # These keep a class's rate above 0 from the start.
_TOP_WEIGHT = 200
_CLASSIC_LISTS = "nyt-2022"

Class = int | str
"""The year in which a word was last used, or the kind of an unused word."""


def forecast(answers: Iterable[str], history: History) -> dict[str, int]:
    """Return a whole weight for each answer, from 1 to 200, for the day after the history."""
    used = last_days(history)
    latest = max(filter(None, used.values()), default=date.min)
    # A word with no date is missing from the dated history, so it was most likely used after it.
    years = {word: (day or latest).year for word, day in used.items()}
    classes = {word: years.get(word) or _unused_class(word) for word in answers}
    picks, word_days = _recent_counts(history, used)
    rates = {
        kind: (picks[kind] + _PRIOR_PICKS) / (word_days[kind] + _PRIOR_WORD_DAYS)
        for kind in set(classes.values())
    }
    scale = _TOP_WEIGHT / max(rates.values())
    return {word: max(round(rates[kind] * scale), 1) for word, kind in classes.items()}


def _unused_class(word: str) -> Class:
    if word in named_set("inflected"):
        return "inflected"
    return "classic" if word in named_lists(_CLASSIC_LISTS)[0] else "other"


def _recent_counts(
    history: History, used: Mapping[str, date | None]
) -> tuple[dict[Class, float], dict[Class, float]]:
    """Return each class's picks, and its words summed over the days, with old days counting less.

    The game picks from its own list, whichever answers the forecast is for. A day that the history
    lacks, and a word that has no date, count for nothing.
    """
    listed = {*named_lists(REAL_LISTS)[0].words, *used}
    class_of = {word: _unused_class(word) for word in listed if used.get(word, True)}
    sizes = Counter(class_of.values())
    picks, word_days = defaultdict[Class, float](float), defaultdict[Class, float](float)
    days = sorted({(day.date, day.word) for day in history if day.date})
    for number, (day, word) in enumerate(days, 1):
        share = 0.5 ** ((len(days) - number) / _HALF_LIFE)
        for kind, size in sizes.items():
            word_days[kind] += share * size
        picks[class_of[word]] += share
        sizes[class_of[word]] -= 1
        class_of[word] = day.year
        sizes[day.year] += 1
    return picks, word_days
