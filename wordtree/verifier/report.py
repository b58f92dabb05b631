"""What a check reports, and the checks that trees and sheets share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordtree.model.game import Game, GameId
from wordtree.model.rules import Move, broken_rule, capitals
from wordtree.model.tree import Pin
from wordtree.model.words import ListId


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
    net_worst: int = 0  # The worst case over the whole net. The other figures count the answers.
    estimated: bool = False  # The figures are from a sample. Those of `verify` never are.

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


def is_on_other_lists(recorded: GameId, played: GameId) -> bool:
    """A list with the recorded name but other words is no other list: it is an error."""
    return any(
        (own and own.name) != (given and given.name)
        and (own and own.sha256) != (given and given.sha256)
        for own, given in _paired_lists(recorded, played).values()
    )


def _paired_lists(
    recorded: GameId, played: GameId
) -> dict[str, tuple[ListId | None, ListId | None]]:
    return {
        "answers": (recorded.answers, played.answers),
        "guesses": (recorded.guesses, played.guesses),
        "net": (recorded.net, played.net),
        "vocabulary": (recorded.vocabulary, played.vocabulary),
        "free set": (recorded.free, played.free),
    }


def false_lists(recorded: GameId, played: GameId) -> Iterator[str]:
    for kind, (claimed, real) in _paired_lists(recorded, played).items():
        if not claimed or not real:
            continue
        if claimed.sha256 != real.sha256:
            changed = ": that file has changed since" if real.words else ""
            yield f"the file's sha256 of its {kind} is not that of {real.name}{changed}"
        if claimed.count != real.count:
            yield f"the file counts {claimed.count} {kind}, but {real.name} has {real.count}"


def why_unplayable(guess: str, moves: tuple[Move, ...], game: Game) -> str | None:
    if guess not in game.guesses:
        return f"{guess} is not in the guess list"
    broken = broken_rule(guess, moves, game.mode)
    return broken and f"{guess} is illegal in {game.mode} mode, as {broken}"


def why_not_chosen(
    guess: str, moves: tuple[Move, ...], game: Game, pins: Iterable[Pin]
) -> str | None:
    """A word after the opening must be one that the search may choose, unless a pin forces it."""
    if game.may_choose(guess, moves) or guess not in game.guesses:
        return None
    if any(pin.after[: len(moves)] == moves for pin in pins):
        return None
    return f"{guess} is banned" if guess in game.id.ban else f"{guess} is not in the vocabulary"


def game_text(moves: tuple[Move, ...], last: str) -> str:
    return " ".join([*map(str, moves), last])


def failure(answer: str, moves: tuple[Move, ...], last: str, problem: str) -> str:
    return f"{capitals(answer)}: {problem}. Its game: {game_text(moves, last)}"
