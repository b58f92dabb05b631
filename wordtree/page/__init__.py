"""The web page: one file that holds its scripts, styles and data. See `docs/page.md`."""

from wordtree.page.content import StrategyFile, TableFile
from wordtree.page.document import is_page, page_html

__all__ = ["StrategyFile", "TableFile", "is_page", "page_html"]
