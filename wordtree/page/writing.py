"""From files to a page on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wordtree.errors import InputError, Note, no_note
from wordtree.formats.files import check_writable, write_text
from wordtree.model.game import GameOptions
from wordtree.model.sheet import Sheet
from wordtree.page.content import StrategyFile, TableFile
from wordtree.page.document import is_page, page_html
from wordtree.page.sources import open_all


class WrittenPage(NamedTuple):
    """Its size in bytes, and the names of the files that it shows."""

    size: int
    trees: list[str]
    sheets: list[str]
    tables: list[str]


def write_page(
    out: Path, paths: Sequence[Path] = (), given: GameOptions | None = None, note: Note = no_note
) -> WrittenPage:
    """A page of these trees, sheets, tables and folders, or with none, of `trees/`.

    Only a page is replaced: never an input, and never a site's own index.html.
    """
    check_writable(out)
    if out.exists() and out.stat().st_size > 0 and not is_page(out):
        raise InputError(f"{out} is not a page that wordtree made: move it, or name another file")
    files = open_all(paths, given or GameOptions(), note)
    strategies = [file for file in files if isinstance(file, StrategyFile)]
    tables = [file for file in files if isinstance(file, TableFile)]
    write_text(out, page_html(strategies, tables))
    return WrittenPage(
        out.stat().st_size,
        trees=[file.name for file in strategies if not isinstance(file.strategy, Sheet)],
        sheets=[file.name for file in strategies if isinstance(file.strategy, Sheet)],
        tables=[table.name for table in tables],
    )
