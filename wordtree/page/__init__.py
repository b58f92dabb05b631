"""The web page: one file that holds its scripts, styles and data. See `docs/page.md`."""

from wordtree.page.content import StrategyFile, TableFile
from wordtree.page.document import page_html
from wordtree.page.sources import DEFAULT_FOLDER, UnplayableError
from wordtree.page.writing import write_page

__all__ = [
    "DEFAULT_FOLDER",
    "StrategyFile",
    "TableFile",
    "UnplayableError",
    "page_html",
    "write_page",
]
