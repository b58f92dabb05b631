"""The sheet file. See `docs/formats.md`."""

import os
from pathlib import Path

from wordtree.formats.fields import Fields, read_document, read_game, read_pin
from wordtree.formats.files import write_text
from wordtree.formats.layout import game_json, header, one_line, pin_json
from wordtree.formats.older import upgrade_sheet
from wordtree.model.sheet import Sheet

FORMAT, VERSION = "wordtree-sheet", 3


def save_sheet(sheet: Sheet, path: str | os.PathLike[str]) -> None:
    """Write a sheet, whole or not at all."""
    entries = ",".join(f"\n    {one_line(pin_json(entry))}" for entry in sheet.entries)
    pins = f'  "pins": {one_line(list(map(pin_json, sheet.pins)))},\n' if sheet.pins else ""
    write_text(
        Path(path),
        header(FORMAT, VERSION, game_json(sheet.game))
        + f'  "opening": {one_line(sheet.opening)},\n{pins}  "entries": [{entries}\n  ]\n}}\n',
    )


def load_sheet(path: str | os.PathLike[str]) -> Sheet:
    """Read a sheet. This checks its shape alone: `verify` checks what it says."""
    return read_sheet(read_document(Path(path), {FORMAT: VERSION}))


def read_sheet(document: Fields) -> Sheet:
    upgrade_sheet(document)
    opening = tuple(document.list_of("opening", str))
    if not opening:
        raise document.error("opening", "must have a word")
    entries = tuple(map(read_pin, document.children("entries")))
    pins = tuple(map(read_pin, document.children("pins"))) if "pins" in document.values else ()
    return Sheet(read_game(document.child("game")), opening, entries, pins)
