"""`wordtree page --site`: a folder that a phone installs, and then opens with no network."""

from pathlib import Path
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.page.files import TRAP, write_tree
from tests.page.hosting import hosting
from tests.page.steps import board, enter, go_to, guess_shown, play_out, press, sees, use_word
from wordtree import Game
from wordtree.formats.own.sheet_json import save_sheet
from wordtree.model.rules import Move
from wordtree.model.sheet import Sheet
from wordtree.model.tree import Pin

ENTRIES = (Pin((Move("batch", ".GGGG"),), "climb"), Pin((Move("batch", ".G..."),), "paper"))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def publish(cli, entries):
    """The site is in a folder of its host, as a project's is on GitHub Pages."""
    answers = [*TRAP, "paper"]
    game = Game(answers=answers, guesses=[*answers, "climb"])
    save_sheet(Sheet(game.id, ("batch",), entries), "mine.json")
    assert cli("page", "mine.json", "--site", "host/app").code == 0


@pytest.fixture
def phone(launch, tmp_path):
    """A browser with a profile, as none installs a site from a private window, and its host."""
    urls, errors = [], []
    with hosting(tmp_path / "host") as host, launch(tmp_path / "profile") as context:
        context.on("request", lambda request: urls.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.pages[0], host
    assert all(url.removeprefix("blob:").startswith(host.url) for url in urls)
    assert not errors


def install(page, host):
    page.goto(f"{host.url}app/")
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_the_site_can_be_installed_and_plays_with_its_host_gone(cli, phone):
    page, host = phone
    assert cli("page", "raise", "--site", "host/app").code == 0
    install(page, host)
    devtools = page.context.new_cdp_session(page)

    def objections():
        return devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert objections() == []
    page.goto(host.url)  # A list of files is no app, so the check can fail.
    assert objections() != []
    host.stop()
    devtools.send("Network.clearBrowserCache")
    page.goto(f"{host.url}app/index.html#play")
    page.reload()
    use_word(page, "crane")  # The search starts offline too.
    guesses = play_out(page, "woozy")
    page.goto(f"{host.url}app/")
    sees(page, f"Won in {len(guesses)} guesses")


def test_an_update_shows_at_once_and_loses_nothing(cli, phone):
    page, host = phone
    publish(cli, ENTRIES[:1])
    install(page, host)
    enter(page, ".gggg")
    go_to(page, "Drill")
    for _ in range(3):
        use_word(page, "climb")
        press(page, "Next")
    figures = page.locator(".figures dd")
    expect(figures).to_have_text(["1", "0", "0", "3"])
    publish(cli, ENTRIES)
    page.reload()
    expect(figures).to_have_text(["1", "0", "1", "3"])

    def cut_short(handler):
        handler.send_response(200)
        handler.send_header("Content-Length", "9999")
        handler.end_headers()
        handler.wfile.write(b"<!doctype html>")

    def maintenance(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/html")
        handler.end_headers()
        handler.wfile.write(b"<html><main>We will be back soon.</main></html>")

    done = Event()
    faults = lambda handler: handler.send_error(503), cut_short, maintenance
    for fault in (*faults, lambda _: done.wait(60)):
        host.fault = fault
        page.reload()
        expect(figures).to_have_text(["1", "0", "1", "3"])
    done.set()
    go_to(page, "Play")
    assert (board(page), guess_shown(page)) == (ENTRIES[0].after, "climb")
    host.fault = None
    Path("host/app/notes.html").write_text("<main>My notes</main>")
    page.goto(f"{host.url}app/notes.html")
    sees(page, "My notes")


def test_a_site_replaces_only_what_wordtree_made(cli):
    tree = write_tree(TRAP)
    Path("site").mkdir()
    Path("site/CNAME").write_text("mine")
    result = cli("page", tree, "--site", "site/", "--json")
    made = contents("site")
    assert (result.json["file"], len(made), made["CNAME"]) == ("site/index.html", 6, b"mine")
    assert cli("page", tree, "--site", "site").code == 0
    assert contents("site") == made
    for number, name in enumerate(made.keys() - {"CNAME"}):
        Path(f"own{number}").mkdir()
        Path(f"own{number}", name).write_text("mine")
        assert cli("page", tree, "--site", f"own{number}").refuses(f"make own{number}/{name}")
        assert contents(f"own{number}") == {name: b"mine"}


def test_no_site_is_begun_that_cannot_be_finished(cli):
    tree = write_tree(TRAP)
    assert cli("page", tree, "--site", tree).refuses("tree.json is not a folder")
    assert cli("page", tree, "--site", "site", "-o", "page.html").refuses("not allowed with")
    assert cli("page", "gone.json", "--site", "site").refuses("can't read gone.json")
    assert not Path("site").exists()
