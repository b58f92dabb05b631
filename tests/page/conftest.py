"""Chromium, and pages that it opens from `file://`."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.files import CARD, TREES
from wordtree.cli.main import main

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MISSING = (
    "the page's tests need Chromium: install it (apt install chromium, or "
    ".venv/bin/playwright install chromium), or name its program in WORDTREE_CHROMIUM"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
PATIENCE = 30_000  # Milliseconds. The other tests may be using every core.


def missing(message):
    (pytest.fail if os.environ.get("WORDTREE_REQUIRE_TOOLS") else pytest.skip)(message)


def find_chromium(playwright):
    names = [*BROWSERS, playwright.chromium.executable_path]
    if chosen := os.environ.get("WORDTREE_CHROMIUM"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


# Playwright runs an event loop, which must not outlive this package's tests.
@pytest.fixture(scope="package")
def launch():
    """It starts Chromium, with a folder for its profile or else in a private window."""
    with sync_playwright() as playwright:
        program = find_chromium(playwright)
        if program is None:
            missing(MISSING)
        expect.set_options(timeout=PATIENCE)
        chromium, options = playwright.chromium, {"executable_path": program, "args": QUIET}

        def new_context(profile=None):
            if profile:
                context = chromium.launch_persistent_context(profile, **options)
            else:
                context = chromium.launch(**options).new_context()
            context.set_default_timeout(PATIENCE)
            return context

        yield new_context


@pytest.fixture(scope="package")
def tab(launch):
    """The tests share it, because a new one takes longer than most of them."""
    return launch().new_page()


@pytest.fixture(scope="package")
def default_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "default.html"
    assert main(["page", str(TREES), "-o", str(path)]) == 0
    return path


@pytest.fixture(scope="package")
def card_page(tmp_path_factory):
    """It has one card, which stays the same when the shipped ones are made anew."""
    path = tmp_path_factory.mktemp("page") / "card.html"
    assert main(["page", str(CARD), "-o", str(path)]) == 0
    return path


@pytest.fixture(scope="package")
def plain_page(tmp_path_factory):
    """A player's own opener gets the plain game on nyt-2026b here, as its one card has that."""
    path = tmp_path_factory.mktemp("page") / "plain.html"
    assert main(["page", "everyday-4", "-o", str(path)]) == 0
    return path


@pytest.fixture
def visit(tab, default_page):
    """Open a page at an address. A console message or any other request fails the test."""
    context, faults, urls = tab.context, [], set()

    def is_own(url):
        return url in urls or url.startswith("blob:")  # The worker's script is made in the page.

    listeners = {
        "console": lambda message: faults.append(message.text),
        "weberror": lambda error: faults.append(error.error),
        "request": lambda request: is_own(request.url) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    tab.set_viewport_size({"width": 900, "height": 700})
    tab.emulate_media(media="null", color_scheme="light", reduced_motion="reduce")

    def open_page(address="", path=default_page, before=None):
        """A second visit, or one with a script to run `before` the page's own, gets a new tab."""
        page = context.new_page() if urls or before else tab
        if before:
            page.add_init_script(before)
        url = Path(path).resolve().as_uri()
        urls.add(url)
        page.goto(f"{url}#{address}")
        return page

    yield open_page
    for page in context.pages:
        page.evaluate("() => { try { localStorage.clear() } catch {} }")
    for page in context.pages[1:]:
        page.close()
    tab.goto("about:blank")
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert not faults
