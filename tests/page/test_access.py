"""Each view's roles, names, contrast and focus, as axe-core and a keyboard find them."""

import pytest

from tests.conftest import ROOT
from tests.page.conftest import missing
from tests.page.files import CARD
from tests.page.steps import follow, open_files, press, settle

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
FOCUS = """() => {
    const focused = document.activeElement;
    const marked = [focused, focused.parentElement, focused.closest("label, tr") ?? focused];
    const isMarked = marked.some(part => getComputedStyle(part).outlineStyle !== "none");
    return focused === document.body || isMarked ? null : focused.outerHTML.slice(0, 200);
}"""
TABS = 16

SCENES = {
    "start": None,
    "play?file=raise.json&move=raise:ybbyg&row=mouse:ybbbb": lambda page: press(page, "All green"),
    "play?file=own&move=crane:bbbbb&colours=bygbb&colours=ggggg": None,
    "explore?file=raise.json&move=raise:ybbyg&word=shore": None,
    "drill?file=everyday-4.sheet.json": lambda page: press(page, "Show me"),
    "card?file=everyday-4.sheet.json": None,
    "openers?word=crane": None,
    "open": lambda page: open_files(page, {"mine.json": CARD.read_bytes(), "bad.json": "{"}),
    "play?file=own&move=crane:ggggg": lambda page: press(page, "Share the squares"),
    "play?file=own.hard": lambda page: press(page, "Appearance"),
}


@pytest.mark.parametrize(
    ("width", "scheme", "tiles"), [(375, "light", "usual"), (1280, "dark", "contrast")]
)
def test_no_view_breaks_a_rule_or_hides_the_focus(visit, width, scheme, tiles):
    if not AXE.exists():
        missing("this test needs axe-core: run npm ci")
    page, faults = visit("open"), {}
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.evaluate("tiles => { document.documentElement.dataset.tiles = tiles }", tiles)
    page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")
    for address, act in SCENES.items():
        page.keyboard.press("Escape")
        follow(page, address)
        settle(page)
        if act:
            act(page)
        found = set(page.evaluate(VIOLATIONS))
        for _ in range(TABS):
            page.keyboard.press("Tab")
            found.add(page.evaluate(FOCUS))
        if found - {None}:
            faults[address] = found - {None}
    assert not faults, faults
    page.evaluate("document.querySelector('dialog[open]').append(document.createElement('button'))")
    assert "button-name" in page.evaluate(VIOLATIONS)[0]  # The checker does find a fault.
