"""Trees written as one game a line: the guesses alone, or each with its pattern."""

import re
from itertools import islice
from pathlib import Path

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.formats.foreign.spelling import best_spelling
from wordtree.formats.foreign.steps import Step
from wordtree.formats.text.spreadsheets import as_cell, from_cell
from wordtree.model.options import GameOptions
from wordtree.model.rules import Move, clean_word, read_pattern
from wordtree.model.tree import Tree, games_of
from wordtree.model.words import NAMED_LISTS, could_be_word, named_lists, quoted

_FIELD = re.compile(r'[^\s,;:"]+')
_COLUMN_NAME = re.compile(r"(guess|turn|word)_?\d+")
_LINES_TO_JUDGE_BY = 200


def games_text(tree: Tree) -> str:
    """Each game's guesses with commas between, in the order of the answers."""
    games = sorted(games_of(tree.root), key=lambda game: game.answer)
    return "".join(",".join(map(as_cell, game.guesses)) + "\n" for game in games)


class _Line:
    def __init__(self, number: int, text: str) -> None:
        found = islice(_FIELD.finditer(text.replace("\ufe0f", "")), 4 * limits.DEPTH)
        self.number, self.fields = number, list[str]()
        for field in (from_cell(match[0]) for match in found):
            # A count of the answers left may follow a guess and its pattern.
            *_, guess, pattern = "", "", *self.fields[-2:]
            if not (field.isdigit() and guess.isalpha() and _is_colours(pattern)):
                self.fields.append(field)
        self.words = [*map(clean_word, self.fields)]
        self.has_cells = bool(re.match(r"\s*[^\s,;]+[,;\t]", text))
        first, second, *_ = *self.fields, "", ""
        self.style = first.istitle(), self.has_cells, _is_colours(second)

    def is_game(self, usual: "_Line", is_at_top: bool) -> bool:
        """A damaged game is still one, so that it is reported. A title differs in its style."""
        misfits = sum(len(word) != len(usual.words[0]) for word in self.words)
        oddities = sum(a != b for a, b in zip(self.style, usual.style, strict=True))
        if self.words[:1] != usual.words[:1]:
            is_header = all(map(_COLUMN_NAME.fullmatch, self.words))
            is_whole = misfits <= self.has_cells and len(self.words) >= misfits + 2
            return is_whole and not (is_header or oddities)
        if oddities > 1 and self.words[1:] and self.fields[0].istitle() and not self.has_cells:
            return False
        return not misfits or (2 * misfits <= len(self.words) and (self.has_cells or not is_at_top))

    def step(self, has_patterns: bool) -> Step:
        *words, last = self.words
        if not has_patterns:
            return Step(tuple(Move(word, "") for word in words), last, self.number)
        moves = tuple(map(Move, words[::2], self.fields[1::2]))
        return Step(moves, None if len(words) % 2 else last, self.number)


def read_game_lines(lines: list[tuple[int, str]], path: Path, note: Note) -> list[Step]:
    """The games among any lines of prose. Most lines start with the opener, in one style."""
    top = [_Line(*line) for line in lines[:_LINES_TO_JUDGE_BY]]
    top = [x for x in top if x.words[1:] and len(x.words[0]) == len(x.words[1])]
    kinds = {(x.words[0], x.style): x for x in top if could_be_word(x.words[0])}
    if not kinds:
        return []
    usual = kinds[max(reversed(kinds), key=[(x.words[0], x.style) for x in top].count)]
    games, prose = list[_Line](), list[_Line]()
    for line in (_Line(*line) for line in lines):
        if line.words:
            (games if line.is_game(usual, not games) else prose).append(line)
    if prose:
        others = f" and {len(prose) - 1:,} more" if prose[1:] else ""
        note(f"{path}: line {prose[0].number}{others} held no game, and counted as prose")
    has_patterns = _has_patterns(games[:_LINES_TO_JUDGE_BY], len(usual.words[0]))
    return [line.step(has_patterns) for line in games]


def read_lone_word(lines: list[tuple[int, str]], path: Path, given: GameOptions) -> list[Step]:
    """One word is the tree of a one-answer game. But it may be any note, so it needs a list."""
    word, *others = _Line(*lines[0]).words or [""]
    if others or lines[1:] or not could_be_word(word):
        return []
    if "answers" not in given and not any(word in named_lists(name)[0] for name in NAMED_LISTS):
        advice = "If that is a game's only answer, give its list with --answers"
        raise InputError(f"{path} is no tree, but the one word {quoted(word)}. {advice}")
    return [Step((), word, lines[0][0])]


def _is_colours(field: str) -> bool:
    return len({*field}) <= 3 and (not field.isalpha() or read_pattern(field) is not None)


def _has_patterns(games: list[_Line], length: int) -> bool:
    """Where the guesses are numbers, digits are the next guess. Other letters need a replay."""
    pairs = [line.words[:2] for line in games if line.words[1:]]
    is_usual = (read_pattern(b) is not None and (a.isalpha() or not b.isdigit()) for a, b in pairs)
    if sum(is_usual) >= 0.9 * len(pairs):
        return True
    steps = [line.step(True) for line in games if len({*"".join(line.fields[1::2])}) <= 4]
    return 2 < len(steps) > 0.9 * len(games) and best_spelling(steps, length)[0] > 0.9
