"""What weights gain on the real game: trees made from the past, and played on the days after."""

import math
import statistics
from collections.abc import Iterator
from datetime import date

from wordtree import Game, Tree, solve
from wordtree.model.weights import likely_figures, shipped_days

FIRST_DAY = date(2026, 2, 2)  # When the game began to repeat its answers.


def real_day_lines(opener: str, first_day: date = FIRST_DAY) -> Iterator[str]:
    """The weights know only the answers before the first day."""
    past = {word: day for day, word in shipped_days() if day < first_day}
    answers = [word for day, word in shipped_days() if day >= first_day]
    plain = Game()
    weighted = Game(weights=likely_figures(plain.answers.words, past).by_word)
    without, with_weights = (_guesses(solve(opener, g).tree, answers) for g in (plain, weighted))
    gains = [before - after for before, after in zip(without, with_weights, strict=True)]
    yield f"{opener}, on the {len(answers)} days from {first_day}: guesses a game"
    for name, values in (("without weights", without), ("with", with_weights), ("gain", gains)):
        error = statistics.stdev(values) / math.sqrt(len(values))
        yield f"  {name:16}{statistics.mean(values):.3f}, standard error {error:.3f}"


def _guesses(tree: Tree | None, answers: list[str]) -> list[int]:
    assert tree, "every opener wins in normal mode"
    return [len(tree.play(answer)) for answer in answers]
