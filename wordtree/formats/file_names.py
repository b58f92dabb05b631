"""The name of a new tree or sheet, and whether a file of that name may be replaced."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from wordtree.errors import InputError
from wordtree.formats.detect import load_strategy
from wordtree.formats.own.sheet_json import load_sheet
from wordtree.formats.own.tree_json import load_tree
from wordtree.formats.text.files import check_writable, file_stem, read_text
from wordtree.model.game_id import GameId
from wordtree.model.options import DEFAULT_MAX_GUESSES, Purpose, default_options
from wordtree.model.sheet import Sheet
from wordtree.model.shipped import or_shipped
from wordtree.model.tree import FEWEST_LOST, KEPT, Request
from wordtree.model.weights import EQUAL, LIKELY
from wordtree.model.words import LESS, NAMED_LISTS, REAL_LISTS, source_name, split_name

_FOLDER = Path("trees")


class NameTakenError(InputError):
    """A default name belongs to a file that another request made."""


def _default_path(game: GameId, request: Request, kinds: list[str], purpose: Purpose) -> Path:
    """Return a name that holds each choice that is not the default."""
    parts = ["-".join(map(file_stem, request.opening)), *_rule_parts(game, game.mode != "normal")]
    if request.pins:
        pins = ",".join(map(str, request.pins))
        parts.append(f"pin-{file_stem(request.pins[0].play)}-{_digest(pins)}")
    return _FOLDER / ".".join([*parts, *_option_parts(game, purpose), *kinds, "json"])


def default_folder(game: GameId) -> Path:
    """Return a batch's folder. Its name always holds the game and the mode, as in `real.hard`."""
    parts = [*(["real"] if game.is_real else []), *_rule_parts(game, names_mode=True)]
    return _FOLDER / "all" / ".".join([*parts, *_option_parts(game, "search")])


def _rule_parts(game: GameId, names_mode: bool) -> Iterator[str]:
    answers, guesses = source_name(game.answers.name), source_name(game.guesses.name)
    if not game.is_real:
        yield Path(answers).stem
    if guesses != REAL_LISTS and Path(guesses).stem != Path(answers).stem:
        yield Path(guesses).stem
    if LESS in game.answers.name:  # Such a file grows by the day, and keeps its name.
        yield f"exclude-{game.answers.sha256[:6]}"
    if added := split_name(game.answers.name)[1]:
        yield _words_part("add", added)
    if names_mode:
        yield game.mode
    if game.max_guesses != DEFAULT_MAX_GUESSES:
        yield f"max{game.max_guesses}"


def _option_parts(game: GameId, purpose: Purpose) -> Iterator[str]:
    defaults = default_options(game.is_real, purpose, game.guesses.name in NAMED_LISTS)
    if game.ignore_accents:
        yield "unaccented"
    for kind, if_none in {"net": "answers", "vocabulary": "accepted", "free": "answers"}.items():
        name = Path(game.sets[kind].name).stem if kind in game.sets else if_none
        if name != defaults.get(kind):
            yield f"{kind}-{name}"
    if game.ban:
        yield _words_part("ban", game.ban)
    if game.weights and game.weights.name != LIKELY:
        # A user's history or counts grow by the day, and keep their name.
        yield f"{Path(split_name(game.weights.name)[0]).stem}-{game.weights.sha256[:6]}"
    elif (weights := LIKELY if game.weights else EQUAL) != defaults["weights"]:
        yield weights
    if game.slips != defaults["slips"]:
        yield f"slips-{game.slips:g}"
    if game.habit != defaults["habit"]:
        yield "habit" if game.habit else "no-habit"


def _words_part(option: str, words: Sequence[str]) -> str:
    several = f"-{_digest(','.join(words))}" if words[1:] else ""
    return f"{option}-{file_stem(words[0])}{several}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def check_replaceable(path: Path, lists: Iterable[Path], may_go: Callable[[Path], bool]) -> None:
    """Refuse a path that can't be written, or whose file is one of the `lists` or must stay."""
    check_writable(path)
    if not path.exists():
        return
    if any(map(path.samefile, lists)):
        raise InputError(f"can't write {path}: it is one of the word lists")
    with suppress(InputError):
        if may_go(path):
            return
    raise NameTakenError(f"{path} was not made by this request{_how_to_free(path)}")


def _how_to_free(path: Path) -> str:
    """Return advice for a name that is taken. An earlier release had other defaults."""
    with suppress(InputError):
        old = load_strategy(path)
        own = (sheet_path if isinstance(old, Sheet) else tree_path)(old.game, old.request)
        if not own.exists():
            return f", but for {old.game}: rename it to {own}, or name a file with -o"
    return ": move it, or name a file with -o"


def tree_path(game: GameId, request: Request, keep: Path | None = None) -> Path:
    kinds = [] if request.strategy in ("optimal", KEPT) else [request.strategy]
    is_searched = request.strategy in ("optimal", "any", KEPT, FEWEST_LOST)
    purpose: Purpose = "search" if is_searched else "rule of thumb"
    return _default_path(game.for_trees(), request, [*kinds, *_kept_part(keep)], purpose)


def sheet_path(game: GameId, request: Request, keep: Path | None = None) -> Path:
    purpose: Purpose = "sheet" if request.entries is None else "sized sheet"
    choices = {"stop": request.stop_at, "entries": request.entries}
    kinds = [f"{name}-{number}" for name, number in choices.items() if number is not None]
    return _default_path(game, request, [*kinds, *_kept_part(keep), "sheet"], purpose)


def _kept_part(keep: Path | None) -> list[str]:
    """Return a code for what the old file holds, since two files may have one name."""
    return [f"{KEPT}-{_digest(read_text(or_shipped(keep)))}"] if keep else []


def taken_openings(game: GameId, words: int, wanted: Request) -> list[Request]:
    """Return the openings of so many words whose sheet's default name is taken already."""
    stems = (path.name.partition(".")[0] for path in _FOLDER.glob("*.json"))
    openings = (tuple(map(unquote, stem.split("-"))) for stem in stems)
    requests = (
        replace(wanted, opening=opening, stop_at=stop_at)
        for opening in openings
        if len(opening) == words
        for stop_at in (
            [wanted.stop_at] if wanted.stop_at else [None, *range(1, len("".join(opening)))]
        )
    )
    return [request for request in requests if sheet_path(game, request).exists()]


def holds_tree(game: GameId, request: Request, path: Path) -> bool:
    """Return whether the file is a tree that this request made for this game."""
    tree = load_tree(path)
    if request.strategy == KEPT:  # It may have kept pins too.
        request = replace(request, pins=tuple(sorted({*request.pins, *tree.request.pins})))
    return tree.game.has_rules_of(game.for_trees()) and tree.request == request


def holds_sheet(game: GameId, request: Request, path: Path) -> bool:
    """Return whether the file is a sheet with this request's opening, for this game."""
    sheet = load_sheet(path)
    is_same_opening = (sheet.opening, sheet.stop_at) == (request.opening, request.stop_at)
    return sheet.game.has_rules_of(game) and is_same_opening
