"""What the forecast gains on the real game. Each month knows only the days before it."""

import math
import statistics
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from wordtree import Game, Tree, solve
from wordtree.model.history import shipped_history

FIRST_DAY = date(2026, 2, 2)  # When the game began to repeat its answers.


def real_day_lines(opener: str, first_day: date = FIRST_DAY) -> Iterator[str]:
    """Yield the guesses and the surprise of the days from `first_day` on, with and without weights.

    A day's surprise is minus the binary logarithm of the chance that its answer was given.
    """
    days = [(day, word) for word, day, _ in shipped_history() if day and day >= first_day]
    alike = Game(weights="equal")
    alike_tree, without = _tree(opener, alike), list[int]()
    with_weights, surprises = list[int](), list[float]()
    for _, group in groupby(days, key=lambda day: (day[0].year, day[0].month)):
        month = list(group)
        game = Game(date=month[0][0])
        tree = _tree(opener, game)
        for _, answer in month:
            without.append(len(alike_tree.play(answer)))
            with_weights.append(len(tree.play(answer)))
            surprises.append(math.log2(game.total_weight / game.weight(answer)))
    gains = [before - after for before, after in zip(without, with_weights, strict=True)]
    yield f"{opener}, on the {len(days)} days from {first_day}"
    yield _line("guesses, all alike", without)
    yield _line("guesses, forecast", with_weights)
    yield _line("guesses gained", gains)
    yield f"  {'bits, all alike':20}{math.log2(len(alike.answers)):.3f}"
    yield _line("bits, forecast", surprises)


def _tree(opener: str, game: Game) -> Tree:
    tree = solve(opener, game).tree
    assert tree, "every opener wins in normal mode"
    return tree


def _line(name: str, values: Sequence[float]) -> str:
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"  {name:20}{statistics.mean(values):.3f}, standard error {error:.3f}"
