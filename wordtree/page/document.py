"""Filling in `page.html`."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from string import Template

from wordtree.model.shipped import WORDLISTS
from wordtree.page.bundle import bundle
from wordtree.page.content import PageFile, content_json

_FOLDER = Path(__file__).parent
_STYLES = "theme frame parts tiles start play explore card openers open"
_PAGE_MARK = b'<meta name="generator" content="wordtree">'
_SITE_MARK = b"Made by wordtree"
_HEAD_BYTES = 512

_ALONE = {"sources": "worker-src blob:; img-src data:", "links": ""}
_IN_A_SITE = {
    "sources": "worker-src blob: 'self'; img-src data: 'self'; manifest-src 'self'",
    "links": '<link rel="manifest" href="wordtree.webmanifest">\n'
    '<link rel="apple-touch-icon" href="wordtree-192.png">\n',
}


def page_html(files: Sequence[PageFile], in_site: bool = False) -> str:
    """Return the page, which opens on the first strategy. The same files give the same text."""
    script = f"{bundle('main.js')};"
    style = "\n".join(_read(f"styles/{name}.css") for name in _STYLES.split())
    return Template(_read("page.html")).substitute(
        _IN_A_SITE if in_site else _ALONE,
        script=script,
        worker=f"{bundle('search/worker.js')};",
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        content=content_json(files),
        licence=(WORDLISTS / "LICENSE").read_text(encoding="utf-8"),
        scowl=(WORDLISTS / "SCOWL-COPYRIGHT").read_text(encoding="utf-8"),
    )


def site_files() -> list[Path]:
    """Return what stands beside a site's page: its manifest, its icons and its service worker."""
    return sorted((_FOLDER / "site").glob("wordtree*"))


def is_ours(path: Path) -> bool:
    """Is it a page, or another file of a site, that some release of wordtree made?"""
    mark = _SITE_MARK if path.name in (file.name for file in site_files()) else _PAGE_MARK
    with path.open("rb") as file:
        return mark in file.read(_HEAD_BYTES)


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Return the name by which a Content-Security-Policy allows this one script or style."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
