"""Opening a tree, a sheet or a proof in any format, which is known by its content."""

import re
from pathlib import Path

from wordtree.errors import InputError, Note, no_note
from wordtree.formats.foreign.flat import read_sections
from wordtree.formats.foreign.game_lines import read_game_lines, read_lone_word
from wordtree.formats.foreign.importing import import_tree
from wordtree.formats.foreign.nested import read_values
from wordtree.formats.foreign.records import Record
from wordtree.formats.foreign.selby import read_selby
from wordtree.formats.own import proof_json, sheet_json, tree_json
from wordtree.formats.own.fields import as_document
from wordtree.formats.text.files import numbered_lines, plain_lines, read_text
from wordtree.formats.text.json_text import parse_json
from wordtree.formats.text.source_code import literals
from wordtree.model.options import GameOptions
from wordtree.model.proof import Proof
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Tree

_PROSE = re.compile(r"(?:[^][{}\r\n]*+[\r\n]++){0,5}?\s*+(?=[\[{])")
_STRICT = re.compile(r'[\[{]\s*+(?:["\[{]|\Z)')  # What starts so is meant to be JSON.
_VERSIONS = {kind.FORMAT: kind.VERSION for kind in (tree_json, sheet_json, proof_json)}


def load_strategy(
    path: Path, given: GameOptions | None = None, note: Note = no_note
) -> Tree | Sheet:
    return as_strategy(load_any(path, given, note), path)


def as_strategy(loaded: Tree | Sheet | Proof, path: Path) -> Tree | Sheet:
    """Return a tree or a sheet as it is, and for a proof of a total, its tree."""
    if not isinstance(loaded, Proof):
        return loaded
    if not loaded.tree:
        raise InputError(f"{path} is a proof, not a strategy: `wordtree verify` checks it")
    return loaded.tree


def load_any(
    path: Path, given: GameOptions | None = None, note: Note = no_note
) -> Tree | Sheet | Proof:
    """Return what a file holds. Another program's tree needs the user's options, in `given`."""
    text = read_text(path, note)
    value = _json(text, path)
    if isinstance(value, dict) and _is_ours(value):
        document = as_document(value, path, _VERSIONS)
        if document.values["format"] == sheet_json.FORMAT:
            return sheet_json.read_sheet(document)
        if document.values["format"] == proof_json.FORMAT:
            return proof_json.read_proof(document)
        return tree_json.read_tree(document)
    given = given or {}
    return import_tree(_foreign_games(value, text, path, given, note), path, given, note)


def _json(text: str, path: Path) -> object:
    """Return the JSON below any lines of prose, or None if there is none or it may be a script."""
    if not (prose := _PROSE.match(text)):
        return None
    try:
        return parse_json("\n" * prose[0].count("\n") + text[prose.end() :], path)
    except InputError:
        if _STRICT.match(text, prose.end()):
            raise
        return None


def _is_ours(value: dict[str, object]) -> bool:
    """Return whether wordtree wrote this, even if it is damaged or is no strategy."""
    is_named = str(value.get("format")).startswith(tree_json.FORMAT)
    return is_named or (
        "game" in value and not value.keys().isdisjoint(["request", "entries", "lemmas"])
    )


def _foreign_games(
    value: object, text: str, path: Path, given: GameOptions, note: Note
) -> list[Record]:
    values = [value]
    if value is None and "{" in text:
        values = [literal for _, literal in literals(text, "[{", path)[0]]
    if games := read_values(values, path):
        return games
    lines = numbered_lines(text, path) if value is None else []
    if lines and (
        games := read_selby(lines, path)
        or read_sections(plain_lines(text, path))
        or read_lone_word(lines, path, given)
        or read_game_lines(lines, path, note)
    ):
        return games
    problem = "is not a tree or a sheet in any format that wordtree knows"
    raise InputError(f"{path} {problem if lines or value is not None else 'is empty'}")
