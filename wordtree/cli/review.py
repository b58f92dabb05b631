"""`wordtree review`."""

import argparse
import textwrap
from collections.abc import Iterator

from wordtree.batch.standing import Standing, standing_of
from wordtree.cli import options
from wordtree.model.rules import Move, capitals
from wordtree.model.words import some_words
from wordtree.solving.calls import review
from wordtree.solving.review import Grade, read_played
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import remark, table
from wordtree.views.tiles import tiles

SUMMARY = "grade a finished game"
EXAMPLE = "raise clout nymph"

_ADDED_SHOWN = 8
_LEGEND = (
    "Expected is how many guesses this game would take in all, with best play after the move. "
    "A total sums the guesses from that move on over the answers left. "
    "Luck is the share of answers that would have left you more."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    words = "your guesses with the answer last, or your moves, as raise:y..yG"
    parser.add_argument("words", nargs="+", metavar="WORD", help=words)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    listed = options.game_from(args)
    game, _ = read_played(listed, args.words)
    with progress_meter("moves", estimates=False, quiet_seconds=2) as progress:
        grades = review(
            args.words, game, threads=args.threads, memory=args.memory, progress=progress
        )
    if added := [capitals(word) for word in game.answers.words if word not in listed.answers]:
        verb = "were" if added[1:] else "was"
        remark(
            f"{some_words(added, _ADDED_SHOWN)} {verb} added to the answers of {game.answers.name}"
        )
    first = grades[0]
    standing = standing_of(first.total, game)
    if args.json:
        options.print_json({"moves": grades, "opener_rank": standing and standing.rank})
    else:
        print("\n".join([*_lines(grades), *_opener_lines(first, standing)]))
    return options.YES


def _lines(grades: list[Grade]) -> Iterator[str]:
    rows = [
        (
            f"{grade.left:,}",
            grade.total or "loses",
            _expected(turn, grade.total, grade.left),
            f"{grade.best} {grade.best_total}" if grade.best else "-",
            _expected(turn, grade.best_total, grade.left),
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
            instead = f" {capitals(grade.best)} would have kept it." if grade.best else ""
            yield f"Move {turn}, {capitals(grade.guess)}, gave up a forced win.{instead}"
            break


def _expected(earlier_moves: int, total: int | None, left: int) -> str:
    return f"{earlier_moves + total / left:.2f}" if total else "-"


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
