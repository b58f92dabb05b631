"""Words as the engine sees them: numbered, and described by their features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtree.engine.runtime.structs import IndexRows, IntRows, ShortRows

_LONGEST_SUMMED = 8  # Longer words have too many patterns to go through them all.


def pattern_count(length: int) -> int:
    """Return how many values `pattern_terms` can sum to, or 0 if the words are too long for it."""
    return 3**length if length <= _LONGEST_SUMMED else 0


def bitsets(flags: ShortRows, chunks: int) -> IntRows:
    """Return each row of flags as a bitset of this many chunks."""
    padded = np.zeros((len(flags), 64 * chunks), np.bool_)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, axis=1, bitorder="little").view(np.int64)


def _numbered(values: NDArray[Any]) -> IndexRows:
    """Return the values numbered 0, 1, 2 and so on, with the same number for the same value."""
    return np.unique(values, return_inverse=True)[1].reshape(values.shape).astype(np.uint32)


class Spelling:
    """The letters of words of one length, and what follows from them."""

    def __init__(self, words: Sequence[str]) -> None:
        code_points = np.array(words).view(np.uint32).reshape(len(words), -1)
        self.letters = _numbered(code_points).astype(np.int64)
        self.length = length = self.letters.shape[1]
        self.same = self.letters[:, :, None] == self.letters[:, None, :]
        self.copies_before = np.tril(self.same, -1).sum(axis=2)
        # The place features of a word, then its count features.
        kinds = np.hstack([np.indices(self.letters.shape)[1], length + self.copies_before])
        self.features = _numbered(np.tile(self.letters, 2) * 2 * length + kinds)
        self.feature_count = int(self.features.max()) + 1

    def pattern_terms(self, stride: int) -> ShortRows:
        """Return a term for each feature and guess. An answer's terms sum to the pattern's number.

        Each distinct letter of the guess is one digit. For a letter that it has r times, the digit
        is the number of copies found, plus r times the binary number that marks the green ones. It
        takes at most r * 2**r + 1 <= 3**r values, so the sum is below 3**length.

        For words that are too long, a term says only whether the guess has the feature.
        """
        terms = np.zeros((self.feature_count, stride), np.uint16)
        guesses = np.arange(len(self.letters))[:, None]
        if not pattern_count(self.length):
            terms[self.features, guesses] = 1
            return terms
        copies = self.same.sum(axis=2)
        radix = np.where(self.copies_before == 0, copies * 2**copies + 1, 1)
        unit = np.take_along_axis(radix.cumprod(axis=1) // radix, self.same.argmax(axis=2), axis=1)
        terms[self.features, guesses] = np.hstack([unit * copies << self.copies_before, unit])
        return terms

    def traps(self, row_count: int) -> IndexRows:
        """Return a number for each row and place, shared by the words that differ only there."""
        digits = (self.letters[:row_count] + 1).astype(np.uint8)
        blanked = digits[:, None, :] * ~np.eye(self.length, dtype=np.bool_)
        spelt = np.ascontiguousarray(blanked[:, :, ::-1]).view(f"S{self.length}")
        return _numbered(spelt[:, :, 0])
