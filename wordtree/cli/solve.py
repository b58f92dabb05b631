"""`wordtree solve`."""

import argparse
import textwrap
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from wordtree.cli import options
from wordtree.cli.options import check_output
from wordtree.errors import InputError
from wordtree.formats.file_names import NameTakenError, holds_tree, tree_path
from wordtree.formats.own.tree_json import save_tree
from wordtree.heuristics.rule_trees import follow_rule
from wordtree.heuristics.rules_of_thumb import RULES
from wordtree.model.free_pick import streak
from wordtree.model.game import Game
from wordtree.model.opening import make_request
from wordtree.model.tree import FEWEST_LOST, KEPT, Request, Tree
from wordtree.model.words import some_words
from wordtree.solving.engines import open_engine
from wordtree.solving.losses.fewest_lost import DEFAULT_MINUTES
from wordtree.solving.trees import Solution, TreeOrder, better_tree_in
from wordtree.views import outcomes
from wordtree.views.advice import percent
from wordtree.views.card import streak_sentence
from wordtree.views.output import picked, print_result, wrote
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import figures, histogram, printable, remark, with_net

SUMMARY = "find the optimal tree for an opener, or prove that it loses"
EXAMPLE = 'raise --pin "raise:..... clout"'

_LOST_SHOWN, _GIVEN_UP_SHOWN = 12, 100
_KINDS = {
    "optimal": "Proven optimal",
    "any": "First tree found",
    KEPT: "With all that could be kept",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--any", action="store_true", help="take the first winning tree, which is faster")
    rules = f"follow a rule of thumb, with the opener optional: {', '.join(RULES)}"
    add("--strategy", choices=["optimal", "any", *RULES], metavar="NAME", help=rules)
    proof = "write a proof for `verify` that no tree is better, or that the opening loses"
    add("--proof", type=options.output_file, metavar="FILE", help=proof)
    options.add_seed_option(parser)
    options.add_request_options(parser)
    add = parser.add_argument_group("if the opening loses").add_argument
    add("--fewest-lost", action="store_true", help="find the tree that loses the least weight")
    minutes = f"how long to search for that tree (default: {DEFAULT_MINUTES:.0f})"
    add("--minutes", type=options.positive_number, metavar="M", help=minutes)
    options.add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.any and args.strategy not in (None, "any"):
        raise InputError(f"--any conflicts with --strategy {args.strategy}")
    if args.opening is None and args.strategy not in RULES:
        raise InputError("give an opener, as in `wordtree solve raise`, or a rule with --strategy")
    if args.strategy in RULES and (args.keep or args.fewest_lost or args.proof):
        raise InputError("--keep, --fewest-lost and --proof need a search, not a rule of thumb")
    if args.minutes and not args.fewest_lost:
        raise InputError("--minutes limits only the search of --fewest-lost")
    game = options.game_from(args, "rule of thumb" if args.strategy in RULES else "search")
    solution, request = (_follow if args.strategy in RULES else _search)(args, game)
    path = _save(args, game, solution.tree) if solution.tree else None
    if args.proof and not solution.proof:
        remark("no proof is written, as a tree made with --any or --keep need not be optimal")
    lines = _lines(args, solution, game, request, path)
    print_result(args.json, _as_json(args, solution, game, path), lines)
    return options.YES if solution.wins else options.NO


def _search(args: argparse.Namespace, game: Game) -> tuple[Solution, Request]:
    strategy = "any" if args.any else args.strategy or "optimal"
    request = make_request(game, args.opening, args.pin, strategy)
    minutes = args.minutes or DEFAULT_MINUTES
    order = TreeOrder(game, request, args.keep, args.fewest_lost, minutes, args.proof)
    try:
        _check_paths(args, game, request)
    except NameTakenError:
        # An opening that loses writes no tree, and so needs no name.
        first_tree = TreeOrder(game, replace(request, strategy="any"))
        if args.fewest_lost or _solution(args, first_tree).wins:
            raise
    return _solution(args, order), request


def _solution(args: argparse.Namespace, order: TreeOrder) -> Solution:
    with (
        progress_meter("done", estimates=False) as progress,
        open_engine(order.game, args.threads, args.memory) as engine,
    ):
        return order.solution(engine, progress)


def _check_paths(args: argparse.Namespace, game: Game, request: Request) -> None:
    """Refuse, before a long search, any file that its result could not be written to."""
    kinds = [KEPT if args.keep else request.strategy, *([FEWEST_LOST] if args.fewest_lost else [])]
    requests = [replace(request, strategy=kind) for kind in kinds]
    if args.proof:
        check_output(args, args.proof)
        paths = [args.keep, *(args.out or tree_path(game.id, r, args.keep) for r in requests)]
        if args.proof.resolve() in [path.resolve() for path in paths if path]:
            raise InputError(f"can't write the proof to {args.proof}: that is the tree's file")
    for each in requests:
        _checked_path(args, game, each)


def _follow(args: argparse.Namespace, game: Game) -> tuple[Solution, Request]:
    start, choices = time.perf_counter(), {"opening": args.opening, "pins": args.pin}
    tree = follow_rule(args.strategy, game, seed=args.seed, threads=args.threads, **choices)
    return Solution(tree, None, time.perf_counter() - start), tree.request


def _checked_path(args: argparse.Namespace, game: Game, request: Request) -> Path:
    path: Path = args.out or tree_path(game.id, request, args.keep)
    check_output(args, path, partial(holds_tree, game.id, request))
    return path


def _save(args: argparse.Namespace, game: Game, tree: Tree) -> Path | None:
    path = _checked_path(args, game, tree.request)
    if not args.out and better_tree_in(path, tree, game):
        remark(f"{path} loses less, and was left as it is")
        return None
    save_tree(tree, path)
    return path


def _without_keep(typed: list[str]) -> list[str]:
    pairs = pairwise(["", *typed])
    return [word for before, word in pairs if "--keep" not in (before, word.partition("=")[0])]


def _as_json(
    args: argparse.Namespace, solution: Solution, game: Game, path: Path | None
) -> dict[str, object]:
    tree = solution.tree
    result = {
        "wins": solution.wins,
        **picked(tree and tree.stats, "total", "mean", "worst", "histogram", "weight"),
        "optimal": bool(tree and tree.stats.optimal),
        "file": path and str(path),
        "search_seconds": round(solution.search_seconds, 4),
    }
    if tree and tree.game.net:
        result["net_worst"] = tree.net_worst
    if tree and tree.request.strategy in RULES:
        result |= {"opener": tree.root.guess, "lost": tree.lost}
    if tree and tree.lost:
        result["streak"] = streak(game.share_of(solution.lost_answers))
        late = some_words(solution.lost_answers, _LOST_SHOWN)
        result["reason"] = f"answers found too late: {late}"
    if tree and args.fewest_lost:
        keys = "lost_answers", "fewest", "least_lost", "lost_weight", "least_lost_weight"
        result |= {"lost": tree.lost, **picked(solution, *keys)}
    if args.proof:
        result["proof"] = solution.proof and str(args.proof)
    if tree and args.keep:
        result |= outcomes.changes_json(solution.changes)
    return result | (outcomes.loss_json(solution.loss) if solution.loss else {})


def _lines(
    args: argparse.Namespace, solution: Solution, game: Game, request: Request, path: Path | None
) -> Iterator[str]:
    loss = None if solution.tree else solution.loss
    if solution.tree:
        yield from _tree_lines(solution, solution.tree, game, request)
        yield from ["", *outcomes.change_lines(solution.changes)] if args.keep else []
    if loss:
        yield from outcomes.loss_lines(loss, game, request, args.typed)
    for written in filter(None, [path, solution.proof and args.proof]):
        yield f"\n{wrote(written)}"
    if loss and not loss.saved_by:
        yield "\nFor the tree that loses least:"
        yield outcomes.command(*_without_keep(args.typed), "--fewest-lost")


def _tree_lines(solution: Solution, tree: Tree, game: Game, request: Request) -> Iterator[str]:
    opening = outcomes.opening_text(request)
    if request.strategy in RULES:
        opening += f", then the rule {request.strategy},"
    outcome = f"loses {tree.lost:,} of" if tree.lost else "wins all"
    yield printable(f"{opening} {outcome} {len(game.net):,} games ({game.id}).")
    if tree.lost:
        yield from _lost_lines(solution, tree, game)
    both = with_net(figures(tree.stats), game, tree.net_worst)
    yield f"{_KINDS.get(tree.request.strategy, 'Played to the end')}: {both}.\n"
    yield histogram(tree.stats.histogram)


def _lost_lines(solution: Solution, tree: Tree, game: Game) -> Iterator[str]:
    shown = _GIVEN_UP_SHOWN if solution.loss else _LOST_SHOWN
    listed = [word for word in solution.lost_answers if word in game.answers]
    unlisted = [word for word in solution.lost_answers if word not in game.answers]
    for kind, words in ("answers", listed), ("unlisted words", unlisted):
        if words:
            yield from textwrap.wrap(f"The {kind} found too late: {some_words(words, shown)}.", 88)
    if not listed:
        yield "It wins on every listed answer."
    else:
        risk = game.share_of(solution.lost_answers)
        yield f"Its chance of a win is {percent(1 - risk)}. {streak_sentence(risk)}"
    if solution.fewest:
        terms = outcomes.terms(tree.game, tree.request)
        yield f"Proven the fewest: no tree with {terms} loses less."
    elif solution.loss:
        bounds = f"from {solution.least_lost:,} to {tree.lost:,}"
        if game.id.weights and solution.least_lost_weight < solution.lost_weight:
            bounds = f"a weight from {solution.least_lost_weight:,} to {solution.lost_weight:,}"
        elif solution.least_lost_weight < solution.lost_weight:
            bounds = f"from {solution.least_lost_weight:,} to {solution.lost_weight:,} answers"
        yield f"Time ran out. The least that must be lost is {bounds}: --minutes gives more time."
