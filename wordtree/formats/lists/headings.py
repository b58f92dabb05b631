"""Telling a title, a header or a row of totals from the records that have words."""

import re

from wordtree.errors import InputError
from wordtree.formats.lists.columns import NAME_OF_WORDS, Column, columns_of, is_run, shape_of
from wordtree.formats.lists.records import Record
from wordtree.model.words import quoted

_HEADER = re.compile(  # A column's name, be it chosen or given by default.
    rf"{NAME_OF_WORDS.pattern}|(column[ae]?|col|spalte|colonn[ae]|coluna|kolom|field|v)_?\d+"
)
_TITLE = re.compile(rf"{_HEADER.pattern}|wordle|wordlist|list|numbers?|sep=")
_UNNAMED = {"x", "0"}  # R and pandas call a column so. Beside a word, it is a tick or a score.
_NAME = re.compile(
    r"(count|rank|score|date|day|id|no|n|note|hint|label|weight|meaning|definition|tag|type)s?"
    rf"|freq(uency)?|index|prob(ability)?|entropy|share|total|mean|value|pos|{_TITLE.pattern}"
    r"|token|terms?|entry|vocab|text|name|seen|used|occurrences|anzahl|häufigkeit|datum|\w+_\w+"
    r"|part of speech"
)
_PHRASE = re.compile(r"\b(wordle|list)\b|:|[^s] (words|answers|guesses|solutions)$")
_TOTALS = {"total", "totals", "total:", "sum", "grand total"}
_LONGEST_TITLE = 4  # Of those that could be words.
_SORTED_BY_INTENT = 8  # So many words are not in order by chance.


def is_heading(top: Record, below: list[Record], above: list[str], name: str) -> bool:
    """A first row that is neither a heading nor words stays, to be reported with its line."""
    titles = set(filter(_TITLE.fullmatch, top.words)) - ({*below[0].words} & {*below[-1].words})
    named = [top.word(number) for number, cell in enumerate(above) if _HEADER.fullmatch(cell)]
    has_header = any(named) and len(above) in (len(top.cells), len(below[-1].cells))
    if (has_header and not titles) or not (columns := columns_of(below)):
        return False
    best, *others = columns[:1] if is_run(below, columns) else columns
    own = [top.word(best.number)] if others else top.words  # What would be words in it.
    beside = {column: cell for column in others if (cell := top.word(column.number))}
    misfits = [word for word in own if shape_of(word) != best.shape]
    is_data = any(column.could_hold(cell) for column, cell in beside.items())
    rivals = (cell for column, cell in beside.items() if column.doubts == best.doubts)
    if not is_data and {*rivals} & {"word", "answer"}:
        return True
    if 2 * len(misfits) > len(own):
        is_words = not others and len(own) != 2 and len({*map(len, own)}) == 1
        return (
            bool(titles or _UNNAMED & {*own}) or own[0].endswith(":") or not (is_words or is_data)
        )
    # It could be words. Two signs make it a heading, but one alone leaves that in doubt.
    signs = [not titles.isdisjoint(own), any(column.is_typed for column in beside)]
    is_named = signs[0] or bool(others and _NAME.fullmatch(own[0]))
    # Above text, "used" may be one more label.
    names = [cell for column, cell in beside.items() if is_named or not column.is_text]
    has_name = any(map(_NAME.fullmatch, [*misfits, *names]))
    has_name |= signs[0] and any(column.is_labels for column in beside)
    is_phrase = len(columns) == 1 < len(own) and own[-1] == "words"
    if is_data or len(own) > _LONGEST_TITLE:
        return False
    if (count := is_named + signs[1] + has_name + is_phrase) > 1 or not any(signs):
        return count > 1
    rest = [word for r in below for word in ([r.word(best.number)] if others else r.words)]
    if rest[1:] and rest == sorted(rest) and (signs[0] or own[-1] <= rest[0]):
        return own + rest != sorted(own + rest)  # Only a sorted list shows which it is.
    if not set(own) <= set(rest):
        raise InputError(
            f"{name}, line {top.line}: {quoted(' '.join(own))} may be a heading or a word. "
            "Put # before a heading, or move a word further down"
        )
    return True


def column_names(heading: Record, text: str) -> list[str]:
    """A title names no columns, though spaces split "Wordle answers" as they do the lines below."""
    line = text.split("\n", heading.line)[heading.line - 1]
    is_title = line.split() == heading.cells and _PHRASE.search(" ".join(heading.row))
    return [] if is_title else heading.row


def stands_out(words: list[str], text: str) -> bool:
    """Is the first word like a heading: by its meaning, out of order, or by its capital?"""
    first, *rest = words
    is_out_of_order = len(rest) >= _SORTED_BY_INTENT and first > rest[0] and rest == sorted(rest)
    typed, others = [*text.split(maxsplit=1), "", ""][:2]
    is_capital = typed == first.title() != first and (others.islower() or others.isupper())
    return bool(NAME_OF_WORDS.fullmatch(first)) or is_out_of_order or is_capital


def is_totals(last: Record, above: list[Record], column: Column, name: str) -> bool:
    """TOTAL is a word too. In the words' column, it labels only a row that sums the others."""
    word, is_labelled = last.word(column.number), bool(above and _TOTALS & {*last.row})
    if not is_labelled or word not in _TOTALS or shape_of(word) != column.shape:
        return is_labelled and shape_of(word) != column.shape
    for number, cell in enumerate(last.row):
        parts = [_figure(record.word(number)) for record in above] if _figure(cell) else []
        if parts and parts != [1, 2] and max(parts) < sum(parts) == _figure(cell):
            return True
    if len(last.words) < min(len(record.words) for record in above):
        raise InputError(f'{name}, line {last.line}: is "{word}" a word? Move it up, or delete it')
    return False


def _figure(cell: str) -> int:
    return int(re.sub(r"\D", "", cell)[:20] or 0)
