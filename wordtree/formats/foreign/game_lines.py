"""Trees written as one game a line: the guesses alone, or each with its pattern."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.fields import too_deep
from wordtree.formats.foreign.importing import Line, check_length, could_be_word
from wordtree.formats.foreign.spelling import Written, best_spelling, respelt
from wordtree.formats.spreadsheets import as_cell, from_cell
from wordtree.model.game import GameOptions
from wordtree.model.rules import Move, clean_word, pattern_of, read_pattern
from wordtree.model.tree import Played, Tree, games_of
from wordtree.model.words import NAMED_LISTS, named_lists, quoted

_FIELD = re.compile(r'[^\s,;:"]+')
_COLUMN_NAME = re.compile(r"(guess|turn|word)_?\d+", re.IGNORECASE)
_FIRST_CELL = re.compile(r"\s*[^\s,;]+[,;\t]")
_LINES_TO_JUDGE_BY = 200

Numbered = tuple[int, list[str]]  # A line's number and its fields.


class Style(NamedTuple):
    """How a line is written."""

    is_capitalised: bool
    has_cells: bool
    has_colours: bool


def games_text(tree: Tree) -> str:
    """Each game's guesses with commas between, in the order of the answers."""
    games = sorted(games_of(tree.root), key=lambda game: game.answer)
    return "".join(",".join(map(as_cell, game.guesses)) + "\n" for game in games)


def read_game_lines(lines: list[tuple[int, str]], path: Path, note: Note) -> Iterator[Line] | None:
    """The games among any lines of prose, or None if there are none."""
    if not (opener := _opener(lines)):
        return None
    rows, prose, length = list[Numbered](), [], len(opener)
    usual = _usual_style(lines, opener)
    for number, text in lines:
        if len(fields := _fields(text)) > 2 * limits.DEPTH and _bare(fields[0]) == opener:
            raise too_deep(path)
        if _is_game(text, fields, opener, not rows) and not _is_title(text, fields, opener, usual):
            rows.append((number, fields))
        elif fields:
            prose.append(number)
    if not rows:
        return None
    if prose:
        others = f" and {len(prose) - 1:,} more" if prose[1:] else ""
        note(f"{path}: line {prose[0]}{others} held no game, and counted as prose")
    if _has_patterns(rows, length, path):
        return respelt([_written(row, length, path) for row in rows], length, path, note)
    return (_guesses(row, length, path) for row in rows)


def read_lone_word(lines: list[tuple[int, str]], path: Path, given: GameOptions) -> list[Line]:
    """One word is the tree of a one-answer game. But it may be any note, so it needs a list."""
    words = [_bare(field) for _, text in lines[:2] for field in _fields(text)]
    if len(words) != 1 or lines[1:] or not could_be_word(word := words[0]):
        return []
    if "answers" not in given and not any(word in named_lists(name)[0] for name in NAMED_LISTS):
        raise InputError(
            f"{path} is not a tree or a sheet, but the one word {quoted(word)}. "
            "If that is a game's only answer, give its list with --answers"
        )
    return [Line(lines[0][0], Played((), word))]


def _fields(text: str) -> list[str]:
    """A count of the answers left, after a guess and its pattern, is passed over."""
    fields = [from_cell(field[0]) for field in islice(_FIELD.finditer(text), 4 * limits.DEPTH)]
    return [
        field
        for i, field in enumerate(fields)
        if not (
            i >= 2 and field.isdigit() and fields[i - 2].isalpha() and _is_colours(fields[i - 1])
        )
    ]


def _is_colours(field: str) -> bool:
    return len({*_bare(field)}) <= 3 and (not field.isalpha() or read_pattern(field) is not None)


def _bare(field: str) -> str:
    """A word or a pattern, with one character for each place."""
    return clean_word(field).replace("\ufe0f", "")


def _opener(lines: list[tuple[int, str]]) -> str | None:
    """What most lines start with, before a field as long."""
    rows = [[*map(_bare, _fields(text)[:2])] for _, text in lines[:_LINES_TO_JUDGE_BY]]
    pairs = [row for row in rows if row[1:] and not _COLUMN_NAME.fullmatch(row[0])]
    starts = [first for first, second in pairs if len(first) == len(second)]
    return mode(words) if (words := [*filter(could_be_word, reversed(starts))]) else None


def _is_game(text: str, fields: list[str], opener: str, is_at_top: bool) -> bool:
    """A game with one damaged word is still a game, so that it is reported and not passed over."""
    misfits = sum(len(_bare(field)) != len(opener) for field in fields)
    if all(map(_COLUMN_NAME.fullmatch, fields)):
        return False
    is_cells = bool(_FIRST_CELL.match(text))
    if _bare(fields[0]) == opener:
        return not misfits or (2 * misfits <= len(fields) and (is_cells or not is_at_top))
    return len(fields) >= 2 + misfits and misfits <= is_cells


def _style(text: str, fields: list[str]) -> Style:
    return Style(fields[0].istitle(), bool(_FIRST_CELL.match(text)), _is_colours(fields[1]))


def _usual_style(lines: list[tuple[int, str]], opener: str) -> Style | None:
    rows = ((text, _fields(text)) for _, text in lines[:_LINES_TO_JUDGE_BY])
    styles = [_style(text, row) for text, row in rows if row[1:] and _bare(row[0]) == opener]
    return mode(reversed(styles)) if styles else None


def _is_title(text: str, fields: list[str], opener: str, usual: Style | None) -> bool:
    """Such as "Salet trees" or "worst cases", whose words are as long as a game's."""
    if not (usual and fields[1:]) or (style := _style(text, fields)) == usual:
        return False
    if _bare(fields[0]) != opener:
        return True
    # A game that was added by hand may have a capital, or other separators, but seldom both.
    is_sentence = style.is_capitalised > usual.is_capitalised and not style.has_cells
    return is_sentence and (usual.has_cells or usual.has_colours > style.has_colours)


def _has_patterns(rows: list[Numbered], length: int, path: Path) -> bool:
    """Where the guesses are numbers, digits are the next guess. Other letters need a replay."""
    pairs = [fields[:2] for _, fields in rows[:_LINES_TO_JUDGE_BY] if fields[1:]]
    is_usual = (read_pattern(b) is not None and (a.isalpha() or not b.isdigit()) for a, b in pairs)
    if sum(is_usual) >= 0.9 * len(pairs):
        return True
    games = [_written(row, length, path) for row in rows if len({*"".join(row[1][1::2])}) <= 4]
    best = best_spelling(games, length) if 2 < len(games) > 0.9 * len(rows) else None
    is_signs = all(a.isalpha() and not any(map(str.isalpha, b)) for a, b in pairs)
    return is_signs or (best is not None and best[1] > 0.9)


def _guesses(row: Numbered, length: int, path: Path) -> Line:
    number, fields = row
    *misses, answer = (check_length(field, length, f"{path}, line {number}") for field in fields)
    moves = tuple(Move(guess, pattern_of(guess, answer)) for guess in misses)
    return Line(number, Played(moves, answer), has_patterns=False)


def _written(row: Numbered, length: int, path: Path) -> Written:
    """The answer's own pattern may be there or not."""
    number, fields = row
    guesses = [check_length(field, length, f"{path}, line {number}") for field in fields[::2]]
    moves = tuple(map(Move, guesses, fields[1::2]))
    return Written(number, moves, guesses[-1] if len(fields) % 2 else None)
