"""Replaying a tree: every answer, and every claim in the file."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from wordtree.model.game import Game, count_guesses
from wordtree.model.rules import Move, buckets_of
from wordtree.model.tree import IMPORTED, MEAN_DECIMALS, Node, Stats, Tree, answers_of
from wordtree.verifier.report import (
    Report,
    failure,
    false_lists,
    game_text,
    is_on_other_lists,
    why_not_chosen,
    why_unplayable,
)


def verify_tree(tree: Tree, game: Game) -> Report:
    played = game.id.for_trees()
    replay = _Replay(tree, game, check_claims=not is_on_other_lists(tree.game, played))
    errors, answers = replay.errors, game.net.words
    if replay.check_claims:  # A wrong list comes first, as it is the cause of what follows.
        errors += false_lists(tree.game, played)
    if replay.check_claims and tree.request.strategy == IMPORTED:
        answers = replay.leave_out_missing(tree.root)
    if answers:
        replay.play(tree.root, answers, ())
    stats = Stats.of(replay.histogram, optimal=False)
    if replay.check_claims:
        errors += _false_request(tree)
        if not replay.missed:  # Otherwise the figures are wrong for a cause already given.
            errors += _false_stats(tree.stats, stats)
    missed, lost = sorted(replay.missed + replay.lost), sorted(replay.lost)
    return Report(
        tuple(errors), stats.total, stats.worst, tuple(missed), tuple(lost), replay.net_worst
    )


class _Replay:
    """Answers that have had the same patterns so far are played together."""

    def __init__(self, tree: Tree, game: Game, check_claims: bool) -> None:
        self.game, self.opening, self.check_claims = game, tree.request.opening, check_claims
        self.errors: list[str] = []
        self.missed: list[str] = []  # Never found,
        self.lost: list[str] = []  # and found late.
        self.histogram: list[int] = []
        self.pins, self.net_worst = tree.request.pins, 0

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

    def play(self, node: Node, answers: Sequence[str], moves: tuple[Move, ...]) -> None:
        guess = node.guess
        if problem := why_unplayable(guess, moves, self.game):
            self._fail(answers[0], moves, guess, problem)
            if guess not in self.game.guesses:
                self.missed += answers
                return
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
        self.net_worst = max(self.net_worst, guesses)
        if answer in self.game.answers:
            self.histogram += [0] * (guesses - len(self.histogram))
            self.histogram[guesses - 1] += 1
        if guesses > limit:
            self.lost.append(answer)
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
        if len(moves) >= len(self.opening):
            if unwanted := why_not_chosen(node.guess, moves, self.game, self.pins):
                self._fail(answers[0], moves, node.guess, unwanted)
        elif node.guess != self.opening[len(moves)]:
            problem = f"the request's opening plays {self.opening[len(moves)]} here"
            self._fail(answers[0], moves, node.guess, problem)
        for pattern in node.then:
            if pattern not in buckets:
                branch = game_text(moves, str(Move(node.guess, pattern)))
                self.errors.append(f"no answer reaches the branch {branch}")

    def _fail(self, answer: str, moves: tuple[Move, ...], last: str, problem: str) -> None:
        self.errors.append(failure(answer, moves, last, problem))


def _plays_last_answer(node: Node, answers: list[str]) -> bool:
    """Most nodes do, and need no other check: the answer is a legal guess in every mode."""
    return node.left == len(answers) == 1 and node.guess == answers[0] and not node.then


def _false_request(tree: Tree) -> Iterator[str]:
    if tree.stats.optimal and tree.request.strategy != "optimal":
        yield f'stats says that the tree is optimal, but its strategy is "{tree.request.strategy}"'
    for pin in tree.request.pins:
        if tree.guess_after(pin.after) != pin.play:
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
