"""`batch.journal`: what the searches proved, a line for each result.

The table and the trees are there for people, who open them and save them again. So only the
journal says that an opener loses or that a tree is optimal. A line starts with a checksum of
itself and the game, so one that was cut short, edited or written for another game is ignored.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import orjson

from wordtree.batch.table import Row
from wordtree.errors import InputError
from wordtree.formats.text.files import write_text, write_through
from wordtree.model.game_id import GameId

_DIGEST_LENGTH = 16  # Hexadecimal digits. They guard against accidents, and not against forgery.


class Result(NamedTuple):
    row: Row
    tree_digest: str = ""  # A win holds only while the opener's file has this digest.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def file_digest(path: Path) -> str | None:
    return digest(path.read_bytes()) if path.is_file() else None


class Journal:
    def __init__(self, path: Path, game: GameId) -> None:
        self.path = path
        self._rules = orjson.dumps(game.rules)  # Stored checksums rest on this very spelling.

    def read(self) -> list[Result]:
        """Return the result of each line whose checksum is right, the oldest first."""
        results = []
        for line in self.path.read_bytes().splitlines() if self.path.exists() else []:
            checksum, _, content = line.partition(b" ")
            if checksum == self._checksum(content):
                *figures, tree_digest = orjson.loads(content)
                results.append(Result(Row(*figures), tree_digest))
        return results

    def append(self, result: Result) -> None:
        """When this returns, the result is on the disk."""
        try:
            with self.path.open("ab") as file:
                write_through(file, self._line(result))
        except OSError as error:
            raise InputError(f"can't write {self.path}: {error.strerror}") from None

    def replace(self, results: Iterable[Result]) -> None:
        """Rewrite it with these results. That drops a half-written line, which spoils the next."""
        lines = b"".join(map(self._line, sorted(results)))
        if not self.path.exists() or self.path.read_bytes() != lines:
            write_text(self.path, lines.decode())

    def _line(self, result: Result) -> bytes:
        opener, verdict, total, mean, worst, optimal, _ = result.row
        content = orjson.dumps((opener, verdict, total, mean, worst, optimal, result.tree_digest))
        return b"%s %s\n" % (self._checksum(content), content)

    def _checksum(self, content: bytes) -> bytes:
        return digest(self._rules + content).encode()
