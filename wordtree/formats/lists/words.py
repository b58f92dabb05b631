"""The words of a user's list. `docs/lists.md` states the rule by which they are found."""

import re
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note, no_note
from wordtree.formats.files import check_line_count, read_text
from wordtree.formats.lists.arrays import array_table
from wordtree.formats.lists.columns import NAME_OF_WORDS, Column, column_words, word_column
from wordtree.formats.lists.headings import (
    MOST_HEADINGS,
    drop_headings,
    drop_totals,
    is_header_alone,
)
from wordtree.formats.lists.tables import Table, cleaned, pieces, text_table
from wordtree.model.words import WordList, make_list, own_name, quoted

# Marks that come with pasted or joined files, and that nobody can see.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"
_SORTED_BY_INTENT = 8  # So many words are not in order by chance.


def read_list(path: Path, note: Note = no_note, *, may_be_empty: bool = False) -> WordList:
    """The words of a file. Whatever might have been meant otherwise gets a note."""
    return words_of(read_table(path, note), note, may_be_empty)[0]


def read_table(path: Path, note: Note) -> Table:
    """Its rows, without their headings."""
    text = read_text(path, note).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    check_line_count(text, path)
    name = path.name.encode(errors="replace").decode()
    if "İ" in text and "I" in text and re.search(r"(?m)^[^#\n]*İ", text):
        note(f"{name} has a Turkish İ, so I was read as the capital of a dotless i")
        text = text.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}")
    if table := array_table(text, name):
        _check_count(len(table.rows), name)
        return table
    if next(islice(re.finditer(r"[^\S\n\t]++|[,;|\t]", text), limits.CELLS, None), None):
        raise InputError(f"{path} is over the limit of {limits.CELLS:,} cells")
    _check_count(len(re.findall(r"(?m)^[^\w\n#/]*+\w", text)) - MOST_HEADINGS - 1, name)
    drop_headings(table := text_table(text, name), note)
    return table


def _check_count(rows: int, name: str) -> None:
    """A huge list is refused before any work is spent on each of its words."""
    if rows > limits.WORDS:
        raise InputError(f"{name} is over the limit of {limits.WORDS:,} words")


def words_of(table: Table, note: Note, may_be_empty: bool) -> tuple[WordList, Column | None]:
    """The list, and its column if it has just one."""
    if may_be_empty and is_header_alone(table):
        table.rows = []
    if column := word_column(table, note):
        drop_totals(table, column, note)
        listed = [*enumerate(column_words(table, column, note))]
    else:
        split = pieces if table.lines else cleaned
        found = (
            (row, word) for row, cells in enumerate(table.rows) for word in split(cells) if word
        )
        listed = [*islice(found, limits.WORDS + 1)]
    words = [word for _, word in listed]
    if may_be_empty and not words:
        return WordList(own_name(table.name), ()), None
    made = make_list(table.name, listed, table.line)
    if _stands_out(words, table.text):
        note(f"{table.at(0)}: {quoted(words[0])} was taken as a word, not as a heading")
    if {*map(str.isalpha, made.alphabet)} == {True, False}:
        odd = next(word for word in words if not word.isalpha())
        note(f'{table.name}: digits and signs were read as letters, as in "{odd}"')
    return made, column


def _stands_out(words: list[str], text: str) -> bool:
    """Is the first word like a heading: by its meaning, by its capital, or out of order?"""
    first, *rest = words
    if NAME_OF_WORDS.fullmatch(first) or re.match(r"[A-Z][a-z]+\n([a-z]+|[A-Z]+)\b", text):
        return True
    return (
        len(rest) >= _SORTED_BY_INTENT and first > rest[0] and all(map(str.__le__, rest, rest[1:]))
    )
