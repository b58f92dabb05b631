"""Damaged lists, moves and files. For a long run: `python -m tests.fuzz MINUTES [SEED]`."""

import contextlib
import faulthandler
import io
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.batch.batches import write_game
from tests.formats.foreign import test_trees as test_formats
from tests.formats.lists import test_lists
from tests.games import ANSWERS, GUESSES
from tests.verifier import test_trees as test_verify
from wordtree import Game, InputError
from wordtree.cli.main import main
from wordtree.formats.lists.history import read_past
from wordtree.formats.lists.weights import read_weights
from wordtree.formats.lists.words import read_list
from wordtree.model.position import position_after
from wordtree.model.rules import parse_move

SHEET = test_verify.TREE.partition('  "request"')[0].replace("wordtree", "wordtree-sheet") + (
    '"opening": ["raise"], "entries": [{"after": ["raise:....."], "play": "clout"}]}'
)
LISTS = [*test_lists.SILENT_FORMS.values(), *(text for text, _ in test_lists.NOTED_FORMS.values())]
TREES = [*test_formats.SAMPLES.values(), *[test_verify.TREE, SHEET] * 5]
FIGURES = [
    "Counts,\nword,rank,count\ncrane,1,1200\nFALSCH,2,35\nslate,3,7\nTotal,,1242",
    "crane;1.234,5\nslate;12 %",
    '{"a": {"crane": 0.5, "slate": 1e-7}, "b": {"cigar": [[0, "6/19/21"], [9, "Feb 1, 2024"]]}}',
    "date,word,used\n26-11-01,cigar,true\n2/11/2026,rebut,false\n3 Nov 2026,sissy,",
    "45323.5 cigar\n45324 rebut\n######## sissy",
]
MOVES = ["raise:y..yG", "RAISE:⬛️🟨⬜🟩🟧 clout:00120", "raise:bbbbb clout:gggg-"]
PIECES = [
    *"\0\t\n\r \"'`#,;:|[]{}()\\/*-=+.0129GYB\x1b\x9b\xa0\u0301\u202e\ufeffİßΣ²🟩",
    *["null", "true", '""', "[]", "{}", "1e999", "-1", "9" * 30, "\\ud800", "\\u0000", "word"],
    *["GGGGG", "GGGGG1", "raise", "its own words", "original", " + ", "imported", "../", "ultra"],
]
GAME = Game(answers=["arise", "cloud", "clout"], guesses=["raise"], mode="hard")


def damaged(rng, samples):
    text = rng.choice(samples)
    for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 2, 5, 20, len(text)])
        if rng.random() < 0.3 and text.count('"') > 1:  # Damage a string, but not the JSON.
            quotes = [i for i, char in enumerate(text) if char == '"']
            start, end = rng.choice(list(zip(quotes[::2], quotes[1::2], strict=False)))
            start += 1
        piece = rng.choice(
            ["", text[start:end] * 2, *rng.sample(PIECES, 3), rng.choice(samples)[:9]]
        )
        repeated = piece[:3000] * rng.choice([1] * 30 + [3, 3000])
        text = text[:start] + repeated[:200_000] + text[end:]
    return text


def saved(rng, text, path):
    data = text.encode(rng.choice(["utf-8"] * 12 + ["utf-16", "utf-16-be", "cp1252"]), "replace")
    path.write_bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.03 else data)
    return path


def try_one(rng, folder, files):
    """Read one damaged input, and say how that ended. Only an `InputError` may be raised."""
    kind = rng.choice(["list", "figures", "move", "verify", "verify", "show", "convert"])
    try:
        if kind == "list":
            words = read_list(saved(rng, damaged(rng, LISTS), folder / "list")).words
            assert len({len(word) for word in words}) == 1
            assert all(word.isprintable() for word in words)
        elif kind == "figures":
            path = saved(rng, damaged(rng, FIGURES * 20 + LISTS), folder / "list")
            choice = rng.choice(["", "", "", "#1", "#2", "#a", "#b", "#count", "#date"])
            rng.choice([read_list, read_past, read_weights])(Path(f"{path}{choice}"))
        elif kind == "move":
            position_after(GAME, tuple(map(parse_move, damaged(rng, MOVES).split())))
        else:
            return kind, run_command(kind, saved(rng, damaged(rng, files), folder / "tree"))
    except InputError:
        return kind, 2
    return kind, 0


def run_command(command, path):
    options = ["--to", "selby", "-o", f"{path}.out"] if command == "convert" else []
    with io.StringIO() as out, contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        code = main([command, str(path), *options])
        assert out.getvalue().replace("\n", "").isprintable()
    return code


def made_files(folder):
    """Two proofs, a tree that loses games, and a tree and a sheet with sets."""
    game = write_game(folder, ANSWERS, GUESSES)
    sets = "--net accepted --vocabulary common --ban fuzzy --ignore-accents".split()
    paths = [str(folder / f"{number}.json") for number in range(5)]
    lost = ["--hard", "--max-guesses", "4", "--fewest-lost", "--proof", paths[0], "-o", paths[1]]
    with contextlib.redirect_stdout(io.StringIO()):
        main(["solve", "batch", *game, *lost])
        main(["solve", "climb", *game, *sets, "-o", paths[2], "--proof", paths[4]])
        main(["sheet", "shore", *game, *sets, "--free", "common", "-o", paths[3]])
    return [Path(path).read_text("utf-8") for path in paths]


def fuzz(folder, seeds):
    files = TREES + made_files(folder) * 5
    for name, text in test_verify.LISTS.items():
        (folder / name).write_text(text)
    for seed in seeds:
        try:
            yield try_one(random.Random(seed), folder, files)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise


if __name__ == "__main__":
    deadline, outcomes = time.monotonic() + 60 * float(sys.argv[1]), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for outcome in fuzz(Path(scratch), range(int([*sys.argv, 0][2]), 10**12)):
            outcomes[outcome] += 1
            faulthandler.dump_traceback_later(10, exit=True)  # The next one must not hang.
            if time.monotonic() > deadline:
                break
    print(f"{outcomes.total():,} inputs, by reader and exit code:", sorted(outcomes.items()))
