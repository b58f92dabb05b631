"""Reading a user's word list, in the forms that people really have. See `docs/lists.md`."""

from pathlib import Path

from wordtree.errors import Note, no_note
from wordtree.files import read_text
from wordtree.lists.arrays import array_entries, holds_array
from wordtree.lists.tables import table_entries
from wordtree.words import WordList, make_list

__all__ = ["read_list"]

# Marks that come with pasted or joined files, and that nobody can see.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))


def read_list(path: Path, note: Note = no_note) -> WordList:
    """The words of a file. Whatever is taken for something else than a word gets a note."""
    text = read_text(path, note).translate(_INVISIBLE)
    if "İ" in text:  # Turkish, where I is the capital of another letter than i.
        text = text.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}")
    entries = array_entries(text, path) if holds_array(text) else table_entries(text, path, note)
    words = make_list(path.name.encode(errors="replace").decode(), entries)
    odd = [word for word in words.words if not word.isalpha()]
    if 0 < len(odd) < len(words) / 2:
        note(f'{path.name}: digits and signs were read as letters, as in "{odd[0]}"')
    return words
