"""What `best` ranks, and by what."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordtree.errors import InputError
from wordtree.model.game import Game
from wordtree.model.sets import SetChoice, chosen_set, read_choice
from wordtree.model.words import WordList, count_guesses


@dataclass(frozen=True)
class Contest:
    """Openings of so many `words` from `among`, but for the `first` word if that is fixed."""

    among: Sequence[str]
    words: int = 1
    first: str | None = None
    fewest_lost: bool = False

    @property
    def size(self) -> int:
        """Return how many openings there are. Two orders of the same words count as one."""
        count = len(self.among)
        return count if self.words == 1 or self.first else count * (count - 1) // 2


def make_contest(
    game: Game,
    words: int | None = None,
    first: str | None = None,
    among: SetChoice | None = None,
    fewest_lost: bool = False,
) -> Contest:
    """Return the contest for a user's choices, and refuse those that can't go together."""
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
    contest = Contest(choices, words, first, fewest_lost)
    if contest.size == 0:
        raise InputError("there are too few words to choose from to make an opening")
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
    """Return the openers to rank, less any that are banned.

    A named set holds the answers, as it does elsewhere. A list is taken as it is.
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
