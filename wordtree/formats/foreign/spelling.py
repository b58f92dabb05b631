"""How a file spells the three colours. Replaying its games shows that."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from wordtree.errors import Note
from wordtree.formats.foreign.steps import UNSAID, Step
from wordtree.model.rules import GREEN, GREY, YELLOW, Move, pattern_of, read_pattern
from wordtree.model.words import quoted

_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}

Spelling = tuple[dict[str, str], dict[str, str]]  # Ours for each symbol, and for each pattern.


def _symbols(text: str, length: int) -> list[str]:
    """One for each place, in "(0, 1, 2)", "_?+" or "hit miss miss"."""
    parts = re.findall(r"[^][(),;\s'\"\ufe0f]+", text)
    return parts if len(parts) == length else [*"".join(parts)]


def _is_code(text: str, length: int) -> bool:
    return text.isdecimal() and len(text) <= length and int(text) < 3**length


def is_pattern(text: str, length: int) -> bool:
    symbols = _symbols(text, length)
    is_colours = len(symbols) == length and len({*symbols}) <= 3 and text not in ("level", "stats")
    return is_colours or _is_code(text, length)


def best_spelling(steps: list[Step], length: int) -> tuple[float, Spelling | None]:
    """The one that makes the greatest share of patterns true. The usual one wins a tie."""
    played = Counter(
        (move.pattern, pattern_of(move.guess, step.answer))
        for step in steps
        for move in step.moves
        if move.pattern and step.doubt != UNSAID and len(move.guess) == len(step.answer)
    )

    def share(spelling: Spelling) -> float:
        true = sum(count for (text, real), count in played.items() if spelling[1][text] == real)
        return true / max(played.total(), 1)

    texts = {move.pattern for step in steps for move in step.moves} - {""}
    best = max(_spellings(texts, length), key=share, default=None)
    return share(best) if best else 0, best


def _spellings(texts: set[str], length: int) -> Iterator[Spelling]:
    """A pattern may be one number in base 3, whose digits run either way."""
    splits = [{text: _symbols(text, length) for text in texts}]
    if any(len(symbols) != length for symbols in splits[0].values()):
        if not all(_is_code(text, length) for text in texts):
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


def respelt(steps: list[Step], length: int, path: Path, note: Note) -> Iterator[Step]:
    """In our own spelling. A false pattern stays false, for the verifier to report."""
    if not (spelling := best_spelling(steps, length)[1]):
        found = [(move.pattern, step) for step in steps for move in step.moves]
        counts = Counter(symbol for text, _ in found for symbol in text[: 20 * length])
        # One of the wrong form is to blame, or else the one with the rarest symbol.
        text, step = min(
            found, key=lambda f: is_pattern(f[0], length) and min(counts[s] for s in f[0])
        )
        raise step.error(path, f"{quoted(text)} is not a pattern of {length} colours")
    code, ours = spelling
    if any(symbol != colour for symbol, colour in code.items()):
        names = (f"{quoted(s)} {name}" for c, name in _NAMES.items() for s in code if code[s] == c)
        note(f"{path}: its colours were read as {', '.join(names)}")
    for step in steps:
        answer = step.answer
        moves = [Move(w, ours.get(text) or pattern_of(w, answer)) for w, text in step.moves]
        if moves[-1:] == [Move(answer, GREEN * length)] and step.moves[-1].pattern:
            moves.pop()  # It names the answer again, but that is no guess.
        elif step.guess is None:
            raise step.error(path, "the game stops before its answer")
        yield step._replace(moves=tuple(moves), guess=answer)
