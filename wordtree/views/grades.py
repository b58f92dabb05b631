"""The text of `review`."""

import textwrap
from collections.abc import Iterator

from wordtree.batch.opened_table import OpenedTable
from wordtree.model.game import Game
from wordtree.model.rules import Move, capitals
from wordtree.model.words import counted
from wordtree.solving.advice.outcome import Outcome
from wordtree.solving.advice.review import Grade
from wordtree.solving.advice.series import Review, Series
from wordtree.views.advice import percent
from wordtree.views.terminal import printable, table
from wordtree.views.tiles import tiles

_LEGEND = (
    "Expected is how many guesses this game would take in all, with best play after the move. "
    "Luck is the chance that the answer would have left you more. "
    "A move is graded by what you could know then: that the answer is likely to be on the list."
)


def review_lines(grades: list[Grade], game: Game, openers: OpenedTable | None) -> Iterator[str]:
    rows = [
        (
            f"{grade.left:,}",
            _expected(turn, grade.mean, grade.chance, grade.outcome),
            (grade.best or "-") + _common(turn, grade),
            _expected(turn, grade.best_mean, grade.best_chance, grade.best_outcome)
            if grade.best
            else "-",
            f"{grade.luck:.0%}" if grade.left > 1 else "-",
        )
        for turn, grade in enumerate(grades)
    ]
    lines = table([("left", "expected", "best", "expected", "luck"), *rows], [2]).splitlines()
    moves = ["move", *(tiles([Move(grade.guess, grade.pattern)]) for grade in grades)]
    yield from map("  ".join, zip(lines, moves, strict=True))
    yield ""
    yield from textwrap.wrap(_LEGEND, 88)
    yield from _costly_lines(grades)
    if not game.fitting([Move(grade.guess, grade.pattern) for grade in grades]):
        yield f"The answer is not on the list {printable(game.answers.name)}."
    if not grades[-1].on_list:
        turn = sum(grade.on_list for grade in grades)
        yield f"Move {turn} showed that, so later moves are graded on the other words that fit."
    yield from _opener_lines(grades[0], openers)


def _expected(turn: int, mean: float | None, chance: float | None, outcome: Outcome) -> str:
    if mean is not None:
        return f"{turn + mean:.2f}"
    if outcome == Outcome.WIN_ON_LIST:
        return "-"
    return "may lose" if chance is None else f"wins {percent(chance)}"


def _common(turn: int, grade: Grade) -> str:
    if not (grade.common and grade.common_total):
        return ""
    return f" (common: {grade.common} {turn + grade.common_total / grade.weight:.2f})"


def _costly_lines(grades: list[Grade]) -> Iterator[str]:
    """Yield a line for the first move that risked each kind of word, listed or unlisted."""
    told: set[Outcome] = set()
    for turn, grade in enumerate(grades, 1):
        if _loses_more(grade) and grade.outcome not in told:
            told.add(grade.outcome)
            better = printable(capitals(grade.common or grade.best or ""))
            instead = f" {better} {'would have kept it' if grade.gave_up_win else 'loses less'}."
            move = f"Move {turn}, {printable(capitals(grade.guess))},"
            yield f"{move} {_fault(grade)}.{instead if better else ''}"


def _loses_more(grade: Grade) -> bool:
    is_worse = (grade.chance, grade.lost) != (grade.best_chance, grade.best_lost)
    return grade.gave_up_win or (is_worse and grade.best not in (None, grade.guess))


def _fault(grade: Grade) -> str:
    if not grade.gave_up_win:
        return "risked more than it had to"
    if grade.outcome == Outcome.WIN_ON_LIST:
        return "gave up a sure win on the unlisted words"
    return "gave up a forced win"


def _opener_lines(first: Grade, openers: OpenedTable | None) -> Iterator[str]:
    if openers:
        losing = f"is not one of the {len(openers.winners):,} that always win"
        rank = f"ranks {openers.rank_of(first.total):,}" if first.total else losing
        leader = openers.winners[0]
        best = f"{capitals(leader.opener)}, with {leader.total / first.weight:.2f}"
        yield f"As an opener, {capitals(first.guess)} {rank}. The best is {best}."
    elif first.total and not first.best:
        yield "To compare your opener with all the others, see `wordtree best`."


def series_lines(series: Series) -> Iterator[str]:
    heads = "date", "words", "guesses", "wasted", "the move that cost most"
    yield table([heads, *map(_series_row, series.games)], text_columns=[0, 1, 4])
    mean = f", in {series.mean:.2f} guesses on average" if series.mean else ""
    yield f"\nYou won {series.won:,} of {counted(len(series.games), 'game')}{mean}."
    yield f"Your streak is {counted(series.streak, 'game')}."
    yield f"Better moves would have saved {series.wasted:.2f} guesses a game."


def _series_row(review: Review) -> tuple[object, ...]:
    moves, remark = review.moves, ""
    # An opener that was not ranked is the same every day, and has no better word to be shown.
    if faults := [move for move in moves if move.best and (move.wasted or _loses_more(move))]:
        worst = max(faults, key=lambda move: (move.gave_up_win, _loses_more(move), move.wasted))
        fault = f" {_fault(worst)}" if _loses_more(worst) else ""
        remark = f"{capitals(worst.guess)}{fault}: {capitals(worst.best or '')} was best"
    words, guesses = " ".join(move.guess for move in moves), len(moves) if review.won else "lost"
    return review.date or "-", words, guesses, f"{review.wasted:.2f}", remark
