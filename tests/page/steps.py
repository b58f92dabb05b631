"""What a user does and sees."""

from playwright.sync_api import expect

from wordtree.model.rules import Move, pattern_of

COLOURS = {"green": "G", "yellow": "y", "grey": "."}


def sees(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def press(page, name):
    page.keyboard.press("Shift")  # A test is quick enough to be taken for a double tap.
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, view):
    tab = page.get_by_role("navigation").get_by_role("link", name=view, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def follow(page, address):
    """Follow a link from outside the page, which is open already."""
    script = """address => new Promise(done => {
        if (location.hash === `#${address}`) done();
        addEventListener("hashchange", () => done(), {once: true});
        location.hash = address;
    })"""
    page.evaluate(script, address)


def moves_in(locator):
    """The rows of coloured tiles, as a screen reader is told them."""
    labels = locator.get_by_role("img").evaluate_all("rows => rows.map(row => row.ariaLabel)")
    rows = (label.lower().split(": ") for label in labels if ": " in label)
    return tuple(Move(word, "".join(COLOURS[c] for c in tiles.split(", "))) for word, tiles in rows)


def settle(page):
    """Wait for the search."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def board(page):
    return moves_in(page.locator(".board"))


def use_word(page, word):
    page.get_by_label("Your word").fill(word)
    page.keyboard.press("Enter")
    settle(page)


def guess_shown(page):
    settle(page)
    return "".join(page.locator(".current .tile").all_inner_texts()).lower()


def enter(page, pattern):
    settle(page)
    page.keyboard.type(pattern)
    page.keyboard.press("Enter")


def play_out(page, answer):
    """Play the guesses that the page shows until it has found the answer."""
    guesses = []
    while answer not in guesses:
        guesses.append(guess_shown(page))
        assert len(set(guesses)) == len(guesses)
        enter(page, pattern_of(guesses[-1], answer))
    return guesses


def open_files(page, files):
    """Choose files, given as their names and contents. Returns the text of each one's notice."""
    payloads = [
        {"name": name, "mimeType": "text/plain", "buffer": c if type(c) is bytes else c.encode()}
        for name, c in files.items()
    ]
    page.get_by_label("Choose files").set_input_files(payloads)  # This clears the notices.
    expect(page.locator(".notice")).to_have_count(len(files))
    return page.locator(".notice").all_inner_texts()


def paste(page, text):
    script = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
    }"""
    page.evaluate(script, text)


def words_left(page):
    """Each listed word that fits, and what stands under it."""
    texts = page.locator(".panel > .words .word:not(.more)").all_text_contents()
    return dict(text.lower().partition(" ")[::2] for text in texts)


def pick(page, word):
    page.locator(".word", has_text=word.upper()).click()


def on_a_small_phone(page):
    page.set_viewport_size({"width": 375, "height": 553})
    return page


def is_in_view(part):
    """All of it is on the screen, and above a phone's tabs."""
    box, tabs = part.bounding_box(), part.page.get_by_role("navigation").bounding_box()
    return -1 < box["y"] < tabs["y"] - box["height"] + 1
