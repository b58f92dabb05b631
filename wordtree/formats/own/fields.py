"""Reading the fields of our own JSON files, whose shape can't be trusted."""

from __future__ import annotations

from pathlib import Path
from typing import Any, TypeVar

from wordtree.errors import InputError
from wordtree.formats.text.files import read_text
from wordtree.formats.text.json_text import parse_json
from wordtree.model.game_id import GameId
from wordtree.model.rules import MODES, Move
from wordtree.model.shipped import or_shipped
from wordtree.model.tree import Pin
from wordtree.model.weights import WeightsId
from wordtree.model.words import ListId

T = TypeVar("T")

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}


class Fields:
    """A JSON object that knows its place in a file, so that an error can name it."""

    def __init__(self, value: object, path: Path, place: str = "") -> None:
        self.path, self._place = path, place
        self.values: dict[str, Any] = self._checked(value, dict, place or "the file")

    def error(self, key: str, problem: str) -> InputError:
        return InputError(f"{self.path}: {self._name(key)} {problem}")

    def get(self, key: str, kind: type[T]) -> T:
        if key not in self.values:
            raise self.error(key, "is missing")
        return self._checked(self.values[key], kind, self._name(key))

    def list_of(self, key: str, kind: type[T]) -> tuple[T, ...]:
        name = f"each item of {self._name(key)}"
        return tuple(self._checked(item, kind, name) for item in self.get(key, list))

    def optional(self, key: str, kind: type[T]) -> T | None:
        return self.get(key, kind) if key in self.values else None

    def optional_list(self, key: str, kind: type[T]) -> tuple[T, ...]:
        return self.list_of(key, kind) if key in self.values else ()

    def child(self, key: str) -> Fields:
        return Fields(self.get(key, dict), self.path, self._name(key))

    def children(self, key: str) -> list[Fields]:
        return [Fields(item, self.path, self._name(key)) for item in self.list_of(key, dict)]

    def _name(self, key: str) -> str:
        return f"{self._place}/{key}" if self._place else key

    def _checked(self, value: Any, kind: type[T], name: str) -> T:
        if type(value) is not kind and not (kind is float and type(value) is int):
            raise InputError(f"{self.path}: {name} must be {_KINDS[kind]}")
        if isinstance(value, int | float) and not -(2**63) < value < 2**63:
            raise InputError(f"{self.path}: {name} is too large")
        return value  # type: ignore[return-value]


def read_document(path: Path, versions: dict[str, int]) -> Fields:
    """Return a file's top object. `versions` has the newest version of each format it may have."""
    path = or_shipped(path)
    return as_document(parse_json(read_text(path), path), path, versions)


def as_document(value: object, path: Path, versions: dict[str, int]) -> Fields:
    if not isinstance(value, dict) or value.get("format") not in list(versions):
        names = " or ".join(versions)
        raise InputError(f'{path} is not the right kind of file: its "format" is not {names}')
    document, version = Fields(value, path), versions[value["format"]]
    found = document.get("version", int)
    if found > version:
        raise document.error("version", f"{found} needs a newer wordtree: this one reads {version}")
    if found < 1:
        raise document.error("version", f"{found} does not exist")
    return document


def read_game(fields: Fields) -> GameId:
    mode = fields.get("mode", str)
    if mode not in MODES:
        raise fields.error("mode", f"must be one of {', '.join(MODES)}")
    max_guesses = fields.get("max_guesses", int)
    if max_guesses < 1:
        raise fields.error("max_guesses", "must be 1 or more")
    lists = {kind: _read_list(fields.child(kind)) for kind in ("answers", "guesses")}
    for kind in fields.values.keys() & {"net", "vocabulary", "free", "avoid"}:
        lists[kind] = _read_list(fields.child(kind))
    return GameId(
        mode,
        max_guesses,
        **lists,
        ban=fields.optional_list("ban", str),
        ignore_accents=fields.optional("ignore_accents", bool) or False,
        weights=_read_weights(fields.child("weights")) if "weights" in fields.values else None,
        slips=fields.optional("slips", float) or 0,
        habit=fields.optional("habit", bool) or False,
    )


def _read_weights(fields: Fields) -> WeightsId:
    name, total = fields.get("name", str), fields.get("total", int)
    return WeightsId(name, total, fields.get("sha256", str), fields.list_of("values", int))


def _read_list(fields: Fields) -> ListId:
    name, count = fields.get("name", str), fields.get("count", int)
    words = fields.list_of("words", str) if "words" in fields.values else None
    return ListId(name, count, fields.get("sha256", str), words)


def read_after(fields: Fields) -> tuple[Move, ...]:
    """Return the moves as they are written. If one can't happen, `verify` reports that."""
    return tuple(Move(*text.partition(":")[::2]) for text in fields.list_of("after", str))


def read_pins(fields: Fields, key: str) -> tuple[Pin, ...]:
    return tuple(Pin(read_after(pin), pin.get("play", str)) for pin in fields.children(key))
