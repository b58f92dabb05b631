"""`openers.csv`: one row for each opener, the best first.

People open it in a spreadsheet, save it again and then give it to `page`, so it is also read in
that form. Nothing is guessed for it: the header shows the delimiter, and each column's type leaves
one reading of a cell or none. Every row names the game, so no sorting or filtering loses that.
"""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import multimode
from typing import Literal, NamedTuple

from wordtree.errors import InputError
from wordtree.formats.text.files import read_text
from wordtree.formats.text.spreadsheets import BOOLEANS, as_cell, from_cell
from wordtree.model.game_id import GameId
from wordtree.model.rules import clean_word
from wordtree.model.tree import MEAN_DECIMALS, Stats

Verdict = Literal["wins", "undecided", "loses"]
VERDICTS: tuple[Verdict, ...] = ("wins", "undecided", "loses")
COLUMNS = ("opener", "verdict", "total", "mean", "worst", "optimal")

_CODE_LENGTH = 11
_DELIMITERS = ",;\t|"
# A total has no fraction, so 11,671 and 11.671 can only be thousands. pandas writes 11671.0.
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.'\s]\d{3})+|\d+)(?:[,.]0+)?")


class Row(NamedTuple):
    """The figures mean something only if the opener wins."""

    opener: str
    verdict: Verdict
    total: int = 0
    mean: float = 0.0
    worst: int = 0
    optimal: bool = False
    cause: str = ""  # Why its last search failed, if it did.

    def is_finished(self, optimal: bool) -> bool:
        """Return whether no work is left on it, in a batch that may ask for `optimal` trees."""
        return self.verdict == "loses" or self.optimal or (self.verdict == "wins" and not optimal)


class TableGame(NamedTuple):
    """The columns that name the game. `game` is a code for all its rules, and the rest are labels.

    A set that is the default is blank, and so are weights that are all alike.
    """

    lists: str
    mode: str
    max_guesses: str
    net: str = ""
    vocabulary: str = ""
    weights: str = ""
    game: str = ""

    @classmethod
    def of(cls, game: GameId) -> "TableGame":
        names = (part.name if part else "" for part in (game.net, game.vocabulary, game.weights))
        net, vocabulary, weights = names
        rules = "\n".join(map(str, game.for_trees().rules))
        # With a letter first, no spreadsheet takes it for a number.
        code = f"g{hashlib.sha256(rules.encode()).hexdigest()[:_CODE_LENGTH]}"
        return cls(game.lists, game.mode, str(game.max_guesses), net, vocabulary, weights, code)


def winning_row(opener: str, stats: Stats) -> Row:
    return Row(opener, "wins", stats.total, stats.mean, stats.worst, stats.optimal)


def best_first(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (VERDICTS.index(row.verdict), row.total, row.opener))


def table_text(rows: Iterable[Row], game: TableGame | None) -> str:
    """Return the table as CSV. It has a column of causes only if some opener has one.

    >>> table_text([Row("-1+2=1", "loses")], None).split()
    ['opener,verdict,total,mean,worst,optimal', "'-1+2=1,loses,,,,false"]
    """
    rows, text = best_first(rows), io.StringIO()
    columns = [*COLUMNS, *(game._fields if game else ())]
    if any(row.cause for row in rows):
        columns.append("cause")
    writer, game_cells = csv.writer(text, lineterminator="\n"), [*map(as_cell, game or ())]
    writer.writerow(columns)
    for row in rows:
        writer.writerow([*_cells(row), *game_cells, as_cell(row.cause)][: len(columns)])
    return text.getvalue()


def _cells(row: Row) -> tuple[object, ...]:
    wins = row.verdict == "wins"
    figures = (row.total, f"{row.mean:.{MEAN_DECIMALS}f}", row.worst) if wins else ("", "", "")
    return as_cell(row.opener), row.verdict, *figures, str(row.optimal).lower()


def read_table_game(path: Path) -> TableGame | None:
    """Return the game that a table's rows name. An older table names none."""
    _, cells = next(_cells_by_line(path), (0, {}))
    game = TableGame(*(from_cell(cells.get(column, "")) for column in TableGame._fields))
    return game._replace(mode=game.mode.lower(), game=game.game.lower()) if game.game else None


def read_table(path: Path) -> list[Row]:
    """Return a table's rows. A table that is cut short or has a mangled cell is refused."""
    lines = dict(_cells_by_line(path))
    first = next(iter(lines.values()), {})
    openers = [from_cell(cells.get("opener", "")) for cells in lines.values()]
    # A spreadsheet makes 00123 into 123, and a word into a date. The length gives that away.
    length = max(multimode(map(len, openers)), default=0)
    has_lower_case = any(map(str.islower, openers))
    rows: dict[str, Row] = {}
    for (line, cells), cell in zip(lines.items(), openers, strict=True):
        opener = clean_word(cell)
        if has_lower_case and cell.isupper():  # The openers TRUE and FALSE become booleans.
            opener = BOOLEANS.get(opener, opener)
        try:
            if len(opener) != length or not opener:
                raise ValueError(f'"{cell}" is not an opener of {length} letters')
            if opener in rows:
                raise ValueError(f'"{cell}" has a row already')
            rows[opener] = _read_row(opener, cells)
            if cells.get("game") != first.get("game"):
                raise ValueError("the row is not for the game of the first")
        except ValueError as error:
            raise InputError(
                f"{path}, line {line}: {error}. Run the batch again to rebuild the table"
            ) from None
    return list(rows.values())


def _cells_by_line(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row below the header, by column, with its line. The header shows the delimiter."""
    text = read_text(path)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
        header: list[str] = []
        try:
            headers = ([cell.lower() for cell in row] for _, row in rows)
            header = next((cells for cells in headers if set(cells) >= set(COLUMNS)), [])
            yield from ((n, dict(zip(header, row, strict=False))) for n, row in rows if any(row))
        except csv.Error as error:
            if header:
                raise InputError(f"{path}, line {reader.line_num}: {error}") from None
        if header:
            return
    raise InputError(f"{path} is not a table of {','.join(COLUMNS)}")


def _read_row(opener: str, cells: dict[str, str]) -> Row:
    if missing := [column for column in COLUMNS if column not in cells]:
        raise ValueError(f'the row has no "{missing[0]}"')
    verdict, cause = cells["verdict"].lower(), from_cell(cells.get("cause", ""))
    if verdict not in VERDICTS:
        raise ValueError(f'"{cells["verdict"]}" is not a verdict')
    optimal = _boolean(cells["optimal"])
    if verdict != "wins":
        return Row(opener, VERDICTS[VERDICTS.index(verdict)], cause=cause)
    total, worst = _whole_number(cells["total"]), _whole_number(cells["worst"])
    return Row(opener, "wins", total, _mean(cells["mean"], worst), worst, optimal, cause)


def _boolean(cell: str) -> bool:
    word = (BOOLEANS | {"1": "true", "0": "false"}).get(cell.lower())
    if word is None:
        raise ValueError(f'"{cell}" is not true or false')
    return word == "true"


def _whole_number(cell: str) -> int:
    if not (match := _WHOLE_NUMBER.fullmatch(cell)):
        raise ValueError(f'"{cell}" is not a whole number')
    return int(re.sub(r"\D", "", match[1]))


def _mean(cell: str, worst: int) -> float:
    """Return a mean, if it is in range. A German spreadsheet turns 3.6829 into 36.829."""
    with suppress(ValueError):
        if 1 <= (mean := float(cell.replace(",", "."))) <= worst:
            return mean
    raise ValueError(f'"{cell}" is not a mean from 1 to {worst}')
