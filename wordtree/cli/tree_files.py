"""Tree and sheet files on the command line: opening one with its game, and naming a new one."""

import argparse
import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordtree.cli.options import NO
from wordtree.errors import InputError
from wordtree.files import check_writable, file_stem
from wordtree.formats.detect import load_strategy
from wordtree.game import DEFAULT_MAX_GUESSES, Game, GameId
from wordtree.recorded import OWN_WORDS, MissingListError, game_of
from wordtree.sheet import Sheet
from wordtree.tree import IMPORTED, Request, Tree, answers_of
from wordtree.verifier import Report
from wordtree.views.terminal import note, remark
from wordtree.words import DEFAULT_LISTS, WordList, quoted, split_name


def open_strategy(path: Path, given: dict[str, Any]) -> tuple[Tree | Sheet, Game]:
    """A tree or a sheet, and its own game but for the options that were given."""
    strategy = load_strategy(path, given, remark)
    try:
        return strategy, game_of(strategy, [path.parent, Path()], **given)
    except MissingListError as error:
        raise InputError(
            f"{path} needs the list {quoted(error.name)}, which is neither beside it nor in the "
            f"working folder: name its file with --{error.kind}"
        ) from None


def open_for_reading(path: Path, given: dict[str, Any]) -> tuple[Tree | Sheet, Game]:
    """As `open_strategy`, but another program's incomplete tree is taken for the games it has."""
    strategy, game = open_strategy(path, given)
    if isinstance(strategy, Tree) and strategy.request.strategy == IMPORTED:
        held = WordList(OWN_WORDS, answers_of(strategy.root))
        if set(held.words) < set(game.answers.words):
            count = f"{len(held):,} of the {len(game.answers):,} answers of {game.answers.name}"
            note(f"warning: {path} is incomplete, and is taken for what it has: {count}")
            game = game.with_lists(held)
            strategy = replace(strategy, game=game.id)
    return strategy, game


def refuse_unplayable(path: Path, report: Report) -> int:
    note(f"error: {path} is not valid, as `wordtree verify` shows: {report.errors[0]}")
    return NO


def default_path(game: GameId, request: Request, kinds: list[str]) -> Path:
    """A name that holds each choice that is not the default."""
    parts = ["-".join(map(file_stem, request.opening))]
    names = dict.fromkeys(split_name(name)[0] for name in (game.answers.name, game.guesses.name))
    parts += dict.fromkeys(Path(name).stem for name in names if name != DEFAULT_LISTS)
    if added := split_name(game.answers.name)[1]:
        several = f"-{_digest(','.join(added))}" if added[1:] else ""
        parts.append(f"add-{file_stem(added[0])}{several}")
    if game.mode != "normal":
        parts.append(game.mode)
    if game.max_guesses != DEFAULT_MAX_GUESSES:
        parts.append(f"max{game.max_guesses}")
    if request.pins:
        pins = ",".join(map(str, request.pins))
        parts.append(f"pin-{file_stem(request.pins[0].play)}-{_digest(pins)}")
    return Path("trees", ".".join([*parts, *kinds, "json"]))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def check_output(
    args: argparse.Namespace, path: Path, is_same_request: Callable[[Path], bool]
) -> None:
    """Refuse a path that can't be written, or whose file the user did not ask to replace."""
    check_writable(path)
    if not path.exists():
        return
    if any(file and path.samefile(file) for file in (args.answers, args.guesses)):
        raise InputError(f"can't write {path}: it is one of the word lists")
    with suppress(InputError):
        if args.out or is_same_request(path):
            return
    raise InputError(f"{path} was not made by this request: move it, or name a file with -o")
