"""`wordtree next`."""

import argparse
import sys
import textwrap
from collections.abc import Iterator

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.model.game import Game, count_guesses
from wordtree.model.rules import capitals
from wordtree.model.words import some_words
from wordtree.solving.advice import Advice
from wordtree.solving.calls import advise
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, printable, table

SUMMARY = "give exact advice in the middle of a game"
EXAMPLE = "raise:y..yG"

_WORDS_SHOWN = 36


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "moves", nargs="*", metavar="MOVE", help="your rows, as raise:y..yG (default: ask for them)"
    )
    top = "how many guesses to list (default: 5)"
    add("--top", type=options.counting_number, default=5, metavar="N", help=top)
    options.add_game_options(parser)
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    if not args.moves:
        if args.json or not sys.stdin.isatty():
            raise InputError(
                "give your moves, as raise:y..yG. For a first guess, see `wordtree best`"
            )
        return _ask(game, args)
    advice = _advise(args.moves, game, args)
    if args.json:
        options.print_json(_as_json(advice))
    else:
        print("\n".join(_lines(advice, game)))
    return options.YES if advice.wins else options.NO


def _advise(moves: list[str], game: Game, args: argparse.Namespace) -> Advice:
    with progress_meter("steps", estimates=False, quiet_seconds=2) as progress:
        return advise(
            moves, game, args.top, threads=args.threads, memory=args.memory, progress=progress
        )


def _ask(game: Game, args: argparse.Namespace) -> int:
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
            advice = _advise([*moves, row], game, args)
        except InputError as error:
            note(f"error: {error}")
            continue
        moves.append(row)
        print("\n".join(_lines(advice, game)))
        if advice.total == 0 or advice.guesses_left == 0:
            return options.YES if advice.wins else options.NO


def _as_json(advice: Advice) -> dict[str, object]:
    return {
        "left": len(advice.answers),
        "wins": advice.wins,
        **vars(advice),
        "best": [choice._asdict() for choice in advice.best],
        "gamble": advice.gamble and advice.gamble._asdict(),
    }


def _words(label: str, words: tuple[str, ...]) -> list[str]:
    return textwrap.wrap(f"{label}: {some_words(words, _WORDS_SHOWN)}", 80, subsequent_indent="  ")


def _lines(advice: Advice, game: Game) -> Iterator[str]:
    left = len(advice.answers)
    if advice.total == 0:
        yield f"Won: the answer is {capitals(advice.answers[0])}."
        return
    if not advice.on_list:
        name = printable(game.answers.name)
        yield f"No answer of {name} fits, so these are words of the guess list."
        yield "Check your colours, too."
    yield from _words(
        f"{left:,} left, with {count_guesses(advice.guesses_left)} to go", advice.answers
    )
    if not advice.wins:
        yield from _losing_lines(advice)
        return
    yield "A win can be forced. These count the guesses still to come:\n"
    rows = [
        (
            guess,
            total,
            f"{total / left:.3f}",
            worst,
            "may be the answer" * (guess in advice.answers),
        )
        for guess, total, worst in advice.best
    ]
    yield table([("guess", "total", "mean", "worst", ""), *rows])
    yield ""
    risky = tuple(answer for answer in advice.answers if answer not in advice.safe)
    if not risky or not advice.safe:
        yield f"{'No' if risky else 'Any'} answer that fits keeps the win, if you play it now."
    elif len(risky) < len(advice.safe):
        yield from _words("Any answer that fits keeps the win, if you play it now, except", risky)
    else:
        yield from _words("Of the answers that fit, only these keep the win", advice.safe)


def _losing_lines(advice: Advice) -> Iterator[str]:
    if advice.gamble is None:
        yield "The game is lost."
        return
    yield "No win can be forced."
    more = count_guesses(advice.guesses_left, "more ")
    yield from _words(f"These {len(advice.trap)} can't all be found in {more}", advice.trap)
    guess, found, proven_best = advice.gamble
    odds = f"{found:,} of the {len(advice.answers):,} answers ({found / len(advice.answers):.0%})"
    yield f"\nPlay {capitals(guess)}: it can go on to find {odds}."
    yield "No guess does better." if proven_best else "This is an estimate: another may do better."
