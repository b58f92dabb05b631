"""`openers.csv`: one row for each opener, the best first."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from wordtree.errors import InputError
from wordtree.files import read_text, write_text
from wordtree.tree import MEAN_DECIMALS, Stats

Verdict = Literal["wins", "undecided", "loses"]
VERDICTS: tuple[Verdict, ...] = ("wins", "undecided", "loses")
COLUMNS = ("opener", "verdict", "total", "mean", "worst", "optimal")


class Row(NamedTuple):
    """The figures mean something only if the opener wins."""

    opener: str
    verdict: Verdict
    total: int = 0
    mean: float = 0.0
    worst: int = 0
    optimal: bool = False


def winning_row(opener: str, stats: Stats) -> Row:
    return Row(opener, "wins", stats.total, stats.mean, stats.worst, stats.optimal)


def best_first(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (VERDICTS.index(row.verdict), row.total, row.opener))


def write_table(path: Path, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in best_first(rows):
        wins = row.verdict == "wins"
        figures = (row.total, f"{row.mean:.{MEAN_DECIMALS}f}", row.worst) if wins else ("", "", "")
        writer.writerow((row.opener, row.verdict, *figures, str(row.optimal).lower()))
    write_text(path, text.getvalue())


def read_table(path: Path) -> list[Row]:
    reader = csv.DictReader(io.StringIO(read_text(path), newline=""), restval="")
    try:
        return [_read_row(cells) for cells in reader]
    except (KeyError, ValueError, csv.Error):
        raise InputError(
            f"{path}, line {reader.line_num}: this is not a row of {','.join(COLUMNS)}. "
            "Move the file away, and the batch will rebuild it"
        ) from None


def _read_row(cells: dict[str, str]) -> Row:
    opener, verdict = cells["opener"].strip().lower(), cells["verdict"].strip().lower()
    if verdict != "wins":
        return Row(opener, VERDICTS[VERDICTS.index(verdict)])  # Raises for any other word.
    optimal = {"true": True, "false": False}[cells["optimal"].strip().lower()]
    return Row(
        opener, "wins", int(cells["total"]), float(cells["mean"]), int(cells["worst"]), optimal
    )
