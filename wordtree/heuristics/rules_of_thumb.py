"""The rules of thumb. Each is a function from a position to a guess: see `docs/strategies.md`."""

import random
from collections.abc import Callable

from wordtree.errors import InputError
from wordtree.heuristics.letters import Numbers
from wordtree.heuristics.player import Player
from wordtree.heuristics.splits import best_split
from wordtree.model.position import Position
from wordtree.model.rules import capitals
from wordtree.model.words import quoted

Rule = Callable[[Player, Position], str]

_INFORMATION_OPENER = "irate"
_FREQUENCY_OPENERS = 64
_ELIMINATORS = ("xylic", "waqfs", "vozhd", "brung", "kempt")  # Every letter but J.


def halving(player: Player, at: Position) -> str:
    """Return the guess whose letters come closest to being in half of the answers each."""
    points = _smaller_side(player.letters.count(at.answers).anywhere, at)
    if len(at.answers) <= 2 or not points.any():
        return at.answers[0]
    return player.letters.best(player.legal(at), each=0, first=points)


def positional(player: Player, at: Position) -> str:
    """Return the answer that would get the most colour, at two for a green and one for a yellow."""
    if len(at.answers) <= 2:
        return at.answers[0]
    anywhere, in_place = player.letters.count(at.answers)
    answers = player.letters.numbers(at.answers)
    return player.letters.best(answers, each=2 * in_place, first=anywhere - in_place)


def information(player: Player, at: Position) -> str:
    """Return the guess that `halving` would, but with each letter's place counted too."""
    if len(at.answers) <= 2:
        return at.answers[0]
    if not at.after and _INFORMATION_OPENER in player.game.guesses:
        return _INFORMATION_OPENER
    anywhere, in_place = (_smaller_side(count, at) for count in player.letters.count(at.answers))
    return player.letters.best(player.legal(at), each=in_place, first=anywhere)


def minimax(player: Player, at: Position) -> str:
    """Return the guess whose largest bucket is the smallest."""
    return at.answers[0] if len(at.answers) <= 2 else best_split(player.engine, at, "worst")


def entropy(player: Player, at: Position) -> str:
    """Return the guess whose pattern tells the most, in bits. Either of two answers tells all."""
    return at.answers[0] if len(at.answers) <= 2 else best_split(player.engine, at, "entropy")


def frequency(player: Player, at: Position) -> str:
    """Return the commonest word that fits, as a person might who has not seen the answer list."""
    frequencies = player.frequencies
    if not at.after:
        return random.Random(player.seed).choice(frequency_openers(player))
    return max(player.fitting(at.after), key=frequencies.__getitem__)


def elimination(player: Player, at: Position) -> str:
    """Return the next of five fixed words that try 25 letters, and then an answer that fits."""
    game = player.game
    if game.mode != "normal":
        raise InputError(
            f"the strategy elimination ignores hints, so it can't play {game.mode} mode"
        )
    if lacking := [word for word in _ELIMINATORS if word not in game.guesses]:
        raise InputError(
            f"the strategy elimination plays {capitals(lacking[0])}, "
            f"which is not in the guess list of {game.guesses.name}"
        )
    played = {move.guess for move in at.after}
    return next((word for word in _ELIMINATORS if word not in played), at.answers[0])


RULES: dict[str, Rule] = {
    rule.__name__: rule
    for rule in (halving, positional, information, minimax, entropy, frequency, elimination)
}


def rule_named(name: str) -> Rule:
    if name not in RULES:
        raise InputError(f"there is no strategy {quoted(name)}: choose {', '.join(RULES)}")
    return RULES[name]


def frequency_openers(player: Player) -> list[str]:
    """Return the answers with no repeated letter that would get the most greens."""
    answers, letters = player.game.answers.words, player.letters
    plain = [word for word in answers if len(set(word)) == len(word)] or answers
    greens = letters.score(letters.numbers(plain), each=letters.count(answers).in_place, first=0)
    return [plain[i] for i in (-greens).argsort(kind="stable")[:_FREQUENCY_OPENERS]]


def _smaller_side(counts: Numbers, at: Position) -> Numbers:
    """Return how many answers each fact is sure to rule out, given how many have it."""
    return counts.clip(max=len(at.answers) - counts)
