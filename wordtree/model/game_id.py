"""What a file records of a game, and how a result names that game to a player."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wordtree.model.options import DEFAULT_MAX_GUESSES
from wordtree.model.rules import Mode, capitals
from wordtree.model.sets import SET_NAMES
from wordtree.model.weights import LIKELY, LIKELY_WITH_PAST, WeightsId
from wordtree.model.words import (
    NAMED_LISTS,
    REAL_LISTS,
    ListId,
    count_guesses,
    counted,
    named_lists,
    source_name,
    split_name,
)

_ADDED_SHOWN = 3
_SET_LABELS = {"net": "net", "vocabulary": "vocabulary", "free": "free set"}


@dataclass(frozen=True)
class GameId:
    """A set is None if it adds nothing: see `docs/formats.md`."""

    mode: Mode
    max_guesses: int
    answers: ListId
    guesses: ListId
    net: ListId | None = None
    vocabulary: ListId | None = None  # Before the words of `ban` and `avoid` are taken out.
    free: ListId | None = None
    ban: tuple[str, ...] = ()
    ignore_accents: bool = False
    weights: WeightsId | None = None
    avoid: ListId | None = None  # The offensive words, which only the real game leaves out.
    slips: float = 0
    habit: bool = False

    @property
    def lists(self) -> str:
        return " with ".join(dict.fromkeys([self.answers.name, self.guesses.name]))

    @property
    def is_real(self) -> bool:
        """Whether it is the real game, perhaps with answers added or excluded."""
        source = source_name(self.answers.name)
        return bool(self.avoid) and source == split_name(self.guesses.name)[0] == REAL_LISTS

    @property
    def sets(self) -> dict[str, ListId]:
        """Those of the net, the vocabulary and the free set that are recorded, by their kind."""
        sets = {"net": self.net, "vocabulary": self.vocabulary, "free": self.free}
        return {kind: words for kind, words in sets.items() if words}

    @property
    def total_weight(self) -> int:
        return self.weights.total if self.weights else self.answers.count

    @property
    def limits_guesses(self) -> bool:
        """Whether the user's vocabulary or ban keeps the search from some guesses."""
        return bool(self.vocabulary or self.ban)

    @property
    def rules(self) -> tuple[object, ...]:
        """All that decides a result, whatever the lists are called.

        Stored batches hold a hash of this, so a rule that is off must add nothing to it.
        """
        sets = [(kind, words.sha256) for kind, words in self.sets.items()]
        lists = self.answers.sha256, self.guesses.sha256
        optional = {
            "weights": self.weights and self.weights.sha256,
            "avoid": self.avoid and self.avoid.sha256,
            "slips": self.slips,
            "habit": self.habit,
        }
        chosen = [(rule, value) for rule, value in optional.items() if value]
        return self.mode, self.max_guesses, *lists, *sets, *self.ban, *chosen

    def has_rules_of(self, other: "GameId") -> bool:
        return self.rules == other.rules

    def for_trees(self) -> "GameId":
        """Return it without the rules for free picks, since a tree leaves the player none."""
        return replace(self, free=None, slips=0, habit=False)

    def __str__(self) -> str:
        """Name the game in a player's words. Anything that is not ours is given by its size."""
        parts = [self._lists_text(), f"{self.mode} mode"]
        if not self.is_real or self.max_guesses != DEFAULT_MAX_GUESSES:
            parts.append(count_guesses(self.max_guesses))
        return ", ".join([*parts, *self._sets_text(), *self._chances_text()])

    def _lists_text(self) -> str:
        (base, added), guesses = split_name(self.answers.name), split_name(self.guesses.name)[0]
        more = ", ".join(added) if len(added) <= _ADDED_SHOWN else f"{len(added):,} more answers"
        plus = f" plus {more}" if added else ""
        if self.is_real and base != REAL_LISTS:
            return f"the real game on {counted(self.answers.count, 'answer')}"
        if self.is_real:
            return f"the real game{plus}"
        if base in NAMED_LISTS and base == guesses:
            return f"the plain game on {base}{plus}"
        own_answers = f"its own {counted(self.answers.count, 'answer')}"
        answers = f"the answers of {base}{plus}" if base in NAMED_LISTS else own_answers
        if guesses in NAMED_LISTS and self.guesses.sha256 == named_lists(guesses)[1].id.sha256:
            return f"{answers} with the guesses of {guesses}"
        own = "its own " if base in NAMED_LISTS else ""
        first_letters = {word[:1] for word in self.guesses.words or ()}
        starts = f" that start with {capitals(*first_letters)}" if len(first_letters) == 1 else ""
        return f"{answers} among {own}{counted(self.guesses.count, 'word')}{starts}"

    def _sets_text(self) -> Iterator[str]:
        if self.is_real and not self.net:
            yield "listed answers only"
        for kind, words in self.sets.items():
            # On a user's own guess list, one of our sets is cut down to other words than it has.
            is_ours = words.name in SET_NAMES and split_name(self.guesses.name)[0] in NAMED_LISTS
            if not is_ours:
                yield f"its own {_SET_LABELS[kind]} of {counted(words.count, 'word')}"
            elif not (self.is_real and (kind, words.name) == ("net", "plausible")):
                yield f"{_SET_LABELS[kind]} {words.name}"
        if self.ban:
            yield f"{len(self.ban):,} banned"
        if self.avoid and not self.is_real:
            yield "no offensive words"

    def _chances_text(self) -> Iterator[str]:
        if not self.weights:
            yield from ["all answers alike"] if self.is_real else []
        elif self.weights.name == LIKELY_WITH_PAST:
            yield "weights fitted to its own history"
        elif self.weights.name != LIKELY:
            yield f"its own weights that sum to {self.weights.total:,}"
        elif not self.is_real:
            yield f"weights {LIKELY}"
        if self.slips:
            yield f"{100 * self.slips:g}% slips"
        if self.habit:
            yield "with the habit"
