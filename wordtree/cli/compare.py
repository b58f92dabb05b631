"""`wordtree compare`."""

import argparse
from pathlib import Path

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.formats.text.files import write_bytes
from wordtree.heuristics.comparison import compared_trees, games_won, hardest_answers
from wordtree.heuristics.player import Player
from wordtree.heuristics.rules_of_thumb import RULES, rule_named
from wordtree.model.rules import capitals
from wordtree.model.tree import MEAN_DECIMALS, Tree
from wordtree.model.words import some_words
from wordtree.views.output import print_json, wrote
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, remark, table

SUMMARY = "set rules of thumb beside the optimal tree"
EXAMPLE = "entropy minimax --plot strategies.png"

_HARDEST = 3
_TRAP_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="STRATEGY", help=f"{', '.join(RULES)} (default: all)")
    add("--opener", metavar="WORD", help="the optimal tree's (default: a good one)")
    picture = "draw the histograms, as .png, .svg or .pdf"
    add("--plot", type=options.output_file, metavar="FILE", help=picture)
    options.add_seed_option(parser)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    for name in args.names:
        if name != "optimal":
            rule_named(name)
    game = options.game_from(args, "rule of thumb")
    opener = args.opener and game.spelt(args.opener)
    if opener:
        game.check_guess(opener)
    if args.plot:
        options.check_plot_path(args.plot)
    names = [name for name in RULES if name in (args.names or RULES)]
    with (
        Player(game, args.seed, args.threads, args.memory) as player,
        progress_meter("openers", estimates=False) as progress,
    ):
        trees = compared_trees(names, player, opener, remark, progress)
    if not trees:
        raise InputError("there is nothing to compare in this game")
    if args.plot:
        from wordtree.views.plot import plot

        write_bytes(args.plot, plot(trees, args.plot))
    if args.json:
        print_json({"strategies": list(map(_as_json, trees))})
    else:
        _print(trees, args.plot)
    return options.YES


def _as_json(tree: Tree) -> dict[str, object]:
    return {
        "name": tree.request.strategy,
        "opener": tree.root.guess,
        **vars(tree.stats),
        "lost": tree.lost,
        "hardest": [hard._asdict() for hard in hardest_answers(tree, _HARDEST)],
    }


def _print(trees: list[Tree], plot_path: Path | None) -> None:
    game = trees[0].game
    print(printable(f"All {game.answers.count:,} games ({game}):") + "\n")
    won = games_won(trees)
    counts = (f"in {guesses}" for guesses, _ in enumerate(won[0], 1))
    heading = ("strategy", "opener", "total", "mean", "worst", "won", *counts, "lost")
    print(table([heading, *map(_row, trees, won)], (0, 1)))
    if trees[0].stats.optimal:
        opener = capitals(trees[0].root.guess)
        print(f"\nThe first row is proven optimal for {opener}. For the best opener, run `best`.")
    print("\nThe hardest answers:\n")
    rows = [
        (
            "" if i else tree.request.strategy,
            hard.answer,
            len(hard.guesses),
            f"{hard.trap}: {some_words(hard.trap_answers, _TRAP_SHOWN)}" if hard.trap else "",
        )
        for tree in trees
        for i, hard in enumerate(hardest_answers(tree, _HARDEST))
    ]
    print(table([("strategy", "answer", "guesses", "trap"), *rows], (0, 1, 3)))
    if plot_path:
        print(f"\n{wrote(plot_path)}")


def _row(tree: Tree, games: list[int]) -> tuple[object, ...]:
    stats, count = tree.stats, tree.game.answers.count
    share = (count - tree.lost) * 1000 // count / 10  # Rounded down: 100% means every game.
    figures = stats.total, f"{stats.mean:.{MEAN_DECIMALS}f}", stats.worst, f"{share}%"
    return tree.request.strategy, tree.root.guess, *figures, *games, tree.lost
