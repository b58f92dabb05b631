"""What every other program's tree comes down to: after these moves, play that."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.text.json_text import too_deep
from wordtree.model.rules import Move

# A file may say that a step ends a game, or say so of several places at once, or not say.
SURE, UNPLACED, UNSAID = range(3)

Branches = list[tuple[str, Any]]  # A node's children, each with its pattern.
Parts = Callable[[Any], tuple[str, Branches] | None]  # Finds a node's guess and branches.


class Step(NamedTuple):
    """Patterns are as the file spells them, or empty. With no guess, the last must be green."""

    moves: tuple[Move, ...]
    guess: str | None
    line: int = 0
    doubt: int = SURE

    @property
    def answer(self) -> str:
        return self.words[-1]

    @property
    def words(self) -> list[str]:
        return [*(move.guess for move in self.moves), *filter(None, [self.guess])]

    def error(self, path: Path, problem: str) -> InputError:
        after = f", after {' '.join(map(str, self.moves))[:200]}" if self.moves else ""
        return InputError(f"{path}{f', line {self.line}' if self.line else after}: {problem}")


def steps_from(root: object, parts: Parts, path: Path, is_shared: bool = False) -> list[Step]:
    """If nodes are shared, the file leaves open which of the ways to one is meant."""
    steps, size = [], 0
    for step in _walk(root, parts, (), path):
        steps.append(step._replace(doubt=max(step.doubt, is_shared)))
        if (size := size + len(step.moves)) > limits.CELLS:
            raise InputError(f"{path} is over the limit of {limits.CELLS:,} moves")
    # A file that lists the all-green pattern beside others says of every guess whether it hits.
    green = {s.moves[:-1] for s in steps if s.moves and s.answer == s.moves[-1].guess}
    is_said = any(step.moves in green for step in steps if step.doubt == UNSAID)
    return [step for step in steps if step.doubt != UNSAID or is_shared or not is_said]


def _walk(node: object, parts: Parts, moves: tuple[Move, ...], path: Path) -> Iterator[Step]:
    if len(moves) > limits.DEPTH:
        raise too_deep(path)
    if not (found := parts(node)):  # After the all-green pattern, null or "solved" will do.
        yield Step(moves, None)
        return
    guess, branches = found
    if moves and moves[-1].guess == guess and [n for _, n in branches] in ([guess], [None]):
        branches = []  # The node for the all-green pattern may be like any other.
    yield Step(moves, guess, doubt=UNSAID if branches else SURE)
    for pattern, child in branches:
        yield from _walk(child, parts, (*moves, Move(guess, pattern)), path)
