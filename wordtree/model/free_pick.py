"""The free pick: what a player does where a sheet names no word, and what that does to a streak.

The player draws evenly from the words of the free set that fit. With the *habit*, they draw only
from the best of those words. With the chance `game.slips` the pick is a *slip*, which uses a turn
and tells nothing, so they pick again. The verifier has its own copy of these rules.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from wordtree.model.game import Game
from wordtree.model.position import Position, is_won, start_of
from wordtree.model.rules import Move, pattern_of
from wordtree.model.words import named_set

STREAK_DAYS = 500
_VOWELS = frozenset("aeiou")


def streak(risk: float) -> float:
    """Return the chance of winning on 500 days in a row, if this share of games is lost.

    >>> round(streak(1 / 170), 3)
    0.052
    """
    return (1 - risk) ** STREAK_DAYS


def pick_rank(game: Game, word: str) -> int:
    """Return a number that is highest for the words that the player prefers.

    The habit prefers any word to a plural or a past tense, and then more different consonants.
    """
    if not game.habit:
        return 0
    return len(set(word) - _VOWELS) + (len(word) + 1) * (word not in named_set("inflected"))


def picks(game: Game, at: Position) -> Sequence[str]:
    """Return the words that the player draws from here, each with the same chance."""
    ranks = {word: pick_rank(game, word) for word in at.choices}
    best = max(ranks.values(), default=0)
    return [word for word, rank in ranks.items() if rank == best]


def example_game(
    game: Game, guess_after: Callable[[tuple[Move, ...]], str | None], answer: str
) -> tuple[Move, ...]:
    """Return the moves of one game of a strategy, which is played until it finds the answer.

    Each free pick is the first that may be the answer, if any is. None is a slip.
    """
    game.check_answer(answer)
    at = start_of(game, free_play=True)
    while not is_won(at.after):
        guess = guess_after(at.after) or min(
            picks(game, at), key=lambda word: (word not in game.net, word in game.avoided)
        )
        at = at.then(Move(guess, pattern_of(guess, answer)))
    return at.after


def chances_of_overrun(slips: float, most_picks: int) -> Iterator[list[float]]:
    """Yield a list for 0 turns to spare, then for 1, and so on without end.

    Item k is the chance that the slips before k good picks take more turns than can be spared.

    >>> from itertools import islice
    >>> list(islice(chances_of_overrun(0.5, 2), 2))
    [[0.0, 0.5, 0.75], [0.0, 0.25, 0.5]]
    """
    chances = [1.0] * (most_picks + 1)
    while True:
        # A slip leaves as many picks to make and a turn less. A good pick leaves one pick less.
        after_a_slip = (slips * chance for chance in chances[1:])
        chances = list(accumulate(after_a_slip, lambda k, s: s + (1 - slips) * k, initial=0.0))
        yield chances
