"""Compare a batch folder with a published table of optima.

    python -m benchmarks.published FOLDER TABLE

A line of the table is `opener mean total`, as in Alex Selby's results. Exits with 1 if the folder
contradicts the table or has an undecided opener.
"""

import argparse
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

from wordtree.batch.folder import TABLE
from wordtree.batch.table import Row, read_table
from wordtree.errors import InputError
from wordtree.formats.text.files import read_text

_LOSES = 10**9  # The table's total for an opener that loses.


class Comparison(NamedTuple):
    agrees: bool
    text: str


def _read_optima(path: Path) -> dict[str, int]:
    try:
        rows = [line.split() for line in read_text(path).splitlines() if line.strip()]
        return {opener: int(total) for opener, _, total in rows}
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{path} is not a table of `opener mean total` lines") from None


def _agrees(row: Row, optimum: int | None) -> bool:
    if optimum is None or row.verdict != ("loses" if optimum >= _LOSES else "wins"):
        return False
    return (
        row.verdict == "loses" or row.total == optimum or (row.total > optimum and not row.optimal)
    )


def compare(folder: Path, table: Path) -> Comparison:
    rows, optima = read_table(folder / TABLE), _read_optima(table)
    wrong = [row.opener for row in rows if not _agrees(row, optima.get(row.opener))]
    if wrong:
        return Comparison(False, f"{len(wrong):,} undecided or WRONG: {' '.join(wrong[:20])}")
    winners = [row for row in rows if row.verdict == "wins"]
    text = f"all {len(rows):,} agree with the table: {len(winners):,} win"
    if gaps := [row.total / optima[row.opener] - 1 for row in winners if not row.optimal]:
        text += f"; first trees are {statistics.mean(gaps):.2%} above optimal on average"
    return Comparison(True, text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("table", type=Path)
    try:
        comparison = compare(**vars(parser.parse_args()))
    except InputError as error:
        parser.exit(2, f"error: {error}\n")
    print(comparison.text)
    return 0 if comparison.agrees else 1


if __name__ == "__main__":
    sys.exit(main())
