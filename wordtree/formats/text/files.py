"""Reading a file or saying why not, and writing one whole or not at all."""

import os
import re
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from wordtree import limits
from wordtree.errors import InputError, Note, no_note

FileName = str | os.PathLike[str]

PARTIAL_SUFFIX = ".partial"

_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")  # Windows has these in any folder.

# Unicode, and the code pages in which Windows saves alphabets. A list is too short, and too unlike
# prose, to rule out the dozens of encodings that nobody uses any more.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS += [f"cp{number}" for number in range(1250, 1258)]
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")

# Windows won't replace a file that is open, as a new one briefly is in a virus scanner or editor.
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.3, 0.5) if os.name == "nt" else ()


def file_stem(word: str) -> str:
    """Return a name for a word's file that every system takes, and that no other word has.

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


def split_choice(path: Path) -> tuple[Path, str]:
    """Return the file and the name of `FILE#NAME`. A file whose own name has a `#` comes first.

    The name is empty if there is none, or if there is no such file.
    """
    for mark in reversed([*re.finditer("#", text := str(path))]):
        if not os.path.lexists(path) and os.path.lexists(file := text[: mark.start()]):
            return Path(file), text[mark.end() :]
    return path, ""


def read_text(path: Path, note: Note = no_note) -> str:
    """Return the text of a file in UTF-8, UTF-16 or a code page of Windows."""
    import chardet  # Most commands read no file, and need not wait for this import.

    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path} is over the limit of {limits.FILE_BYTES // 10**6} MB for a file")
    found = chardet.detect(data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS)
    try:
        text = data.decode(encoding := found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        is_workbook = "spreadsheet" in str(found["mime_type"]) or path.suffix.lower() in _WORKBOOKS
        problem = "a spreadsheet: save it as CSV" if is_workbook else "not text: save it as UTF-8"
        if data.endswith(b"\x1a") and not is_workbook:
            problem = "not text: delete the stray Ctrl-Z at its end"
        raise InputError(f"{path} is {problem}") from None
    if (
        not encoding.lower().startswith("utf")
        and not text.isascii()
        and (odd := re.search(r"\w{0,9}[^\0-\x7f]\w{0,9}", text))
    ):
        note(f'{path} was read as {encoding}. If "{odd[0]}" is not what it says, save it as UTF-8')
    return text


def plain_lines(text: str, path: Path) -> str:
    """Return the text with one kind of line end, and without code fences or invisible marks."""
    limits.check(path, max(map(text.count, "\r\n")), limits.LINES, "lines")
    for mark in "\ufeff\u200b\u200e\u200f\u2060\xad\x1a":
        text = text.replace(mark, "")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text


def numbered_lines(text: str, path: Path) -> list[tuple[int, str]]:
    """Return each line that is not blank, after its number, and without any `#` comment."""
    kept = (line.partition("#")[0] for line in plain_lines(text, path).split("\n"))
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
            write_through(file, data)
        _replace(partial, path)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError):
            raise InputError(f"can't write {path}: {error.strerror}") from None
        raise


def write_through(file: BinaryIO, data: bytes) -> None:
    """Write the data to the disk itself, so that a power cut can't lose it."""
    file.write(data)
    file.flush()
    _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Some file systems, such as network shares, have only fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _replace(new: Path, old: Path) -> None:
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(seconds)
    new.replace(old)
