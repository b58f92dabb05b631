"""`wordtree next`."""

import argparse
import sys

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.solving.advice.next_guess import Advice
from wordtree.solving.solver import Solver
from wordtree.views.advice import advice_lines, past_answers
from wordtree.views.output import picked, print_result
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note

SUMMARY = "give exact advice in the middle of a game"
EXAMPLE = "raise:y..yG"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    moves = "your rows, as raise:y..yG (default: ask for them)"
    add("moves", nargs="*", metavar="MOVE", help=moves)
    top = "how many guesses to list (default: 5)"
    add("--top", type=options.counting_number, default=5, metavar="N", help=top)
    add("--try", dest="try_", metavar="WORD", help="is this guess safe? No other word is named")
    options.add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    if not args.moves and (args.json or args.try_ or not sys.stdin.isatty()):
        raise InputError("give your moves, as raise:y..yG. For a first guess, see `wordtree best`")
    with Solver(options.game_from(args), threads=args.threads, memory=args.memory) as solver:
        if not args.moves:
            return _ask(solver, args)
        advice = _advise(solver, args.moves, args)
    print_result(args.json, _as_json(advice, solver.game), advice_lines(advice, solver.game))
    return options.YES if (advice.tried or advice).wins else options.NO


def _advise(solver: Solver, moves: list[str], args: argparse.Namespace) -> Advice:
    with progress_meter("steps", estimates=False, quiet_seconds=1) as progress:
        return solver.advise(moves, args.top, try_=args.try_, progress=progress)


def _ask(solver: Solver, args: argparse.Namespace) -> int:
    print("Type each row as its word and colours: raise y..yG (G green, y yellow, . grey).")
    print('"undo" takes a row back, and an empty line ends.')
    moves: list[str] = []
    while True:
        try:
            row = ":".join(input(f"\nRow {len(moves) + 1}: ").replace(":", " ").split())
        except EOFError:
            row = ""
        if not row:
            return options.YES
        if row.lower() == "undo":
            del moves[-1:]
            continue
        try:
            advice = _advise(solver, [*moves, row], args)
        except InputError as error:
            note(f"error: {error}")
            continue
        moves.append(row)
        print("\n".join(advice_lines(advice, solver.game)))
        if advice.total == 0 or advice.guesses_left == 0:
            return options.YES if advice.wins else options.NO


def _as_json(advice: Advice, game: Game) -> dict[str, object]:
    shared = "weight", "wins", "outcome", "chance", "on_list", "guesses_left", "total", "mean"
    result = {"left": len(advice.answers)} | picked(advice, *shared)
    if advice.tried:  # No other word is named, so as not to spoil the game.
        outcome = picked(advice, "tried_outcome", "tried_chance")
        return result | {"tried": advice.tried._asdict(), **outcome}
    lists = "answers", "weights", "net", "safe", "trap", "lost", "off_list", "off_list_safe"
    return {
        **result,
        **picked(advice, "guess", *lists, "tried"),
        "best": [choice._asdict() for choice in advice.best],
        "gamble": advice.gamble and advice.gamble._asdict(),
        "past": {word: day and str(day) for word, day in past_answers(advice, game).items()},
    }
