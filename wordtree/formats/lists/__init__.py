"""Reading a user's word list, in the forms that people really have. See `docs/lists.md`.

A file is parsed into records, as JSON, as a script's one array or as a table. One choice is then
made for all of them. If the cells are all alike, each is a word. If not, the words are the one
column that is named as words, or else the one that looks like words. Only headings and a row of
totals are left out, every other record must give its word, and what is ambiguous is refused.
"""

import re
from itertools import islice, starmap
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note, no_note
from wordtree.formats.files import check_line_count, read_text
from wordtree.formats.lists.arrays import array_records
from wordtree.formats.lists.columns import column_words, word_column
from wordtree.formats.lists.headings import column_names, is_heading, is_totals, stands_out
from wordtree.formats.lists.records import MOST_HEADINGS, table_records
from wordtree.model.words import Listed, WordList, make_list, quoted

__all__ = ["read_list"]

# Marks that come with pasted or joined files, and that nobody can see.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
_SPACE = re.compile(r"[^\S\n\t]++")
_TURKISH_CAPITAL = re.compile(r"^[^#\n]*İ", re.MULTILINE)


def read_list(path: Path, note: Note = no_note) -> WordList:
    """The words of a file. Whatever might have been meant otherwise gets a note."""
    text = _INVISIBLE.sub("", read_text(path, note)).replace("\r\n", "\n").replace("\r", "\n")
    check_line_count(text, path)
    spaces = sum(1 for _ in islice(_SPACE.finditer(text), limits.CELLS + 1))
    if spaces + sum(map(text.count, ",;|\t")) > limits.CELLS:
        raise InputError(f"{path} is over the limit of {limits.CELLS:,} cells")
    name = path.name.encode(errors="replace").decode()
    if "I" in text and _TURKISH_CAPITAL.search(text):
        note(f"{name} has a Turkish İ, so I was read as the capital of a dotless i")
        text = text.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}")
    words = make_list(name, _listed(text, name, note))
    odd = [word for word in words.words if not word.isalpha()]
    if odd and any(map(str.isalpha, words.alphabet)):
        note(f'{name}: digits and signs were read as letters, as in "{odd[0]}"')
    return words


def _listed(text: str, name: str, note: Note) -> list[Listed]:
    array = array_records(text, name)
    header, records = array or ([], table_records(text, name))
    for _ in range(MOST_HEADINGS if records and not array else 0):
        top = records[0]  # Tables that were joined each bring their header.
        below = [r for r in records[1:] if r.cells != top.cells or len(top.cells) == 1]
        if not below or not is_heading(top, below, header, name):
            break
        note(f"{name}, line {top.line}: {quoted(' '.join(top.words))} was taken as a heading")
        header, records = column_names(top, text), below
    if column := word_column(records, header, name):
        label = f", {quoted(column.name)}" if column.name else ""
        note(f"{name}: the words were taken from column {column.number + 1}{label}")
        if not array and is_totals(records[-1], records[:-1], column, name):
            note(f"{name}, line {records.pop().line}: this was taken as a row of totals")
        listed = [*column_words(records, column, name, note)]
    else:
        cells = ((r.line, word) for r in records for word in (r.row if array else r.words) if word)
        listed = [*starmap(Listed, islice(cells, limits.WORDS + 1))]
    if listed and stands_out([word for _, word in listed], text):
        line, word = listed[0]
        note(f"{name}, line {line}: {quoted(word)} was taken as a word, not as a heading")
    return listed
