"""Looking for single openers whose sheet of a chosen size risks little. This proves nothing."""

import heapq
import math
import threading
import time
from collections import defaultdict
from typing import NamedTuple

from wordtree.model.game import Game
from wordtree.model.sheet import Sheet
from wordtree.model.traps import traps_of
from wordtree.model.tree import Request
from wordtree.solving.engines import Engine
from wordtree.solving.sheets.chosen_size import quick_risk
from wordtree.solving.sheets.opening_scores import OpeningScores

_SEEDS = 8  # The openers that test the most letters of traps are tried first.
_SHARED_LETTER_PENALTY = 0.1
_RIVALS, _RIVAL_FINALISTS, _RIVAL_WIDTH = 24, 2, 4
_RIVAL_SECONDS = 3  # Without the habit, scoring all those openers would take far longer.
_FAR_BETTER = 0.5  # A rival is named if its risk is at most this share of the sheet's.


class Rival(NamedTuple):
    """Another opener, and an estimate of the risk of its sheet of the same size."""

    opener: str
    risk: float


def better_opener(engine: Engine, sheet: Sheet, entries: int, deadline: float) -> Rival | None:
    """Return another opener whose sheet would risk far less, or None if none is quickly found.

    An opening of several words in normal mode is not compared, as it nearly always beats one word.
    """
    if not sheet.risk or (engine.game.mode == "normal" and len(sheet.opening) > 1):
        return None
    scores = OpeningScores(engine, Request((), entries=entries))
    screen_openers(engine, scores, min(deadline, time.monotonic() + _RIVAL_SECONDS), _RIVALS)
    openings = [opening for opening in scores.finalists() if opening != sheet.opening]
    risks = engine.each(
        lambda opening: quick_risk(engine, Request(opening, entries=entries), _RIVAL_WIDTH),
        openings[:_RIVAL_FINALISTS],
        deadline,
    )
    rivals = [
        Rival(word, risk) for (word,), risk in risks.items() if risk <= _FAR_BETTER * sheet.risk
    ]
    return min(rivals, key=lambda rival: rival.risk, default=None)


def screen_openers(
    engine: Engine, scores: OpeningScores, deadline: float, most: float = math.inf
) -> None:
    """Score promising openers in `scores`, until the deadline or until `most` have been tried.

    This is a best-first search. If an opener does well, those with similar letters are tried next.
    """
    openers = _by_traps(engine.game)
    letters = [frozenset(word) for word in openers]
    waiting = [(0 if n < _SEEDS else math.inf, n) for n in range(len(openers))]
    taken, lock = set[int](), threading.Lock()

    def take() -> int | None:
        with lock:
            while waiting and len(taken) < most:
                if (number := heapq.heappop(waiting)[1]) not in taken:
                    taken.add(number)
                    return number
        return None

    def work(_: int) -> None:
        while (number := take()) is not None:
            score, own = scores.score((openers[number],)), letters[number]
            near = [n for n, other in enumerate(letters) if len(other ^ own) <= 2]
            with lock:
                for neighbour in near:
                    heapq.heappush(waiting, (score, neighbour))

    engine.each(work, range(engine.threads), deadline)


def _by_traps(game: Game) -> list[str]:
    """Return the vocabulary, with the words that best test the varying letters of traps first.

    Free play loses mostly in traps. In hard mode, a player who finds the letters that a trap's
    words share is caught in it, so those letters count against a word.
    """
    worth = defaultdict[str, float](float)
    penalty = 0 if game.mode == "normal" else _SHARED_LETTER_PENALTY
    for shape, words in traps_of(game.free.words).items():
        place, shared = shape.index("_"), shape.replace("_", "")
        excess = game.weight_of(words) * max(len(words) + 2 - game.max_guesses, 0) / len(words)
        for word in words:
            worth[word[place]] += excess
        for letter in dict.fromkeys(shared):
            worth[letter] -= penalty * excess * len(words)
    return sorted(game.vocabulary.words, key=lambda word: -sum(worth[c] for c in sorted(set(word))))
