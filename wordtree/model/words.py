"""Word lists: the named ones, and what makes a list."""

import difflib
import hashlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from pathlib import PurePath
from urllib.parse import quote

from wordtree import limits
from wordtree.errors import InputError
from wordtree.model.rules import capitals, clean_word, without_accents
from wordtree.model.shipped import WORDLISTS

REAL_LISTS = "nyt-2026c"  # Those of the real game.

# For each name, the files of its answers and its guesses. A named list never changes.
NAMED_LISTS = {
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt-2022": ("nyt-2022-answers.txt", "nyt-guesses.txt"),
    "nyt-2023": ("nyt-2023-answers.txt", "nyt-guesses.txt"),
    "nyt-2026": ("nyt-2026-answers.txt", "nyt-guesses.txt"),
    "nyt-2026b": ("nyt-2026b-answers.txt", "nyt-guesses.txt"),
    "nyt-2026c": ("nyt-2026c-answers.txt", "nyt-guesses.txt"),
}

_ADDED = " + "  # In a list's name, before the words that were added to it,
LESS = " w/o "  # and before a list that was taken out of it. No file's name has a slash.
_SIGNS = "-*/^()!@%&"  # With those that Unicode calls symbols, such as + and =.
_QUOTED = 40


@dataclass(frozen=True)
class ListId:
    """What a file records of a list. Only a user's own list has its `words` here."""

    name: str
    count: int
    sha256: str
    words: tuple[str, ...] | None = field(default=None, compare=False, repr=False)


class WordList:
    """Distinct lower-case words in alphabetical order, under a name."""

    def __init__(self, name: str, words: Iterable[str]) -> None:
        self.name = name
        self._members = frozenset(words)
        self.words = tuple(sorted(self._members))

    def __contains__(self, word: str) -> bool:
        return word in self._members

    def __repr__(self) -> str:
        return f"<WordList: {self.name}, {len(self):,} words>"

    def __len__(self) -> int:
        return len(self.words)

    @property
    def length(self) -> int:
        return len(self.words[0])

    @property
    def is_named(self) -> bool:
        """Whether it is one of NAMED_LISTS, perhaps with words added."""
        return split_name(self.name)[0] in NAMED_LISTS

    @cached_property
    def alphabet(self) -> frozenset[str]:
        return frozenset("".join(self.words))

    def plus(self, words: Iterable[str]) -> "WordList":
        """Return it with more words, under a name that says which."""
        new = sorted(set(words) - self._members)
        for word in new:
            if not all(map(is_letter, word)):
                raise InputError(f"can't add {quoted(word)}: it is not a word")
            if len(word) != self.length:
                raise InputError(
                    f"can't add {quoted(word)}: the words of {self.name} have {self.length} letters"
                )
        base, earlier = split_name(self.name)
        return WordList(_joined(base, [*earlier, *new]), [*self.words, *new]) if new else self

    def less(self, other: "WordList") -> "WordList":
        """Return it without another list's words, under a name that says so."""
        if other.words and other.length != self.length:
            raise InputError(
                f"the words of {other.name} have {other.length} letters, "
                f"but those of {self.name} have {self.length}"
            )
        if not (kept := self._members - other._members):
            raise InputError(f"{other.name} excludes every answer of {self.name}")
        if kept == self._members:
            return self
        base, added = split_name(self.name)
        return WordList(_joined(base + LESS + other.name, kept.intersection(added)), kept)

    def without(self, words: "WordList | Iterable[str]") -> "WordList":
        """Return it without these words, under the same name."""
        kept = self._members.difference(words.words if isinstance(words, WordList) else words)
        return self if len(kept) == len(self) else WordList(self.name, kept)

    def starting(self, letter: str) -> "WordList":
        """Return the words that start with this letter, as a list of their own."""
        if len(letter) != 1:
            raise InputError(f"a game starts with one letter, and {quoted(letter)} is not one")
        if not (words := [word for word in self.words if word[0] == letter]):
            raise InputError(f"no word of {self.name} starts with {capitals(letter)}")
        source = source_name(self.name)
        changed = "" if source == self.name else f"-{self.id.sha256[:6]}"  # Added or excluded.
        return WordList(f"{PurePath(source).stem}{changed}-starts-{quote(letter)}", words)

    def truly_named(self, is_guesses: bool, answers: Iterable[str] = ()) -> "WordList":
        """Return it renamed if it has one of our names but other words, and otherwise as it is.

        A guess list may also hold the `answers` and still keep our name.
        """
        base, added = split_name(self.name)
        if self.is_named:
            meant = {*named_lists(base)[is_guesses].words, *added, *answers}
            if meant != self._members.union(answers):
                return WordList(own_name(self.name), self.words)
        return self

    def unaccented(self) -> "WordList":
        words = set(map(without_accents, self.words))
        return WordList(f"{self.name} unaccented", words) if words != self._members else self

    @cached_property
    def id(self) -> ListId:
        text = "".join(f"{word}\n" for word in self.words)
        words = None if self.is_named else self.words
        return ListId(self.name, len(self.words), hashlib.sha256(text.encode()).hexdigest(), words)


def split_name(name: str) -> tuple[str, list[str]]:
    """Return the list that a name starts from, and the words that were added to it.

    >>> split_name("nyt-2026 + aloha,geoid"), split_name("mine.txt")
    (('nyt-2026', ['aloha', 'geoid']), ('mine.txt', []))
    """
    base, _, added = name.partition(_ADDED)
    return base, added.split(",") if added else []


def source_name(name: str) -> str:
    """Return the name that a list had before any words were added to it or taken out."""
    return split_name(name)[0].partition(LESS)[0]


def _joined(base: str, added: Collection[str]) -> str:
    return base + _ADDED + ",".join(sorted(added)) if added else base


@cache
def named_lists(name: str) -> tuple[WordList, WordList]:
    """Return the answers and the guesses that go by this name."""
    if name not in NAMED_LISTS:
        raise InputError(f'there are no lists named "{name}": choose {", ".join(NAMED_LISTS)}')
    answers, guesses = map(_shipped, NAMED_LISTS[name])
    return WordList(name, answers), WordList(name, guesses)


@cache
def named_set(name: str) -> WordList:
    """Return the words of a file in `wordlists/`, such as "common" or "inflected"."""
    return WordList(name, _shipped(f"{name}.txt"))


@cache
def rarity(word: str) -> int:
    """Return how rare a word is, from 0 for one that anyone knows to 15. This breaks ties.

    >>> [rarity(word) for word in ("house", "banks", "carer", "caner", "rhabd")]
    [0, 6, 12, 14, 15]
    """
    answers = (named_lists(name)[0] for name in ("nyt-2026b", "original"))
    lists = named_set("dictionary"), *answers, named_set("common")  # The last counts the most.
    return sum(2**place for place, words in enumerate(lists) if word not in words)


def split_words(texts: Iterable[str]) -> list[str]:
    """Return the words of some arguments, which may have commas or spaces between them."""
    return " ".join(texts).replace(",", " ").split()


def commonest_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (rarity(word), word))


def did_you_mean(typed: str, words: Sequence[str]) -> str:
    """Return the end of a message that suggests the nearest word, if any is near.

    An anagram is the first choice.

    >>> did_you_mean("hosue", ["whose", "house", "nymph"])
    '. Did you mean house?'
    """
    near = difflib.get_close_matches(typed, words, len(words), 0.75)
    best = min(near, key=lambda word: (sorted(word) != sorted(typed), rarity(word)), default=None)
    return f". Did you mean {best}?" if best else ""


def check_member(word: str, guesses: WordList, avoided: WordList) -> None:
    """Refuse a word that is no guess, and suggest one that is near it and is not avoided."""
    if word not in guesses:
        hint = did_you_mean(word, guesses.without(avoided).words)
        raise InputError(f"{quoted(word)} is not in the guess list of {guesses.name}{hint}")


def _shipped(file: str) -> list[str]:
    return (WORDLISTS / file).read_text("utf-8").split()


def some_words(words: Sequence[str], most: int) -> str:
    """Return the first few words, and a count of the rest.

    >>> some_words(["batch", "catch", "hatch"], 2)
    'batch catch and 1 more'
    """
    shown = " ".join(words[:most])
    return f"{shown} and {len(words) - most:,} more" if words[most:] else shown


def make_list(
    name: str, listed: Iterable[tuple[int, str]], line_of: Callable[[int], int] = int
) -> WordList:
    """Return a list of these words, or refuse one that is no word or has another length.

    Each comes with its line, or with a number for which `line_of` finds the line.
    """
    listed = list(islice(listed, limits.WORDS + 1))
    limits.check(name, len(listed), limits.WORDS, "words")
    if not listed:
        raise InputError(f"{name} has no words")
    [(length, _)] = Counter(len(word) for _, word in listed).most_common(1)
    strangers = {char for char in set().union(*(w for _, w in listed)) if not is_letter(char)}
    for i, (line, word) in enumerate(listed):
        if not strangers.isdisjoint(word):
            char = next(char for char in word if char in strangers)
            problem = f'is not a word: "{char}" (U+{ord(char):04X}) can\'t be a letter'
        elif len(word) != length:
            others = f"the words {'before' if i else 'after'} it have {length}"
            problem = f"has {counted(len(word), 'letter')}, but {others}"
        elif not limits.SHORTEST_WORD <= length <= limits.LONGEST_WORD:
            allowed = f"from {limits.SHORTEST_WORD} to {limits.LONGEST_WORD}"
            problem = f"has {counted(len(word), 'letter')}, but a word must have {allowed}"
        else:
            continue
        raise InputError(f"{name}, line {line_of(line)}: {quoted(word)} {problem}")
    return WordList(own_name(name), (word for _, word in listed))


def own_name(name: str, taken: Iterable[str] = NAMED_LISTS) -> str:
    """Return a name for a user's file that can't be taken for one of ours.

    >>> own_name("mine.txt"), own_name("nyt-2026")
    ('mine.txt', './nyt-2026')
    """
    return f"./{name}" if split_name(name)[0] in taken else name


def as_list(name: str, words: WordList | Iterable[str], may_be_empty: bool = False) -> WordList:
    """Return the words that a program gave under this keyword as a list."""
    if isinstance(words, str):
        raise InputError(f"{name} must be a list of words, not one string")
    if isinstance(words, WordList):
        return words
    if may_be_empty and not words:
        return WordList(name, ())
    cleaned = enumerate(map(clean_word, words), 1)
    return make_list(name, ((line, word) for line, word in cleaned if word))


def is_letter(char: str) -> bool:
    """Return whether it can fill a tile. Digits and signs can, but no space or separator."""
    return char in _SIGNS or (
        unicodedata.category(char).startswith(("L", "N", "Sm", "Sc", "So"))
        and char not in "|\ufffd"
    )


def could_be_word(value: object) -> bool:
    word = clean_word(value) if isinstance(value, str) else ""
    is_word_long = limits.SHORTEST_WORD <= len(word) <= limits.LONGEST_WORD
    return is_word_long and (word.isalpha() or all(map(is_letter, word)))


def count_guesses(count: int, kind: str = "") -> str:
    """Return a number of guesses in words.

    >>> count_guesses(1), count_guesses(5, "more ")
    ('1 guess', '5 more guesses')
    """
    return f"{count} {kind}guess{'' if count == 1 else 'es'}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    """Return text from a file in quotes, cut short enough for a message."""
    return f'"{text[:_QUOTED]}..."' if text[_QUOTED:] else f'"{text}"'
