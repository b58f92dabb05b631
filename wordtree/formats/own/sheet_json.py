"""The sheet file. See `docs/cards.md`."""

import os
from pathlib import Path
from typing import Any

from wordtree.formats.own.fields import Fields, read_document, read_game, read_pins
from wordtree.formats.own.layout import file_text, game_json, one_a_line, one_line, pin_json
from wordtree.formats.own.older import upgrade_sheet
from wordtree.formats.text.files import write_text
from wordtree.model.sheet import Sheet

FORMAT, VERSION = "wordtree-sheet", 4
_FIRST_KEYS = ("format", "version", "game")


def sheet_document(sheet: Sheet) -> dict[str, Any]:
    """Return what the sheet's file holds. A key that the sheet does not need is left out."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "game": game_json(sheet.game),
        "opening": sheet.opening,
        "stop_at": sheet.stop_at,
        "risk": sheet.risk,
        "curve": sheet.curve or None,
        "pins": list(map(pin_json, sheet.pins)) or None,
        "entries": list(map(pin_json, sheet.entries)),
    }
    return {key: value for key, value in document.items() if value is not None}


def save_sheet(sheet: Sheet, path: str | os.PathLike[str]) -> None:
    """Write a sheet, whole or not at all. Each entry gets a line of its own."""
    document = sheet_document(sheet)
    entries = one_a_line(document.pop("entries"))
    texts = {key: one_line(value) for key, value in document.items() if key not in _FIRST_KEYS}
    texts["entries"] = entries
    write_text(Path(path), file_text(FORMAT, VERSION, sheet.game, texts))


def load_sheet(path: str | os.PathLike[str]) -> Sheet:
    """Read a sheet. This checks its shape alone: `verify` checks what it says."""
    return read_sheet(read_document(Path(path), {FORMAT: VERSION}))


def read_sheet(document: Fields) -> Sheet:
    upgrade_sheet(document)
    opening = document.list_of("opening", str)
    if not opening:
        raise document.error("opening", "must have a word")
    entries = read_pins(document, "entries")
    pins = read_pins(document, "pins") if "pins" in document.values else ()
    stop_at, risk = document.optional("stop_at", int), document.optional("risk", float)
    if stop_at is not None and stop_at < 1:
        raise document.error("stop_at", "must be 1 or more")
    if risk is not None and not 0 <= risk <= 1:
        raise document.error("risk", "must be from 0 to 1")
    curve = document.optional_list("curve", float)
    if not all(0 <= point <= 1 for point in curve):
        raise document.error("curve", "must have only risks from 0 to 1")
    return Sheet(read_game(document.child("game")), opening, entries, pins, stop_at, risk, curve)
