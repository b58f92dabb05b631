"""Replaying a sheet: every answer, against every choice that it leaves to the player."""

import math
from collections.abc import Iterator

from wordtree.model.game import Game, count_guesses
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move, pattern_of
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.verifier.free_play import Figures, FreePlay, figures_before
from wordtree.verifier.report import Report, failure, why_not_chosen, why_unplayable


def verify_sheet(
    sheet: Sheet, game: Game, is_own_game: bool = True, effort: float = math.inf
) -> Report:
    """`effort` limits the work on the figures, and never on the verdict."""
    replay = _Replay(sheet, game, effort)
    total, worst, net_worst = replay.play(start_of(game, free_play=True))
    errors = [*replay.errors, *_contradictions(sheet)]
    for entry in sheet.entries if is_own_game else ():
        if entry.after not in replay.used:
            errors.append(f'no game reaches the entry "{entry}"')
        elif not game.may_enter(entry.play, entry.after) and (
            problem := why_not_chosen(entry.play, entry.after, game, sheet.pins)
        ):
            errors.append(f'in the entry "{entry}", {problem}')
    missed = tuple(sorted(replay.missed))
    total, estimated = round(total, MEAN_DECIMALS), replay.free_play.estimated
    return Report(tuple(errors), total, worst, missed, (), net_worst, estimated, game.total_weight)


class _Replay:
    def __init__(self, sheet: Sheet, game: Game, effort: float) -> None:
        self.sheet, self.game, self.free_play = sheet, game, FreePlay(game, effort)
        self.errors: list[str] = []
        self.missed: set[str] = set()
        self.used: set[tuple[Move, ...]] = set()
        self.before_entries = {
            e.after[:turn] for e in sheet.entries for turn in range(len(e.after))
        }

    def play(self, at: Position) -> Figures:
        guess = self.sheet.guess_after(at.after)
        if at.guesses_left == 0 or (guess is None and at.after not in self.before_entries):
            return self._play_freely(at)
        if guess is not None:
            if len(at.after) >= len(self.sheet.opening):
                self.used.add(at.after)
            if problem := why_unplayable(guess, at.after, self.game):
                self.errors.append(failure(at.answers[0], at.after, guess, problem))
                return Figures(0, 0, 0)
        choices = at.choices if guess is None else [guess]
        below = [self.play(bucket) for choice in choices for bucket in at.buckets(choice)]
        return figures_before(below, self.game.weight_of(at.answers), len(choices))

    def _play_freely(self, at: Position) -> Figures:
        losing_game = self.free_play.losing_game(at.choices, at.guesses_left)
        if not losing_game:
            return self.free_play.figures(at.choices)
        *guesses, answer = losing_game
        moves = (*at.after, *(Move(guess, pattern_of(guess, answer)) for guess in guesses))
        problem = (
            f"the rule allows a game that is not won in {count_guesses(self.game.max_guesses)}"
        )
        self.errors.append(failure(answer, moves[:-1], str(moves[-1]), problem))
        self.missed.add(answer)
        return Figures(0, 0, 0)


def _contradictions(sheet: Sheet) -> Iterator[str]:
    for entry in sheet.entries:
        if (guess := sheet.guess_after(entry.after)) != entry.play:
            yield f'the entry "{entry}" is overruled: the sheet also plays {guess} there'
