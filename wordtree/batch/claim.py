"""Taking a folder for one batch of one game: the lock and the manifest."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import orjson

from wordtree.batch.folder import JOURNAL, LOCK, MANIFEST, TABLE
from wordtree.batch.journal import Journal
from wordtree.errors import InputError
from wordtree.formats.own.fields import read_document, read_game
from wordtree.formats.own.layout import game_json
from wordtree.formats.text.files import check_writable, write_bytes
from wordtree.model.game_id import GameId
from wordtree.model.words import NAMED_LISTS, source_name

FORMAT, VERSION = "wordtree-batch", 4


def check_claimable(path: Path, game: GameId) -> None:
    """Refuse a folder that `claim` would refuse now, and write nothing."""
    check_writable(path / MANIFEST)
    _check_game(path, game)
    if (path / LOCK).exists():
        with _lock(path):
            pass


@contextmanager
def claim(path: Path, game: GameId) -> Iterator[None]:
    """Lock a folder that is new or holds this game. The system frees the lock of a dead process."""
    check_claimable(path, game)  # A folder that is refused does not even get a lock file.
    with _lock(path):
        _check_game(path, game)  # Another batch may have ended just now.
        if not (_has_results(path) and (path / MANIFEST).exists()):
            content = {"format": FORMAT, "version": VERSION, "game": game_json(game)}
            write_bytes(path / MANIFEST, orjson.dumps(content, option=orjson.OPT_INDENT_2) + b"\n")
        yield


def _lock(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout  # The other commands need not wait for this import.

    try:
        path.mkdir(parents=True, exist_ok=True)
        return FileLock(path / LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"another batch is running in {path}: stop it, or choose another folder"
        ) from None
    except OSError as error:
        raise InputError(f"can't write in {path}: {error.strerror}") from None


def recorded_game(path: Path) -> GameId:
    """Return the game that a folder's manifest names."""
    return read_game(read_document(path / MANIFEST, {FORMAT: VERSION}).child("game"))


def _has_results(path: Path) -> bool:
    has_journal = (path / JOURNAL).exists() and (path / JOURNAL).stat().st_size > 0
    return has_journal or (path / TABLE).exists() or any(path.glob("*.json"))


def _check_game(path: Path, game: GameId) -> None:
    if (path / MANIFEST).exists():
        made_for = _read_manifest(path, game)
        if _has_results(path) and not made_for.has_rules_of(game):
            raise InputError(
                f"{path} holds a batch of another game: {made_for}{_changed_file(made_for, game)}. "
                f"Give that game's options{_lists_option(made_for, game)} to resume it, "
                "or choose another folder"
            )
    elif _has_results(path) and not Journal(path / JOURNAL, game).read():
        raise InputError(f"{path} has files that a batch might replace: choose a new folder")


def _changed_file(made_for: GameId, game: GameId) -> str:
    """Return a remark on a list or weights whose name is the same but whose content is not."""
    old, new = (
        {"answers": one.answers, "guesses": one.guesses, **one.sets, "weights": one.weights}
        for one in (made_for, game)
    )
    for kind, was in old.items():
        if was and (now := new.get(kind)) and was.name == now.name and was.sha256 != now.sha256:
            return f" ({was.name} has changed)"
    return ""


def _lists_option(made_for: GameId, game: GameId) -> str:
    """Return advice on `--lists`, if the folder needs another than the one that was given."""
    old, new = (source_name(one.answers.name) for one in (made_for, game))
    if made_for.is_real:
        return "" if game.is_real else ", with no --lists,"
    return f", with --lists {old}," if old in NAMED_LISTS and (game.is_real or old != new) else ""


def _read_manifest(path: Path, game: GameId) -> GameId:
    try:
        return recorded_game(path)
    except InputError as error:
        if Journal(path / JOURNAL, game).read():
            raise InputError(f"{error}. If it is damaged, delete it and run this again") from None
        raise
