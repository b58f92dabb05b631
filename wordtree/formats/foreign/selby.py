"""Alex Selby's indented text: a game a line, without what it shares with the line above.

    salet BBBBB1 courd BBBBB2 nymph GGGGG3
                       GGGGG2
          GGGGG1

A guess is followed by its colours, Black, Yellow or Green, and the number of the turn.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.fields import too_deep
from wordtree.formats.foreign.importing import Line, check_length
from wordtree.model.rules import GREEN, GREY, YELLOW, Move
from wordtree.model.tree import Played, Tree, games_of
from wordtree.model.words import quoted

_COLOURS = re.compile(r"([BYG]{3,})([1-9][0-9]{0,3})", re.IGNORECASE | re.ASCII)
_MOST_PROSE = 40  # Lines.
_TO_OURS = str.maketrans("BYG", GREY + YELLOW + GREEN)
_TO_THEIRS = str.maketrans(GREY + YELLOW + GREEN, "BYG")


def selby_text(tree: Tree) -> str:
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


def selby_lines(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Those from its first game to its last, without any prose around them."""
    starts = (i for i, (_, text) in enumerate(lines[:_MOST_PROSE]) if _has_colours(text, 1, 2))
    if (start := next(starts, None)) is None:
        return []
    return [*dropwhile(lambda line: not _has_colours(line[1], 0, 3), lines[start:][::-1])][::-1]


def _has_colours(text: str, start: int, end: int) -> bool:
    return any(map(_COLOURS.fullmatch, text.split(maxsplit=end)[start:end]))


def read_selby(lines: list[tuple[int, str]], path: Path) -> Iterator[Line]:
    length, above = len(lines[0][1].split()[1]) - 1, list[Move]()
    for number, text in lines:
        fields, where, moves = text.split(), f"{path}, line {number}", []
        if len(fields) % 2:  # It starts with colours, for a guess of the line above.
            turn = _read_colours(fields[0], length, where)[1]
            if turn > len(above):
                raise InputError(f"{where}: the line above has no guess {turn} to go on from")
            moves, fields = above[: turn - 1], [above[turn - 1].guess, *fields]
        for guess, colours in zip(fields[::2], fields[1::2], strict=True):
            pattern, turn = _read_colours(colours, length, where)
            moves.append(Move(check_length(guess, length, where), pattern))
            if turn != len(moves):
                raise InputError(f"{where}: {colours} comes after guess {len(moves)}, not {turn}")
            if turn > limits.DEPTH:
                raise too_deep(path)
        if moves[-1].pattern != GREEN * length:
            raise InputError(f"{where}: the game stops before its answer")
        yield Line(number, Played(tuple(moves[:-1]), moves[-1].guess))
        above = moves


def _read_colours(field: str, length: int, where: str) -> tuple[str, int]:
    match = _COLOURS.fullmatch(field)
    if not match or len(match[1]) != length:
        raise InputError(f"{where}: {quoted(field)} is not {length} of B, Y and G, then the turn")
    return match[1].upper().translate(_TO_OURS), int(match[2])
