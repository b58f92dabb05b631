"""Replaying a sheet: every answer, against every choice that it leaves to the player."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move, pattern_of
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.model.words import count_guesses
from wordtree.verifier.free_play import FreePlay
from wordtree.verifier.report import Report, failure, why_not_chosen, why_unplayable

QUICK_EFFORT = 100_000_000  # Patterns: a few seconds.
RISK_TOLERANCE = 1e-9  # Sums of floating-point numbers depend on their order.


def verify_sheet(
    sheet: Sheet, game: Game, is_own_game: bool = True, effort: float = math.inf
) -> Report:
    """`effort` limits the work on the figures. A stated risk is not held against an estimate."""
    from wordtree.verifier.random_play import RandomPlay  # A tree's check does not wait for NumPy.

    replay, at_random = _Replay(sheet, game), RandomPlay(game, effort)
    replay.play(start_of(game, free_play=True), 1)
    for played, starts in replay.left_free.items():
        at_random.play(starts, played)
    unwon = {
        guesses: replay.unwon.get(guesses, 0) + at_random.unwon.get(guesses, 0)
        for guesses in sorted({*replay.unwon, *at_random.unwon})
    }
    risk = unwon.get(game.max_guesses, 0) / game.total_weight

    errors = [*replay.errors, *_contradictions(sheet)]
    if is_own_game:
        errors += _false_entries(sheet, game, replay.used)
    if is_own_game and not (errors or at_random.estimated):
        errors += _false_risks(sheet, risk)
    return Report(
        tuple(errors),
        total=round(sum(unwon.values()), MEAN_DECIMALS),
        worst=1 + max(guesses for guesses, weight in unwon.items() if weight),
        missed=tuple(sorted(replay.missed)),
        net_worst=1 + max(unwon),
        estimated=at_random.estimated,
        weight=game.total_weight,
        risk=risk,
        unwon=tuple(unwon.values()),
    )


class _Replay:
    """It follows a sheet to each position below which there is no entry."""

    def __init__(self, sheet: Sheet, game: Game) -> None:
        self.sheet, self.game, self.free_play = sheet, game, FreePlay(game)
        self.errors: list[str] = []
        self.missed: set[str] = set()
        self.used: set[tuple[Move, ...]] = set()
        self.before_entries = {
            e.after[:turn] for e in sheet.entries for turn in range(len(e.after))
        }
        # By the guesses played: the expected weight of the games that go on,
        self.unwon: dict[int, float] = defaultdict(float)
        # and each set of words that the player is left to pick from, with its chance.
        self.left_free: dict[int, list[tuple[Sequence[str], float]]] = defaultdict(list)

    def play(self, at: Position, chance: float) -> None:
        """The chance is that of the free picks on the way here."""
        self.unwon[len(at.after)] += chance * self.game.weight_of(at.answers)
        guess = self.sheet.guess_after(at.after)
        if at.guesses_left == 0 or (guess is None and at.after not in self.before_entries):
            self.left_free[len(at.after)].append((at.choices, chance))
            self._look_for_a_loss(at)
            return
        if guess is not None:
            if not self.sheet.opening_guess(at.after):
                self.used.add(at.after)
            if problem := why_unplayable(guess, at.after, self.game):
                self.errors.append(failure(at.answers[0], at.after, guess, problem))
                return
        choices = at.choices if guess is None else [guess]
        for choice in choices:
            for bucket in at.buckets(choice):
                self.play(bucket, chance / len(choices))

    def _look_for_a_loss(self, at: Position) -> None:
        """A loss is a fault only in a sheet that states no risk."""
        if not (losing_game := self.free_play.losing_game(at.choices, at.guesses_left)):
            return
        *guesses, answer = losing_game
        self.missed.add(answer)
        if self.sheet.risk is None:
            moves = (*at.after, *(Move(guess, pattern_of(guess, answer)) for guess in guesses))
            limit = count_guesses(self.game.max_guesses)
            problem = f"the rule allows a game that is not won in {limit}"
            self.errors.append(failure(answer, moves[:-1], str(moves[-1]), problem))


def _contradictions(sheet: Sheet) -> Iterator[str]:
    for entry in sheet.entries:
        if (guess := sheet.guess_after(entry.after)) != entry.play:
            yield f'the entry "{entry}" is overruled: the sheet also plays {guess} there'


def _false_entries(sheet: Sheet, game: Game, used: set[tuple[Move, ...]]) -> Iterator[str]:
    for entry in sheet.entries:
        if entry.after not in used:
            yield f'no game reaches the entry "{entry}"'
        elif not game.may_enter(entry.play, entry.after) and (
            problem := why_not_chosen(entry.play, entry.after, game, sheet.pins)
        ):
            yield f'in the entry "{entry}", {problem}'


def _false_risks(sheet: Sheet, risk: float) -> Iterator[str]:
    """The other points of a curve are of other sheets, which the file does not hold."""
    if sheet.risk is not None and abs(sheet.risk - risk) > RISK_TOLERANCE:
        yield f"the file states a risk of {sheet.risk:.10g}, but its risk is {risk:.10g}"
    point = sheet.curve[len(sheet.entries) :]
    if sheet.curve and not (point and abs(point[0] - risk) <= RISK_TOLERANCE):
        yield f"the file's curve does not give {count_entries(sheet)} the risk {risk:.10g}"
