"""Which openings `best_openers` is asked to rank. That is checked before any engine starts."""

import math
from pathlib import Path

from wordtree.errors import InputError
from wordtree.formats.text.files import FileName, check_writable
from wordtree.model.game import Game
from wordtree.model.sets import SetChoice, chosen_set, read_choice
from wordtree.model.words import WordList, count_guesses


class Contest:
    """The arguments of `Solver.best_openers`. To make one is to check them."""

    def __init__(
        self,
        game: Game,
        top: int = 1,
        words: int | None = None,
        first: str | None = None,
        among: SetChoice | None = None,
        fewest_lost: bool = False,
        minutes: float = math.inf,
        proof: FileName | None = None,
    ) -> None:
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
        self.game, self.top, self.words, self.first = game, top, words, first
        self.fewest_lost, self.minutes, self.proof = fewest_lost, minutes, proof
        self.among = [word for word in _choices(game, among) if word != first]
        if self.size == 0:
            raise InputError("there are too few words to choose from to make an opening")
        if top < 1:
            raise InputError("the number of openers must be 1 or more")
        if proof is not None:
            is_every_opener = words == 1 and self.among == _choices(game, None)
            if not is_every_opener or fewest_lost or minutes < math.inf:
                raise InputError(
                    "--proof is of every single opener, so it conflicts with --words 2, --first, "
                    "--among, --fewest-lost and --minutes"
                )
            check_writable(Path(proof))

    @property
    def size(self) -> int:
        """The number of openings to rank. Two orders of the same words count as one."""
        count = len(self.among)
        return count if self.words == 1 or self.first else count * (count - 1) // 2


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
    """Return the words that an opening may be made of, without any that are banned.

    A named set also takes in all the answers, while a user's list is taken as it is.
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
