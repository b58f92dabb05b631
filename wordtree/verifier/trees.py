"""Checking a tree: its replay, and every claim in its file."""

from collections.abc import Iterator
from itertools import zip_longest

from wordtree.model.flat_tree import FlatTree
from wordtree.model.game import Game
from wordtree.model.tree import IMPORTED, MEAN_DECIMALS, Stats, Tree, answers_of
from wordtree.model.words import count_guesses
from wordtree.verifier.replay import Replay
from wordtree.verifier.report import Report, failure


def verify_tree(tree: Tree, game: Game, is_own_game: bool = True) -> Report:
    """Return what a replay finds. In another game than its own, a tree's counts do not apply."""
    errors, absent = [], set[str]()
    if is_own_game and tree.request.strategy == IMPORTED:  # It may hold only some of the games.
        absent = set(game.net.words) - answers_of(tree.root)
    if absent:
        errors.append(
            f"it is incomplete: {len(absent):,} of the {len(game.net):,} answers "
            f"of {game.net.name if game.id.net else game.answers.name} are missing"
        )
    replay = Replay(FlatTree.of(tree.root), game, absent)
    stats, lost, unfound = replay.stats(), replay.late_words(), replay.unfound_words()
    errors += replay.errors(tree.request if is_own_game else None)
    errors += (_late_game(tree, answer, game) for answer in lost)
    if is_own_game:
        errors += _false_request(tree, bool(lost))
        if not unfound:  # Otherwise the figures are wrong for a cause already given.
            errors += _false_stats(tree.stats, stats)
    missed, figures = tuple(sorted(unfound + lost)), (stats.total, stats.worst)
    net_worst = int(replay.turns.max())
    return Report(tuple(errors), *figures, missed, tuple(lost), net_worst, weight=game.total_weight)


def _late_game(tree: Tree, answer: str, game: Game) -> str:
    moves = tree.play(answer)
    problem = f"takes {len(moves)} guesses, but the limit is {game.max_guesses}"
    return failure(answer, moves[:-1], answer, problem)


def _false_request(tree: Tree, loses: bool) -> Iterator[str]:
    if tree.stats.optimal and tree.request.strategy != "optimal":
        yield f'stats says that the tree is optimal, but its strategy is "{tree.request.strategy}"'
    elif tree.stats.optimal and loses:
        yield "stats says that the tree is optimal, but it loses games"
    for pin in tree.request.pins:
        if tree.guess_after(pin.after) != pin.play:
            yield f'the tree does not follow its pin "{pin}"'


def _false_stats(claimed: Stats, real: Stats) -> Iterator[str]:
    if claimed.total != real.total:
        yield f"stats gives a total of {claimed.total}, but it is {real.total}"
    if claimed.weight != real.weight:
        yield f"stats gives a weight of {claimed.weight}, but it is {real.weight}"
    if round(claimed.mean, MEAN_DECIMALS) != real.mean:
        yield f"stats gives a mean of {claimed.mean}, but it is {real.mean}"
    if claimed.worst != real.worst:
        yield f"stats gives a worst case of {claimed.worst}, but it is {real.worst}"
    counts = zip_longest(claimed.histogram, real.histogram, fillvalue=0)
    for guesses, (said, found) in enumerate(counts, 1):
        if said != found:
            games = f"{said} games of {count_guesses(guesses)}"
            yield f"stats gives a histogram with {games}, but there are {found}"
