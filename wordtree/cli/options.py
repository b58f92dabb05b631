"""The options that several commands share."""

import argparse
import json
import math
import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.lists import read_list
from wordtree.formats.naming import check_replaceable
from wordtree.model.game import DEFAULT_MAX_GUESSES, Game, GameOptions
from wordtree.model.rules import MODES
from wordtree.model.words import DEFAULT_LISTS, NAMED_LISTS, named_lists
from wordtree.solving.starting import DEFAULT_MEMORY
from wordtree.verifier import Report
from wordtree.views.terminal import note, remark

YES, NO = 0, 1  # Exit codes.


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
    """`Path` would drop the slash that makes `out/` a folder."""
    if text.endswith(("/", "/.", os.sep)):
        raise argparse.ArgumentTypeError(f'"{text}" is a folder: name a file in it')
    return output_folder(text)


def add_game_options(parser: argparse.ArgumentParser, from_file: bool = False) -> None:
    def default(value: object) -> str:
        return "(default: the file's)" if from_file else f"(default: {value})"

    add = parser.add_argument_group("the game").add_argument
    names = ", ".join(NAMED_LISTS)
    add("--lists", choices=NAMED_LISTS, metavar="NAME", help=f"{names} {default(DEFAULT_LISTS)}")
    add("--answers", type=Path, metavar="FILE", help="your own answers")
    add("--guesses", type=Path, metavar="FILE", help="your own guesses")
    add("--add", action="append", metavar="WORD,...", help="more answers, such as today's surprise")
    add("--mode", choices=MODES, help=f"which guesses are legal {default('normal')}")
    add("--hard", action="store_true", help="short for --mode hard")
    limit = f"the guess limit {default(DEFAULT_MAX_GUESSES)}"
    add("--max-guesses", type=counting_number, metavar="N", help=limit)


def add_request_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--out", type=output_file, metavar="FILE", help="where to write (default: in trees/)")
    pin = "play WORD after MOVES; may be repeated"
    add("--pin", action="append", default=[], metavar='"MOVES WORD"', help=pin)


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    draws = "draws the opener of the strategy frequency (default: 0)"
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=draws)


def add_search_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the search").add_argument
    add("--threads", type=counting_number, metavar="N", help="(default: all usable cores)")
    memo = f"the memo's budget (default: {DEFAULT_MEMORY})"
    add("--memory", type=counting_number, default=DEFAULT_MEMORY, metavar="MB", help=memo)


def game_options(args: argparse.Namespace) -> GameOptions:
    """The arguments of `Game` that the user gave."""
    if args.hard and args.mode not in (None, "hard"):
        raise InputError(f"--hard conflicts with --mode {args.mode}")
    given = GameOptions()
    if args.lists:
        given["lists"] = args.lists
    if args.hard or args.mode:
        given["mode"] = args.mode or "hard"
    if args.max_guesses:
        given["max_guesses"] = args.max_guesses
    if args.answers:
        given["answers"] = read_list(args.answers, remark)
    if args.guesses:
        given["guesses"] = read_list(args.guesses, remark)
    if args.add:
        given["add"] = ",".join(args.add).replace(",", " ").split()
    return given


def game_from(args: argparse.Namespace) -> Game:
    """The game to search, with a note of any choice that was made for the user."""
    options = game_options(args)
    game = Game(**options)
    if args.answers and not args.guesses:
        if game.guesses is game.answers:
            remark("the answers are the only guesses, as the named guess list does not suit them")
        else:
            remark(f"the guesses are the words of {game.guesses.name}")
    if game.guesses is not game.answers:
        given = options.get("guesses") or named_lists(game.guesses.name)[1]
        if added := len(game.guesses) - len(given):
            remark(f"the guess list lacked {added:,} of the answers, which were added to it")
    return game


def print_json(value: object) -> None:
    """In ASCII, which suits every console and holds no character that could control one."""
    print(json.dumps(value, default=asdict, separators=(",", ":")))


def check_output(
    args: argparse.Namespace, path: Path, is_same_request: Callable[[Path], bool]
) -> None:
    """A file is replaced only if the user named it, or if the same request made it."""
    lists = [file for file in (args.answers, args.guesses) if file]
    check_replaceable(path, lists, lambda old: bool(args.out) or is_same_request(old))


def refuse_unplayable(path: Path, report: Report) -> int:
    note(f"error: {path} is not valid, as `wordtree verify` shows: {report.errors[0]}")
    return NO
