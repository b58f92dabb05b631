"""Rules of thumb beside an optimal tree, and the answers that give each the most trouble."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordtree.errors import InputError, Note
from wordtree.heuristics.player import Player
from wordtree.heuristics.rule_trees import tree_of
from wordtree.model.rules import capitals
from wordtree.model.traps import traps_of
from wordtree.model.tree import Tree, games_of
from wordtree.progress import Progress, no_progress
from wordtree.solving.engines import Engine
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.search import rank_openers
from wordtree.solving.trees import optimal_tree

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
    """Return the optimal tree, then the rules' by total. A rule that can't play gets a note."""
    trees = []
    for name in names:
        try:
            trees.append(tree_of(name, player))
        except InputError as error:
            note(f"{name} is left out, as {error}")
    trees.sort(key=lambda tree: (tree.stats.total, tree.request.strategy))
    return [*_optimal_tree(player.engine, opener, note, progress), *trees]


def _optimal_tree(engine: Engine, opener: str | None, note: Note, progress: Progress) -> list[Tree]:
    """Return the tree of this opener or of the best of a few likely ones, or none if they lose."""
    openers = [opener] if opener else engine.openers_by_promise()[:_OPENERS_IF_THOSE_LOSE]
    for start in range(0, len(openers), OPENERS_TRIED):
        contest = Contest(engine.game, among=openers[start : start + OPENERS_TRIED])
        if ranking := rank_openers(engine, contest, progress):
            return [optimal_tree(engine, ranking[0].opener, no_progress)]
    tried = f"{capitals(opener)} loses" if opener else f"the {len(openers)} likeliest openers lose"
    note(f"there is no optimal tree to compare with, as {tried}")
    return []


def games_won(trees: Sequence[Tree]) -> list[list[int]]:
    """Return each tree's histogram without its lost games, all of one length."""
    length = min(trees[0].game.max_guesses, max(tree.stats.worst for tree in trees))
    return [[*tree.stats.histogram, *[0] * length][:length] for tree in trees]


def hardest_answers(tree: Tree, count: int) -> Iterator[Hardest]:
    """Yield the longest games. Of an answer's traps, each has the one with most of its guesses."""
    games = sorted(games_of(tree.root), key=lambda game: (-len(game.moves), game.answer))
    traps = traps_of(sorted(game.answer for game in games))
    for game in games[:count]:
        sizes = (
            (len(set(game.guesses) & set(words)), len(words), trap)
            for trap, words in traps.items()
            if len(words) > 1 and game.answer in words
        )
        *_, trap = max(sizes, default=(0, 0, ""))
        yield Hardest(game.answer, game.guesses, trap or None, traps.get(trap, []))
