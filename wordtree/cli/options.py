"""The options that several commands share."""

import argparse
import glob
import math
import os
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from wordtree.errors import InputError, missing_extra
from wordtree.formats.file_names import check_replaceable
from wordtree.formats.lists.history import read_past
from wordtree.formats.lists.weights import read_weights
from wordtree.formats.lists.words import read_list
from wordtree.formats.opened import game_to_keep
from wordtree.formats.text.files import check_writable, split_choice
from wordtree.model.game import Game
from wordtree.model.history import as_date, days_lacking
from wordtree.model.options import (
    DEFAULT_MAX_GUESSES,
    DEFAULT_SLIPS,
    REAL,
    GameOptions,
    Purpose,
    default_options,
)
from wordtree.model.rules import MODES, TURKISH_CAPITALS
from wordtree.model.sets import SET_NAMES
from wordtree.model.weights import EQUAL, LIKELY, Figures
from wordtree.model.words import (
    NAMED_LISTS,
    REAL_LISTS,
    WordList,
    counted,
    named_lists,
    quoted,
    split_words,
)
from wordtree.solving.engines import DEFAULT_MEMORY
from wordtree.verifier import Report
from wordtree.views.output import print_json
from wordtree.views.terminal import note, remark

YES, NO = 0, 1  # Exit codes.

_FROM_FILE = "the file's"
_SETS = {
    "net": "the words to win on, should the game pick one",
    "vocabulary": "the words that the search may choose",
    "free": "the words that you may pick where a sheet leaves the choice open",
}
_INPUTS = ("answers", "guesses", "exclude", "weights", "past", *_SETS)


def counting_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text[:13]) <= 10**9):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 1 to 1,000,000,000')
    return int(text)


def positive_number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not number > 0:
        raise argparse.ArgumentTypeError(f'"{text}" is not a number above 0')
    return number


def output_folder(text: str) -> Path:
    if text in ("", "-"):
        raise argparse.ArgumentTypeError(f'"{text}" is no name: this can\'t go to standard output')
    return Path(text)


def output_file(text: str) -> Path:
    """Return a file's path, or refuse a folder such as `out/`, whose slash `Path` would drop."""
    if text.endswith(("/", "/.", os.sep)):
        raise argparse.ArgumentTypeError(f'"{text}" is a folder: name a file in it')
    return output_folder(text)


def expanded(paths: list[Path]) -> list[Path]:
    """Return the files that match, as Windows leaves `*.json` to us. A file's own name is kept."""
    matches = ([] if path.exists() else glob.glob(str(path)) for path in paths)  # noqa: PTH207
    pairs = zip(paths, matches, strict=True)
    return [file for path, found in pairs for file in sorted(map(Path, found)) or [path]]


def add_game_options(parser: argparse.ArgumentParser, from_file: bool = False) -> None:
    def default(value: object) -> str:
        return f"(default: {_FROM_FILE if from_file else value})"

    add = parser.add_argument_group("the game").add_argument
    names = ", ".join(NAMED_LISTS)
    add(
        "--lists",
        choices=[*NAMED_LISTS, REAL],
        metavar="NAME",
        help=f"play the plain game on one of {names}, or the {REAL} game {default(REAL)}",
    )
    add("--answers", type=Path, metavar="FILE", help="your own answers")
    add("--guesses", type=Path, metavar="FILE", help="your own guesses")
    add("--add", action="append", metavar="WORD,...", help="more answers, such as today's surprise")
    add("--exclude", type=Path, metavar="FILE", help="words that are no longer answers")
    starts = "the game gives this first letter, as Sutom and Lingo do"
    add("--starts", metavar="LETTER", help=starts)
    accents = "read ç as c, in lists and in moves"
    add("--ignore-accents", action="store_true", default=None, help=accents)
    add("--mode", choices=MODES, help=f"which guesses are legal {default('normal')}")
    add("--hard", action="store_true", help="short for --mode hard")
    limit = f"the guess limit {default(DEFAULT_MAX_GUESSES)}"
    add("--max-guesses", type=counting_number, metavar="N", help=limit)


def add_weight_options(parser: argparse.ArgumentParser, from_file: bool = False) -> None:
    add = parser.add_argument_group("how likely each answer is").add_argument
    weights = f'"{LIKELY}" (by the game\'s history), "{EQUAL}", or a file of words and numbers'
    default = _FROM_FILE if from_file else f"{LIKELY} in the real game, else {EQUAL}"
    add("--weights", metavar="WEIGHTS", help=f"{weights} (default: {default})")
    past = f"more days of the game's history, for --weights {LIKELY}, which it implies"
    add("--past", type=Path, metavar="FILE", help=past)


def add_pick_options(parser: argparse.ArgumentParser, from_file: bool = False) -> None:
    add = parser.add_argument_group("where a sheet leaves the choice open").add_argument
    sized = "with --entries in the real game"
    slips = _FROM_FILE if from_file else f"{DEFAULT_SLIPS} {sized}, else 0"
    slips = f"the chance that a pick is wasted (default: {slips})"
    add("--slips", type=float, metavar="P", help=slips)
    habit = "pick no plural or past tense, and as many different consonants as possible"
    habit += f" (default: {_FROM_FILE if from_file else f'on {sized}, else off'})"
    add("--habit", action=argparse.BooleanOptionalAction, help=habit)


def add_set_options(
    parser: argparse.ArgumentParser,
    *kinds: str,
    from_file: bool = False,
    purpose: Purpose = "search",
) -> None:
    """Add an option for each of these kinds of set: "net", "vocabulary" or "free"."""
    add = parser.add_argument_group(
        "the sets",
        f"SET is {', '.join(SET_NAMES)} (every guess) or a file.",
    ).add_argument
    for kind in kinds:
        real, plain = (default_options(is_real, purpose).get(kind) for is_real in (True, False))
        default = real if real == plain else f"{real} in the real game, else {plain}"
        described = f"{_SETS[kind]} (default: {_FROM_FILE if from_file else default})"
        add(f"--{kind}", metavar="SET", help=described)
    if "vocabulary" in kinds:
        add("--ban", action="append", metavar="WORD,...", help="take words out of the vocabulary")


def add_request_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    opening = "the words to start with, in order"
    add("opening", nargs="?", metavar="OPENER[,SECOND...]", help=opening)
    add("-o", "--out", type=output_file, metavar="FILE", help="where to write (default: in trees/)")
    pin = "play WORD after MOVES; may be repeated"
    add("--pin", action="append", default=[], metavar='"MOVES WORD"', help=pin)
    keep = "keep all that still wins of an earlier tree or sheet, and its game's options"
    add("--keep", type=Path, metavar="FILE", help=keep)


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    draws = "draws the opener of the strategy frequency (default: 0)"
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=draws)


def add_search_options(
    parser: argparse.ArgumentParser, memory: int | None = DEFAULT_MEMORY
) -> None:
    add = parser.add_argument_group("the search").add_argument
    add("--threads", type=counting_number, metavar="N", help="(default: all usable cores)")
    memo = f"the memo's budget (default: {memory or 'what pays, within 3 GB in all'})"
    add("--memory", type=counting_number, default=memory, metavar="MB", help=memo)


def add_solver_options(
    parser: argparse.ArgumentParser, memory: int | None = DEFAULT_MEMORY
) -> None:
    """Add all the options of a command that searches for trees."""
    add_game_options(parser)
    add_weight_options(parser)
    add_set_options(parser, "net", "vocabulary")
    add_search_options(parser, memory)


def game_options(args: argparse.Namespace) -> GameOptions:
    """Return the arguments of `Game` that the user gave, with each file read."""
    if args.hard and args.mode not in (None, "hard"):
        raise InputError(f"--hard conflicts with --mode {args.mode}")
    readers: dict[str, Callable[[Any], object]] = {
        "answers": partial(read_list, note=remark, may_weigh=vars(args).get("weights", "") is None),
        "guesses": partial(read_list, note=remark),
        "exclude": partial(read_list, note=remark, may_be_empty=True),
        "past": partial(read_past, note=remark),
        "weights": _read_weights,
        **dict.fromkeys(_SETS, read_set),
        **dict.fromkeys(["add", "ban"], split_words),
    }
    given = {
        name: readers[name](value) if name in readers else value
        for name, value in (vars(args) | {"mode": "hard" if args.hard else args.mode}).items()
        if name in GameOptions.__optional_keys__ and value is not None
    }
    return cast(GameOptions, given)


def read_set(text: str) -> str | WordList:
    if text in SET_NAMES:
        return text
    if not _names_a_file(text):
        raise InputError(f"{quoted(text)} is no file, and no set: choose {', '.join(SET_NAMES)}")
    return read_list(Path(text), remark)


def _read_weights(text: str) -> str | Figures:
    if text in (LIKELY, EQUAL):
        return text
    if not _names_a_file(text):
        raise InputError(f"{quoted(text)} is no file, and no weights: choose {LIKELY} or {EQUAL}")
    return read_weights(Path(text), remark)


def _names_a_file(text: str) -> bool:
    """Return whether it is a file, or is a file and one of its columns, as in `counts.csv#freq`."""
    return bool(text) and os.path.lexists(split_choice(Path(text))[0])


def game_from(args: argparse.Namespace, purpose: Purpose = "search") -> Game:
    """Return the game to search, and print a note of each choice that was made for the user."""
    given, keep = game_options(args), vars(args).get("keep")
    game = game_to_keep(keep, given | GameOptions(purpose=purpose))
    TURKISH_CAPITALS.set(game.is_turkish)
    notes = [*game.notes, *(_history_notes(game) if "weights" in args else ())]
    for text in notes if keep else [*notes, *_guess_list_notes(game)]:
        remark(text)
    return game


def _history_notes(game: Game) -> Iterator[str]:
    today = as_date(game.options.get("date") or date.today())
    if not game.history and game.options.get("past"):
        yield f"--past only adds answers here, since the weights are not {LIKELY}"
    elif game.history and (lacking := days_lacking(game.history, today)):
        last = max(day.date for day in game.history if day.date)
        yield (
            f"the history of answers goes up to {last}, and lacks {counted(lacking, 'day')}: "
            "--past FILE adds them"
        )


def _guess_list_notes(game: Game) -> Iterator[str]:
    own = cast(WordList | None, game.options.get("guesses"))
    given = own or named_lists(game.options.get("lists") or REAL_LISTS)[1]
    if "answers" in game.options and not own:
        if game.guesses.name != given.name:
            yield "the answers are the only guesses, as the named guess list does not suit them"
            return
        yield f"the guesses are the words of {game.guesses.name}"
    if (added := len(game.guesses) - len(given)) > 0:
        yield f"the guess list lacked {added:,} of the answers, which were added to it"


def check_output(
    args: argparse.Namespace, path: Path, is_same_request: Callable[[Path], bool] = lambda _: True
) -> None:
    """Refuse to replace a file, unless the user named it or the same request made it."""
    inputs = (vars(args).get(name) for name in _INPUTS)
    names = [str(file) for file in inputs if file and file not in (*SET_NAMES, LIKELY, EQUAL)]
    lists = [split_choice(Path(name))[0] for name in names]
    check_replaceable(path, lists, lambda old: bool(vars(args).get("out")) or is_same_request(old))


def check_plot_path(path: Path) -> None:
    """Refuse a picture that can't be drawn. Only after this may its module be imported."""
    if not find_spec("matplotlib"):
        raise missing_extra("--plot", "matplotlib", "plot")
    if path.suffix[1:].lower() not in ("png", "svg", "pdf"):
        raise InputError(f"can't draw {path}: its name must end in .png, .svg or .pdf")
    check_writable(path)


def refuse_unplayable(args: argparse.Namespace, path: Path, game: Game, report: Report) -> int:
    if args.json:
        print_json({"file": str(path), "valid": False, "errors": report.errors})
    note(f"error: {path} is not valid in this game ({game.id}): {report.errors[0]}")
    return NO
