"""`wordtree next`."""

import argparse
import sys
import textwrap
from collections.abc import Iterator
from datetime import date
from functools import partial

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.history import last_days
from wordtree.model.rules import capitals
from wordtree.model.words import count_guesses, some_words
from wordtree.solving.advice.advice import Advice, Tried
from wordtree.solving.calls import advise
from wordtree.solving.losses.explain import trap_note
from wordtree.views.progress import progress_meter
from wordtree.views.terminal import note, printable, table

SUMMARY = "give exact advice in the middle of a game"
EXAMPLE = "raise:y..yG"

_WORDS_SHOWN, _CHANCES_SHOWN = 36, 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "moves", nargs="*", metavar="MOVE", help="your rows, as raise:y..yG (default: ask for them)"
    )
    top = "how many guesses to list (default: 5)"
    add("--top", type=options.counting_number, default=5, metavar="N", help=top)
    add("--try", dest="try_", metavar="WORD", help="is this guess safe? No other word is named")
    options.add_game_options(parser)
    options.add_weight_options(parser)
    options.add_set_options(parser, "net", "vocabulary")
    options.add_search_options(parser)


def run(args: argparse.Namespace) -> int:
    game = options.game_from(args)
    if not args.moves:
        if args.json or args.try_ or not sys.stdin.isatty():
            raise InputError(
                "give your moves, as raise:y..yG. For a first guess, see `wordtree best`"
            )
        return _ask(game, args)
    advice = _advise(args.moves, game, args)
    if args.json:
        options.print_json(_as_json(advice, game))
    else:
        lines = _tried_lines(advice, advice.tried, game) if advice.tried else _lines(advice, game)
        print("\n".join(lines))
    return options.YES if (advice.tried or advice).wins else options.NO


def _advise(moves: list[str], game: Game, args: argparse.Namespace) -> Advice:
    with progress_meter("steps", estimates=False, quiet_seconds=1) as progress:
        search = partial(advise, threads=args.threads, memory=args.memory, progress=progress)
        return search(moves, game, args.top, try_=args.try_)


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


def _as_json(advice: Advice, game: Game) -> dict[str, object]:
    verdict = {"left": len(advice.answers), "weight": advice.weight, "wins": advice.wins}
    if advice.tried:
        figures = {key: vars(advice)[key] for key in ("on_list", "guesses_left", "total")}
        return verdict | figures | {"tried": advice.tried._asdict()}
    return {
        **verdict,
        **vars(advice),
        "best": [choice._asdict() for choice in advice.best],
        "gamble": advice.gamble and advice.gamble._asdict(),
        "past": {word: day and str(day) for word, day in _past(advice, game).items()},
    }


def _past(advice: Advice, game: Game) -> dict[str, date | None]:
    used = last_days(game.history)
    return {word: used[word] for word in advice.answers if word in used}


def _words(label: str, words: tuple[str, ...]) -> list[str]:
    return textwrap.wrap(f"{label}: {some_words(words, _WORDS_SHOWN)}", 80, subsequent_indent="  ")


def _left_lines(advice: Advice, game: Game) -> Iterator[str]:
    label = f"{len(advice.answers):,} left, with {count_guesses(advice.guesses_left)} to go"
    if game.id.weights and advice.on_list:
        yield f"{label}, the likeliest first:\n"
        days = _past(advice, game).items()
        past = {word: f"the answer on {day}" if day else "a past answer" for word, day in days}
        pairs = zip(advice.answers[:_CHANCES_SHOWN], advice.weights, strict=False)
        rows = [(f"  {w}", f"{weight / advice.weight:.1%}", past.get(w, "")) for w, weight in pairs]
        yield table(rows, text_columns=[0, 2])
        if rest := advice.weights[_CHANCES_SHOWN:]:
            yield f"  and {len(rest):,} more, with {sum(rest) / advice.weight:.1%} in all"
        yield ""
    else:
        yield from _words(label, advice.answers)
    if advice.net:
        yield from _words(f"{len(advice.net):,} more of the net, to be won too", advice.net)
    if advice.off_list:
        yield from _words("Ordinary words that fit, but are off the list", advice.off_list)


def _condition(advice: Advice, game: Game) -> str:
    """What a verdict rests on."""
    if advice.on_list and not advice.net:
        return "if the answer is on the list"
    if advice.answers[0] in game.net:
        return "if the answer is on the list or in the net"
    return "if the answer is one of the words that fit"


def _best_table(advice: Advice) -> str:
    off_list = len(advice.off_list)
    rows = [("guess", "total", "mean", "worst", "safe off the list" if off_list else "", "")]
    for (guess, total, worst), safe in zip(advice.best, advice.off_list_safe, strict=True):
        figures = str(total), f"{total / advice.weight:.3f}", str(worst)
        may_win = "may be the answer" if guess in advice.answers else ""
        rows.append((guess, *figures, f"{safe} of {off_list}" if off_list else "", may_win))
    return table([row if off_list else (*row[:4], row[5]) for row in rows])


def _off_list_lines(advice: Advice, game: Game) -> Iterator[str]:
    if advice.on_list:
        return
    none = f"No answer of {printable(game.answers.name)} fits"
    if advice.answers[0] in game.net:
        yield f"{none}, so this is for the other words of the net."
    else:
        yield f"{none}, so this is for the words of the guess list that do."
        yield "Check your colours, too."


def _guess(game: Game) -> str:
    """What was searched."""
    return "word of the vocabulary" if game.id.limits_guesses else "guess"


def _lines(advice: Advice, game: Game) -> Iterator[str]:
    if advice.total == 0:
        yield f"Won: the answer is {capitals(advice.answers[0])}."
        return
    yield from _off_list_lines(advice, game)
    yield from _left_lines(advice, game)
    if not advice.wins:
        yield from _losing_lines(advice, game)
        return
    yield f"A win can be forced, {_condition(advice, game)}."
    yield f"Play {printable(capitals(advice.best[0][0]))}, and ask again after each row."
    yield "These count the guesses still to come. A total sums them over the answers left:\n"
    yield _best_table(advice)
    yield ""
    risky = tuple(answer for answer in advice.answers if answer not in advice.safe)
    if not advice.safe:
        yield "No answer that fits keeps the win, if you play it now."
    elif not risky:
        yield "Any answer that fits keeps the win too, if you play it now and the advice after."
    elif len(risky) < len(advice.safe):
        yield from _words(f"Of the answers that fit, {len(risky):,} would give up the win", risky)
    else:
        safe = advice.safe
        yield from _words(f"Of the answers that fit, only {len(safe):,} would keep the win", safe)


def _tried_lines(advice: Advice, tried: Tried, game: Game) -> Iterator[str]:
    guess = printable(capitals(tried.guess))
    yield from _off_list_lines(advice, game)
    if advice.total is None:
        yield f"No win can be forced here, with {guess} or with any other {_guess(game)}."
    elif tried.total is None:
        yield f"{guess} is not safe: a win can be forced now, but not after it."
    else:
        yield f"{guess} is safe: a win can still be forced after it, {_condition(advice, game)}."
        extra = (tried.total - advice.total) / advice.weight
        cost = f"That is {extra:.3f} more guesses for this game."
        yield f"Its total is {tried.total:,}, against the best, {advice.total:,}. " + (
            cost if tried.total > advice.total else f"No {_guess(game)} does better."
        )


def _losing_lines(advice: Advice, game: Game) -> Iterator[str]:
    if advice.gamble is None:
        yield "The game is lost."
        return
    yield f"No win can be forced{' with this vocabulary' if game.id.limits_guesses else ''}."
    more = count_guesses(advice.guesses_left, "more ")
    trap = f"These {len(advice.trap)}{trap_note(advice.trap)} can't all be found in {more}"
    yield from _words(trap, advice.trap)
    guess, found, proven_best = advice.gamble
    left = len(advice.answers) + len(advice.net)
    odds = f"{found:,} of the {left:,} answers ({found / left:.0%})"
    yield f"\nPlay {capitals(guess)}: it can go on to find {odds}."
    estimate = "This is an estimate: another may do better."
    yield f"No {_guess(game)} does better." if proven_best else estimate
