"""What a check reports, and the checks that trees and sheets share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordtree.formats.recorded_game import STAND_IN
from wordtree.model.game import Game
from wordtree.model.game_id import GameId
from wordtree.model.rules import Move, broken_rule, capitals
from wordtree.model.tree import Pin, is_pinned
from wordtree.model.weights import WeightsId


@dataclass(frozen=True)
class Report:
    """What the replay found. `total` and `worst` count only the games that were finished.

    A sheet's total and risk are the expected ones, when its free choices are uniformly random.
    A sheet that can lose is valid if it states its true risk.
    """

    errors: tuple[str, ...]
    total: float
    worst: int
    missed: tuple[str, ...]  # Answers that are found late or never: for a tree, all of them.
    lost: tuple[str, ...] = ()  # Those that a tree finds late. Each is one of the errors.
    net_worst: int = 0  # The worst case over the whole net. The other figures count the answers.
    estimated: bool = False  # The figures are from a sample. Those of `verify` never are.
    weight: int = 0  # Of all the answers. The mean is the total over this.
    risk: float | None = None  # Of a sheet: the share of games that it loses, by weight.
    unwon: tuple[float, ...] = ()  # Of a sheet: the weight left after 0 guesses, 1, and so on.

    def __repr__(self) -> str:
        if self.valid:
            return f"<Report: valid, total {self.total}, worst {self.worst}>"
        return f"<Report: not valid, {len(self.errors):,} in errors: {self.errors[0]}>"

    @property
    def valid(self) -> bool:
        return not self.errors

    @property
    def wins(self) -> bool:
        """Whether it is valid, with no game that can be lost."""
        return self.valid and not self.missed

    @property
    def is_playable(self) -> bool:
        """Whether its only errors are games that run over the limit, as a rule of thumb's may."""
        return len(self.errors) == len(self.lost)


def false_game(recorded: GameId, own: Game) -> Iterator[str]:
    """Yield an error for each list or weight that is not as the file's record of it says."""
    lists = {
        "answers": (recorded.answers, own.answers),
        "guesses": (recorded.guesses, own.guesses),
        "net": (recorded.net, own.net),
        "vocabulary": (recorded.vocabulary, own.unbanned),
        "free set": (recorded.free, own.free),
    }
    if own.guesses.name == STAND_IN:
        del lists["guesses"]  # That list is not at hand, and nothing else rests on its record.
    for kind, (claimed, real) in lists.items():
        if claimed and claimed.sha256 != real.id.sha256:
            is_file = kind in ("answers", "guesses") and not real.is_named
            changed = ": that file has changed since" if is_file else ""
            yield f"the file's sha256 of its {kind} is not that of {claimed.name}{changed}"
        elif claimed and claimed.words not in (None, real.words):
            yield f"the words that the file gives for its {kind} are not those of {claimed.name}"
        if claimed and claimed.count != len(real):
            yield f"the file counts {claimed.count} {kind}, but {claimed.name} has {len(real)}"
    if recorded.avoid != own.id.avoid:
        yield "the file's record of the words that it avoids is not that of the set offensive"
    if claimed_weights := recorded.weights:
        values = [own.weight(word) for word in own.answers.words]
        true_weights = WeightsId.of(claimed_weights.name, values)
        if claimed_weights != true_weights or claimed_weights.values != true_weights.values:
            yield "the file's weights are not one for each answer, with its total and sha256"


def why_unplayable(guess: str, moves: tuple[Move, ...], game: Game) -> str | None:
    """Return why the game's rules do not allow this guess after these moves, or None if they do."""
    if guess not in game.guesses:
        return f"{guess} is not in the guess list"
    broken = broken_rule(guess, moves, game.mode)
    return broken and f"{guess} is illegal in {game.mode} mode, as {broken}"


def why_not_chosen(
    guess: str, moves: tuple[Move, ...], game: Game, pins: Iterable[Pin]
) -> str | None:
    """Return the error for a word that a search may not choose, unless a pin forces it."""
    if guess not in game.guesses or is_pinned(moves, pins):
        return None
    if guess in game.avoided:
        return f"{guess} is an offensive word, which the real game never chooses"
    return f"{guess} is banned" if guess in game.id.ban else f"{guess} is not in the vocabulary"


def failure(answer: str, moves: tuple[Move, ...], last: str, problem: str) -> str:
    """Return the text of an error in one answer's game, which ends with `last`."""
    return f"{capitals(answer)}: {problem}. Its game: {' '.join(map(str, [*moves, last]))}"
