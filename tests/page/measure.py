"""The figures of the page's search in docs/page.md: `python -m tests.page.measure PAGE.html`."""

import sys
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import sync_playwright

from tests.page.conftest import QUIET, find_chromium
from tests.page.positions import address_of, games_by_advice, replies, verdicts
from wordtree import Game
from wordtree.model.rules import MODES

POSITIONS = 1_000


def measure_verdicts(page):
    said, wrong, lost = [], 0, 0
    for seed, mode in enumerate(MODES):
        cases = verdicts(Game(mode=mode), seed, len(range(seed, POSITIONS, len(MODES))))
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


def measure_games(page, opener):
    lengths = games_by_advice(page, "normal", opener, Game().answers.words).values()
    won = sum(length <= Game().max_guesses for length in lengths)
    print(f"{opener}: {won} of {len(lengths)} won, mean {mean(lengths):.4f}")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with sync_playwright() as playwright:
        program = find_chromium(playwright)
        tab = playwright.chromium.launch(executable_path=program, args=QUIET).new_page()
        tab.goto(Path(sys.argv[1]).resolve().as_uri())
        measure_verdicts(tab)
        for word in ("crane", "adieu"):
            measure_games(tab, word)
