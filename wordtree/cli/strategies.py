"""Tree and sheet files on the command line: opening one with its game, and naming a new one."""

import argparse
import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wordtree.errors import InputError
from wordtree.files import check_writable
from wordtree.formats.detect import load_strategy
from wordtree.game import DEFAULT_MAX_GUESSES, Game, GameId
from wordtree.sheet import Sheet
from wordtree.tree import Request, Tree
from wordtree.words import DEFAULT_LISTS, NAMED_LISTS, ListId, WordList, named_lists, read_list


def open_strategy(path: Path, given: dict[str, Any]) -> tuple[Tree | Sheet, Game]:
    """A tree or a sheet, and its own game but for the options that were given."""
    strategy = load_strategy(path)
    recorded = strategy.game
    own: dict[str, Any] = {"mode": recorded.mode, "max_guesses": recorded.max_guesses}
    if "lists" not in given:
        own["answers"] = given.get("answers") or _find_list(recorded.answers, "answers", path)
        if recorded.guesses == recorded.answers:
            own["guesses"] = own["answers"]
        elif "guesses" not in given:
            own["guesses"] = _find_list(recorded.guesses, "guesses", path)
    return strategy, Game(**own | given)


def _find_list(wanted: ListId, kind: str, path: Path) -> WordList:
    """A named list, or else a file of that name beside `path` or in the working folder."""
    if wanted.name in NAMED_LISTS:
        return named_lists(wanted.name)[kind == "guesses"]
    name = Path(wanted.name).name
    files = [file for file in (path.parent / name, Path(name)) if file.is_file()]
    if not files:
        raise InputError(f'{path} needs the list "{wanted.name}": name its file with --{kind}')
    found = [read_list(file) for file in files]
    return next((words for words in found if words.id.sha256 == wanted.sha256), found[0])


def default_path(game: GameId, request: Request, kinds: list[str]) -> Path:
    """A name that holds each choice that is not the default."""
    parts = ["-".join(request.opening)]
    names = dict.fromkeys([game.answers.name, game.guesses.name])
    parts += [Path(name).stem for name in names if name != DEFAULT_LISTS]
    if game.mode != "normal":
        parts.append(game.mode)
    if game.max_guesses != DEFAULT_MAX_GUESSES:
        parts.append(f"max{game.max_guesses}")
    if request.pins:
        digest = hashlib.sha256(",".join(map(str, request.pins)).encode()).hexdigest()
        parts.append(f"pin-{request.pins[0].play}-{digest[:6]}")
    return Path("trees", ".".join([*parts, *kinds, "json"]))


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
