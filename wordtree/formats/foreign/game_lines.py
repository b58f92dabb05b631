"""Trees written as one game a line: the guesses alone, or each with its pattern."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.fields import too_deep
from wordtree.formats.foreign.importing import Line, check_length
from wordtree.formats.spreadsheets import as_cell, from_cell
from wordtree.model.rules import GREEN, Move, clean_word, pattern_of, read_pattern
from wordtree.model.tree import Played, Tree, games_of
from wordtree.model.words import quoted

_FIELD = re.compile(r'[^\s,;:"]+')
_COLUMN_NAME = re.compile(r"(guess|turn|word)_?\d+", re.IGNORECASE)
_LINES_TO_JUDGE_BY = 20


def games_text(tree: Tree) -> str:
    """Each game's guesses with commas between, in the order of the answers."""
    games = sorted(games_of(tree.root), key=lambda game: game.answer)
    return "".join(",".join(map(as_cell, game.guesses)) + "\n" for game in games)


def holds_games(lines: list[tuple[int, str]]) -> bool:
    """Does one of the first lines start with two fields of one length?"""
    rows = [_FIELD.findall(text)[:2] for _, text in lines[:_LINES_TO_JUDGE_BY]]
    return any(row[1:] and len(_bare(row[0])) == len(_bare(row[1])) for row in rows)


def read_game_lines(lines: list[tuple[int, str]], path: Path) -> Iterator[Line]:
    rows = [(number, fields) for number, text in lines if (fields := _FIELD.findall(text))]
    if rows[1:] and all(map(_COLUMN_NAME.fullmatch, rows[0][1])):
        del rows[0]
    has_patterns = all(
        _is_pattern(row[1], row[0]) for _, row in rows[:_LINES_TO_JUDGE_BY] if row[1:]
    )
    length = len(_bare(rows[0][1][0]))
    read = _guesses_and_patterns if has_patterns else _guesses
    for number, fields in rows:
        if len(fields) > 3 * limits.DEPTH:
            raise too_deep(path)
        yield Line(number, read(fields, length, f"{path}, line {number}"))


def _bare(field: str) -> str:
    """A word or a pattern, with one character for each place."""
    return read_pattern(field) or clean_word(from_cell(field))


def _is_pattern(field: str, guess: str) -> bool:
    """Where the guesses are numbers, digits are the next guess."""
    return read_pattern(field) is not None and not (field.isdigit() and not guess.isalpha())


def _guesses(fields: list[str], length: int, where: str) -> Played:
    *misses, answer = (check_length(from_cell(field), length, where) for field in fields)
    return Played(tuple(Move(guess, pattern_of(guess, answer)) for guess in misses), answer)


def _guesses_and_patterns(fields: list[str], length: int, where: str) -> Played:
    """The answer's own pattern may be there or not. A count of the answers left is passed over."""
    if fields[0].isalpha():
        fields = [field for i, field in enumerate(fields) if not _is_count(fields, i)]
    guesses, moves = [check_length(field, length, where) for field in fields[::2]], []
    for guess, field in zip(guesses, fields[1::2], strict=False):
        pattern = read_pattern(field)
        if pattern is None or len(pattern) != length:
            raise InputError(f"{where}: {quoted(field)} is not a pattern of {length} colours")
        moves.append(Move(guess, pattern))
    if len(moves) == len(guesses) and moves.pop().pattern != GREEN * length:
        raise InputError(f"{where}: the game stops before its answer")
    return Played(tuple(moves), guesses[-1])


def _is_count(fields: list[str], i: int) -> bool:
    return (
        i >= 2
        and fields[i].isdigit()
        and read_pattern(fields[i - 1]) is not None
        and fields[i - 2].isalpha()
    )
