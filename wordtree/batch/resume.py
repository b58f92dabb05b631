"""Opening a batch's folder, and finding which of its results can still be trusted."""

import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from wordtree.batch.folder import TABLE, Folder
from wordtree.batch.journal import Result, digest
from wordtree.batch.table import Row, read_table, read_table_game, table_text, winning_row
from wordtree.errors import InputError, Note
from wordtree.formats.opened import Opened
from wordtree.formats.own.tree_json import load_tree
from wordtree.formats.text.files import PARTIAL_SUFFIX
from wordtree.model.game import Game
from wordtree.model.tree import Request, Tree
from wordtree.model.words import some_words
from wordtree.progress import Progress
from wordtree.verifier import check

_PARTIAL_NAME = re.compile(rf"\.[0-9a-f]{{16}}{re.escape(PARTIAL_SUFFIX)}")
_OPENERS_SHOWN = 5


def resumed_folder(path: Path, game: Game, tell: Note, progress: Progress) -> Folder:
    """Return a folder that this batch has claimed, with the results that earlier runs finished."""
    folder = Folder(path, game, tell)
    _tidy_names(folder)
    _Resume(folder).run(progress)
    return folder


def _tidy_names(folder: Folder) -> None:
    """Drop a crash's half-written files, and spell each tree's name as this system needs it."""
    for path in list(folder.path.iterdir()):
        if _PARTIAL_NAME.fullmatch(path.name):
            path.unlink()
        elif path.suffix == ".json":
            opener = unicodedata.normalize("NFC", unquote(path.stem))
            if opener in folder.game.guesses and not folder.tree_path(opener).exists():
                path.rename(folder.tree_path(opener))


class _Resume:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._game = folder, folder.game
        results = folder.journal.read()
        folder.take_up(result for result in results if result.row.verdict == "loses")
        self._wins = {result.tree_digest: result.row for result in results if result.tree_digest}
        self._optimal = {row for row in self._wins.values() if row.optimal}
        self._listed: dict[str, Row] = {}

    def run(self, progress: Progress) -> None:
        folder = self._folder
        self._read_table()
        openers = [word for word in self._game.guesses.words if folder.tree_path(word).is_file()]
        for done, opener in enumerate(openers):
            progress(done, len(openers), "checking their trees")
            if result := self._result_of(opener):
                folder.take_up([result])
        folder.tidy_journal()
        self._report_unproven()
        for opener in self._listed:
            folder.rows.setdefault(opener, Row(opener, "undecided"))

    def _read_table(self) -> None:
        """Note which openers the table lists, if it is this game's. Its results are not trusted."""
        folder, path = self._folder, self._folder.path / TABLE
        try:
            rows, game = read_table(path), read_table_game(path)
        except InputError:
            return
        if game and game.game != folder.table_game.game:
            return
        self._listed = {row.opener: row for row in rows if row.opener in self._game.guesses}
        text = table_text(rows, game).encode()
        if (game or folder.journal.path.exists()) and text == path.read_bytes():
            folder.own_table = text

    def _result_of(self, opener: str) -> Result | None:
        """Return what an opener's file proves. It is replayed unless the journal knows it."""
        path = self._folder.tree_path(opener)
        found = digest(path.read_bytes())
        if (row := self._wins.get(found)) and row.opener == opener:
            return Result(row, found)
        tree = self._valid_tree(path, opener)
        if tree is None:
            self._folder.set_aside(path, "is damaged, or is not a tree of this batch")
            return None
        # An editor may have changed its layout alone. A valid tree with a proven total is optimal.
        row = winning_row(opener, tree.stats)
        return Result(row if row in self._optimal else row._replace(optimal=False), found)

    def _valid_tree(self, path: Path, opener: str) -> Tree | None:
        try:
            tree = load_tree(path)
        except InputError:
            return None
        is_valid = (
            tree.request in (Request((opener,)), Request((opener,), strategy="any"))
            and tree.game.has_rules_of(self._game.id.for_trees())
            and check(Opened(tree, self._game, self._game)).valid
        )
        return tree if is_valid else None

    def _report_unproven(self) -> None:
        """Report the results in the table that the journal and the trees do not support."""
        rows = self._folder.rows
        unproven = [
            opener
            for opener, listed in self._listed.items()
            if listed.verdict not in ("undecided", rows[opener].verdict if opener in rows else "")
            or (listed.optimal and not rows[opener].optimal)
        ]
        if unproven:
            self._folder.tell(
                f"note: the folder does not bear out what {TABLE} says of "
                f"{some_words(unproven, _OPENERS_SHOWN)}, so that is dropped"
            )
