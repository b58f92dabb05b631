"""From the options that a user gave to the parts of a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Number
from typing import Any, cast

from wordtree import limits
from wordtree.errors import InputError, Note
from wordtree.model.forecast import forecast
from wordtree.model.game_id import GameId
from wordtree.model.history import (
    History,
    as_date,
    as_history,
    before,
    checked_history,
    shipped_history,
)
from wordtree.model.options import REAL, GameOptions, Words, default_options, is_real
from wordtree.model.rules import MODES, Mode, spelt
from wordtree.model.sets import chosen_set, read_choice, set_id
from wordtree.model.weights import (
    EARLIER_FORECAST,
    EQUAL,
    LIKELY,
    LIKELY_WITH_PAST,
    OWN_WEIGHTS,
    Figures,
    WeightsId,
    whole_weights,
)
from wordtree.model.words import (
    REAL_LISTS,
    WordList,
    as_list,
    check_member,
    named_lists,
    named_set,
    quoted,
    some_words,
    split_name,
)

_NO_WORDS = WordList("no words", ())
_ADDED_SHOWN = 10

Options = dict[str, Any]
"""A `GameOptions` once `_cleaned` has read it: its lists are `WordList`s, and nothing is None."""


@dataclass(frozen=True)
class GameParts:
    """All that a game is. Two games are equal if a file would record the same of them."""

    id: GameId
    mode: Mode = field(compare=False)
    max_guesses: int = field(compare=False)
    ignore_accents: bool = field(compare=False)
    slips: float = field(compare=False)  # The chance that a free pick is wasted.
    habit: bool = field(compare=False)  # Whether free picks follow the habit.
    answers: WordList = field(compare=False)
    guesses: WordList = field(compare=False)
    net: WordList = field(compare=False)
    free: WordList = field(compare=False)
    vocabulary: WordList = field(compare=False)
    unbanned: WordList = field(compare=False)  # The vocabulary with its banned and avoided words.
    banned: WordList = field(compare=False)  # Every word of the user's ban.
    avoided: WordList = field(compare=False)  # These are never chosen or listed, but are legal.
    weights: Mapping[str, int] = field(compare=False)  # Of the answers.
    history: History = field(compare=False)  # What the weights were fitted to, if they were.
    notes: tuple[str, ...] = field(compare=False)  # One for each choice made for the user.
    options: GameOptions = field(compare=False)  # Those that were given, without the defaults.


def make_game(given: GameOptions) -> GameParts:
    """Return the game that these options describe, or refuse them."""
    cleaned, notes = _cleaned(given), list[str]()
    answers, guesses, past = _lists(cleaned, notes.append)
    purpose = cleaned.get("purpose", "search")
    options: Options = {**default_options(is_real(given), purpose, guesses.is_named), **cleaned}
    if "starts" in options:
        answers, guesses = _starting(answers, guesses, options)
    _check_rules(options)
    _check_size(answers, guesses)  # This comes before any work is spent on the sets.

    offensive = named_set("offensive") if options["avoid_offensive"] else None
    avoided = offensive.without(answers) if offensive else _NO_WORDS
    net_choice, ban = options["net"], options.get("ban", [])
    net = chosen_set(net_choice, answers, guesses, avoided)
    avoided = avoided.without(net)

    # A history of the user's own asks for the forecast, also on the plain game.
    weights_choice = (
        LIKELY if "past" in cleaned and "weights" not in cleaned else options["weights"]
    )
    is_fitted = weights_choice == LIKELY
    history = [*before(shipped_history(), cleaned.get("date")), *past] if is_fitted else []
    figures = _forecast(answers, history) if is_fitted else _own_figures(weights_choice, answers)
    weights = whole_weights(figures, answers.words, notes.append)
    if figures and (weightless := [word for word in answers.words if word not in weights]):
        answers = answers.less(WordList(figures.name, weightless))  # They stay in the net.
        if len(chosen_set(net_choice, answers, guesses, avoided)) < len(net):
            net = net_choice = WordList(f"{net.name}+weightless", net.words)

    guesses = _naming_former_answers(guesses, answers)
    free = chosen_set(options["free"], net, guesses)
    _check_size(free, guesses)
    # A person need not learn an obscure answer, so a sheet's vocabulary does not take them in.
    holds_answers = not purpose.endswith("sheet") or options["vocabulary"] == "answers"
    unbanned = chosen_set(options["vocabulary"], answers if holds_answers else _NO_WORDS, guesses)
    for word in ban:
        check_member(word, guesses, avoided)
    rules = {name: options[name] for name in ("mode", "max_guesses", "slips", "habit")}
    rules["ignore_accents"] = options.get("ignore_accents", False)
    game_id = GameId(
        **rules,
        answers=answers.id,
        guesses=guesses.id,
        net=set_id(net, net_choice, answers),
        vocabulary=set_id(unbanned, options["vocabulary"], guesses),
        free=set_id(free, options["free"], net),
        ban=tuple(word for word in ban if word in unbanned or word in net),
        weights=figures and WeightsId.of(figures.name, list(weights.values())),
        avoid=replace(offensive.id, words=None) if offensive else None,
    )
    return GameParts(
        game_id,
        **rules,
        answers=answers,
        guesses=guesses,
        net=net,
        free=free,
        vocabulary=unbanned.without([*ban, *avoided.words]),
        unbanned=unbanned,
        banned=WordList("the ban", ban),
        avoided=avoided,
        weights=weights,
        history=history,
        notes=tuple(notes),
        options=cast(GameOptions, cleaned),
    )


def _cleaned(given: GameOptions) -> Options:
    """Return the options that are not None, with each word spelt as the game spells it."""
    if unknown := given.keys() - GameOptions.__optional_keys__:
        raise TypeError(f"a game has no option {min(unknown)!r}")
    bare = given.get("ignore_accents", False)

    def listed(name: str, words: Words) -> WordList:
        own = as_list(name, words, may_be_empty=name == "excluded")
        return own.unaccented() if bare else own

    def word_set(words: Iterable[str]) -> list[str]:
        items = words.split(",") if isinstance(words, str) else words
        return sorted({spelt(word, bare) for word in items})

    def chosen(kind: str, choice: Words) -> str | WordList:
        read = read_choice(kind, choice)
        return read if isinstance(read, str) else listed(kind, read)

    readers: Options = {
        "answers": lambda words: listed("answers", words),
        "guesses": lambda words: listed("guesses", words),
        "exclude": lambda words: listed("excluded", words),
        "add": word_set,
        "ban": word_set,
        "net": lambda choice: chosen("net", choice),
        "vocabulary": lambda choice: chosen("vocabulary", choice),
        "free": lambda choice: chosen("free set", choice),
        "weights": lambda weights: _read_weights(weights, bare),
        "past": lambda past: [day._replace(word=spelt(day.word, bare)) for day in as_history(past)],
        "starts": lambda letter: spelt(letter, bare),
        "date": as_date,
    }
    values = ((name, value) for name, value in given.items() if value is not None)
    values = (item for item in values if item != ("lists", REAL))
    return {name: readers[name](value) if name in readers else value for name, value in values}


def _read_weights(weights: str | Figures | Mapping[str, float], bare: bool) -> str | Figures:
    if isinstance(weights, str):
        return weights
    if not isinstance(weights, Figures | Mapping):
        raise InputError(f"weights must map words to numbers, and not be {weights!r:.60}")
    name, by_word = weights if isinstance(weights, Figures) else (OWN_WEIGHTS, weights)
    summed: dict[str, float] = {}
    for word, figure in by_word.items():  # Words that differ only by accents may be one.
        if not isinstance(figure, Number):
            raise InputError(f"{name}: the weight of {quoted(word)} is not a number")
        summed[spelt(word, bare)] = summed.get(spelt(word, bare), 0) + figure
    return Figures(name, summed)


def _lists(options: Options, note: Note) -> tuple[WordList, WordList, History]:
    """Return the answers, the guesses, and the days of the user's history that count."""
    listed, named_guesses = named_lists(options.get("lists", REAL_LISTS))
    if "answers" in options:
        listed = options["answers"].truly_named(is_guesses=False)
    answers = listed.plus(added := options.get("add", ()))
    if "guesses" in options:
        guesses = _with_answers(options["guesses"].truly_named(True, answers.words), answers)
    elif listed.length == named_guesses.length and listed.alphabet <= named_guesses.alphabet:
        guesses = _with_answers(named_guesses, answers)
    else:
        guesses = answers
    excluded = options.get("exclude", _NO_WORDS)
    if (rest := listed.less(excluded)) is not listed:
        answers = rest.plus(added)
    elif excluded.words:
        note(f"no word of {excluded.name} is an answer, so none is excluded")

    past = before(checked_history(options.get("past", ()), guesses, note), options.get("date"))
    if new := sorted({day.word for day in past if day.word not in answers} - {*excluded.words}):
        note(f"the history adds to the answers: {some_words(new, _ADDED_SHOWN)}")
    return answers.plus(new), guesses, past


def _starting(answers: WordList, guesses: WordList, options: Options) -> tuple[WordList, WordList]:
    """Return the two lists with only the words that have the game's first letter."""
    letter = options["starts"]
    for word in options.get("add", ()):
        if not word.startswith(letter):
            raise InputError(
                f"can't add {quoted(word)}: the game's words start with {quoted(letter)}"
            )
    return answers.starting(letter), guesses.starting(letter)


def _naming_former_answers(guesses: WordList, answers: WordList) -> WordList:
    """Return a named guess list under a name that gives each added word that is no answer.

    A file has only that name and the answers to restore the list from.
    """
    if not guesses.is_named:
        return guesses
    named = named_lists(split_name(guesses.name)[0])[1]
    former_answers = guesses.without(named).without(answers).words
    return _with_answers(named.plus(former_answers), answers) if former_answers else guesses


def _with_answers(guesses: WordList, answers: WordList) -> WordList:
    if guesses.length != answers.length:
        raise InputError(
            f"the answers of {answers.name} have {answers.length} letters, "
            f"but the guesses of {guesses.name} have {guesses.length}"
        )
    if all(answer in guesses for answer in answers.words):
        return guesses
    return WordList(guesses.name, guesses.words + answers.words)


def _forecast(answers: WordList, history: History) -> Figures:
    """Return the forecast. It is called "likely" only if the shipped history gives the same."""
    figures = forecast(answers.words, history)
    shipped = shipped_history()
    is_ours = history == list(shipped) or figures == forecast(answers.words, shipped)
    return Figures(LIKELY if is_ours else LIKELY_WITH_PAST, figures)


def _own_figures(weights: str | Figures, answers: WordList) -> Figures | None:
    """Return the figures that were given, or None for equal weights."""
    if isinstance(weights, Figures) and weights.name == EARLIER_FORECAST and weights.by_word:
        # An answer that was added since gets what today's forecast gives it, on the same scale.
        today = forecast(answers.words, shipped_history())
        scale = max(weights.by_word.values()) / max(today.values())
        added = {word: max(round(scale * weight), 1) for word, weight in today.items()}
        return Figures(weights.name, {**added, **weights.by_word})
    if isinstance(weights, Figures):
        return weights
    if weights != EQUAL:
        raise InputError(
            f"there are no weights named {quoted(weights)}: choose {LIKELY} or {EQUAL}"
        )
    return None


def _check_rules(options: Options) -> None:
    if options["mode"] not in MODES:
        raise InputError(f'there is no mode "{options["mode"]}": choose {", ".join(MODES)}')
    if not 1 <= options["max_guesses"] <= limits.GUESS_LIMIT:
        raise InputError(f"the guess limit must be from 1 to {limits.GUESS_LIMIT:,}")
    if not 0 <= options["slips"] <= limits.SLIPS:
        raise InputError(f"the chance of a slip must be from 0 to {limits.SLIPS}: 1% is 0.01")


def _check_size(answers: WordList, guesses: WordList) -> None:
    letters = len(guesses.alphabet)
    if letters > limits.ALPHABET:
        raise InputError(
            f"the words use {letters:,} different letters, but the limit is {limits.ALPHABET}"
        )
    # For each guess, the engine keeps a byte for each answer and 8 for each letter in each place.
    needed = len(guesses) * (len(answers) + 8 * letters * guesses.length)
    if needed > limits.MATRIX_BYTES:
        raise InputError(
            f"{len(answers):,} answers and {len(guesses):,} guesses need a pattern matrix of "
            f"{needed / 1e9:.2f} GB, but the limit is {limits.MATRIX_BYTES / 1e9:.0f} GB"
        )
