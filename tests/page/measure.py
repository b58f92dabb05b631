"""The page's figures in docs/page.md: `python -m tests.page.measure PAGE.html [POSITIONS]`."""

import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.page.conftest import QUIET, find_chromium
from tests.page.positions import address_of, replies, verdicts
from wordtree import Game
from wordtree.model.rules import MODES

OPENINGS = 5


def measure_opening(page):
    times = []
    for _ in range(OPENINGS):
        page.reload()
        times.append(page.evaluate("performance.getEntriesByType('navigation')[0].domComplete"))
    print(f"it opens in {median(times):.0f} ms")


def measure_verdicts(page, count):
    said, wrong, lost = [], 0, 0
    for seed, mode in enumerate(MODES):
        cases = verdicts(Game(mode=mode), seed, len(range(seed, count, len(MODES))))
        found = replies(page, [address_of(mode, at.after) for at, _ in cases])
        pairs = zip(cases, found, strict=True)
        wrong += sum(reply.wins not in (wins, None) for (_, wins), reply in pairs)
        lost += sum(not wins for _, wins in cases)
        said += found
    times = sorted(reply.milliseconds for reply in said)
    quick = sum(reply.wins is not None and reply.milliseconds < 1_000 for reply in said)
    undecided = sum(reply.wins is None for reply in said)
    print(f"{len(said)} positions, {lost} lost: {wrong} wrong, {undecided} undecided")
    print(f"{quick} decided within a second; median {median(times):.0f} ms, most {times[-1]:.0f}")
    print(f"longest pause of the page: {max(reply.stall for reply in said):.0f} ms")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with sync_playwright() as playwright:
        program = find_chromium(playwright)
        tab = playwright.chromium.launch(executable_path=program, args=QUIET).new_page()
        tab.goto(Path(sys.argv[1]).resolve().as_uri())
        measure_opening(tab)
        measure_verdicts(tab, int(sys.argv[2]) if sys.argv[2:] else 300)
