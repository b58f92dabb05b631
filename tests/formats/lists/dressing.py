"""A known list, dressed in random headers, columns and gaps."""

import csv
import io
import json

from wordtree import Game

ALL = Game().guesses.words
AWKWARD = ["words", "guess", "total", "false", "count", "score", "march", "valid", "index", "lemma"]

# Each has its header, and makes a cell for a row. Several are as long as the words.
COLUMNS = {
    "rank": lambda rng, row: str(row + 1),
    "count": lambda rng, row: str(rng.randrange(10 ** rng.choice([1, 5, 5, 7]))),
    "seen": lambda rng, row: str(rng.randrange(10_000, 100_000)),
    "share": lambda rng, row: f"{rng.random():.3f}".replace(".", rng.choice(".,")),
    "date": lambda rng, row: f"2024-03-{row % 28 + 1:02}",
    "day": lambda rng, row: f"March {row % 28 + 1}, 2024",
    "used": lambda rng, row: rng.choice(["FALSE", "FALSE", "TRUE"]),
    "benutzt": lambda rng, row: rng.choice(["FALSCH", "WAHR"]),
    "state": lambda rng, row: "valid",
    "meaning": lambda rng, row: rng.choice(['a "big" bird', "a word; #1", "one\ntwo", "a list"]),
}
GAPS = ["", "", "#N/A", "########", "#DIV/0!", "#WERT!", "n/a"]


def dressed(rng):
    """The words, and the text of a file that has them."""
    words = [rng.choice(AWKWARD if rng.random() < 0.1 else ALL) for _ in range(rng.randint(3, 30))]
    words = sorted(set(words)) if rng.random() < 0.3 else [*dict.fromkeys(words)]
    if words[0] in AWKWARD[:2] + AWKWARD[-1:]:
        words.append(words.pop(0))  # Above a sorted list, it can't be told from a heading.
    names, case = rng.sample([*COLUMNS], rng.choice([0, 1, 1, 2, 4])), rng.choice([str, str.upper])
    gappy = {name: rng.choice([0, 0, 0.1, 0.4]) for name in names}
    key = rng.choice(["word", "words", "Answer", "guess", "Column1", "token", "term"])
    names.insert(rng.randint(0, len(names)), key)

    def cell(name, row):
        if name == key:
            return case(words[row])
        is_gap = row != 1 and row != 2 and rng.random() < gappy[name]
        return rng.choice(GAPS) if is_gap else COLUMNS[name](rng, row)

    rows = [[cell(name, row) for name in names] for row in range(len(words))]
    if rng.random() < 0.2:
        records = [dict(zip(names, row, strict=True)) for row in rows]
        return words, json.dumps(rng.choice([records, {"size": 5, "days": records}]), indent=1)
    if rng.random() < 0.6 and (key not in ("token", "guess", "words") or names[1:]):
        rows.insert(0, names)
    if rng.random() < 0.2:
        rows.insert(0, [rng.choice(["My Wordle list", "Answers of 2024"])] + [""] * len(names[1:]))
    for _ in range(rng.choice([0, 0, 2])):
        rows.insert(rng.randint(0, len(rows)), rng.choice([[], [""] * len(names), ["# checked"]]))
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
    return words, text.getvalue()
