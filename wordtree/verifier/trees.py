"""Replaying a tree: every answer, and every claim in the file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from wordtree.model.game import Game
from wordtree.model.patterns import patterns_of
from wordtree.model.rules import Move
from wordtree.model.tree import IMPORTED, MEAN_DECIMALS, Node, Stats, Tree, answers_of
from wordtree.model.words import count_guesses
from wordtree.verifier.report import Report, failure, game_text, why_not_chosen, why_unplayable

_Reached = tuple[Node, Sequence[str], tuple[Move, ...]]  # With its answers, and the moves so far.


def verify_tree(tree: Tree, game: Game, is_own_game: bool = True) -> Report:
    """In another game than its own it must still win legally, but its counts do not apply."""
    replay = _Replay(tree, game, check_claims=is_own_game)
    errors, answers = replay.errors, game.net.words
    if is_own_game and tree.request.strategy == IMPORTED:
        answers = replay.leave_out_missing(tree.root)
    if answers:
        replay.play(tree.root, answers)
    net_worst = max((turn + 1 for turn, words in replay.found.items() if words), default=0)
    stats = Stats.of((replay.found[turn] for turn in range(net_worst)), game)
    lost = sorted(w for turn in range(game.max_guesses, net_worst) for w in replay.found[turn])
    errors += (_late_game(tree, answer, game) for answer in lost)
    if is_own_game:
        errors += _false_request(tree, bool(lost))
        if not replay.missed:  # Otherwise the figures are wrong for a cause already given.
            errors += _false_stats(tree.stats, stats)
    missed, figures = tuple(sorted(replay.missed + lost)), (stats.total, stats.worst)
    return Report(tuple(errors), *figures, missed, tuple(lost), net_worst, weight=game.total_weight)


class _Replay:
    """Answers that have had the same patterns so far are played together."""

    def __init__(self, tree: Tree, game: Game, check_claims: bool) -> None:
        self.game, self.request, self.check_claims = game, tree.request, check_claims
        self.errors: list[str] = []
        self.missed: list[str] = []  # The answers that are never found.
        self.found = defaultdict[int, list[str]](list)  # The others, by the misses before them.

    def leave_out_missing(self, root: Node) -> tuple[str, ...]:
        """The answers that have a game. Another program's file often holds only some."""
        listed, held = self.game.net, answers_of(root)
        self.missed += (answer for answer in listed.words if answer not in held)
        if self.missed:
            self.errors.append(
                f"it is incomplete: {len(self.missed):,} of the {len(listed):,} answers "
                f"of {listed.name if self.game.id.net else self.game.answers.name} are missing"
            )
        return tuple(answer for answer in listed.words if answer in held)

    def play(self, root: Node, answers: Sequence[str]) -> None:
        """A turn at a time, so that all of a turn's patterns are worked out at once."""
        turn: list[_Reached] = [(root, answers, ())]
        while turn := [reached for reached in turn if self._can_go_on(*reached)]:
            guesses = "".join([node.guess * len(left) for node, left, _ in turn])
            words = "".join(["".join(left) for _, left, _ in turn])
            patterns = iter(patterns_of(guesses, words, len(answers[0])))
            turn = [after for reached in turn for after in self._split(*reached, patterns)]

    def _can_go_on(self, node: Node, answers: Sequence[str], moves: tuple[Move, ...]) -> bool:
        if problem := why_unplayable(node.guess, moves, self.game):
            self._fail(answers[0], moves, node.guess, problem)
            if node.guess not in self.game.guesses:
                self.missed += answers
                return False
        return True

    def _split(
        self, node: Node, answers: Sequence[str], moves: tuple[Move, ...], patterns: Iterator[str]
    ) -> Iterator[_Reached]:
        """Take the answers' patterns, and give the nodes that are still to be played."""
        guess, turn = node.guess, len(moves)
        buckets: dict[str, list[str]] = {}
        for answer, pattern in zip(answers, patterns, strict=False):
            if answer == guess:
                self.found[turn].append(guess)
            else:
                buckets.setdefault(pattern, []).append(answer)
        if self.check_claims:
            self._check_claims(node, answers, moves, buckets)
        found_next, is_past_opening = self.found[turn + 1], turn + 1 >= len(self.request.opening)
        for pattern, bucket in buckets.items():
            child = node.then.get(pattern)
            if child is None:
                self.missed += bucket
                after = (*moves, Move(guess, pattern))
                for answer in bucket:
                    self._fail(answer, after, "?", "the tree has no next guess")
            elif child.left == 1 and bucket == [child.guess] and is_past_opening and not child.then:
                # Most nodes play the last answer, which is a legal guess in every mode.
                found_next += bucket
            else:
                yield child, bucket, (*moves, Move(guess, pattern))

    def _check_claims(
        self,
        node: Node,
        answers: Sequence[str],
        moves: tuple[Move, ...],
        buckets: dict[str, list[str]],
    ) -> None:
        if node.left != len(answers):
            problem = f"left is {node.left}, but should be {len(answers)}"
            self._fail(answers[0], moves, node.guess, problem)
        if not (opening_guess := self.request.opening_guess(moves, self.game.mode)):
            if not self.game.may_choose(node.guess, moves) and (
                unwanted := why_not_chosen(node.guess, moves, self.game, self.request.pins)
            ):
                self._fail(answers[0], moves, node.guess, unwanted)
        elif node.guess != opening_guess:
            problem = f"the request's opening plays {opening_guess} here"
            self._fail(answers[0], moves, node.guess, problem)
        if node.then.keys() != buckets.keys():
            for pattern in sorted(node.then.keys() - buckets.keys()):
                branch = game_text(moves, str(Move(node.guess, pattern)))
                self.errors.append(f"no answer reaches the branch {branch}")

    def _fail(self, answer: str, moves: tuple[Move, ...], last: str, problem: str) -> None:
        self.errors.append(failure(answer, moves, last, problem))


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
