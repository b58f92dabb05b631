"""Reading a user's word list, in the forms that people really have. See `docs/lists.md`."""

import re
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note, no_note
from wordtree.formats.files import check_line_count, read_text
from wordtree.formats.lists.arrays import array_entries, holds_array
from wordtree.formats.lists.tables import table_entries
from wordtree.model.words import WordList, make_list

__all__ = ["read_list"]

# Marks that come with pasted or joined files, and that nobody can see.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
_CELL_END = re.compile(r"[,;|\t]|[^\S\r\n]++")
_TURKISH_CAPITAL = re.compile(r"^[^#\r\n]*İ", re.MULTILINE)


def read_list(path: Path, note: Note = no_note) -> WordList:
    """The words of a file. Whatever might have been meant otherwise gets a note."""
    text = _INVISIBLE.sub("", read_text(path, note))
    check_line_count(text, path)
    if next(islice(_CELL_END.finditer(text), limits.CELLS, None), None):
        raise InputError(f"{path} is over the limit of {limits.CELLS:,} cells")
    if "I" in text and _TURKISH_CAPITAL.search(text):
        note(f"{path.name} has a Turkish İ, so I was read as the capital of a dotless i")
        text = text.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}")
    entries = array_entries(text, path) if holds_array(text) else table_entries(text, path, note)
    words = make_list(path.name.encode(errors="replace").decode(), entries)
    odd = [word for word in words.words if not word.isalpha()]
    if odd and any(map(str.isalpha, words.alphabet)):
        note(f'{path.name}: digits and signs were read as letters, as in "{odd[0]}"')
    return words
