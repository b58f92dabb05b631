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

LetterColumns = NDArray[np.uint8]
Colours = NDArray[np.uint8]
Places = NDArray[np.intp]
Games = list[tuple[LetterColumns, Colours]]  # The moves so far. Each column is a word still sought.

_GREY, _GREEN = 0, 2  # Yellow is 1, as True is.


def is_surely_valid(tree: Tree, game: Game) -> bool:
    """Yes only for a tree that `verify` finds valid, and for each such tree that a batch makes."""
    request = Request((tree.root.guess,), strategy="optimal" if tree.stats.optimal else "any")
    if (tree.game, tree.request) != (game.id.for_trees(), request):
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
        self._net = np.array([self._number[word] for word in game.net.words])
        self._is_answer, self._in_net, self._in_vocabulary = (
            np.array([word in words for word in guesses])
            for words in (game.answers, game.net, game.vocabulary)
        )

    def histogram(self, tree: Tree) -> list[int] | None:
        """The answers that are found at each guess, or None if anything is wrong."""
        nodes, words, histogram = [tree.root], self._net, list[int]()
        at = np.zeros_like(words)  # The node that each word has reached.
        moves: Games = []
        while nodes and len(histogram) < self._game.max_guesses:
            counts = np.bincount(at, minlength=len(nodes))
            if not counts.all() or counts.tolist() != [node.left for node in nodes]:
                return None
            played = np.array([self._number[node.guess] for node in nodes])[at]
            guesses = self._letters.take(played, axis=1)
            if moves and not (self._are_legal(guesses, moves) and self._may_choose(played, moves)):
                return None
            missed = np.flatnonzero(played != words)
            histogram.append(int(self._is_answer[words[played == words]].sum()))
            moves.append((guesses, _colours(guesses, self._letters.take(words, axis=1))))
            moves = _some(moves, missed)
            size, code = len(self._code), self._code
            branches = [n * size + code[key] for n, node in enumerate(nodes) for key in node.then]
            taken = at[missed] * size + _codes(moves[-1][1])
            if (found := _places(taken, np.array(branches, np.intp))) is None:
                return None
            nodes = [child for node in nodes for child in node.then.values()]
            words, at = words[missed], found
        return None if nodes else np.trim_zeros(histogram, "b")

    def _may_choose(self, played: Places, moves: Games) -> bool:
        """A word outside the vocabulary must be one of the net that fits."""
        others = np.flatnonzero(~self._in_vocabulary[played])
        return not len(others) or (
            bool(self._in_net[played[others]].all())
            and _fit(self._letters.take(played[others], axis=1), _some(moves, others))
        )

    def _are_legal(self, guesses: LetterColumns, moves: Games) -> bool:
        if self._game.mode == "ultra":
            return _fit(guesses, moves)
        return self._game.mode == "normal" or _use_hints(guesses, *moves[-1])


@lru_cache(maxsize=1)
def _replay_of(game: Game) -> _Replay:
    return _Replay(game)


def _copies(
    letters: LetterColumns, words: LetterColumns, counted: NDArray[np.bool_]
) -> LetterColumns:
    """For each of the letters, how many of the counted places of its word have it."""
    copies: LetterColumns = ((letters[:, None] == words) & counted).sum(axis=1, dtype=np.uint8)
    return copies


def _colours(guesses: LetterColumns, answers: LetterColumns) -> Colours:
    """Greens first; then, from the left, yellow while the answer has an unmatched copy."""
    is_open = guesses != answers
    is_before = np.tri(len(guesses), k=-1, dtype=np.bool_)[:, :, None]
    is_yellow = _copies(guesses, guesses, is_open & is_before) < _copies(guesses, answers, is_open)
    return np.where(is_open, is_yellow, np.uint8(_GREEN))


def _some(moves: Games, columns: Places) -> Games:
    return [
        (words.take(columns, axis=1), colours.take(columns, axis=1)) for words, colours in moves
    ]


def _fit(words: LetterColumns, moves: Games) -> bool:
    return all((_colours(earlier, words) == colours).all() for earlier, colours in moves)


def _use_hints(guesses: LetterColumns, last: LetterColumns, colours: Colours) -> bool:
    """Hard mode: the greens stay, and a letter is played as often as it was green or yellow."""
    shown, played = _copies(last, last, colours != _GREY), _copies(last, guesses, np.array(True))
    return bool((shown <= played).all() and (guesses == last)[colours == _GREEN].all())


def _codes(colours: Colours) -> Places:
    return np.asarray(np.ravel_multi_index(tuple(colours), (3,) * len(colours)))


def _places(wanted: Places, held: Places) -> Places | None:
    """Where each wanted number is among those held, or None if one is not."""
    order = np.argsort(held)
    ordered = np.append(held[order], -1)
    places = np.searchsorted(ordered[:-1], wanted)
    return order[places] if (ordered[places] == wanted).all() else None
