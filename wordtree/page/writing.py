"""From files to a page on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wordtree.errors import InputError, Note, no_note
from wordtree.formats.text.files import check_writable, write_bytes, write_text
from wordtree.model.options import GameOptions
from wordtree.model.sheet import Sheet
from wordtree.page.content import StrategyFile, TableFile
from wordtree.page.document import is_ours, page_html, site_files
from wordtree.page.sources import open_all


class WrittenPage(NamedTuple):
    """Where it is, its size in bytes, and the names of the files that it shows."""

    path: Path
    size: int
    trees: list[str]
    sheets: list[str]
    tables: list[str]


def write_page(
    out: Path,
    paths: Sequence[Path] = (),
    given: GameOptions | None = None,
    note: Note = no_note,
    site: bool = False,
) -> WrittenPage:
    """A page of these trees, sheets, tables and folders, or with none, of `trees/`.

    With `site`, `out` is a folder, which gets the page and all that a phone needs to install it.
    Only wordtree's own files are replaced: never an input, and never a site's own index.html.
    """
    page = out / "index.html" if site else out
    copies = {out / source.name: source for source in site_files()} if site else {}
    for path in [page, *copies]:
        _check_replaceable(path, "folder" if site else "file")
    files = open_all(paths, given or GameOptions(), note)
    strategies = [file for file in files if isinstance(file, StrategyFile)]
    tables = [file for file in files if isinstance(file, TableFile)]
    for path, source in copies.items():
        write_bytes(path, source.read_bytes())
    write_text(page, page_html(strategies, tables, site))
    return WrittenPage(
        page,
        page.stat().st_size,
        trees=[file.name for file in strategies if not isinstance(file.strategy, Sheet)],
        sheets=[file.name for file in strategies if isinstance(file.strategy, Sheet)],
        tables=[table.name for table in tables],
    )


def _check_replaceable(path: Path, named: str) -> None:
    check_writable(path)
    if path.exists() and path.stat().st_size > 0 and not is_ours(path):
        raise InputError(f"wordtree did not make {path}: move it, or name another {named}")
