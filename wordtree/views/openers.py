"""A table of openers as text: the best, the best common words, and the rank of any word."""

from collections.abc import Iterator, Sequence

from wordtree.batch.opened_table import OpenedTable
from wordtree.batch.table import Row
from wordtree.errors import InputError
from wordtree.model.rules import MODES, clean_word
from wordtree.model.tree import MEAN_DECIMALS
from wordtree.model.words import did_you_mean, named_set, quoted, split_words
from wordtree.views.terminal import printable, table

_SHOWN = 10
_TITLES = {"best": "The best", "common": "The best common words", "asked": "Your words"}


def chosen_rows(opened: OpenedTable, words: Sequence[str]) -> dict[str, list[Row]]:
    """Return the best winners, the best that are common words, and the rows of these words."""
    for word in (words := [*map(clean_word, split_words(words))]):
        if word not in opened.rows:
            avoided = game.avoided if (game := opened.game()) else ()
            hint = did_you_mean(word, [opener for opener in opened.rows if opener not in avoided])
            raise InputError(f"{opened.path.name} has no row for {quoted(word)}{hint}")
    common = [row for row in opened.winners if row.opener in named_set("common")]
    asked = [opened.rows[word] for word in words]
    return {"best": opened.winners[:_SHOWN], "common": common[:_SHOWN], "asked": asked}


def table_json(opened: OpenedTable, chosen: dict[str, list[Row]]) -> dict[str, object]:
    def as_json(row: Row) -> dict[str, object]:
        figures = {"rank": opened.rank_of(row.total), "mean": row.mean, "total": row.total}
        figures |= {"worst": row.worst}
        known = figures if row.verdict == "wins" else dict.fromkeys(figures)
        return {"opener": row.opener, "verdict": row.verdict, **known, "optimal": row.optimal}

    counts = {"openers": len(opened.rows), "wins": len(opened.winners), "proven": opened.is_proven}
    return counts | {part: [*map(as_json, rows)] for part, rows in chosen.items()}


def table_lines(opened: OpenedTable, chosen: dict[str, list[Row]]) -> Iterator[str]:
    game = opened.game()
    mode = (
        f", {opened.columns.mode} mode" if opened.columns and opened.columns.mode in MODES else ""
    )
    described = game.id if game else f"a game with its own words or weights{mode}"
    wins = f"{len(opened.winners):,} of its {len(opened.rows):,} openers always win"
    yield printable(f"{opened.path.name} ({described}): {wins}.")
    if not opened.is_proven:
        yield "Not every row is proven optimal, so a rank may yet change."
    for part, rows in chosen.items():
        if rows and not (part == "common" and rows == chosen["best"]):
            cells = [_cells(opened, row) for row in rows]
            yield f"\n{_TITLES[part]}:"
            yield table([("rank", "opener", "mean", "worst", "total", ""), *cells], (1, 5))


def _cells(opened: OpenedTable, row: Row) -> tuple[object, ...]:
    if row.verdict != "wins":
        return "", row.opener, "", "", "", "can lose" if row.verdict == "loses" else row.verdict
    figures = f"{row.mean:.{MEAN_DECIMALS}f}", row.worst, row.total
    proof = "" if row.optimal else "not proven optimal"
    return f"{opened.rank_of(row.total):,}", row.opener, *figures, proof
