"""Alex Selby's indented text: a game a line, without what it shares with the line above.

    salet BBBBB1 courd BBBBB2 nymph GGGGG3
                       GGGGG2
          GGGGG1

A guess is followed by its colours, Black, Yellow or Green, and the number of the turn.
"""

import re
from itertools import takewhile
from pathlib import Path

from wordtree.formats.foreign.records import Record
from wordtree.model.rules import GREEN, GREY, YELLOW, Move
from wordtree.model.tree import Played, Tree, games_of
from wordtree.model.words import quoted

_MOVE = re.compile(r"(?i)(?:^\s*+|(?<=\S)\s++)(?:(\S++)\s++)??([BYG]{3,})([1-9][0-9]{0,2})(?!\S)")
_TO_OURS = str.maketrans("BYG", GREY + YELLOW + GREEN)
_TO_THEIRS = str.maketrans(GREY + YELLOW + GREEN, "BYG")


def selby_text(tree: Tree) -> str:
    """Return a tree in this format."""
    lines, above = [], list[str]()
    for fields in sorted(map(_fields, games_of(tree.root))):
        pairs = zip(fields, above, strict=False)
        shared = [" " * len(field) for field, _ in takewhile(lambda p: p[0] == p[1], pairs)]
        lines.append(" ".join([*shared, *fields[len(shared) :]]) + "\n")
        above = fields
    return "".join(lines)


def _fields(game: Played) -> list[str]:
    fields = []
    for turn, move in enumerate([*game.moves, Move(game.answer, GREEN * len(game.answer))], 1):
        fields += [move.guess, f"{move.pattern.translate(_TO_THEIRS)}{turn}"]
    return fields


def read_selby(lines: list[tuple[int, str]], path: Path) -> list[Record]:
    """Return its games. The lines before the first, and those after the last, are prose."""
    games = [place for place, (_, text) in enumerate(lines) if _MOVE.match(text)]
    records, moves = [], list[Move]()
    for number, text in lines[games[0] : games[-1] + 1] if games else ():
        if rest := _MOVE.sub("", text).strip():
            raise Record((), number).error(path, f"{quoted(rest)} is no guess with colours")
        for place, (guess, colours, digits) in enumerate(_MOVE.findall(text)):
            # A line starts with the opener, or with new colours for a guess of the line above.
            turn, is_new = int(digits), int(digits) == (len(moves) + 1 if place else 1)
            if not (is_new if guess else not place and turn <= len(moves)):
                raise Record((), number).error(path, f"{colours}{turn} is out of turn")
            word = guess or moves[turn - 1].guess
            moves[turn - 1 :] = [Move(word, colours.upper().translate(_TO_OURS))]
        records.append(Record(tuple(moves), number))
    return records
