"""`wordtree rank`."""

import argparse

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.heuristics.letters import LetterTally
from wordtree.heuristics.player import Player
from wordtree.heuristics.splits import openers_by_split
from wordtree.views.output import print_result
from wordtree.views.terminal import printable, table

SUMMARY = "rank openers by their first split, or count the answers' letters"
EXAMPLE = "--by entropy --top 20"

_MEASURES = {  # What each is called, and its decimals.
    "average": ("the answers left on average", 2),
    "worst": ("the most answers left", 0),
    "entropy": ("bits of information", 3),
    "buckets": ("the number of buckets", 0),
}
_OPENERS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--by", choices=_MEASURES, help="the measure (default: average)")
    add("--letters", action="store_true", help="count letters instead")
    top = f"how many (default: {_OPENERS_SHOWN} openers, or every letter)"
    add("--top", type=options.counting_number, metavar="N", help=top)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.letters and args.by:
        raise InputError("give --by or --letters, not both")
    game, by = options.game_from(args, "rule of thumb"), args.by or "average"
    answers = printable(f"the {len(game.answers):,} answers of {game.answers.name}")
    with Player(game, 0, args.threads, args.memory) as player:
        if args.letters:
            tallies = player.letters.tallies(game.answers.words)
            _report_letters(tallies[: args.top], answers, args.json)
        else:
            ranked = openers_by_split(player.engine, by, args.top or _OPENERS_SHOWN)
            _report_openers(ranked, by, answers, args.json)
    return options.YES


def _report_openers(ranked: list[tuple[str, float]], by: str, answers: str, is_json: bool) -> None:
    name, decimals = _MEASURES[by]
    rows = [(rank, word, f"{value:.{decimals}f}") for rank, (word, value) in enumerate(ranked, 1)]
    lines = f"Openers by {name}, for {answers}:\n", table([("rank", "opener", by), *rows], [1])
    openers = [{"opener": word, "value": value} for word, value in ranked]
    print_result(is_json, {"by": by, "openers": openers}, lines)


def _report_letters(tallies: list[LetterTally], answers: str, is_json: bool) -> None:
    places = (f"place {place}" for place, _ in enumerate(tallies[0].by_place, 1))
    rows = [(letter, *(f"{n:,}" for n in (count, *counts))) for letter, count, counts in tallies]
    title = f"How many of {answers} have each letter:\n"
    lines = title, table([("letter", "anywhere", *places), *rows])
    print_result(is_json, {"letters": [tally._asdict() for tally in tallies]}, lines)
