"""The text of `next`."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date

from wordtree.model.game import Game
from wordtree.model.history import last_days
from wordtree.model.rules import capitals
from wordtree.model.words import count_guesses, counted, some_words
from wordtree.solving.advice.next_guess import Advice, Tried
from wordtree.solving.advice.outcome import Outcome
from wordtree.solving.losses.explain import trap_note
from wordtree.views.terminal import printable, table

_WORDS_SHOWN, _UNLISTED_SHOWN, _CHANCES_SHOWN = 36, 6, 15


def past_answers(advice: Advice, game: Game) -> dict[str, date | None]:
    """Return those of the answers left that have been used, each with its last date."""
    used = last_days(game.history)
    return {word: used[word] for word in advice.answers if word in used}


def percent(chance: float) -> str:
    """Return a chance as text that never makes a doubt look like a certainty.

    >>> percent(0.2953), percent(0.99999), percent(0.00001), percent(1)
    ('29.5%', 'over 99.9%', 'under 0.1%', '100.0%')
    """
    if 0.999 < chance < 1:
        return "over 99.9%"
    return "under 0.1%" if 0 < chance < 0.001 else f"{chance:.1%}"


def advice_lines(advice: Advice, game: Game) -> Iterator[str]:
    if advice.total == 0:
        yield f"Won: the answer is {printable(capitals(advice.answers[0]))}."
        return
    yield from _off_list_lines(advice, game)
    if advice.tried:
        yield from _tried_lines(advice, advice.tried, game)
        return
    yield from _left_lines(advice, game)
    if advice.guess is None:
        yield "The game is lost."
    elif advice.outcome == Outcome.NO_SURE_WIN:
        yield from _gamble_lines(advice, game)
    else:
        yield from _winning_lines(advice, game)


def _words(label: str, words: Sequence[str], most: int = _WORDS_SHOWN) -> list[str]:
    return textwrap.wrap(f"{label}: {some_words(words, most)}", 80, subsequent_indent="  ")


def _off_list_lines(advice: Advice, game: Game) -> Iterator[str]:
    if advice.on_list:
        return
    if advice.answers[0] in game.net:
        yield f"No listed answer fits, so this is for the {_unlisted(game)} that do."
    else:
        none = f"No answer of {printable(game.answers.name)} fits"
        yield f"{none}, so this is for the words of the guess list that do."
        yield "Check your colours, too."


def _unlisted(game: Game) -> str:
    return "other plausible words" if game.net.name == "plausible" else "other words of the net"


def _left_lines(advice: Advice, game: Game) -> Iterator[str]:
    label = f"{len(advice.answers):,} left, with {count_guesses(advice.guesses_left)} to go"
    if game.id.weights and advice.on_list:
        yield f"{label}, the likeliest first:\n"
        days = past_answers(advice, game).items()
        past = {word: f"the answer on {day}" if day else "a past answer" for word, day in days}
        pairs = zip(advice.answers[:_CHANCES_SHOWN], advice.weights, strict=False)
        rows = [(f"  {w}", percent(weight / advice.weight), past.get(w, "")) for w, weight in pairs]
        yield table(rows, text_columns=[0, 2])
        if rest := advice.weights[_CHANCES_SHOWN:]:
            yield f"  and {len(rest):,} more, with {percent(sum(rest) / advice.weight)} in all"
        yield ""
    else:
        yield from _words(label, advice.answers)
    if advice.net:
        yield from _words(f"{_unlisted(game).capitalize()} that fit", advice.net, _UNLISTED_SHOWN)
    if advice.off_list and game.id.net:
        yield from _words(
            "Unlikely words that fit, and don't count", advice.off_list, _UNLISTED_SHOWN
        )
    elif advice.off_list:
        yield from _words("Ordinary words that fit, but are off the list", advice.off_list)
    if advice.net or advice.off_list:
        yield ""


def _condition(advice: Advice, game: Game) -> str:
    """Return the words on which a win can be forced, as the end of a sentence."""
    if advice.answers[0] not in game.net:
        return "if the answer is one of the words that fit"
    if not game.id.net:
        return "if the answer is on the list"
    if game.net.name == "plausible":
        return "on every plausible word"
    return "if the answer is on the list or in the net"


def _winning_lines(advice: Advice, game: Game) -> Iterator[str]:
    win = "the win" if advice.wins else "the win on the list"
    if advice.wins:
        yield f"A win can be forced, {_condition(advice, game)}."
    else:
        yield "A win can be forced on every listed answer."
        yield from _words(
            f"{counted(len(advice.lost), 'unlisted word')} could be lost", advice.lost
        )
        yield _is_best(advice, game)
    yield f"Play {printable(capitals(advice.best[0].guess))}, and ask again after each row."
    yield "The mean and the worst case count the guesses still to come:\n"
    yield _best_table(advice, game)
    yield ""
    safe, risky = advice.safe, [answer for answer in advice.answers if answer not in advice.safe]
    if not safe:
        yield f"No answer that fits keeps {win}, if you play it now."
    elif not risky:
        yield f"Any answer that fits keeps {win} too, if you play it now and the advice after."
    elif len(risky) < len(safe):
        yield from _words(f"Of the answers that fit, {len(risky):,} would give up {win}", risky)
    else:
        yield from _words(f"Of the answers that fit, only {len(safe):,} would keep {win}", safe)


def _best_table(advice: Advice, game: Game) -> str:
    """Return the best guesses as a table. It has no total where the weights differ."""
    columns: dict[str, list[object]] = {
        "guess": [choice.guess for choice in advice.best],
        "mean": [f"{choice.total / advice.weight:.3f}" for choice in advice.best],
        "worst": [choice.worst for choice in advice.best],
    }
    if advice.weight == len(advice.answers):
        columns["total"] = [choice.total for choice in advice.best]
    if advice.off_list and not game.id.net:
        columns["safe off the list"] = [
            f"{n} of {len(advice.off_list)}" for n in advice.off_list_safe
        ]
    columns[""] = ["may be the answer" * (choice.guess in advice.answers) for choice in advice.best]
    return table([list(columns), *zip(*columns.values(), strict=True)])


def _searched(game: Game) -> str:
    return "word of the vocabulary" if game.id.limits_guesses else "guess"


def _is_best(advice: Advice, game: Game) -> str:
    if advice.gamble and advice.gamble.proven_best:
        return f"No {_searched(game)} does better."
    return "This is an estimate: another guess may do better."


def _gamble_lines(advice: Advice, game: Game) -> Iterator[str]:
    assert advice.guess
    yield f"No win can be forced{' with this vocabulary' if game.id.limits_guesses else ''}."
    more = count_guesses(advice.guesses_left, "more ")
    trap = f"These {len(advice.trap)}{trap_note(advice.trap)} can't all be found in {more}"
    yield from _words(trap, advice.trap)
    lost = [word for word in advice.lost if word in advice.answers]
    found = f"{len(advice.answers) - len(lost):,} of the {len(advice.answers):,} answers"
    yield f"\nPlay {printable(capitals(advice.guess))}, and ask again after each row."
    yield f"Your chance of a win is {percent(advice.chance)}: it can go on to find {found}."
    unlisted = len(advice.lost) - len(lost)
    also = f"{counted(unlisted, 'unlisted word')}, and " if unlisted else ""
    yield from _words(f"It gives up {also}{'these' if lost[1:] else 'this answer'}", lost)
    yield _is_best(advice, game)


def _tried_lines(advice: Advice, tried: Tried, game: Game) -> Iterator[str]:
    guess, other = printable(capitals(tried.guess)), f"any other {_searched(game)}"
    if tried.total is not None and advice.total is not None:
        yield f"{guess} is safe: a win can still be forced after it, {_condition(advice, game)}."
        extra = (tried.total - advice.total) / advice.weight
        cost = f"That is {extra:.3f} more guesses for this game."
        means = (f"{total / advice.weight:.3f}" for total in (tried.total, advice.total))
        figures = ("mean", *means) if game.id.weights else ("total", tried.total, advice.total)
        yield "Its {} is {}, against the best, {}. ".format(*figures) + (
            cost if extra else f"No {_searched(game)} does better."
        )
    elif advice.tried_outcome == Outcome.WIN_ON_LIST:
        yield f"{guess} is safe for every listed answer, but an unlisted word could be lost."
        yield "Another guess wins on them all." if advice.wins else f"That is so with {other} too."
    else:
        if advice.outcome == Outcome.NO_SURE_WIN:
            yield f"No win can be forced here, with {guess} or with {other}."
        else:
            on_list = "" if advice.wins else " on every listed answer"
            yield f"{guess} is not safe: a win can be forced now{on_list}, but not after it."
        best = f", against the best, {percent(advice.chance)}" if advice.chance < 1 else ""
        yield f"Your chance of a win with it is {percent(advice.tried_chance or 0)}{best}."
