"""Which openings `best_openers` is asked to rank. That is checked before any engine starts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.text.files import FileName, check_writable
from wordtree.model.game import Game
from wordtree.model.sets import SetChoice, chosen_set, read_choice
from wordtree.model.words import WordList, count_guesses


@dataclass(frozen=True)
class Contest:
    """The arguments of `Solver.best_openers`, with `among` as the words to choose from."""

    game: Game
    among: Sequence[str]
    top: int = 1
    words: int = 1
    first: str | None = None
    fewest_lost: bool = False
    minutes: float = math.inf
    proof: FileName | None = None

    @property
    def size(self) -> int:
        """The number of openings to rank. Two orders of the same words count as one."""
        count = len(self.among)
        return count if self.words == 1 or self.first else count * (count - 1) // 2


def make_contest(
    game: Game,
    top: int = 1,
    words: int | None = None,
    first: str | None = None,
    among: SetChoice | None = None,
    fewest_lost: bool = False,
    minutes: float = math.inf,
    proof: FileName | None = None,
) -> Contest:
    """Return the `Contest` for these arguments, or refuse those that can't go together."""
    if words is None:
        words = 1 if first is None else 2
    if words not in (1, 2):
        raise InputError("the best opening can be found for 1 word or for 2")
    if first is not None:
        if words == 1:
            raise InputError("--first conflicts with --words 1")
        game.check_guess(first := game.spelt(first))
    if words == 2:
        _check_pairs(game, first, fewest_lost)
    choices = [word for word in _choices(game, among) if word != first]
    contest = Contest(game, choices, top, words, first, fewest_lost, minutes, proof)
    if contest.size == 0:
        raise InputError("there are too few words to choose from to make an opening")
    if top < 1:
        raise InputError("the number of openers must be 1 or more")
    if proof is not None:
        if contest != Contest(game, _choices(game, None), top, proof=proof):
            raise InputError(
                "--proof is of every single opener, so it conflicts with --words 2, --first, "
                "--among, --fewest-lost and --minutes"
            )
        check_writable(Path(proof))
    return contest


def _check_pairs(game: Game, first: str | None, fewest_lost: bool) -> None:
    if fewest_lost:
        raise InputError("--fewest-lost ranks single openers, and not openings of two words")
    if game.mode != "normal" and first is None:
        raise InputError(
            f"in {game.mode} mode, an opening of two words needs --first: the second words are "
            "then ranked, each played wherever it is legal"
        )
    if game.max_guesses < 2:
        limit = count_guesses(game.max_guesses)
        raise InputError(f"the opening has 2 words, but the limit is {limit}")


def _choices(game: Game, among: SetChoice | None) -> list[str]:
    """Return the words that an opening may be made of, less any that are banned.

    A set that is given by its name also has all the answers. A list has only its own words.
    """
    if among is None:
        return list(game.vocabulary.words)
    if isinstance(among, str) and "," in among:
        among = among.split(",")
    choice, least = read_choice("openers", among), game.answers
    if isinstance(choice, WordList):
        choice = least = WordList(choice.name, map(game.spelt, choice.words))
    words = chosen_set(choice, least, game.guesses, game.avoided).words
    return [word for word in words if word not in game.banned]
