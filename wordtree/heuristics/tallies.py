"""The first look at a game: how each opener splits the answers, and which letters they have."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from wordtree.model.position import start_of

if TYPE_CHECKING:
    from wordtree.heuristics.player import Player


class LetterTally(NamedTuple):
    letter: str
    answers: int
    by_place: list[int]


def openers_by_split(player: Player, by: str, top: int) -> list[tuple[str, float]]:
    """The best openers by a measure of `Splits`, with their values."""
    measures = player.splits.best(start_of(player.game), by, len(player.game.guesses))
    ranked = sorted(measures, key=lambda word: (measures[word], word))
    return [(word, player.splits.value_of(measures[word], by)) for word in ranked[:top]]


def letter_tallies(player: Player) -> list[LetterTally]:
    """The commonest letter first."""
    anywhere, in_place = player.letters.count(player.game.answers.words)
    tallies = map(LetterTally, player.letters.alphabet, anywhere.tolist(), in_place.T.tolist())
    return sorted(tallies, key=lambda tally: -tally.answers)
