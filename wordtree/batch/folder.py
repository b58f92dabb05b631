"""A batch's folder: a tree for each winner, the table, and the journal that is behind both."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from wordtree.batch.journal import Journal, Result, digest, file_digest
from wordtree.batch.table import Row, TableGame, table_text
from wordtree.errors import InputError, Note
from wordtree.formats.text.files import file_stem, write_bytes, write_text
from wordtree.model.game import Game

# An opener's file ends in ".json", so it never has one of these names.
TABLE, MANIFEST, JOURNAL, LOCK = "openers.csv", "batch.manifest", "batch.journal", "batch.lock"
SET_ASIDE = "batch.set-aside"


class Folder:
    """A folder that this batch has locked. It has no rows until `resume` reads its files."""

    def __init__(self, path: Path, game: Game, tell: Note) -> None:
        self.path, self.game, self.tell = path, game, tell
        self.journal = Journal(path / JOURNAL, game.id.for_trees())
        self.table_game = TableGame.of(game.id)
        self.rows: dict[str, Row] = {}
        self.own_table = b""  # A table with other bytes was edited, and must be set aside.
        self._results: dict[str, Result] = {}
        self._lock = (path / LOCK).stat()

    def tree_path(self, opener: str) -> Path:
        return self.path / f"{file_stem(opener)}.json"

    def take_up(self, results: Iterable[Result]) -> None:
        for result in results:
            self._results[result.row.opener] = result
            self.rows[result.row.opener] = result.row

    def add_loss(self, opener: str) -> None:
        result = Result(Row(opener, "loses"))
        self._add_to_journal(result)
        self.take_up([result])

    def add_tree(self, row: Row, data: bytes) -> None:
        """Write the journal and then the tree, so that after a crash the journal knows the file."""
        path, result = self.tree_path(row.opener), Result(row, digest(data))
        self._add_to_journal(result)
        known = {result.tree_digest, self._results.get(row.opener, result).tree_digest}
        if path.exists() and file_digest(path) not in known:
            self.set_aside(path, "was not written by this batch")
        try:
            write_bytes(path, data)
        except BaseException:  # Ctrl-C may come just after the file is in place.
            self.take_up([result] if self._has_tree(result) else [])
            raise
        self.take_up([result])

    def drop_spoilt(self, openers: Iterable[str]) -> list[str]:
        """Return the winners whose trees were deleted or changed, and mark them as undecided."""
        self.check_held()
        results = (self._results[opener] for opener in openers if opener in self._results)
        spoilt = [r.row.opener for r in results if r.tree_digest and not self._has_tree(r)]
        for opener in spoilt:
            del self._results[opener]
            self.rows[opener] = Row(opener, "undecided")
        return spoilt

    @property
    def is_held(self) -> bool:
        """Whether our lock file is still there. If it is not, the folder was deleted or moved."""
        try:
            return os.path.samestat(self._lock, (self.path / LOCK).stat())
        except (FileNotFoundError, NotADirectoryError):
            return False

    def check_held(self) -> None:
        if not self.is_held:
            raise InputError(
                f"{self.path}, or its {LOCK}, was deleted or moved while the batch ran. "
                "If it was moved, give its new name to --out"
            )

    def _add_to_journal(self, result: Result) -> None:
        self.check_held()
        self.journal.append(result)

    def _has_tree(self, result: Result) -> bool:
        return file_digest(self.tree_path(result.row.opener)) == result.tree_digest

    def save_table(self) -> None:
        self.check_held()
        path, text = self.path / TABLE, table_text(self.rows.values(), self.table_game)
        found = path.read_bytes() if path.exists() else None
        if found != text.encode():
            if found not in (None, self.own_table):
                self.set_aside(path, "was damaged or saved by another program, and is rebuilt")
            write_text(path, text)
        self.own_table = text.encode()

    def tidy_journal(self) -> None:
        self.journal.replace(self._results.values())

    def set_aside(self, path: Path, reason: str) -> None:
        """Move a file out of the way, and tell the user. No file is ever overwritten there."""
        shelf = self.path / SET_ASIDE
        shelf.mkdir(exist_ok=True)
        names = (shelf / f"{path.stem}.{number}{path.suffix}" for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        self.tell(f"note: {path} {reason}. The old file is now {kept}")
