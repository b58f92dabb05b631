"""From files to a page on disk."""

from collections.abc import Sequence
from pathlib import Path

from wordtree.errors import InputError, Note
from wordtree.formats.text.files import check_writable, write_bytes, write_text
from wordtree.model.options import GameOptions
from wordtree.page.content import PageFile
from wordtree.page.document import is_ours, page_html, site_files
from wordtree.page.sources import open_all


def write_page(
    out: Path, paths: Sequence[Path], given: GameOptions, note: Note, site: bool
) -> tuple[Path, list[PageFile]]:
    """Write a page of these files and folders, or of `trees/`. Return its path and what it shows.

    With `site`, `out` is a folder, which gets the page and all that a phone needs to install it.
    Only wordtree's own files are replaced: never an input, and never a site's own index.html.
    """
    page = out / "index.html" if site else out
    copies = {out / source.name: source for source in site_files()} if site else {}
    for path in [page, *copies]:
        _check_replaceable(path, "folder" if site else "file")
    files = open_all(paths, given, note)
    for path, source in copies.items():
        write_bytes(path, source.read_bytes())
    write_text(page, page_html(files, site))
    return page, files


def _check_replaceable(path: Path, named: str) -> None:
    check_writable(path)
    if path.exists() and path.stat().st_size > 0 and not is_ours(path):
        raise InputError(f"wordtree did not make {path}: move it, or name another {named}")
