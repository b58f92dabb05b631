"""`wordtree best`."""

import argparse
import math
import os
import time
from pathlib import Path

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.rules import capitals
from wordtree.model.sets import SET_NAMES
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.model.words import counted
from wordtree.solving.engines import open_engine
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.ranking import RankedLoser, RankedOpener, Ranking
from wordtree.solving.openers.search import RankingInterrupt, rank_openers
from wordtree.views.output import print_json, wrote
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import printable, table

SUMMARY = "find the best openers, or pairs of them, with proof that no other beats them"
EXAMPLE = "--first raise --among common --top 5"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--top", type=options.counting_number, default=1, metavar="N", help="how many (default: 1)")
    words = "rank openings of N words: 1, or 2 in normal mode (default: 1)"
    add("--words", type=options.counting_number, metavar="N", help=words)
    add("--first", metavar="WORD", help="rank the second words after this one")
    among = "the words to open with: a set, a file, or words between commas"
    add("--among", metavar="SET", help=f"{among} (default: the vocabulary)")
    fewest = "rank by the weight and words lost, then the total"
    add("--fewest-lost", action="store_true", help=fewest)
    minutes = "stop after this time, with the best so far (default: no limit)"
    add("--minutes", type=options.positive_number, default=math.inf, metavar="M", help=minutes)
    proof = "write a proof for `verify` that no opener does better than the first"
    add("--proof", type=options.output_file, metavar="FILE", help=proof)
    options.add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    among = args.among
    if among is not None:
        words = among.split(",")
        are_words = not os.path.lexists(among) and (words[1:] or game.spelt(among) in game.guesses)
        among = words if are_words and among not in SET_NAMES else options.read_set(among)
    contest = Contest(
        game, args.top, args.words, args.first, among, args.fewest_lost, args.minutes, args.proof
    )
    unit = "openers" if contest.words == 1 else "words"
    if args.proof:
        options.check_output(args, args.proof)
        unit = "done"  # Its stages count other things too.
    try:
        with (
            progress_meter(unit, True, time.monotonic() + 60 * args.minutes) as progress,
            open_engine(game, args.threads, args.memory) as engine,
        ):
            ranking = rank_openers(engine, contest, progress)
    except RankingInterrupt as interrupt:
        _print(args, contest, interrupt.ranking)
        raise
    _print(args, contest, ranking, args.proof)
    if not (ranking or ranking.proven):
        raise InputError("the time ran out before any result: give more --minutes")
    all_lose = ranking.proven and all(ranked.lost for ranked in ranking)
    return options.NO if all_lose else options.YES


def _print(
    args: argparse.Namespace, contest: Contest, ranking: Ranking, proof: Path | None = None
) -> None:
    game = contest.game
    rows = [_row(game, contest, ranked) for ranked in ranking]
    kind = "opener" if contest.words == 1 else "pair"
    start = f" with {capitals(contest.first)} first" if contest.first else ""
    if args.json:
        result = {"openers": rows, "proven": ranking.proven, "weight": game.total_weight}
        print_json(result | {"proof": str(proof)} if proof else result)
    elif rows:
        best = "best" if ranking.proven else "best so far"
        count = counted(contest.size, kind)
        print(printable(f"The {best} of {count}{start} ({game.id}):"))
        print(f"\n{_table(rows)}\n\n{_standing(ranking, contest, kind, args.top)}")
    elif ranking.proven:
        print(printable(f"Every {kind}{start} loses ({game.id})."))
    if proof and not args.json:
        print(f"\n{wrote(proof)}")


def _row(game: Game, contest: Contest, ranked: RankedOpener | RankedLoser) -> dict[str, object]:
    counts = {"lost": ranked.lost, "won": len(game.net) - ranked.lost}
    if game.id.weights or game.id.net:
        counts = {"lost_weight": ranked.lost_weight, **counts}
    figures = {"mean": ranked.mean, "total": ranked.total}
    return {"opener": ranked.opener, **(counts if contest.fewest_lost else {}), **figures}


def _table(rows: list[dict[str, object]]) -> str:
    """Return the rows as a table. Winners come first, so the first row has every column in use."""
    heads = [head for head, figure in rows[0].items() if figure is not None]
    cells = [(rank, *(_cell(row[head]) for head in heads)) for rank, row in enumerate(rows, 1)]
    return table([("rank", *heads), *cells], text_columns=[1])


def _cell(figure: object) -> object:
    if isinstance(figure, float):
        return f"{figure:.{MEAN_DECIMALS}f}"
    return "" if figure is None else figure


def _standing(ranking: Ranking, contest: Contest, kind: str, top: int) -> str:
    if not ranking.proven:
        these = ", and these may lose less" if ranking[-1].lost else ""
        return f"Not proven: the search was cut short. Another {kind} may do better{these}."
    if len(ranking) == contest.size:
        return f"Proven for every {kind}."
    return f"Proven: every other {kind} {'loses' if len(ranking) < top else 'does no better'}."
