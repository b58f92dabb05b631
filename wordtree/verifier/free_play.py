"""Every way of playing only answers that still fit. Such a guess is legal in every mode."""

from collections.abc import Sequence
from functools import cache

from wordtree.model.rules import buckets_of

Answers = tuple[str, ...]


class FreePlay:
    """It remembers each set of answers that it meets, so keep one for all of a game's positions."""

    def __init__(self) -> None:
        self._losing_game = cache(self._find_losing_game)
        self._figures = cache(self._find_figures)

    def is_safe(self, answers: Sequence[str], guesses_left: int) -> bool:
        return not self.losing_game(answers, guesses_left)

    def losing_game(self, answers: Sequence[str], guesses_left: int) -> Answers:
        """Guesses that each fit and use up the game, then its answer. Empty if there are none."""
        if len(answers) <= guesses_left:
            return ()
        return self._losing_game(tuple(answers), guesses_left)

    def figures(self, answers: Sequence[str]) -> tuple[float, int]:
        """The expected total when each guess is drawn uniformly, and the worst case."""
        if len(answers) <= 2:
            return 2 * len(answers) - 1, len(answers)
        return self._figures(tuple(answers))

    def _find_losing_game(self, answers: Answers, guesses_left: int) -> Answers:
        if guesses_left <= 0:
            return answers[:1]
        for guess in answers:
            for bucket in buckets_of(guess, answers).values():
                if rest := self.losing_game(bucket, guesses_left - 1):
                    return (guess, *rest)
        return ()

    def _find_figures(self, answers: Answers) -> tuple[float, int]:
        below = [self.figures(b) for guess in answers for b in buckets_of(guess, answers).values()]
        totals, worsts = zip(*below, strict=True)
        return len(answers) + sum(totals) / len(answers), 1 + max(worsts)
