"""`wordtree review`."""

import argparse
from collections.abc import Iterator

from wordtree.cli import options
from wordtree.model.rules import Move, capitals
from wordtree.solving.calls import review
from wordtree.solving.review import Grade
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import remark, table
from wordtree.views.tiles import tiles

SUMMARY = "grade a finished game"
EXAMPLE = "raise clout nymph"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="your guesses; the answer last")
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    with progress_meter("moves", estimates=False, quiet_seconds=2) as progress:
        grades = review(
            args.words, game, threads=args.threads, memory=args.memory, progress=progress
        )
    if (answer := game.spelt(args.words[-1])) not in game.answers:
        remark(f"{capitals(answer)} was added to the answers of {game.answers.name}")
    if args.json:
        options.print_json({"moves": grades})
    else:
        print("\n".join(_lines(grades)))
    return options.YES


def _lines(grades: list[Grade]) -> Iterator[str]:
    rows = [
        (
            f"{grade.left:,}",
            grade.total or "loses",
            f"{grade.best} {grade.best_total}" if grade.best else "-",
            f"{grade.luck:.0%}",
        )
        for grade in grades
    ]
    lines = table([("left", "total", "best", "luck"), *rows], text_columns=[2]).splitlines()
    moves = ["move", *(tiles([Move(grade.guess, grade.pattern)]) for grade in grades)]
    yield from map("  ".join, zip(lines, moves, strict=True))
    yield "\nA total is the guesses from that move on, summed over the answers left, with best play"
    yield "after it. Luck is the share of answers that would have left you more."
    for turn, grade in enumerate(grades, 1):
        if grade.gave_up_win:
            instead = f" {capitals(grade.best)} would have kept it." if grade.best else ""
            yield f"Move {turn}, {capitals(grade.guess)}, gave up a forced win.{instead}"
    if grades[0].total and not grades[0].best:
        yield "To compare your opener with all the others, see `wordtree best`."
