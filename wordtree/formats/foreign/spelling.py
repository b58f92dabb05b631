"""How a file spells the three colours. Replaying its games shows that."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from wordtree.errors import Note
from wordtree.formats.foreign.records import Record
from wordtree.model.rules import GREEN, GREY, YELLOW, Move, pattern_of, read_pattern
from wordtree.model.words import quoted

_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}

Spelling = tuple[dict[str, str], dict[str, str]]  # Our colours for each symbol and each pattern.


def _symbols(text: str, length: int) -> list[str]:
    """Return a pattern's symbol for each letter, as in "(0, 1, 2)", "_?+" or "hit miss miss"."""
    parts = re.findall(r"[^][(),;\s'\"\ufe0f]+", text)
    return parts if len(parts) == length else [*"".join(parts)]


def _is_base_3(text: str, length: int) -> bool:
    return text.isdecimal() and len(text) <= length and int(text) < 3**length


def is_pattern(text: str, length: int) -> bool:
    symbols = _symbols(text, length)
    is_colours = len(symbols) == length and len({*symbols}) <= 3 and text not in ("level", "stats")
    return is_colours or _is_base_3(text, length)


def best_spelling(games: list[Record], length: int) -> tuple[float, Spelling | None]:
    """Return the greatest share of true patterns, and its spelling. The usual one wins a tie."""
    played = Counter(
        (move.pattern, pattern_of(move.guess, game.answer))
        for game in games
        for move in game.moves
        if move.pattern and len(move.guess) == len(game.answer)
    )

    def share(spelling: Spelling) -> float:
        true = sum(count for (text, real), count in played.items() if spelling[1][text] == real)
        return true / max(played.total(), 1)

    best = max(_spellings({text for text, _ in played}, length), key=share, default=None)
    return share(best) if best else 0, best


def _spellings(texts: set[str], length: int) -> Iterator[Spelling]:
    """Yield each way to read these patterns. One may be a number in base 3, from either end."""
    splits = [{text: _symbols(text, length) for text in texts}]
    if any(len(symbols) != length for symbols in splits[0].values()):
        if not all(_is_base_3(text, length) for text in texts):
            return
        digits = {text: [str(int(text) // 3**n % 3) for n in range(length)] for text in texts}
        splits = [digits, {text: symbols[::-1] for text, symbols in digits.items()}]
    for split in splits:
        symbols = sorted(set().union(*split.values()))
        usual = [read_pattern(symbol) or "" for symbol in symbols]
        for colours in [usual, *permutations(_NAMES, len(symbols))]:
            if {*colours} <= _NAMES.keys():
                code = dict(zip(symbols, colours, strict=True))
                yield code, {text: "".join(map(code.__getitem__, split[text])) for text in texts}


def respelt(games: list[Record], length: int, path: Path, note: Note) -> Iterator[Record]:
    """Yield each game in our own spelling. A false pattern stays, for the verifier to report."""
    if not (spelling := best_spelling(games, length)[1]):
        found = [(move.pattern, game) for game in games for move in game.moves if move.pattern]
        counts = Counter(symbol for text, _ in found for symbol in text[: 20 * length])
        # A pattern of the wrong form is to blame, or else the one with the rarest symbol.
        rarity = {t: is_pattern(t, length) and min(counts[s] for s in t) for t, _ in found}
        text, game = min(found, key=lambda pair: rarity[pair[0]])
        raise game.error(path, f"{quoted(text)} is not a pattern of {length} colours")
    code, ours = spelling
    if any(symbol != colour for symbol, colour in code.items()):
        names = (f"{quoted(s)} {name}" for c, name in _NAMES.items() for s in code if code[s] == c)
        note(f"{path}: its colours were read as {', '.join(names)}")
    for game in games:
        moves = [Move(w, ours.get(text) or pattern_of(w, game.answer)) for w, text in game.moves]
        if moves[-1].pattern != GREEN * length:
            raise game.error(path, "the game stops before its answer")
        if moves[-2:-1] == moves[-1:] and game.moves[-2].pattern:
            moves.pop()  # After the all-green pattern it names the answer again, which is no guess.
        yield game._replace(moves=tuple(moves))
