"""How a file spells the three colours. Replaying its games shows that."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from wordtree.errors import InputError, Note
from wordtree.formats.foreign.importing import Line
from wordtree.model.rules import GREEN, GREY, YELLOW, Move, pattern_of, read_pattern
from wordtree.model.tree import Played
from wordtree.model.words import quoted

_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}
_SYMBOL = re.compile(r"[^][(),;\s'\"\ufe0f]+")
_GAMES_TO_JUDGE_BY = 3000


class Written(NamedTuple):
    """A game whose patterns are as the file has them. With no answer, the last must be green."""

    line: int
    moves: tuple[Move, ...]
    answer: str | None
    is_sure: bool = True


class ColourCode(NamedTuple):
    colours: dict[str, str]
    length: int
    order: int = 0  # 1 or -1 if a pattern is one number, whose digits in base 3 run that way.

    def symbols(self, text: str) -> list[str]:
        if self.order:
            return [str(int(text) // 3**place % 3) for place in range(self.length)][:: self.order]
        return symbols_of(text, self.length)

    def read(self, text: str) -> str:
        return "".join(map(self.colours.__getitem__, self.symbols(text)))

    def __str__(self) -> str:
        pairs = sorted(self.colours.items(), key=lambda pair: [*_NAMES].index(pair[1]))
        digits = ", as the digits of a number in base 3" if self.order else ""
        return ", ".join(f"{quoted(symbol)} {_NAMES[colour]}" for symbol, colour in pairs) + digits


def symbols_of(text: str, length: int) -> list[str]:
    """One for each place, if it is a pattern.

    >>> symbols_of("(0, 1, 2)", 3), symbols_of("_?+", 3), symbols_of("hit miss miss", 3)
    (['0', '1', '2'], ['_', '?', '+'], ['hit', 'miss', 'miss'])
    """
    parts = _SYMBOL.findall(text)
    return parts if len(parts) == length else [*"".join(parts)]


def is_code(text: str, length: int) -> bool:
    return text.isdecimal() and len(text) <= length and int(text) < 3**length


def best_spelling(games: list[Written], length: int) -> tuple[ColourCode, float] | None:
    """The one that makes most patterns true, and their share. The usual one wins a tie."""
    played = Counter(
        (move.pattern, pattern_of(move.guess, game.answer or game.moves[-1].guess))
        for game in games[:: 1 + len(games) // _GAMES_TO_JUDGE_BY]
        for move in game.moves * game.is_sure
    )

    def share(spelling: ColourCode) -> float:
        true = sum(count for (text, real), count in played.items() if spelling.read(text) == real)
        return true / max(played.total(), 1)

    texts = {move.pattern for game in games for move in game.moves}
    scored = ((spelling, share(spelling)) for spelling in _spellings(texts, length))
    return max(scored, key=lambda pair: pair[1], default=None)


def _spellings(texts: set[str], length: int) -> Iterator[ColourCode]:
    patterns = [symbols_of(text, length) for text in texts]
    if all(len(pattern) == length for pattern in patterns):
        symbols = sorted({symbol for pattern in patterns for symbol in pattern})
        usual = {symbol: read_pattern(symbol) or "" for symbol in symbols}
        if set(usual.values()) <= _NAMES.keys():
            yield ColourCode(usual, length)
        for colours in permutations(_NAMES, len(symbols)):
            yield ColourCode(dict(zip(symbols, colours, strict=True)), length)
    elif all(is_code(text, length) for text in texts):
        for colours in permutations(_NAMES):
            for order in (1, -1):
                yield ColourCode(dict(zip("012", colours, strict=True)), length, order)


def respelt(games: list[Written], length: int, path: Path, note: Note) -> Iterator[Line]:
    """The games in our own spelling. A false pattern stays false, for the verifier to report."""
    if not (best := best_spelling(games, length)):
        raise _no_spelling(games, length, path)
    spelling, green = best[0], GREEN * length
    if any(symbol != colour for symbol, colour in spelling.colours.items()):
        note(f"{path}: its colours were read as {spelling}")
    ours = {text: spelling.read(text) for text in {m.pattern for g in games for m in g.moves}}
    for game in games:
        moves = [Move(guess, ours[text]) for guess, text in game.moves]
        answer = game.answer or moves[-1].guess
        if moves[-1:] == [Move(answer, green)]:  # It names the answer again, but that is no guess.
            moves.pop()
        elif game.answer is None:
            raise InputError(f"{_place(game, path)}: the game stops before its answer")
        yield Line(game.line, Played(tuple(moves), answer), game.is_sure)


def _no_spelling(games: list[Written], length: int, path: Path) -> InputError:
    """Blame a pattern of the wrong length, or else one with the rarest symbol."""
    found = {m.pattern: game for game in reversed(games) for m in reversed(game.moves)}
    counts = Counter(s for game in games for m in game.moves for s in m.pattern[: 20 * length])

    def oddness(text: str) -> tuple[bool, int]:
        rarest = min((counts[symbol] for symbol in text), default=0)
        return len(symbols_of(text, length)) != length, -rarest

    text = max(reversed(found), key=oddness)
    problem = f"{quoted(text)} is not a pattern of {length} colours"
    return InputError(f"{_place(found[text], path)}: {problem}")


def _place(game: Written, path: Path) -> str:
    where = f"line {game.line}" if game.line else f"in {' '.join(map(str, game.moves))[:200]}"
    return f"{path}, {where}"
