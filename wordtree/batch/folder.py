"""A batch's folder: a tree for each winner, the table, and a note of the game."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from wordtree.batch.table import Row, read_table, winning_row, write_table
from wordtree.errors import InputError
from wordtree.files import PARTIAL_SUFFIX, check_writable, write_text
from wordtree.formats.fields import read_document, read_game
from wordtree.formats.tree_json import ends_as_written, load_tree, save_tree
from wordtree.game import Game
from wordtree.tree import Request, Tree
from wordtree.verifier import verify

FORMAT, VERSION = "wordtree-batch", 1
MANIFEST, TABLE = "batch.manifest", "openers.csv"  # An opener's file ends in ".json".


class Folder:
    """Opening a folder checks that it is this game's, or new, and reads what it holds so far."""

    def __init__(self, path: Path, game: Game) -> None:
        self.path, self.game = path, game
        self._claim()
        table = read_table(path / TABLE) if (path / TABLE).exists() else []
        self.rows = {row.opener: row for row in table if row.opener in game.guesses}
        self._match_rows_to_trees()

    def tree_path(self, opener: str) -> Path:
        return self.path / f"{opener}.json"

    def add_tree(self, tree: Tree) -> Row:
        """Verify a tree and write it. Any thread may call this; the caller records the row."""
        opener, report = tree.root.guess, verify(tree, self.game)
        if not report.valid:
            raise AssertionError(f"the engine's tree for {opener} is wrong: {report.errors[0]}")
        save_tree(tree, self.tree_path(opener))
        return winning_row(opener, tree.stats)

    def save_table(self) -> None:
        write_table(self.path / TABLE, self.rows.values())

    def _claim(self) -> None:
        manifest = self.path / MANIFEST
        check_writable(manifest)
        has_results = (self.path / TABLE).exists() or any(self.path.glob("*.json"))
        if manifest.exists():
            made_for = read_game(read_document(manifest, {FORMAT: VERSION}).child("game"))
            if has_results and not made_for.has_rules_of(self.game.id):
                changed = " (a list has changed)" * (str(made_for) == str(self.game.id))
                raise InputError(
                    f"{self.path} holds a batch of another game: {made_for}{changed}. "
                    "Choose another folder"
                )
            for partial in self.path.glob(f".*{PARTIAL_SUFFIX}"):  # Left by a crash.
                partial.unlink()
        elif has_results:
            raise InputError(
                f"{self.path} has files that a batch might replace: choose a new folder"
            )
        if not has_results:
            content = {"format": FORMAT, "version": VERSION, "game": asdict(self.game.id)}
            write_text(manifest, json.dumps(content, indent=2) + "\n")

    def _match_rows_to_trees(self) -> None:
        """The table is saved only now and then, so after a crash it may lag behind the trees.

        Verifying every tree would take minutes, so a listed one is trusted if its end is there.
        """
        trees = {path.stem: path for path in self.path.glob("*.json")}
        listed = {opener for opener, row in self.rows.items() if row.verdict == "wins"}
        trusted = {opener for opener in listed & trees.keys() if ends_as_written(trees[opener])}
        for opener in listed - trusted:
            self.rows[opener] = Row(opener, "undecided")
        for opener in trees.keys() - trusted:
            with suppress(InputError):  # A damaged tree is made again.
                tree = load_tree(trees[opener])
                if self._is_tree_of(opener, tree):
                    self.rows[opener] = winning_row(opener, tree.stats)

    def _is_tree_of(self, opener: str, tree: Tree) -> bool:
        return (
            tree.request in (Request((opener,)), Request((opener,), strategy="any"))
            and tree.game.has_rules_of(self.game.id)
            and verify(tree, self.game).valid
        )
