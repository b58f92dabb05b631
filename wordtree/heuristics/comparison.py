"""Rules of thumb beside an optimal tree, and the answers that give each the most trouble."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordtree.errors import InputError, Note
from wordtree.heuristics.following import tree_of
from wordtree.model.opening import forced_moves
from wordtree.model.rules import capitals
from wordtree.model.tree import Request, Tree, games_of
from wordtree.progress import Progress
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.search import rank_openers
from wordtree.solving.trees import solve_forced

if TYPE_CHECKING:
    from wordtree.engine import Engine
    from wordtree.heuristics.player import Player

OPENERS_TRIED = 20
_OPENERS_IF_THOSE_LOSE = 400


class Hardest(NamedTuple):
    """An answer, its game, and the trap behind it, such as "_atch", if there is one."""

    answer: str
    guesses: list[str]
    trap: str | None
    trap_answers: list[str]


def compared_trees(
    names: Iterable[str], player: Player, opener: str | None, note: Note, progress: Progress
) -> list[Tree]:
    """The optimal tree, then the rules' trees by their totals. One that can't play gets a note."""
    trees = []
    for name in names:
        try:
            trees.append(tree_of(name, player))
        except InputError as error:
            note(f"{name} is left out, as {error}")
    trees.sort(key=lambda tree: (tree.stats.total, tree.request.strategy))
    return [*_optimal_tree(player.open_engine(), opener, note, progress), *trees]


def _optimal_tree(engine: Engine, opener: str | None, note: Note, progress: Progress) -> list[Tree]:
    """For this opener, or for the best of a few promising ones. None if they lose."""
    openers = [opener] if opener else engine.openers_by_promise()[:_OPENERS_IF_THOSE_LOSE]
    for start in range(0, len(openers), OPENERS_TRIED):
        contest = Contest(openers[start : start + OPENERS_TRIED])
        for best, _ in rank_openers(engine, 1, progress, contest):
            request = Request((best,))
            tree = solve_forced(engine, request, forced_moves(engine.game, request)).tree
            return [tree] if tree else []
    tried = f"{capitals(opener)} loses" if opener else f"the {len(openers)} likeliest openers lose"
    note(f"there is no optimal tree to compare with, as {tried}")
    return []


def games_won(trees: Sequence[Tree]) -> list[list[int]]:
    """Each tree's histogram without its lost games, all of one length."""
    length = min(trees[0].game.max_guesses, max(tree.stats.worst for tree in trees))
    return [[*tree.stats.histogram, *[0] * length][:length] for tree in trees]


def hardest_answers(tree: Tree, count: int) -> Iterator[Hardest]:
    """The longest games. Of an answer's traps, take the one with the most of its guesses."""
    games = sorted(games_of(tree.root), key=lambda game: (-len(game.moves), game.answer))
    traps = defaultdict(list)
    for answer in sorted(game.answer for game in games):
        for trap in _blanked(answer):
            traps[trap].append(answer)
    for game in games[:count]:
        sizes = (
            (len(set(game.guesses) & set(traps[trap])), len(traps[trap]), trap)
            for trap in _blanked(game.answer)
            if len(traps[trap]) > 1
        )
        *_, trap = max(sizes, default=(0, 0, ""))
        yield Hardest(game.answer, game.guesses, trap or None, traps[trap])


def _blanked(word: str) -> Sequence[str]:
    """The traps that a word could be in.

    >>> _blanked("cat")
    ['_at', 'c_t', 'ca_']
    """
    return [f"{word[:place]}_{word[place + 1 :]}" for place in range(len(word))]
