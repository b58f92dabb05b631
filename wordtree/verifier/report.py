"""What a check reports, and the checks that trees and sheets share."""

from collections.abc import Iterator
from dataclasses import dataclass

from wordtree.model.game import Game, GameId
from wordtree.model.rules import Move, broken_rule, capitals
from wordtree.model.words import NAMED_LISTS


@dataclass(frozen=True)
class Report:
    """What the replay found. `total` and `worst` count only the games that were finished.

    A sheet's total is the expected one, when its free choices are uniformly random.
    """

    errors: tuple[str, ...]
    total: float
    worst: int
    missed: tuple[str, ...]  # Answers that are found late or never: for a tree, all of them.
    lost: tuple[str, ...] = ()  # Those that a tree finds late. Each is one of the errors.

    def __repr__(self) -> str:
        if self.valid:
            return f"<Report: valid, total {self.total}, worst {self.worst}>"
        return f"<Report: not valid, {len(self.errors):,} in errors: {self.errors[0]}>"

    @property
    def valid(self) -> bool:
        return not self.errors

    @property
    def is_playable(self) -> bool:
        """Is nothing wrong, but for games that run over the limit, as a rule of thumb's may?"""
        return len(self.errors) == len(self.lost)


def is_on_other_lists(recorded: GameId, game: Game) -> bool:
    """A list with the recorded name but other words is no other list: it is an error."""
    pairs = (recorded.answers, game.answers.id), (recorded.guesses, game.guesses.id)
    return any(own.name != given.name and own.sha256 != given.sha256 for own, given in pairs)


def false_lists(recorded: GameId, game: Game) -> Iterator[str]:
    for kind, claimed, real in (
        ("answers", recorded.answers, game.answers.id),
        ("guesses", recorded.guesses, game.guesses.id),
    ):
        if claimed.sha256 != real.sha256:
            changed = ": that file has changed since" * (real.name not in NAMED_LISTS)
            yield f"the file's sha256 of its {kind} is not that of {real.name}{changed}"
        if claimed.count != real.count:
            yield f"the file counts {claimed.count} {kind}, but {real.name} has {real.count}"


def why_unplayable(guess: str, moves: tuple[Move, ...], game: Game) -> str | None:
    if guess not in game.guesses:
        return f"{guess} is not in the guess list"
    broken = broken_rule(guess, moves, game.mode)
    return broken and f"{guess} is illegal in {game.mode} mode, as {broken}"


def game_text(moves: tuple[Move, ...], last: str) -> str:
    return " ".join([*map(str, moves), last])


def failure(answer: str, moves: tuple[Move, ...], last: str, problem: str) -> str:
    return f"{capitals(answer)}: {problem}. Its game: {game_text(moves, last)}"
