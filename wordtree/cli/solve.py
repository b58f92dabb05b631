"""`wordtree solve`."""

import argparse
import hashlib
from pathlib import Path

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.files import check_writable
from wordtree.formats.tree_json import load_tree, save_tree
from wordtree.game import DEFAULT_MAX_GUESSES, GameId
from wordtree.opening import forced_moves, make_request
from wordtree.solver import Solution, solve
from wordtree.tree import Request
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import figures, histogram, printable
from wordtree.words import DEFAULT_LISTS

SUMMARY = "find the optimal tree for an opener, or prove that it loses"
EXAMPLE = 'raise --pin "raise:..... clout"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("opening", metavar="OPENER[,SECOND...]", help="the words to start with, in order")
    add("-o", "--out", type=Path, metavar="FILE", help="where to write (default: in trees/)")
    add("--any", action="store_true", help="take the first winning tree, which is faster")
    pin = "play WORD after MOVES; may be repeated"
    add("--pin", action="append", default=[], metavar='"MOVES WORD"', help=pin)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    request = make_request(args.opening, args.pin, not args.any)
    forced_moves(game, request)  # A bad word is the first thing to report.
    path = args.out or default_path(game.id, request)
    check_writable(path)
    if path.exists() and any(file and path.samefile(file) for file in (args.answers, args.guesses)):
        raise InputError(f"can't write {path}: it is one of the word lists")
    if not args.out:
        _refuse_to_replace_another(path, game.id, request)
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


def default_path(game: GameId, request: Request) -> Path:
    """A name that holds each choice that is not the default."""
    parts = ["-".join(request.opening)]
    names = dict.fromkeys([game.answers.name, game.guesses.name])
    parts += [Path(name).stem for name in names if name != DEFAULT_LISTS]
    if game.mode != "normal":
        parts.append(game.mode)
    if game.max_guesses != DEFAULT_MAX_GUESSES:
        parts.append(f"max{game.max_guesses}")
    if request.pins:
        digest = hashlib.sha256(",".join(map(str, request.pins)).encode()).hexdigest()
        parts.append(f"pin-{request.pins[0].play}-{digest[:6]}")
    if request.strategy != "optimal":
        parts.append(request.strategy)
    return Path("trees", ".".join([*parts, "json"]))


def _refuse_to_replace_another(path: Path, game: GameId, request: Request) -> None:
    if not path.exists():
        return
    try:
        tree = load_tree(path)
        if tree.game.has_rules_of(game) and tree.request == request:
            return
    except InputError:
        pass
    raise InputError(f"{path} was not made by this request: move it, or name a file with -o")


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
    opening = ", ".join(request.opening).upper() + " with these pins" * bool(request.pins)
    if solution.tree is None:
        print(f"{opening} loses in {game.mode} mode: {solution.loss}")
        return
    stats = solution.tree.stats
    print(printable(f"{opening} wins all {game.answers.count:,} games ({game})."))
    print(f"{'Proven optimal' if stats.optimal else 'First tree found'}: {figures(stats)}.\n")
    print(histogram(stats.histogram))
    print(f"\nWrote {printable(str(path))}")
