"""The name of a new tree or sheet, and whether a file of that name may be replaced."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from wordtree.errors import InputError
from wordtree.formats.own.sheet_json import load_sheet
from wordtree.formats.own.tree_json import load_tree
from wordtree.formats.text.files import check_writable, file_stem, read_text
from wordtree.model.game import DEFAULT_MAX_GUESSES, SHEET_SETS, GameId
from wordtree.model.shipped import or_shipped
from wordtree.model.tree import KEPT, Request
from wordtree.model.weights import LIKELY
from wordtree.model.words import DEFAULT_LISTS, LESS, NAMED_LISTS, split_name

_FOLDER = Path("trees")


def _default_path(
    game: GameId, request: Request, kinds: list[str], default_sets: Mapping[str, str]
) -> Path:
    """A name that holds each choice that is not the default."""
    parts = ["-".join(map(file_stem, request.opening)), *_list_parts(game)]
    if game.mode != "normal":
        parts.append(game.mode)
    if game.max_guesses != DEFAULT_MAX_GUESSES:
        parts.append(f"max{game.max_guesses}")
    if request.pins:
        pins = ",".join(map(str, request.pins))
        parts.append(f"pin-{file_stem(request.pins[0].play)}-{_digest(pins)}")
    return _FOLDER / ".".join([*parts, *_option_parts(game, default_sets), *kinds, "json"])


def default_folder(game: GameId) -> Path:
    """A batch's folder. Its name always holds the answers and the mode, as that of `make trees`."""
    is_default = split_name(game.answers.name)[0].partition(LESS)[0] == DEFAULT_LISTS
    parts = [*([DEFAULT_LISTS] if is_default else []), *_list_parts(game), game.mode]
    if game.max_guesses != DEFAULT_MAX_GUESSES:
        parts.append(f"max{game.max_guesses}")
    return Path("trees", "all", ".".join([*parts, *_option_parts(game, {})]))


def _list_parts(game: GameId) -> Iterator[str]:
    bases = (split_name(words.name)[0].partition(LESS)[0] for words in (game.answers, game.guesses))
    yield from dict.fromkeys(Path(name).stem for name in bases if name != DEFAULT_LISTS)
    if LESS in game.answers.name:  # Such a file grows by the day, and keeps its name.
        yield f"exclude-{game.answers.sha256[:6]}"
    if added := split_name(game.answers.name)[1]:
        yield _words_part("add", added)


def _option_parts(game: GameId, default_sets: Mapping[str, str]) -> Iterator[str]:
    if game.ignore_accents:
        yield "unaccented"
    for kind, if_none in {"net": "answers", "vocabulary": "accepted", "free": "answers"}.items():
        name = Path(game.sets[kind].name).stem if kind in game.sets else if_none
        if name != default_sets.get(kind, if_none):
            yield f"{kind}-{name}"
    if game.ban:
        yield _words_part("ban", game.ban)
    if game.weights and game.weights.name == LIKELY:
        yield LIKELY
    elif game.weights:  # A user's history or counts grow by the day, and keep their name.
        yield f"{Path(split_name(game.weights.name)[0]).stem}-{game.weights.sha256[:6]}"


def _words_part(option: str, words: Sequence[str]) -> str:
    several = f"-{_digest(','.join(words))}" if words[1:] else ""
    return f"{option}-{file_stem(words[0])}{several}"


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


def tree_path(game: GameId, request: Request, keep: Path | None = None) -> Path:
    kinds = [] if request.strategy in ("optimal", KEPT) else [request.strategy]
    return _default_path(game.for_trees(), request, [*kinds, *_kept_part(keep)], {})


def sheet_path(game: GameId, request: Request, keep: Path | None = None) -> Path:
    default_sets = SHEET_SETS if game.guesses.name in NAMED_LISTS else {}
    choices = {"stop": request.stop_at, "entries": request.entries}
    kinds = [f"{name}-{number}" for name, number in choices.items() if number is not None]
    return _default_path(game, request, [*kinds, *_kept_part(keep), "sheet"], default_sets)


def _kept_part(keep: Path | None) -> list[str]:
    """A code for what the old file holds, since two files may have one name."""
    return [f"{KEPT}-{_digest(read_text(or_shipped(keep)))}"] if keep else []


def taken_openings(game: GameId, words: int, wanted: Request) -> list[Request]:
    """The openings of so many words whose sheet has a default name that some file has already."""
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
    tree = load_tree(path)
    if request.strategy == KEPT:  # It may have kept pins too.
        request = replace(request, pins=tuple(sorted({*request.pins, *tree.request.pins})))
    return tree.game.has_rules_of(game.for_trees()) and tree.request == request


def holds_sheet(game: GameId, request: Request, path: Path) -> bool:
    sheet = load_sheet(path)
    is_same_opening = (sheet.opening, sheet.stop_at) == (request.opening, request.stop_at)
    return sheet.game.has_rules_of(game) and is_same_opening
