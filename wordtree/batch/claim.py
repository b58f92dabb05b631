"""Taking a folder for one batch of one game: the lock and the manifest."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from wordtree.batch.folder import JOURNAL, LOCK, MANIFEST, TABLE
from wordtree.batch.journal import Journal
from wordtree.errors import InputError
from wordtree.formats.own.fields import read_document, read_game
from wordtree.formats.own.layout import game_json
from wordtree.formats.text.files import check_writable, write_text
from wordtree.model.game_id import GameId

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
    """Hold a folder that is new or this game's. The system frees a dead process's lock."""
    check_claimable(path, game)  # A folder that is refused does not even get a lock file.
    with _lock(path):
        _check_game(path, game)  # Another batch may have ended just now.
        if not (_has_results(path) and (path / MANIFEST).exists()):
            content = {"format": FORMAT, "version": VERSION, "game": game_json(game)}
            write_text(path / MANIFEST, json.dumps(content, indent=2) + "\n")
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
    """The game that a folder's manifest names."""
    return read_game(read_document(path / MANIFEST, {FORMAT: VERSION}).child("game"))


def _has_results(path: Path) -> bool:
    has_journal = (path / JOURNAL).exists() and (path / JOURNAL).stat().st_size > 0
    return has_journal or (path / TABLE).exists() or any(path.glob("*.json"))


def _check_game(path: Path, game: GameId) -> None:
    if (path / MANIFEST).exists():
        made_for = _read_manifest(path, game)
        if _has_results(path) and not made_for.has_rules_of(game):
            changed = " (a list has changed)" if str(made_for) == str(game) else ""
            raise InputError(
                f"{path} holds a batch of another game: {made_for}{changed}. "
                "Give that game's options to resume it, or choose another folder"
            )
    elif _has_results(path) and not Journal(path / JOURNAL, game).read():
        raise InputError(f"{path} has files that a batch might replace: choose a new folder")


def _read_manifest(path: Path, game: GameId) -> GameId:
    try:
        return recorded_game(path)
    except InputError as error:
        if Journal(path / JOURNAL, game).read():
            raise InputError(f"{error}. If it is damaged, delete it and run this again") from None
        raise
