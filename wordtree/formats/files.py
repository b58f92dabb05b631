"""Reading a file or saying why not, and writing one whole or not at all."""

import codecs
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note, no_note

PARTIAL_SUFFIX = ".partial"

_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")  # Windows has these in any folder.


def file_stem(word: str) -> str:
    """A name for a word's file that every system takes, and that no other word has.

    It is escaped as in a URL, so `urllib.parse.unquote` gives the word back.

    >>> file_stem("niños"), file_stem("48/6+1=9"), file_stem("con")
    ('niños', '48%2F6+1=9', '%63on')
    """

    def escaped(char: str) -> str:
        return "".join(f"%{byte:02X}" for byte in char.encode())

    if _DEVICE_NAME.fullmatch(word):
        return escaped(word[0]) + word[1:]
    # A file system that ignores case may also take ß for ss.
    is_plain = [(char.isalnum() and char.casefold() == char) or char in "+=" for char in word]
    return "".join(c if plain else escaped(c) for c, plain in zip(word, is_plain, strict=True))


def as_cell(word: str) -> str:
    """A word for a CSV file, which a spreadsheet will not run as a formula.

    >>> as_cell("-1+2=1"), from_cell(as_cell("-1+2=1")), as_cell("raise")
    ("'-1+2=1", '-1+2=1', 'raise')
    """
    return "'" * word.startswith(("=", "+", "-", "@", "'")) + word


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")


def read_text(path: Path, note: Note = no_note) -> str:
    """The text of a file in UTF-8 or UTF-16, or failing those in Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path} is over the limit of {limits.FILE_BYTES // 10**6} MB for a file")
    for encoding in _encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                if encoding == "cp1252":
                    note(f"{path} is not UTF-8, so it was read as Windows-1252")
                return text
    raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252")


def _encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data:  # UTF-16 with no mark: the zeros are the high bytes of ASCII.
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]


def check_line_count(text: str, path: Path) -> None:
    if max(map(text.count, "\r\n")) > limits.LINES:
        raise InputError(f"{path} is over the limit of {limits.LINES:,} lines")


def numbered_lines(text: str, path: Path) -> list[tuple[int, str]]:
    """The lines that hold more than a `#` comment, without it, and numbered as an editor would."""
    check_line_count(text, path)
    kept = (line.partition("#")[0] for line in re.split(r"\r\n?|\n", text))
    return [(number, line) for number, line in enumerate(kept, 1) if line.strip()]


def check_writable(path: Path) -> None:
    """Refuse, before a long search, a path that its result could not be written to."""
    if path.is_dir():
        raise InputError(f"can't write {path}: it is a folder")
    if path.exists() and not path.is_file():
        raise InputError(f"can't write {path}: it is not an ordinary file")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir():
        raise InputError(f"can't write {path}: {folder} is not a folder")
    if not os.access(folder, os.W_OK):
        raise InputError(f"can't write {path}: {folder} is read-only")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old one or the new."""
    partial = path.with_name(f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError):
            raise InputError(f"can't write {path}: {error.strerror}") from None
        raise
