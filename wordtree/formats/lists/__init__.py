"""A user's lists, weights and past answers. `docs/lists.md` states how they are read."""

import re
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note, no_note
from wordtree.formats.lists import columns
from wordtree.formats.lists.tables import Table, array_table, cleaned, pieces, text_table
from wordtree.formats.lists.weights import number_columns, weights_of
from wordtree.formats.text.files import plain_lines, read_text
from wordtree.formats.text.spreadsheets import dates_of
from wordtree.model.history import Day, History
from wordtree.model.weights import LIKELY, Figures
from wordtree.model.words import WordList, make_list, own_name, quoted

_SORTED_BY_INTENT = 8  # So many words are not in order by chance.


def read_list(path: Path, note: Note = no_note, *, may_be_empty: bool = False) -> WordList:
    """The words of a file. Whatever might have been meant otherwise gets a note."""
    return _words(_table(path, note), note, may_be_empty)[0]


def read_answers(path: Path, note: Note = no_note) -> WordList:
    """As `read_list`, with a note if the list has what may be meant as weights."""
    table = _table(path, note)
    answers, column = _words(table, note, may_be_empty=False)
    if column and any(c.number or not c.is_index for c in number_columns(table, column)):
        note(f"{table.name}: its numbers were not used. To weigh the answers, add --weights {path}")
    return answers


def read_past(path: Path, note: Note = no_note) -> History:
    table = _table(path, note)
    listed, column = _words(table, note, may_be_empty=True)
    if (days := dates_of([" ".join(cleaned(row)) for row in table.rows])) is None:
        note(f"{table.name}: its dates were left out, as the day or the month may come first")
    pairs = zip(table.column(column.number), days, strict=True) if column and days else ()
    return [*map(Day, listed.words), *(Day(w, d) for w, d in pairs if w in listed)]


def read_weights(path: Path, note: Note = no_note) -> Figures:
    table = _table(path, note)
    return Figures(own_name(table.name, [LIKELY]), weights_of(table, note))


def _table(path: Path, note: Note) -> Table:
    """Its rows, without their headings."""
    text = plain_lines(read_text(path, note), path)
    name = path.name.encode(errors="replace").decode()
    if "İ" in text and "I" in text and re.search(r"(?m)^[^#\n]*İ", text):
        note(f"{name} has a Turkish İ, so I was read as the capital of a dotless i")
        text = text.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}")
    if table := array_table(text, name):
        return table
    if next(islice(re.finditer(r"[^\S\n\t]++|[,;|\t]", text), limits.CELLS, None), None):
        raise InputError(f"{path} is over the limit of {limits.CELLS:,} cells")
    if len(re.findall(r"(?m)^[^\w\n#/]*+\w", text)) > limits.WORDS + columns.MOST_HEADINGS + 1:
        raise InputError(f"{name} is over the limit of {limits.WORDS:,} words")
    columns.drop_headings(table := text_table(text, name), note)
    return table


def _words(table: Table, note: Note, may_be_empty: bool) -> tuple[WordList, columns.Column | None]:
    """The list, and its column if it has just one."""
    if column := columns.word_column(table, note):
        columns.drop_totals(table, column, note)
        listed = [*enumerate(columns.column_words(table, column, note))]
    else:
        split = pieces if table.lines else cleaned
        found = ((n, word) for n, row in enumerate(table.rows) for word in split(row) if word)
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
    if columns.NAME_OF_WORDS.fullmatch(first) or re.match(r"[A-Z][a-z]+\n([a-z]+|[A-Z]+)\b", text):
        return True
    return len(rest) >= _SORTED_BY_INTENT and first > rest[0] and rest == sorted(rest)
