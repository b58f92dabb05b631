"""Replaying a sheet: every answer, against every choice that it leaves to the player.

A slip tells nothing and is left out of the look-up, so it changes a game only by making it longer.
The games are therefore played without slips, and the slips are added afterwards.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from wordtree.model.free_pick import streak
from wordtree.model.game import Game
from wordtree.model.options import DEFAULT_SLIPS
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move, pattern_of
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.model.words import count_guesses
from wordtree.verifier.free_play import FreePlay
from wordtree.verifier.random_play import RandomPlay
from wordtree.verifier.report import Report, failure, why_not_chosen, why_unplayable

QUICK_EFFORT = 200_000_000  # Looking up this many patterns takes a second or two.
RISK_TOLERANCE = 1e-9  # Sums of floating-point numbers depend on their order.


@dataclass(frozen=True, repr=False)
class SheetReport(Report):
    """Its `total`, `risk` and `streak` count the slips. Its `worst` and `unwon` do not.

    It `wins` if no game is lost with any picks that fit, whether or not they follow the habit.
    """

    streak: float = 0
    risk_with_no_slips: float = 0
    risk_with_usual_slips: float = 0  # If one pick in a hundred is wasted.


def verify_sheet(
    sheet: Sheet, game: Game, is_own_game: bool = True, effort: float = math.inf
) -> SheetReport:
    """Return the sheet's faults and its figures in this game.

    Past the `effort`, the figures are estimated, and a stated risk is not held against them.
    """
    replay = _SheetReplay(sheet, game, effort)
    replay.play(start_of(game, free_play=True), 1, 0)
    replay.play_freely()
    unwon = tuple(replay.unwon[guesses] for guesses in range(len(replay.unwon)))
    picks = sum(weight * picks for (_, picks), weight in replay.won.items())
    risk = replay.risk(game.slips)

    errors = [*replay.errors, *_contradictions(sheet)]
    if is_own_game:
        errors += _false_entries(sheet, game, replay.used)
    if is_own_game and not (errors or replay.at_random.estimated):
        errors += _false_risks(sheet, risk)
    return SheetReport(
        tuple(errors),
        total=round(sum(unwon) + picks * game.slips / (1 - game.slips), MEAN_DECIMALS),
        worst=1 + max(guesses for guesses, weight in enumerate(unwon) if weight),
        missed=tuple(sorted(replay.missed)),
        net_worst=len(unwon),
        estimated=replay.at_random.estimated,
        weight=game.total_weight,
        risk=risk,
        unwon=unwon,
        streak=streak(risk),
        risk_with_no_slips=replay.risk(0),
        risk_with_usual_slips=replay.risk(DEFAULT_SLIPS),
    )


class _SheetReplay:
    """It follows a sheet to each position below which there is no entry, and then plays freely."""

    def __init__(self, sheet: Sheet, game: Game, effort: float) -> None:
        self.sheet, self.game = sheet, game
        self.free_play, self.at_random = FreePlay(game), RandomPlay(game, effort)
        self.errors: list[str] = []
        self.missed: set[str] = set()
        self.used: set[tuple[Move, ...]] = set()
        self.before_entries = {
            entry.after[:turn] for entry in sheet.entries for turn in range(len(entry.after))
        }
        self.left_free: list[tuple[Position, float, int]] = []
        # The expected weight of the games that go on, by the guesses played.
        self.unwon: dict[int, float] = defaultdict(float)
        # The expected weight of the games that are won, by their guesses and their free picks.
        self.won: dict[tuple[int, int], float] = defaultdict(float)

    def play(self, at: Position, chance: float, picks: int) -> None:
        """Play on from a position that so many free picks lead to, with this chance in all.

        A position that only picks against the habit lead to has no chance, but is checked too.
        """
        played, guess = len(at.after), self.sheet.guess_after(at.after)
        if chance:
            self.unwon[played] += chance * self.game.weight_of(at.answers)
        if at.guesses_left == 0 or (guess is None and at.after not in self.before_entries):
            self._look_for_a_loss(at)
            if chance:
                self.left_free.append((at, chance, picks))
            return
        if guess is not None:
            if not self.sheet.opening_guess(at.after):
                self.used.add(at.after)
            if problem := why_unplayable(guess, at.after, self.game):
                self.errors.append(failure(at.answers[0], at.after, guess, problem))
                return
        drawn = [guess] if guess else self.at_random.best_words(at.choices)
        picks += guess is None
        for choice in [guess] if guess else at.choices:
            share = chance / len(drawn) if choice in drawn else 0
            if choice in at.answers:
                self.won[played + 1, picks] += share * self.game.weight(choice)
            for bucket in at.buckets(choice):
                self.play(bucket, share, picks)

    def play_freely(self) -> None:
        """Play on from each position where the sheet has nothing more to say."""
        figures = self.at_random.unwon([at.choices for at, _, _ in self.left_free])
        for (at, chance, picks), unwon in zip(self.left_free, figures, strict=True):
            steps = pairwise([self.game.weight_of(at.answers), *unwon, 0])
            for more, (before, after) in enumerate(steps, 1):
                self.won[len(at.after) + more, picks + more] += chance * (before - after)
            for played, weight in enumerate(unwon, len(at.after) + 1):
                self.unwon[played] += chance * weight

    def risk(self, slips: float) -> float:
        """Return the share of games that run over the limit, with this chance of a slip."""
        limit, games = self.game.max_guesses, self.won.items()
        lost = sum(weight * _late(slips, picks, limit - turns) for (turns, picks), weight in games)
        return min(lost / self.game.total_weight, 1)

    def _look_for_a_loss(self, at: Position) -> None:
        """Note an answer that some fitting picks lose. That is a fault if no risk is stated."""
        if not (losing_game := self.free_play.losing_game(at.choices, at.guesses_left)):
            return
        *guesses, answer = losing_game
        self.missed.add(answer)
        if self.sheet.risk is None:
            moves = (*at.after, *(Move(guess, pattern_of(guess, answer)) for guess in guesses))
            limit = count_guesses(self.game.max_guesses)
            problem = f"the rule allows a game that is not won in {limit}"
            self.errors.append(failure(answer, moves[:-1], str(moves[-1]), problem))


def _late(slips: float, picks: int, spare: int) -> float:
    """Return the chance that a game is lost, if it needs so many picks and has turns to spare.

    It is lost if fewer than `picks` of its `picks + spare` tries are good. The terms of
    that binomial sum go through logarithms, as the limit on guesses may be huge.

    >>> round(_late(0.5, 1, 2), 9), round(_late(0.5, 2, 0), 9), _late(0, 1, -1)
    (0.125, 0.75, 1)
    """
    if spare < 0 or not slips:
        return int(spare < 0)
    tries, log_good, log_slip = picks + spare, math.log1p(-slips), math.log(slips)
    logs = (
        math.log(math.comb(tries, n)) + n * log_good + (tries - n) * log_slip for n in range(picks)
    )
    return sum(map(math.exp, logs))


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
    """Yield an error if the stated risk is not this one, or if the curve misses it.

    The curve's other points are of other sheets, which the file does not hold.
    """
    if sheet.risk is not None and abs(sheet.risk - risk) > RISK_TOLERANCE:
        yield f"the file states a risk of {sheet.risk:.10g}, but its risk is {risk:.10g}"
    point = sheet.curve[len(sheet.entries) :]
    if sheet.curve and not (point and abs(point[0] - risk) <= RISK_TOLERANCE):
        yield f"the file's curve does not give {count_entries(sheet)} the risk {risk:.10g}"
