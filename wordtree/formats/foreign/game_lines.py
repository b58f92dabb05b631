"""Trees written as one game a line: the guesses alone, or each with its pattern."""

import re
from collections import defaultdict
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.foreign.records import Record
from wordtree.formats.foreign.spelling import best_spelling
from wordtree.formats.text.spreadsheets import as_cell, from_cell
from wordtree.model.options import GameOptions
from wordtree.model.rules import Move, clean_word, read_pattern
from wordtree.model.tree import Tree, games_of
from wordtree.model.words import NAMED_LISTS, could_be_word, named_lists, quoted

_FIELD = re.compile(r'[^\s,;:"]+')
_COLUMN_NAME = re.compile(r"(guess|turn|word)_?\d+")
_LINES_TO_JUDGE_BY = 200


def games_text(tree: Tree) -> str:
    """Return each game's guesses with commas between them, in the order of the answers."""
    games = sorted(games_of(tree.root), key=lambda game: game.answer)
    return "".join(",".join(map(as_cell, game.guesses)) + "\n" for game in games)


class _Line:
    """A line's guesses and patterns, without its counts, and with its answer last."""

    def __init__(self, number: int, text: str, is_answer_first: bool = False) -> None:
        found = islice(_FIELD.finditer(re.sub("\ufe0f| (->|→)(?= )", "", text)), 4 * limits.DEPTH)
        fields = [from_cell(match[0]) for match in found]
        length = max(map(len, fields), default=0)
        counts = {f for f in fields if f.strip("()").isdigit() and len(f.strip("()")) < length}
        fields, self.has_counts = [field for field in fields if field not in counts], bool(counts)
        if is_answer_first and fields:
            answer, *fields = fields
            fields += [] if clean_word(answer) in map(clean_word, fields[-2:]) else [answer]
        self.number, self.fields, self.words = number, fields, [*map(clean_word, fields)]
        self.has_cells = bool(re.match(r"\s*[^\s,;]+[,;\t]", text))
        first, second, *_ = *fields, "", ""
        self.style = first.istitle(), self.has_cells, _is_colours(second)

    def is_game(self, usual: "_Line", is_at_top: bool) -> bool:
        """Return whether this is a game, even a damaged one. Prose differs in its style."""
        misfits = sum(len(word) != len(usual.words[0]) for word in self.words)
        oddities = sum(a != b for a, b in zip(self.style, usual.style, strict=True))
        if self.words[0] != usual.words[0]:  # It counts only if it is just like a game.
            is_header = all(map(_COLUMN_NAME.fullmatch, self.words))
            is_whole = misfits <= self.has_cells and len(self.words) >= misfits + 2
            return is_whole and not (is_header or oddities)
        is_sentence = self.words[1:] and self.fields[0].istitle() and not self.has_cells
        if (is_sentence and oddities > 1) or self.has_counts > usual.has_counts:
            return False  # It is a title such as "Raise tree" or "raise 7920".
        return not misfits or (2 * misfits <= len(self.words) and (self.has_cells or not is_at_top))

    def record(self, has_patterns: bool) -> Record:
        if has_patterns:
            return Record(tuple(map(Move, self.words[::2], [*self.fields[1::2], ""])), self.number)
        return Record(tuple(Move(word, "") for word in self.words), self.number)


def read_game_lines(lines: list[tuple[int, str]], path: Path, note: Note) -> list[Record]:
    """Return the games among any lines of prose. Most start with the opener, in one style."""
    plain, moved = (_most_alike(lines, is_answer_first) for is_answer_first in (False, True))
    is_answer_first = len(moved) > 2 * len(plain)
    if not (alike := moved if is_answer_first else plain):
        return []
    usual = alike[len(alike) // 2]
    games, prose = list[_Line](), list[_Line]()
    for line in (_Line(*line, is_answer_first) for line in lines):
        if line.words:
            (games if line.is_game(usual, not games) else prose).append(line)
    if prose:
        others = f" and {len(prose) - 1:,} more" if prose[1:] else ""
        note(f"{path}: line {prose[0].number}{others} held no game, and counted as prose")
    has_patterns = _has_patterns(games[:_LINES_TO_JUDGE_BY], len(usual.words[0]))
    return [line.record(has_patterns) for line in games]


def _most_alike(lines: list[tuple[int, str]], is_answer_first: bool) -> list[_Line]:
    """Return the most lines near the top that share their first guess and their style."""
    groups = defaultdict[object, list[_Line]](list)
    for line in (_Line(*line, is_answer_first) for line in lines[:_LINES_TO_JUDGE_BY]):
        first, second, *_ = *line.words, "", ""
        if could_be_word(first) and len(first) == len(second):
            groups[first, line.style].append(line)
    return max(reversed(groups.values()), key=len, default=[])


def read_lone_word(lines: list[tuple[int, str]], path: Path, given: GameOptions) -> list[Record]:
    """Return the one game of a one-word file. It may be any note, so a list must have the word."""
    word, *others = _Line(*lines[0]).words or [""]
    if others or lines[1:] or not could_be_word(word):
        return []
    if "answers" not in given and not any(word in named_lists(name)[0] for name in NAMED_LISTS):
        advice = "If that is a game's only answer, give its list with --answers"
        raise InputError(f"{path} is no tree, but the one word {quoted(word)}. {advice}")
    return [Record((Move(word, ""),), lines[0][0])]


def _is_colours(field: str) -> bool:
    return len({*field}) <= 3 and (not field.isalpha() or read_pattern(field) is not None)


def _has_patterns(games: list[_Line], length: int) -> bool:
    """Return whether every second field is a pattern. Unusual colours are known by a replay."""
    pairs = [line.words[:2] for line in games if line.words[1:]]
    is_usual = (read_pattern(b) is not None and (a.isalpha() or not b.isdigit()) for a, b in pairs)
    if sum(is_usual) >= 0.9 * len(pairs):
        return True
    records = [line.record(True) for line in games if len({*"".join(line.fields[1::2])}) <= 4]
    return 2 < len(records) > 0.9 * len(games) and best_spelling(records, length)[0] > 0.9
