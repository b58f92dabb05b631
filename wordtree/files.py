"""Reading a file or saying why not, and writing one whole or not at all."""

import codecs
import os
import secrets
from contextlib import suppress
from pathlib import Path

from wordtree.errors import InputError

PARTIAL_SUFFIX = ".partial"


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
