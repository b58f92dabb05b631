"""A batch's folder: a tree for each winner, the table, and the journal that vouches for both."""

from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from wordtree.batch.journal import Journal, Result, digest, file_digest
from wordtree.batch.table import Row, table_text, winning_row
from wordtree.formats.files import file_stem, write_text
from wordtree.formats.tree_json import tree_text
from wordtree.model.game import Game
from wordtree.model.tree import Tree
from wordtree.verifier import verify

# An opener's file ends in ".json", so it never has one of these names.
TABLE, MANIFEST, JOURNAL, LOCK = "openers.csv", "batch.manifest", "batch.journal", "batch.lock"
SET_ASIDE = "batch.set-aside"

Tell = Callable[[str], None]
"""Called with a line that the user should see."""


class Folder:
    """A claimed folder. It starts with no rows: `resume` takes up what the files hold."""

    def __init__(self, path: Path, game: Game, tell: Tell) -> None:
        self.path, self.game, self.tell = path, game, tell
        self.journal = Journal(path / JOURNAL, game.id)
        self.rows: dict[str, Row] = {}
        self.own_table = b""  # A table with other bytes is someone's work, and is not replaced.
        self._results: dict[str, Result] = {}

    def tree_path(self, opener: str) -> Path:
        return self.path / f"{file_stem(opener)}.json"

    def take_up(self, results: Iterable[Result]) -> None:
        for result in results:
            self._results[result.row.opener] = result
            self.rows[result.row.opener] = result.row

    def add_loss(self, opener: str) -> None:
        result = Result(Row(opener, "loses"))
        self.journal.append(result)
        self.take_up([result])

    def add_tree(self, tree: Tree) -> None:
        """The journal goes first: after a crash it knows the file, be it the old or the new."""
        opener, report = tree.root.guess, verify(tree, self.game)
        if not report.valid:
            raise AssertionError(f"the engine's tree for {opener} is wrong: {report.errors[0]}")
        path, text = self.tree_path(opener), tree_text(tree)
        result = Result(winning_row(opener, tree.stats), digest(text.encode()))
        self.journal.append(result)
        known = {result.tree_digest, self._results.get(opener, result).tree_digest}
        if path.exists() and file_digest(path) not in known:
            self.set_aside(path, "was not written by this batch")
        try:
            write_text(path, text)
        finally:  # Ctrl-C may come just after the file is in place.
            if file_digest(path) == result.tree_digest:
                self.take_up([result])

    def save_table(self) -> None:
        path, text = self.path / TABLE, table_text(self.rows.values())
        found = path.read_bytes() if path.exists() else None
        if found != text.encode():
            if found not in (None, self.own_table):
                self.set_aside(path, "was damaged or saved by another program, and is rebuilt")
            write_text(path, text)
        self.own_table = text.encode()

    def tidy_journal(self) -> None:
        self.journal.replace(self._results.values())

    def set_aside(self, path: Path, reason: str) -> None:
        """Free a name that the batch needs, and destroy nothing."""
        shelf = self.path / SET_ASIDE
        shelf.mkdir(exist_ok=True)
        names = (shelf / f"{path.stem}.{number}{path.suffix}" for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        self.tell(f"note: {path} {reason}. The old file is now {kept}")
