"""Word lists: the named ones, and a user's."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from wordtree.errors import InputError
from wordtree.files import read_text

DEFAULT_LISTS = "nyt-2026"

# For each name, the files of its answers and its guesses. A named list never changes.
NAMED_LISTS = {
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt-2022": ("nyt-2022-answers.txt", "nyt-guesses.txt"),
    "nyt-2023": ("nyt-2023-answers.txt", "nyt-guesses.txt"),
    "nyt-2026": ("nyt-2026-answers.txt", "nyt-guesses.txt"),
}


@dataclass(frozen=True)
class ListId:
    """What a file records of a list."""

    name: str
    count: int
    sha256: str


class WordList:
    """Distinct lower-case words in alphabetical order, under a name."""

    def __init__(self, name: str, words: Iterable[str]) -> None:
        self.name = name
        self._members = frozenset(words)
        self.words = tuple(sorted(self._members))

    def __contains__(self, word: str) -> bool:
        return word in self._members

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def id(self) -> ListId:
        text = "".join(f"{word}\n" for word in self.words)
        return ListId(self.name, len(self.words), hashlib.sha256(text.encode()).hexdigest())


@cache
def named_lists(name: str) -> tuple[WordList, WordList]:
    """The answers and the guesses that go by this name."""
    if name not in NAMED_LISTS:
        raise InputError(f'there are no lists named "{name}": choose {", ".join(NAMED_LISTS)}')
    package = Path(__file__).parent
    folder = package / "wordlists"  # Installed, the lists are in the package; in a clone, beside.
    folder = folder if folder.is_dir() else package.parent / "wordlists"
    answers, guesses = (read_text(folder / file).split() for file in NAMED_LISTS[name])
    return WordList(name, answers), WordList(name, guesses)


def clean_word(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().lower())


def some_words(words: Sequence[str], most: int) -> str:
    """The first few.

    >>> some_words(["batch", "catch", "hatch"], 2)
    'batch catch and 1 more'
    """
    return " ".join(words[:most]) + f" and {len(words) - most:,} more" * (len(words) > most)


def make_list(name: str, lines: Iterable[str]) -> WordList:
    """A list from one word a line, in any case. Blank lines and `#` comments are skipped."""
    words: list[str] = []
    for number, line in enumerate(lines, 1):
        word = clean_word(line.partition("#")[0])
        if not word:
            continue
        where = f'{name}, line {number}: "{word[:40]}"'
        if not word.isalnum():
            raise InputError(f"{where} is not one word: put one word on each line")
        if words and len(word) != len(words[0]):
            raise InputError(
                f"{where} has {len(word)} letters, but the words before it have {len(words[0])}"
            )
        words.append(word)
    if not words:
        raise InputError(f"{name} has no words")
    return WordList(name, words)


def read_list(path: Path) -> WordList:
    return make_list(path.name, read_text(path).splitlines())
