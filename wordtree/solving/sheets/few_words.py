"""Choosing among equally small sheets: one with few different words, and common ones.

This is a set cover, found by local search. It proves nothing.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordtree.model.rules import Move
from wordtree.model.tree import Pin
from wordtree.model.words import rarity
from wordtree.solving.losses.hitting_set import Words, fewest_and_commonest

_TRIES_PER_ENTRY, _MOST_TRIES = 100, 3000
_MOST_DROPPED = 4


class Option(NamedTuple):
    """One way to win a position: an entry with any one of these words, then the entries `below`.

    If there are no words, the pick is left free.
    """

    words: Words
    below: tuple[Need, ...]


class Need(NamedTuple):
    """A position that needs so many `entries` to be safe, and some options that have that many."""

    after: tuple[Move, ...]
    entries: int
    options: tuple[Option, ...]
    answers: Sequence[str] = ()  # A word among these is preferred, as it may be the answer.


def choose_entries(needs: Sequence[Need], given: Words) -> list[Pin]:
    """Return the entries for all these positions, with few different words beyond the `given` ones.

    The search repeatedly drops a few words and finds others to replace them. It keeps each change
    that is no worse.
    """
    rng = random.Random(0)
    ties = [(option.words, need) for top in needs for need in _walk(top) for option in need.options]
    fitting = {word for words, need in ties for word in words.intersection(need.answers)}
    ranked = sorted(Words().union(*dict(ties)), key=lambda w: (rarity(w), w not in fitting, w))
    order = {word: i for i, word in enumerate(ranked)}

    def completed(kept: Words) -> Words:
        """Return these words and enough others, chosen greedily, to meet every need."""
        lacking = [tied for need in needs for tied in _lacking(need, kept | given, rng)]
        rng.shuffle(lacking)
        while lacking:
            shared = lacking[0]
            for tied in lacking:
                shared = shared & tied or shared
            word = min(shared, key=order.__getitem__)
            kept, lacking = kept | {word}, [tied for tied in lacking if word not in tied]
        return kept

    best = completed(Words())
    for _ in range(min(_TRIES_PER_ENTRY * sum(need.entries for need in needs), _MOST_TRIES)):
        dropped = rng.sample(sorted(best), min(rng.randint(1, _MOST_DROPPED), len(best)))
        best = min(completed(best.difference(dropped)), best, key=fewest_and_commonest)
    return [entry for need in needs for entry in _entries(need, best | given)]


def _walk(need: Need) -> Iterator[Need]:
    """Yield a need and every need below it."""
    yield need
    for option in need.options:
        for below in option.below:
            yield from _walk(below)


def _serves(option: Option, words: Words) -> bool:
    """Return whether these words can fill the option's entry and every entry below it."""
    return not _lacks_a_word(option, words) and all(_is_met(b, words) for b in option.below)


def _lacks_a_word(option: Option, words: Words) -> bool:
    """Return whether the option is an entry that none of these words can fill."""
    return bool(option.words) and option.words.isdisjoint(words)


def _is_met(need: Need, words: Words) -> bool:
    """Return whether these words can fill all the entries of at least one of the need's options."""
    return any(_serves(option, words) for option in need.options)


def _lacking(need: Need, words: Words, rng: random.Random) -> list[Words]:
    """Return a set of candidate words for each entry of the need that `words` can't fill.

    Of the need's options it takes one that lacks few words, with some randomness in the choice.
    """
    if _is_met(need, words):
        return []
    ways = [
        [ties for below in option.below for ties in _lacking(below, words, rng)]
        + ([option.words] if _lacks_a_word(option, words) else [])
        for option in need.options
    ]
    return min(ways, key=lambda way: len(way) + 2 * rng.random())


def _entries(need: Need, words: Words) -> Iterator[Pin]:
    """Yield all the entries of the need's first option that these words can fill."""
    option = next(option for option in need.options if _serves(option, words))
    if served := option.words & words:
        yield Pin(need.after, min(served, key=lambda w: (w not in need.answers, rarity(w), w)))
    for below in option.below:
        yield from _entries(below, words)
