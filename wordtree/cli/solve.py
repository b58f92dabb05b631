"""`wordtree solve`."""

import argparse
import time
from pathlib import Path

from wordtree.cli import options
from wordtree.cli.options import check_output
from wordtree.errors import InputError
from wordtree.formats.naming import default_path
from wordtree.formats.tree_json import load_tree, save_tree
from wordtree.heuristics.following import follow_rule
from wordtree.heuristics.rules_of_thumb import RULES
from wordtree.model.game import Game
from wordtree.model.opening import forced_moves, make_request
from wordtree.model.rules import capitals
from wordtree.model.tree import Request, Tree, games_of
from wordtree.model.words import some_words
from wordtree.solving.solver import Solver
from wordtree.solving.trees import Solution
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import figures, histogram, printable

SUMMARY = "find the optimal tree for an opener, or prove that it loses"
EXAMPLE = 'raise --pin "raise:..... clout"'

_LOST_SHOWN = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "opening", nargs="?", metavar="OPENER[,SECOND...]", help="the words to start with, in order"
    )
    add("--any", action="store_true", help="take the first winning tree, which is faster")
    rules = f"follow a rule of thumb, with the opener optional: {', '.join(RULES)}"
    add("--strategy", choices=["optimal", "any", *RULES], metavar="NAME", help=rules)
    options.add_seed_option(parser)
    options.add_request_options(parser)
    options.add_game_options(parser)
    options.add_set_options(parser, "net", "vocabulary")
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.any and args.strategy not in (None, "any"):
        raise InputError(f"--any conflicts with --strategy {args.strategy}")
    if args.opening is None and args.strategy not in RULES:
        raise InputError("give an opener, as in `wordtree solve raise`, or a rule with --strategy")
    game = options.game_from(args)
    solution, request, path = (_follow if args.strategy in RULES else _search)(args, game)
    if solution.tree:
        save_tree(solution.tree, path)
    if args.json:
        options.print_json(_as_json(solution, path))
    else:
        _print(solution, game, request, path)
    return options.YES if solution.wins else options.NO


def _search(args: argparse.Namespace, game: Game) -> tuple[Solution, Request, Path]:
    request = make_request(
        game, args.opening, args.pin, "any" if args.any else args.strategy or "optimal"
    )
    forced_moves(game, request)  # A bad word is the first thing to report.
    path = _checked_path(args, game, request)
    with (
        Solver(game, threads=args.threads, memory=args.memory) as solver,
        progress_meter("answers", estimates=False) as progress,
    ):
        optimal = request.strategy == "optimal"
        solution = solver.solve(args.opening, pins=args.pin, optimal=optimal, progress=progress)
    return solution, request, path


def _follow(args: argparse.Namespace, game: Game) -> tuple[Solution, Request, Path]:
    start, choices = time.perf_counter(), {"opening": args.opening, "pins": args.pin}
    tree = follow_rule(args.strategy, game, seed=args.seed, threads=args.threads, **choices)
    solution = Solution(tree, None, time.perf_counter() - start)
    return solution, tree.request, _checked_path(args, game, tree.request)


def _checked_path(args: argparse.Namespace, game: Game, request: Request) -> Path:
    def is_same_request(path: Path) -> bool:
        tree = load_tree(path)
        return tree.game.has_rules_of(game.id) and tree.request == request

    kinds = [request.strategy] * (request.strategy != "optimal")
    path: Path = args.out or default_path(game.id, request, kinds)
    check_output(args, path, is_same_request)
    return path


def _as_json(solution: Solution, path: Path) -> dict[str, object]:
    tree = solution.tree
    stats = tree.stats if tree else None
    result: dict[str, object] = {"wins": solution.wins}
    result |= {key: getattr(stats, key, None) for key in ("total", "mean", "worst", "histogram")}
    result |= {
        "optimal": bool(stats and stats.optimal),
        "file": str(path) if stats else None,
        "search_seconds": round(solution.search_seconds, 4),
    }
    if tree and tree.request.strategy in RULES:
        result |= {"opener": tree.root.guess, "lost": tree.lost}
    if tree and tree.lost:
        result["reason"] = _lost_games(tree)
    if loss := solution.loss:
        result["reason"] = str(loss)
        result["loss"] = {"after": list(map(str, loss.after)), "answers": loss.answers}
    return result


def _lost_games(tree: Tree) -> str:
    lost = sorted(g.answer for g in games_of(tree.root) if len(g.moves) >= tree.game.max_guesses)
    return f"answers found too late: {some_words(lost, _LOST_SHOWN)}"


def _print(solution: Solution, game: Game, request: Request, path: Path) -> None:
    opening = capitals(", ".join(request.opening)) + " with these pins" * bool(request.pins)
    if (tree := solution.tree) is None:
        print(f"{opening} loses in {game.mode} mode: {solution.loss}")
        return
    kinds = {"optimal": "Proven optimal", "any": "First tree found"}
    if request.strategy in RULES:
        opening += f", then the rule {request.strategy},"
    outcome = f"loses {tree.lost:,} of" if tree.lost else "wins all"
    print(printable(f"{opening} {outcome} {len(game.answers):,} games ({game.id})."))
    if tree.lost:
        print(f"The {_lost_games(tree)}.")
    print(f"{kinds.get(request.strategy, 'Played to the end')}: {figures(tree.stats)}.\n")
    print(histogram(tree.stats.histogram))
    print(f"\nWrote {printable(str(path))}")
