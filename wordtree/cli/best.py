"""`wordtree best`."""

import argparse

from wordtree.cli import options
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.solving.calls import best_openers
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, table

SUMMARY = "find the best openers, with proof that no other beats them"
EXAMPLE = "--hard --top 10"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    top = "how many (default: 1)"
    parser.add_argument("--top", type=options.counting_number, default=1, metavar="N", help=top)
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_set_options(parser, "vocabulary")
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    with progress_meter("openers", estimates=True) as progress:
        ranked = best_openers(
            game, args.top, threads=args.threads, memory=args.memory, progress=progress
        )
    rows = [
        {"opener": opener, "total": total, "mean": round(total / game.total_weight, MEAN_DECIMALS)}
        for opener, total in ranked
    ]
    if args.json:
        options.print_json({"openers": rows, "weight": game.total_weight})
    elif rows:
        print(printable(f"The best of {len(game.vocabulary):,} openers ({game.id}):"))
        cells = [
            (rank, r["opener"], r["total"], f"{r['mean']:.{MEAN_DECIMALS}f}")
            for rank, r in enumerate(rows, 1)
        ]
        print("\n" + table([("rank", "opener", "total", "mean"), *cells], text_columns=[1]))
        others = "loses" if len(rows) < args.top else "does no better"
        print(f"\nProven: every other opener {others}.")
    else:
        print(printable(f"Every opener loses ({game.id})."))
    return options.YES if rows else options.NO
