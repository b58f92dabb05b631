"""Checking a tree by playing every answer through it.

This shares no code with the engine, so that a fault in one can't hide in the other. It checks
that a tree wins and that its figures are true. It can't check that no better tree exists.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from wordtree.errors import InputError
from wordtree.game import Game, count_guesses
from wordtree.rules import Move, broken_rule, buckets_of
from wordtree.tree import MEAN_DECIMALS, Node, Stats, Tree
from wordtree.words import NAMED_LISTS, ListId, named_lists


@dataclass(frozen=True)
class Report:
    """What the replay found. `total` and `worst` count the games that the tree finishes."""

    errors: tuple[str, ...]
    total: int
    worst: int
    missed: tuple[str, ...]  # The answers that it finds late or never.

    @property
    def valid(self) -> bool:
        return not self.errors


def verify(tree: Tree, game: Game | None = None) -> Report:
    """Replay a tree in its own game, or in this one.

    On other lists than its own, a tree must still win legally, but its counts do not apply.
    """
    game = game or _named_game(tree)
    replay = _Replay(tree, game, check_claims=not is_on_other_lists(tree, game))
    replay.play(tree.root, game.answers.words, ())
    stats = Stats.of(replay.histogram, optimal=False)
    errors = replay.errors
    if replay.check_claims:
        errors += _false_lists(tree, game)
        errors += _false_request(tree)
        if not replay.missed:  # Otherwise the figures are wrong for a cause already given.
            errors += _false_stats(tree.stats, stats)
    return Report(tuple(errors), stats.total, stats.worst, tuple(sorted(replay.missed)))


def is_on_other_lists(tree: Tree, game: Game) -> bool:
    """A list with the name of the tree's own but other words is no other list: it is an error."""
    pairs = (tree.game.answers, game.answers.id), (tree.game.guesses, game.guesses.id)
    return any(own.name != given.name and own.sha256 != given.sha256 for own, given in pairs)


def _named_game(tree: Tree) -> Game:
    answers, guesses = tree.game.answers.name, tree.game.guesses.name
    for name in (answers, guesses):
        if name not in NAMED_LISTS:
            raise InputError(f'the tree was made with the list "{name}": pass a game that has it')
    return Game(
        answers,
        guesses=named_lists(guesses)[1],
        mode=tree.game.mode,
        max_guesses=tree.game.max_guesses,
    )


class _Replay:
    """Answers that have had the same patterns so far are played together."""

    def __init__(self, tree: Tree, game: Game, check_claims: bool) -> None:
        self.game, self.opening, self.check_claims = game, tree.request.opening, check_claims
        self.errors: list[str] = []
        self.missed: list[str] = []
        self.histogram: list[int] = []

    def play(self, node: Node, answers: Sequence[str], moves: tuple[Move, ...]) -> None:
        guess = node.guess
        if guess not in self.game.guesses:
            self._fail(answers[0], moves, guess, f"{guess} is not in the guess list")
            self.missed += answers
            return
        if broken := broken_rule(guess, moves, self.game.mode):
            problem = f"{guess} is illegal in {self.game.mode} mode, as {broken}"
            self._fail(answers[0], moves, guess, problem)
        if guess in answers:
            self._count_game(guess, moves)
        buckets = buckets_of(guess, answers)
        if self.check_claims:
            self._check_claims(node, answers, moves, buckets)
        for pattern, bucket in buckets.items():
            child, after = node.then.get(pattern), (*moves, Move(guess, pattern))
            if child is None:
                self.missed += bucket
                for answer in bucket:
                    self._fail(answer, after, "?", "the tree has no next guess")
            elif len(after) >= len(self.opening) and _plays_last_answer(child, bucket):
                self._count_game(child.guess, after)
            else:
                self.play(child, bucket, after)

    def _count_game(self, answer: str, moves: tuple[Move, ...]) -> None:
        guesses, limit = len(moves) + 1, self.game.max_guesses
        while len(self.histogram) < guesses:
            self.histogram.append(0)
        self.histogram[guesses - 1] += 1
        if guesses > limit:
            self.missed.append(answer)
            self._fail(answer, moves, answer, f"takes {guesses} guesses, but the limit is {limit}")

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
        if len(moves) < len(self.opening) and node.guess != self.opening[len(moves)]:
            problem = f"the request's opening plays {self.opening[len(moves)]} here"
            self._fail(answers[0], moves, node.guess, problem)
        for pattern in node.then:
            if pattern not in buckets:
                branch = _game_text(moves, str(Move(node.guess, pattern)))
                self.errors.append(f"no answer reaches the branch {branch}")

    def _fail(self, answer: str, moves: tuple[Move, ...], last: str, problem: str) -> None:
        self.errors.append(f"{answer.upper()}: {problem}. Its game: {_game_text(moves, last)}")


def _plays_last_answer(node: Node, answers: list[str]) -> bool:
    """Most nodes do, and need no other check: the answer is a legal guess in every mode."""
    return node.left == len(answers) == 1 and node.guess == answers[0] and not node.then


def _game_text(moves: tuple[Move, ...], last: str) -> str:
    return " ".join([*map(str, moves), last])


def _false_lists(tree: Tree, game: Game) -> Iterator[str]:
    def differences(kind: str, claimed: ListId, real: ListId) -> Iterator[str]:
        if claimed.count != real.count:
            yield f"the tree counts {claimed.count} {kind}, but {real.name} has {real.count}"
        if claimed.sha256 != real.sha256:
            yield f"the tree's sha256 of its {kind} is not that of {real.name}"

    yield from differences("answers", tree.game.answers, game.answers.id)
    yield from differences("guesses", tree.game.guesses, game.guesses.id)


def _false_request(tree: Tree) -> Iterator[str]:
    if tree.stats.optimal and tree.request.strategy == "any":
        yield 'stats says that the tree is optimal, but its strategy is "any"'
    for pin in tree.request.pins:
        node: Node | None = tree.root
        for move in pin.after:
            node = node.then.get(move.pattern) if node and node.guess == move.guess else None
        if node is None or node.guess != pin.play:
            yield f'the tree does not follow its pin "{pin}"'


def _false_stats(claimed: Stats, real: Stats) -> Iterator[str]:
    if claimed.total != real.total:
        yield f"stats gives a total of {claimed.total}, but it is {real.total}"
    if round(claimed.mean, MEAN_DECIMALS) != real.mean:
        yield f"stats gives a mean of {claimed.mean}, but it is {real.mean}"
    if claimed.worst != real.worst:
        yield f"stats gives a worst case of {claimed.worst}, but it is {real.worst}"
    counts = zip_longest(claimed.histogram, real.histogram, fillvalue=0)
    for guesses, (said, found) in enumerate(counts, 1):
        if said != found:
            games = f"{said} games of {count_guesses(guesses)}"
            yield f"stats gives a histogram with {games}, but there are {found}"
