"""Opening a tree or a sheet in any format, which is known by its content."""

from pathlib import Path

from wordtree.errors import InputError, Note, no_note
from wordtree.formats import sheet_json, tree_json
from wordtree.formats.fields import as_document, parse_json
from wordtree.formats.files import numbered_lines, read_text
from wordtree.formats.foreign.baker import is_baker, read_baker
from wordtree.formats.foreign.game_lines import holds_games, read_game_lines
from wordtree.formats.foreign.importing import import_tree
from wordtree.formats.foreign.selby import is_selby, read_selby
from wordtree.model.game import GameOptions
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree

_VERSIONS = {kind.FORMAT: kind.VERSION for kind in (tree_json, sheet_json)}


def load_strategy(
    path: Path, given: GameOptions | None = None, note: Note = no_note
) -> Tree | Sheet:
    """For another program's tree, `given` has the arguments of `Game` that the user chose."""
    text = read_text(path, note)
    if text.lstrip().startswith("{"):
        document = as_document(parse_json(text, path), path, _VERSIONS)
        if document.values["format"] == sheet_json.FORMAT:
            return sheet_json.read_sheet(document)
        return tree_json.read_tree(document)
    if is_baker(text):
        games = read_baker(text, path)
    elif is_selby(lines := numbered_lines(text, path)):
        games = read_selby(lines, path)
    elif holds_games(lines):
        games = read_game_lines(lines, path)
    else:
        problem = "is not a tree or a sheet in any format that wordtree knows"
        raise InputError(f"{path} {problem if lines else 'is empty'}")
    return import_tree(games, path, given or {}, note)
