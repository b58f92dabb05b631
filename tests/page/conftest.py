"""Chromium, and pages that it opens from `file://`."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.files import TREES
from wordtree.cli.main import main

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MISSING = (
    "the page's tests need Chromium: install it (apt install chromium, or "
    ".venv/bin/playwright install chromium), or name its program in WORDTREE_CHROMIUM"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
PATIENCE = 30_000  # Milliseconds. The other tests may be using every core.


# Playwright runs an event loop, which must not outlive this package's tests.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        names = [*BROWSERS, playwright.chromium.executable_path]
        if chosen := os.environ.get("WORDTREE_CHROMIUM"):
            names = [chosen]
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            (pytest.fail if os.environ.get("WORDTREE_REQUIRE_TOOLS") else pytest.skip)(MISSING)
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="package")
def default_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "default.html"
    assert main(["page", str(TREES), "-o", str(path)]) == 0
    return path


@pytest.fixture
def visit(browser, default_page):
    """Open a page at an address. A console message or any other request fails the test."""
    context = browser.new_context(viewport={"width": 900, "height": 700}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    faults, pages = [], set()
    context.on("console", lambda message: faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url in pages or faults.append(request.url))

    def open_page(address="", path=default_page, before=None):
        url = Path(path).resolve().as_uri()
        pages.add(url)
        page = context.new_page()
        if before:
            page.add_init_script(before)
        page.goto(f"{url}#{address}")
        return page

    yield open_page
    context.close()
    assert not faults
