"""The name of a new tree or sheet, and whether a file of that name may be replaced."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.files import check_writable, file_stem
from wordtree.model.game import DEFAULT_MAX_GUESSES, GameId
from wordtree.model.tree import Request
from wordtree.model.words import DEFAULT_LISTS, split_name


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


def check_replaceable(path: Path, lists: Iterable[Path], may_go: Callable[[Path], bool]) -> None:
    """Refuse a path that can't be written, or whose file is one of the `lists` or has to stay."""
    check_writable(path)
    if not path.exists():
        return
    if any(map(path.samefile, lists)):
        raise InputError(f"can't write {path}: it is one of the word lists")
    with suppress(InputError):
        if may_go(path):
            return
    raise InputError(f"{path} was not made by this request: move it, or name a file with -o")
