"""`wordtree review`."""

import argparse
import textwrap
from collections.abc import Iterator

from wordtree.batch.standing import Standing, standing_of
from wordtree.cli import options
from wordtree.model.game import Game
from wordtree.model.rules import Move, capitals
from wordtree.solving.advice.review import Grade
from wordtree.solving.calls import review
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, table
from wordtree.views.tiles import tiles

SUMMARY = "grade a finished game"
EXAMPLE = "raise clout nymph"

_LEGEND = (
    "Expected is how many guesses this game would take in all, with best play after the move. "
    "A total sums the guesses from that move on over the answers left. "
    "Luck is the chance that the answer would have left you more words. "
    "A move is graded by what you could know then: that the answer is likely to be on the list."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    words = "your guesses with the answer last, or your moves, as raise:y..yG"
    parser.add_argument("words", nargs="+", metavar="WORD", help=words)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_set_options(parser, "vocabulary")
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    with progress_meter("moves", estimates=False, quiet_seconds=2) as progress:
        grades = review(
            args.words, game, threads=args.threads, memory=args.memory, progress=progress
        )
    first = grades[0]
    standing = standing_of(first.total, game)
    if args.json:
        options.print_json({"moves": grades, "opener_rank": standing and standing.rank})
    else:
        print(
            "\n".join(
                [*_lines(grades), *_off_list_lines(grades, game), *_opener_lines(first, standing)]
            )
        )
    return options.YES


def _lines(grades: list[Grade]) -> Iterator[str]:
    rows = [
        (
            f"{grade.left:,}",
            grade.total or "loses",
            _expected(turn, grade.total, grade.weight),
            _best(grade),
            _expected(turn, grade.best_total, grade.weight),
            f"{grade.luck:.0%}" if grade.left > 1 else "-",
        )
        for turn, grade in enumerate(grades)
    ]
    heads = "left", "total", "expected", "best", "expected", "luck"
    lines = table([heads, *rows], text_columns=[3]).splitlines()
    moves = ["move", *(tiles([Move(grade.guess, grade.pattern)]) for grade in grades)]
    yield from map("  ".join, zip(lines, moves, strict=True))
    yield ""
    yield from textwrap.wrap(_LEGEND, 88)
    for turn, grade in enumerate(grades, 1):
        if grade.gave_up_win:
            instead = (
                f" {capitals(grade.common or grade.best)} would have kept it." if grade.best else ""
            )
            yield f"Move {turn}, {capitals(grade.guess)}, gave up a forced win.{instead}"
            break


def _best(grade: Grade) -> str:
    common = f" (common: {grade.common} {grade.common_total})" if grade.common else ""
    return f"{grade.best} {grade.best_total}{common}" if grade.best else "-"


def _expected(earlier_moves: int, total: int | None, weight: int) -> str:
    return f"{earlier_moves + total / weight:.2f}" if total else "-"


def _off_list_lines(grades: list[Grade], game: Game) -> Iterator[str]:
    if not game.fitting([Move(grade.guess, grade.pattern) for grade in grades]):
        yield f"The answer is not on the list {printable(game.answers.name)}."
    if not grades[-1].on_list:
        turn = sum(grade.on_list for grade in grades)
        yield f"Move {turn} showed that, so later moves are graded on all the words that fit."


def _opener_lines(first: Grade, standing: Standing | None) -> Iterator[str]:
    if standing:
        rank = (
            f"ranks {standing.rank:,}"
            if standing.rank
            else f"is not one of the {standing.winners:,} that always win"
        )
        best = f"{capitals(standing.best)}, with {standing.best_total}"
        yield f"As an opener, {capitals(first.guess)} {rank}. The best is {best}."
    elif first.total and not first.best:
        yield "To compare your opener with all the others, see `wordtree best`."
