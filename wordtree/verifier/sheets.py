"""Replaying a sheet: every answer, against every choice that it leaves to the player."""

from collections.abc import Iterator

from wordtree.model.game import Game, count_guesses
from wordtree.model.position import Position, start_of
from wordtree.model.rules import Move, pattern_of
from wordtree.model.sheet import Sheet
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.verifier.free_play import FreePlay
from wordtree.verifier.report import Report, failure, false_lists, is_on_other_lists, why_unplayable


def verify_sheet(sheet: Sheet, game: Game) -> Report:
    replay = _Replay(sheet, game)
    total, worst = replay.play(start_of(game))
    errors = [*replay.errors, *_contradictions(sheet)]
    if not is_on_other_lists(sheet.game, game):
        errors[:0] = false_lists(sheet.game, game)
        unused = (entry for entry in sheet.entries if entry.after not in replay.used)
        errors += (f'no game reaches the entry "{entry}"' for entry in unused)
    return Report(tuple(errors), round(total, MEAN_DECIMALS), worst, tuple(sorted(replay.missed)))


class _Replay:
    def __init__(self, sheet: Sheet, game: Game) -> None:
        self.sheet, self.game, self.free_play = sheet, game, FreePlay()
        self.errors: list[str] = []
        self.missed: set[str] = set()
        self.used: set[tuple[Move, ...]] = set()
        self.before_entries = {
            e.after[:turn] for e in sheet.entries for turn in range(len(e.after))
        }

    def play(self, at: Position) -> tuple[float, int]:
        """The expected total from here on, and the worst case."""
        guess = self.sheet.guess_after(at.after)
        if at.guesses_left == 0 or (guess is None and at.after not in self.before_entries):
            return self._play_freely(at)
        if guess is not None:
            if len(at.after) >= len(self.sheet.opening):
                self.used.add(at.after)
            if problem := why_unplayable(guess, at.after, self.game):
                self.errors.append(failure(at.answers[0], at.after, guess, problem))
                return 0, 0
        choices = at.answers if guess is None else [guess]
        below = [self.play(bucket) for choice in choices for bucket in at.buckets(choice)]
        total = len(at.answers) + sum(total for total, _ in below) / len(choices)
        return total, 1 + max((worst for _, worst in below), default=0)

    def _play_freely(self, at: Position) -> tuple[float, int]:
        losing_game = self.free_play.losing_game(at.answers, at.guesses_left)
        if not losing_game:
            return self.free_play.figures(at.answers)
        *guesses, answer = losing_game
        moves = (*at.after, *(Move(guess, pattern_of(guess, answer)) for guess in guesses))
        problem = (
            f"the rule allows a game that is not won in {count_guesses(self.game.max_guesses)}"
        )
        self.errors.append(failure(answer, moves[:-1], str(moves[-1]), problem))
        self.missed.add(answer)
        return 0, 0


def _contradictions(sheet: Sheet) -> Iterator[str]:
    for entry in sheet.entries:
        if (guess := sheet.guess_after(entry.after)) != entry.play:
            yield f'the entry "{entry}" is overruled: the sheet also plays {guess} there'
