"""The main journeys, in Firefox and in WebKit, the engine of Safari."""

import re

import pytest
from selenium.webdriver import Keys

from tests.page.browsers import Player, firefox, webkit
from tests.page.files import CARD, TREES
from tests.page.hosting import hosting
from wordtree import load_tree
from wordtree.batch.table import read_table
from wordtree.cli.main import main
from wordtree.model.rules import pattern_of, read_moves


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    files = [str(TREES / name) for name in ("raise.json", "openers.hard.csv")]
    assert main(["page", *files, "everyday-4", "--site", str(folder)]) == 0
    return folder


def follow_a_tree(player):
    second = load_tree(TREES / "raise.json").guess_after(read_moves("raise:y...G")).upper()
    player.find("main a[href$='raise.json']").click()
    for label in ("Letter 1, R: grey", "Letter 5, E: grey", "Letter 5, E: yellow", "Next guess"):
        player.press(label)
    player.sees(f"Play {second}")
    player.driver.refresh()
    player.sees(f"Play {second}")
    player.press("Undo")
    player.press("All green")
    player.sees("Won in 1 guess")
    green = player.find(".board [data-colour=green]").value_of_css_property("background-color")
    assert "55, 125, 67" in green


def play_with_the_search(player):
    player.visit("play?file=own.hard")
    player.sees("Type your opener")
    player.use_word("tarse")
    for turn in range(1, 7):
        player.sees(f"Guess {turn} of 6")
        if (guess := player.guess_shown()) == "woozy":
            break
        player.keys(pattern_of(guess, "woozy").lower() + Keys.ENTER)
        player.sees("the answer", ".statement")
    player.press("All green")
    player.sees("The answer is WOOZY")


def give_shared_squares_their_words(player):
    player.visit("play?file=own&colours=ybbyg&colours=ggggg")
    for row, word in enumerate(["raise", "shore"], 1):
        player.sees(f"Which word was row {row}?")
        player.use_word(word)
    player.sees("Won in 2 guesses")


def drill(player):
    player.visit("drill?file=everyday-4.sheet.json")
    player.sees("What do you play?")
    player.use_word("qajaq")
    player.sees("No. ")
    player.driver.refresh()
    player.sees("Replies1")


def look_around(player):
    player.visit("card?file=everyday-4.sheet.json")
    player.sees("TORCH")
    player.press("Explore")
    player.find("main input").send_keys("woozy")
    player.sees("WOOZY is won")
    player.press("Openers")
    player.sees(read_table(TREES / "openers.hard.csv")[0].opener.upper())
    player.press("File")
    player.find("input[type=file]").send_keys(str(CARD))
    player.sees(f"{CARD.name} is valid")


# One test a browser, so that tests run side by side never start one twice.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium itself does.
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_the_main_journeys(site, browser):
    with hosting(site) as host, browser() as driver:
        player = Player(driver)
        driver.get(host.url)
        follow_a_tree(player)
        give_shared_squares_their_words(player)
        drill(player)
        look_around(player)
        driver.execute_script("return navigator.serviceWorker.ready.then(() => null)")
        host.stop()
        driver.get(f"{host.url}index.html")  # Firefox's driver would reload past the worker.
        play_with_the_search(player)


def test_the_styles_have_the_prefixes_that_safari_needs(site):
    style = re.search("<style>(.*)</style>", (site / "index.html").read_text("utf-8"), re.S)[1]
    names = "user-select|text-size-adjust|print-color-adjust|backdrop-filter|box-decoration-break"
    plain, prefixed = (re.findall(rf"\s{p}((?:{names}): .*;)", style) for p in ("", "-webkit-"))
    assert plain == prefixed != []
