"""Opening a file that may be a tree or a sheet."""

from pathlib import Path

from wordtree.formats import sheet_json, tree_json
from wordtree.formats.fields import read_document
from wordtree.sheet import Sheet
from wordtree.tree import Tree


def load_strategy(path: Path) -> Tree | Sheet:
    document = read_document(path, {kind.FORMAT: kind.VERSION for kind in (tree_json, sheet_json)})
    if document.values["format"] == sheet_json.FORMAT:
        return sheet_json.read_sheet(document)
    return tree_json.read_tree(document)
