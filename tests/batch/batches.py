"""What the tests of batches share."""

import time
from pathlib import Path

from tests.games import english_game


def contents(folder="out"):
    """The files that a batch makes, less those that it has set aside."""
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def set_aside(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).glob("batch.set-aside/*")}


def write_game(folder, answers, guesses):
    """The options of a game with these lists."""
    options = ["--memory", "1"]
    for name, words in (("answers", answers), ("guesses", guesses)):
        (folder / f"{name}.txt").write_text("\n".join(words), encoding="utf-8")
        options += [f"--{name}", str(folder / f"{name}.txt")]
    return options


def longer_game(folder):
    """The options of a game of 80 openers, of which some win and some lose."""
    game = english_game(2, ".a.e.", 40, 39, "hard", 5)
    options = write_game(folder, game.answers.words, game.guesses.words)
    return [*options, "--hard", "--max-guesses", "5"]


def wait_until(condition):
    """The limit is there only so that a broken test ends."""
    limit = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.02)
