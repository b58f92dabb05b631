"""Playing every word of the net through a tree, and checking each node that is reached."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtree.model.flat_tree import FlatTree, Ints, shared_by_trees
from wordtree.model.game import Game
from wordtree.model.patterns import Letters, letters_of, pattern_number, pattern_numbers
from wordtree.model.rules import Move, pattern_of
from wordtree.model.tree import Request, Stats
from wordtree.verifier.report import failure, why_not_chosen, why_unplayable


class _Words(NamedTuple):
    """A game's rules as arrays. The first three are by a tree's words, and the rest by the net."""

    is_guess: NDArray[np.bool_]
    in_vocabulary: NDArray[np.bool_]
    letters: Letters
    net_letters: Letters
    weights: Ints


@shared_by_trees
def _words_of(game: Game, words: tuple[str, ...]) -> _Words:
    net, length = game.net.words, game.net.length
    return _Words(
        np.array([word in game.guesses for word in words]),
        np.array([word in game.vocabulary for word in words]),
        letters_of((word if word in game.guesses else net[0] for word in words), length),
        letters_of(net, length),
        np.array([game.weight(word) for word in net]),
    )


class Replay:
    """The games of the net's words, less those `left_out`. They are played a turn at a time."""

    def __init__(self, tree: FlatTree, game: Game, left_out: Container[str] = ()) -> None:
        self._tree, self._game, self._words = tree, game, _words_of(game, tree.words)
        self._has_real_guess = self._words.is_guess[tree.guess]
        # For each word of the net, the guesses that find it, or 0 if it is never found.
        self.turns = np.zeros(len(game.net), np.int64)
        # For each node: how many words reach it, the first of them, and whether it finds one.
        self._arrivals, self._first = np.zeros((2, len(tree)), np.int64)
        self._finds = np.zeros(len(tree), np.bool_)
        self._stranded: list[tuple[int, int]] = []  # A node, and a word that it has no branch for.
        answers = np.arange(len(game.net))
        if left_out:
            answers = answers[[word not in left_out for word in game.net.words]]
        self._play(answers)

    def stats(self, optimal: bool = False) -> Stats:
        """Return the figures of the answers that are found."""
        weights = self._words.weights
        games = np.bincount(self.turns[weights > 0])[1:]
        weight_by_turn = np.bincount(self.turns, weights)[1:].astype(np.int64)
        return Stats.of(games.tolist(), weight_by_turn.tolist(), optimal)

    def late_words(self) -> list[str]:
        return self._net_words(self.turns > self._game.max_guesses)

    def unfound_words(self) -> list[str]:
        return self._net_words(self.turns == 0)

    def errors(self, request: Request | None) -> list[str]:
        """Return what is wrong at each node. With no `request`, only the rules of play count."""
        found = [*self._node_errors(request), *self._missing_branches()]
        found += self._spare_branches() if request else ()
        return [error for _, error in sorted(found, key=lambda pair: pair[0])]

    def _play(self, answers: Ints) -> None:
        tree, words, length = self._tree, self._words, self._game.net.length
        all_green, stride = 3**length - 1, 3**length + 1
        # A branch is looked up by a key that is made of its parent's row and its pattern.
        numbers = np.array([pattern_number(text, length) for text in tree.patterns])
        keys = tree.parent * stride + numbers[tree.pattern]
        keys[0] = len(tree) * stride  # The root is no branch. Its key ends every search.
        by_key = keys.argsort()
        keys, rows, turn = keys[by_key], np.zeros_like(answers), 0
        while len(answers):
            turn += 1
            self._arrivals += np.bincount(rows, minlength=len(tree))
            self._first[rows[::-1]] = answers[::-1]
            can_play = self._has_real_guess[rows]
            guesses = words.letters.take(tree.guess[rows], axis=1)
            patterns = pattern_numbers(guesses, words.net_letters.take(answers, axis=1))
            is_found = can_play & (patterns == all_green)
            self.turns[answers[is_found]], self._finds[rows[is_found]] = turn, True

            goes_on = np.flatnonzero(can_play & ~is_found)
            wanted, answers = rows[goes_on] * stride + patterns[goes_on], answers[goes_on]
            nearest = keys.searchsorted(wanted)
            has_branch = keys[nearest] == wanted
            stranded = rows[goes_on[~has_branch]].tolist(), answers[~has_branch].tolist()
            self._stranded += zip(*stranded, strict=True)
            rows, answers = by_key[nearest[has_branch]], answers[has_branch]

    def _node_errors(self, request: Request | None) -> Iterator[tuple[int, str]]:
        """Yield each node's problems with its row. Only the nodes that may have any are looked at.

        A guess that finds a word of the net fits the moves before it. So it is legal in every mode,
        and a search may choose it. In normal mode that is true of the whole vocabulary too.
        """
        tree, game = self._tree, self._game
        is_sound = self._finds | (self._words.in_vocabulary[tree.guess] & (game.mode == "normal"))
        if request:
            is_sound &= (tree.left == self._arrivals) & (tree.depth >= len(request.opening))
        for row in np.flatnonzero(~is_sound & (self._arrivals > 0)).tolist():
            guess, moves = tree.guess_at(row), tree.moves_to(row)
            problems = [why_unplayable(guess, moves, game)]
            if request and guess in game.guesses:
                problems += self._false_count(row), self._unwanted(guess, moves, request)
            for problem in filter(None, problems):
                yield row, failure(game.net.words[self._first[row]], moves, guess, problem)

    def _false_count(self, row: int) -> str | None:
        said, found = self._tree.left[row], self._arrivals[row]
        return None if said == found else f"left is {said}, but should be {found}"

    def _unwanted(self, guess: str, moves: tuple[Move, ...], request: Request) -> str | None:
        """Return why the request does not allow this guess here, if it does not."""
        if wanted := request.opening_guess(moves, self._game.mode):
            return None if guess == wanted else f"the request's opening plays {wanted} here"
        if self._game.may_choose(guess, moves):
            return None
        return why_not_chosen(guess, moves, self._game, request.pins)

    def _missing_branches(self) -> Iterator[tuple[int, str]]:
        for row, number in self._stranded:
            guess, answer = self._tree.guess_at(row), self._game.net.words[number]
            moves = *self._tree.moves_to(row), Move(guess, pattern_of(guess, answer))
            yield row, failure(answer, moves, "?", "the tree has no next guess")

    def _spare_branches(self) -> Iterator[tuple[int, str]]:
        tree, is_played = self._tree, self._has_real_guess & (self._arrivals > 0)
        for row in np.flatnonzero(is_played[tree.parent] & (self._arrivals == 0)).tolist():
            branch = " ".join(map(str, tree.moves_to(row)))
            yield int(tree.parent[row]), f"no answer reaches the branch {branch}"

    def _net_words(self, flags: NDArray[np.bool_]) -> list[str]:
        return [self._game.net.words[number] for number in np.flatnonzero(flags).tolist()]
