"""Bringing a file of an earlier version up to the newest, as it is read.

Version 1 did not carry the words of a tree's own lists: `recorded_game.py` finds their files.
"""

from wordtree.formats.own.fields import Fields, read_pins
from wordtree.model.rules import fitting


def upgrade_tree(document: Fields) -> None:
    """Add the sum of the weights to an older tree. Before version 3, every answer weighed 1."""
    stats = document.child("stats")
    if document.get("version", int) < 3:
        stats.values.setdefault("weight", sum(stats.list_of("histogram", int)))


def upgrade_sheet(document: Fields) -> None:
    """Take out of an older sheet's ban each word that one of its entries plays.

    Before version 3, an entry could play a banned word of the net where that word fitted.
    """
    game = document.child("game")
    if document.get("version", int) < 3 and game.values.keys() >= {"net", "ban"}:
        played = {
            entry.play
            for entry in read_pins(document, "entries")
            if all(len(move.guess) == len(entry.play) for move in entry.after)
            and fitting([entry.play], entry.after)
        }
        game.values["ban"] = [word for word in game.list_of("ban", str) if word not in played]
