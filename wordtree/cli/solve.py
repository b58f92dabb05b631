"""`wordtree solve`."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.cli.strategies import check_output, default_path
from wordtree.formats.tree_json import load_tree, save_tree
from wordtree.game import GameId
from wordtree.opening import forced_moves, make_request
from wordtree.rules import capitals
from wordtree.solver import Solution, solve
from wordtree.tree import Request
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import figures, histogram, printable

SUMMARY = "find the optimal tree for an opener, or prove that it loses"
EXAMPLE = 'raise --pin "raise:..... clout"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("opening", metavar="OPENER[,SECOND...]", help="the words to start with, in order")
    add("--any", action="store_true", help="take the first winning tree, which is faster")
    options.add_request_options(parser)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    request = make_request(args.opening, args.pin, not args.any)
    forced_moves(game, request)  # A bad word is the first thing to report.
    path = args.out or default_path(game.id, request, ["any"] * args.any)

    def is_same_request(path: Path) -> bool:
        tree = load_tree(path)
        return tree.game.has_rules_of(game.id) and tree.request == request

    check_output(args, path, is_same_request)
    with progress_meter("answers", estimates=False) as progress:
        solution = solve(
            args.opening,
            game,
            pins=args.pin,
            optimal=not args.any,
            threads=args.threads,
            memory=args.memory,
            progress=progress,
        )
    if solution.tree:
        save_tree(solution.tree, path)
    if args.json:
        options.print_json(_as_json(solution, path))
    else:
        _print(solution, game.id, request, path)
    return options.YES if solution.wins else options.NO


def _as_json(solution: Solution, path: Path) -> dict[str, object]:
    stats = solution.tree.stats if solution.tree else None
    result: dict[str, object] = {"wins": solution.wins}
    result |= {key: getattr(stats, key, None) for key in ("total", "mean", "worst", "histogram")}
    result |= {
        "optimal": bool(stats and stats.optimal),
        "file": str(path) if stats else None,
        "search_seconds": round(solution.search_seconds, 4),
    }
    if loss := solution.loss:
        result["reason"] = str(loss)
        result["loss"] = {"after": list(map(str, loss.after)), "answers": loss.answers}
    return result


def _print(solution: Solution, game: GameId, request: Request, path: Path) -> None:
    opening = capitals(", ".join(request.opening)) + " with these pins" * bool(request.pins)
    if solution.tree is None:
        print(f"{opening} loses in {game.mode} mode: {solution.loss}")
        return
    stats = solution.tree.stats
    print(printable(f"{opening} wins all {game.answers.count:,} games ({game})."))
    print(f"{'Proven optimal' if stats.optimal else 'First tree found'}: {figures(stats)}.\n")
    print(histogram(stats.histogram))
    print(f"\nWrote {printable(str(path))}")
