"""Filling in `page.html`."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from string import Template

from wordtree.model.shipped import WORDLISTS
from wordtree.page.bundle import bundle
from wordtree.page.content import StrategyFile, TableFile, content_json

_FOLDER = Path(__file__).parent
_STYLES = ("theme", "frame", "parts", "tiles", "play", "explore", "card", "openers", "open")
_MARK = b'<meta name="generator" content="wordtree">'
_HEAD_BYTES = 512


def page_html(strategies: Sequence[StrategyFile], tables: Sequence[TableFile]) -> str:
    """The same files always give the same text. The page opens on the first of them."""
    script = f"{bundle('main.js')};"
    style = "\n".join(_read(f"styles/{name}.css") for name in _STYLES)
    return Template(_read("page.html")).substitute(
        script=script,
        worker=f"{bundle('search/worker.js')};",
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        content=content_json(strategies, tables),
        scowl=(WORDLISTS / "SCOWL-COPYRIGHT").read_text(encoding="utf-8"),
    )


def is_page(path: Path) -> bool:
    """Did `page_html` make this file, in any release?"""
    with path.open("rb") as file:
        return _MARK in file.read(_HEAD_BYTES)


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """How a Content-Security-Policy names the one script or style that may run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
