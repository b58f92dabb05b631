"""`wordtree review`."""

import argparse
from datetime import date
from pathlib import Path

from wordtree.batch.opened_table import OpenedTable
from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.formats.games_file import read_games
from wordtree.formats.lists.dates import DATE, readings_of
from wordtree.solving.advice.review import Grade
from wordtree.solving.advice.series import Series, on_the_morning
from wordtree.solving.solver import Solver
from wordtree.views.grades import review_lines, series_lines
from wordtree.views.output import picked, print_json, print_result
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import remark

SUMMARY = "grade a finished game, or a month of them"
EXAMPLE = "raise clout nymph"


def typed_day(text: str) -> date:
    """Return the one day of the game that the text can mean."""
    readings = readings_of([typed := text.strip().lower()]).values()
    days = {day for reading in readings for day in reading.values()}
    if len(days) == 1 and DATE.fullmatch(typed):
        return days.pop()
    raise argparse.ArgumentTypeError(f'"{text}" is not a day of the game, written as 2026-11-07')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    words = "your guesses with the answer last, or your moves, as raise:y..yG"
    add("words", nargs="*", metavar="WORD", help=words)
    day = "the day of the game: only the history before it counts (default: today)"
    add("--date", type=typed_day, metavar="DAY", help=day)
    games = "grade many games: one a line, with a date if known, and then its words"
    add("--games", type=Path, metavar="FILE", help=games)
    options.add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    if bool(args.words) == bool(args.games):
        raise InputError("give either the words of one game, as raise clout nymph, or --games FILE")
    game = options.game_from(args)
    games = args.games and read_games(args.games, game.guesses.length, remark)
    game = game if games else on_the_morning(game, args.date)
    with (
        Solver(game, threads=args.threads, memory=args.memory) as solver,
        progress_meter("games" if games else "moves", bool(games), quiet_seconds=2) as progress,
    ):
        if games:
            series = solver.review(games=games, date=args.date, progress=progress)
        else:
            grades = solver.review(args.words, progress=progress)
    if not games:
        table = OpenedTable.shipped(game.id)
        print_result(args.json, _review_json(grades, table), review_lines(grades, game, table))
    elif args.json:
        print_json(_series_json(series))
    else:
        print("\n".join(series_lines(series)))
    return options.YES


def _review_json(grades: list[Grade], table: OpenedTable | None) -> dict[str, object]:
    total = grades[0].total
    return {"moves": grades, "opener_rank": table and total and table.rank_of(total)}


def _series_json(series: Series) -> dict[str, object]:
    tables = {game: OpenedTable.shipped(game) for game in {r.game for r in series.games}}
    games = [
        {"date": r.date and str(r.date), **_review_json(r.moves, tables[r.game])}
        for r in series.games
    ]
    return {"games": games, **picked(series, "won", "mean", "streak", "wasted")}
