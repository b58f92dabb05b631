"""The rules of the game: patterns, moves and legal guesses."""

import unicodedata
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Literal, NamedTuple

from wordtree.errors import InputError

Mode = Literal["normal", "hard", "ultra"]
MODES: tuple[Mode, ...] = ("normal", "hard", "ultra")

GREEN, YELLOW, GREY = "G", "y", "."
DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"

TURKISH_CAPITALS = ContextVar("TURKISH_CAPITALS", default=False)
"""Whether `capitals` makes İ of an i. A command sets it for a game that has the dotless i."""

_SPELLINGS = {GREEN: "g2🟩🟧", YELLOW: "y1🟨🟦🟪", GREY: ".bx-_0⬛⬜"}
_COLOURS = {symbol: colour for colour, symbols in _SPELLINGS.items() for symbol in symbols}
_EMOJI_STYLE = "\ufe0f"  # Phones put this invisible mark after the grey squares.


class Move(NamedTuple):
    """A guess and the pattern that it got."""

    guess: str
    pattern: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.pattern}"


Moves = str | Iterable[str | tuple[str, str]]


def capitals(text: str) -> str:
    """Return the text in upper case, with one letter for each letter.

    >>> capitals("größe")
    'GRÖßE'
    """
    text = text.replace("i", "İ") if TURKISH_CAPITALS.get() else text
    return "".join(char if len(char.upper()) > 1 else char.upper() for char in text)


def clean_word(text: str) -> str:
    """Return a word in lower case, with each accent joined to its letter.

    Python would make two letters of a Turkish İ, and give Σ a second form at the end of a word.

    >>> clean_word(" NIN\u0303OS "), clean_word("İLERİ"), clean_word("ΦΩΣ") == clean_word("φως")
    ('niños', 'ileri', True)
    """
    lower = unicodedata.normalize("NFC", text.strip()).replace("İ", "i").lower()
    return unicodedata.normalize("NFC", lower.replace("ς", "\N{GREEK SMALL LETTER SIGMA}"))


def without_accents(word: str) -> str:
    """Return a word as a game that ignores accents spells it.

    >>> without_accents("braço"), without_accents("größe")
    ('braco', 'große')
    """
    letters = (
        char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char)
    )
    return unicodedata.normalize("NFC", "".join(letters))


def spelt(text: str, ignore_accents: bool, is_turkish: bool = False) -> str:
    """Return a player's word as a game's lists spell it. In Turkish, a capital I is dotless."""
    dotless = unicodedata.normalize("NFC", text).replace("I", DOTLESS_I) if is_turkish else text
    return without_accents(clean_word(dotless)) if ignore_accents else clean_word(dotless)


def pattern_of(guess: str, answer: str) -> str:
    """Return the colours. After the greens, a letter is yellow while it has an unmatched copy.

    >>> pattern_of("sease", "essay"), pattern_of("error", "elder")
    ('yyyy.', 'G...G')
    """
    pattern = ""
    for place, letter in enumerate(guess):
        if letter == answer[place]:
            pattern += GREEN
        elif letter not in answer:
            pattern += GREY
        elif guess.count(letter) == 1:
            pattern += YELLOW
        else:
            pattern += _colour_of_repeat(guess, answer, place)
    return pattern


def _colour_of_repeat(guess: str, answer: str, place: int) -> str:
    """Return a repeated letter's colour. Its earlier and its green copies are matched first."""
    letter = guess[place]
    later_greens = sum(guess[i] == answer[i] == letter for i in range(place + 1, len(guess)))
    return YELLOW if answer.count(letter) > guess.count(letter, 0, place) + later_greens else GREY


def buckets_of(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """Return the answers by the pattern that they give, without the guess itself.

    >>> buckets_of("batch", ["batch", "catch", "match"])
    {'.GGGG': ['catch', 'match']}
    """
    buckets: dict[str, list[str]] = {}
    for answer in answers:
        if answer != guess:
            buckets.setdefault(pattern_of(guess, answer), []).append(answer)
    return buckets


def broken_rule(guess: str, moves: tuple[Move, ...], mode: Mode) -> str | None:
    """Return why a guess is illegal after these moves, or None if it is legal.

    >>> broken_rule("pagle", (Move("tarse", ".G..y"),), "hard") is None
    True
    >>> broken_rule("pagle", (Move("tarse", ".G..y"),), "ultra")
    'it would not have given tarse:.G..y'
    >>> broken_rule("caput", (Move("cacti", "GGyy."),), "hard")
    'it must have 2 Cs'
    """
    if mode == "ultra":
        misfits = (move for move in moves if pattern_of(move.guess, guess) != move.pattern)
        return next((f"it would not have given {move}" for move in misfits), None)
    return _ignored_hint(guess, moves[-1]) if mode == "hard" and moves else None


def _ignored_hint(guess: str, move: Move) -> str | None:
    shown = ""
    for place, colour in enumerate(move.pattern):
        if colour != GREY:
            letter = move.guess[place]
            shown += letter
            if colour == GREEN and guess[place] != letter:
                return f"letter {place + 1} must be {capitals(letter)}"
    for letter in shown:
        if guess.count(letter) < (count := shown.count(letter)):
            name = capitals(letter)
            return f"it must have {count} {name}s" if count > 1 else f"it must have {name}"
    return None


def read_pattern(text: str) -> str | None:
    """Return the pattern that a text spells in any of the usual ways, or None if it is none.

    >>> read_pattern("1b🟪⬛g"), read_pattern("raise")
    ('y.y.G', None)
    """
    symbols = text.lower().replace(_EMOJI_STYLE, "")
    return "".join(map(_COLOURS.__getitem__, symbols)) if set(symbols) <= _COLOURS.keys() else None


def parse_move(text: str) -> Move:
    """Return the move that `word:pattern` spells.

    >>> str(parse_move("RAISE:ybbbg"))
    'raise:y...G'
    """
    guess, _, colours = clean_word(text).partition(":")
    if not guess or not colours:
        raise InputError(f'"{text}" is not a move: write the word and its colours, as raise:y..yG')
    if (pattern := read_pattern(colours)) is None:
        symbol = next(symbol for symbol in colours if read_pattern(symbol) is None)
        raise InputError(f'"{symbol}" in {text} is not a colour: use G green, y yellow, . grey')
    if len(pattern) != len(guess):
        raise InputError(f"{text} has {len(guess)} letters but {len(pattern)} colours")
    return Move(guess, pattern)


def read_moves(moves: Moves, is_turkish: bool = False) -> tuple[Move, ...]:
    """Return the moves, given as a player types them or as this library returns them.

    >>> read_moves("raise:..... clout:y....") == read_moves([("raise", "....."), "clout:ybbbb"])
    True
    """
    items = moves.split() if isinstance(moves, str) else [moves] if type(moves) is Move else moves
    texts = (move if isinstance(move, str) else ":".join(move) for move in items)
    return tuple(parse_move(spelt(text, False, True) if is_turkish else text) for text in texts)


def pattern(guess: str, answer: str) -> str:
    """Return the colours that a guess gets: G green, y yellow, . grey.

    >>> pattern("RAISE", "arise")
    'yyGGG'
    """
    guess, answer = clean_word(guess), clean_word(answer)
    if len(guess) != len(answer):
        raise InputError(f'"{guess}" has {len(guess)} letters, but "{answer}" has {len(answer)}')
    return pattern_of(guess, answer)


def fitting(words: Iterable[str], moves: Iterable[Move]) -> list[str]:
    for guess, colours in moves:
        words = [word for word in words if pattern_of(guess, word) == colours]
    return list(words)
