"""Replaying a tree on whole arrays of answers at once, a guess at a time.

The verifier holds the interpreter for longer than many searches take, and a batch's threads would
queue for it. This makes the same checks, with none of the engine's code, but says only yes or no.
In an array of words or of colours, each column is one and each row is a place.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from wordtree.model.game import Game
from wordtree.model.rules import GREEN, GREY, YELLOW
from wordtree.model.tree import Request, Stats, Tree

Letters = NDArray[np.uint8]
Colours = NDArray[np.uint8]
Numbers = NDArray[np.intp]

_GREY, _GREEN = 0, 2  # Yellow is 1, as True is.


def is_surely_valid(tree: Tree, game: Game) -> bool:
    """Yes only for a tree that `verify` finds valid, and for each such tree of one opener."""
    request = Request((tree.root.guess,), strategy="optimal" if tree.stats.optimal else "any")
    if (tree.game, tree.request) != (game.id, request):
        return False
    try:
        histogram = _replay_of(game).histogram(tree)
    except KeyError:  # A word that is no guess, or a key that is no pattern.
        return False
    return histogram is not None and tree.stats == Stats.of(histogram, tree.stats.optimal)


class _Replay:
    def __init__(self, game: Game) -> None:
        self._game, guesses = game, game.guesses.words
        self._number = {word: number for number, word in enumerate(guesses)}
        characters = np.array(guesses).view(np.uint32)
        letters = np.unique(characters, return_inverse=True)[1].astype(np.uint8)
        self._letters = letters.reshape(len(guesses), -1).T.copy()
        patterns = product((GREY, YELLOW, GREEN), repeat=len(self._letters))
        self._code = {"".join(pattern): code for code, pattern in enumerate(patterns)}
        self._answers = np.array([self._number[word] for word in game.answers.words])

    def histogram(self, tree: Tree) -> list[int] | None:
        """The games that end at each guess, or None if anything is wrong."""
        nodes, words, histogram = [tree.root], self._answers, list[int]()
        at = np.zeros_like(words)  # The node that each word has reached.
        moves: list[tuple[Letters, Colours]] = []  # For each word, its game so far.
        while nodes and len(histogram) < self._game.max_guesses:
            counts = np.bincount(at, minlength=len(nodes))
            if not counts.all() or counts.tolist() != [node.left for node in nodes]:
                return None
            played = np.array([self._number[node.guess] for node in nodes])[at]
            guesses = self._letters.take(played, axis=1)
            if not self._are_legal(guesses, moves):
                return None
            missed = np.flatnonzero(played != words)
            histogram.append(len(words) - len(missed))
            moves.append((guesses, _colours(guesses, self._letters.take(words, axis=1))))
            moves = [(g.take(missed, axis=1), c.take(missed, axis=1)) for g, c in moves]
            size, code = len(self._code), self._code
            branches = [n * size + code[key] for n, node in enumerate(nodes) for key in node.then]
            taken = at[missed] * size + _codes(moves[-1][1])
            if (found := _places(taken, np.array(branches, np.intp))) is None:
                return None
            nodes = [child for node in nodes for child in node.then.values()]
            words, at = words[missed], found
        return None if nodes else histogram

    def _are_legal(self, guesses: Letters, moves: list[tuple[Letters, Colours]]) -> bool:
        if self._game.mode == "ultra":
            return all((_colours(earlier, guesses) == colours).all() for earlier, colours in moves)
        return self._game.mode == "normal" or not moves or _use_hints(guesses, *moves[-1])


@lru_cache(maxsize=1)
def _replay_of(game: Game) -> _Replay:
    return _Replay(game)


def _copies(letters: Letters, words: Letters, counted: NDArray[np.bool_]) -> Letters:
    """For each of the letters, how many of the counted places of its word have it."""
    copies: Letters = ((letters[:, None] == words) & counted).sum(axis=1, dtype=np.uint8)
    return copies


def _colours(guesses: Letters, answers: Letters) -> Colours:
    """Greens first; then, from the left, yellow while the answer has an unmatched copy."""
    is_open = guesses != answers
    is_before = np.tri(len(guesses), k=-1, dtype=np.bool_)[:, :, None]
    is_yellow = _copies(guesses, guesses, is_open & is_before) < _copies(guesses, answers, is_open)
    return np.where(is_open, is_yellow, np.uint8(_GREEN))


def _use_hints(guesses: Letters, last: Letters, colours: Colours) -> bool:
    """Hard mode: the greens stay, and a letter is played as often as it was green or yellow."""
    shown, played = _copies(last, last, colours != _GREY), _copies(last, guesses, np.array(True))
    return bool((shown <= played).all() and (guesses == last)[colours == _GREEN].all())


def _codes(colours: Colours) -> Numbers:
    return np.asarray(np.ravel_multi_index(tuple(colours), (3,) * len(colours)))


def _places(wanted: Numbers, held: Numbers) -> Numbers | None:
    """Where each wanted number is among those held, or None if one is not."""
    order = np.argsort(held)
    ordered = np.append(held[order], -1)
    places = np.searchsorted(ordered[:-1], wanted)
    return order[places] if (ordered[places] == wanted).all() else None
