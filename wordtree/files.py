"""Reading a file or saying why not, and writing one whole or not at all."""

import codecs
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from wordtree.errors import InputError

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


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    try:
        data = path.read_bytes()
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text") from None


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
    """Replace a file in one step, so that a crash leaves either the old one or the new."""
    partial = path.with_name(f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError):
            raise InputError(f"can't write {path}: {error.strerror}") from None
        raise
