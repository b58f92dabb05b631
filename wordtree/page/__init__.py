"""The web page: one file that holds its scripts, styles and data. See `docs/page.md`."""
