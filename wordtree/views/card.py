"""A sheet as a card to look things up in. The page prints the same lines."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordtree.model.free_pick import STREAK_DAYS, picks, streak
from wordtree.model.game import Game
from wordtree.model.options import DEFAULT_SLIPS
from wordtree.model.position import Position, start_of
from wordtree.model.rules import GREEN, GREY, YELLOW, Move, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.traps import largest_trap
from wordtree.model.words import counted, named_set
from wordtree.verifier.sheets import QUICK_EFFORT, SheetReport, verify_sheet
from wordtree.views.terminal import printable, table

_WIDTH, _EXAMPLES = 88, 3
_LINES_PER_STAR = 5
_COLOURS = (GREY, YELLOW, GREEN)  # In the order of the lines.
_LOOK_UP = (
    "At each later turn, look for the line that has exactly your rows, and play its word. An "
    "indented line goes on from the line that it stands under, and has only the rows since. If no "
    "line has exactly your rows, play"
)
_HABIT = (
    "Make this your habit: no plurals or past tenses unless nothing else fits, and as many "
    "different consonants as you can. Y counts as one."
)
_STUCK = (
    "If no word comes to mind, try each unused letter in each open place. If that fails, play any "
    "word that the game allows. That is a slip, as is a word that turns out not to fit"
)
_HEADINGS = ("  your rows", "play", "green +yellow", "for example")
_LEGEND = (
    "G is green, y is yellow and . is grey. The lines are sorted by their colours, from the left: "
    "grey first, then yellow, then green. A line's word need not fit: it may only test letters. "
    "The last two columns are only reminders: your green letters in their places, with the yellow "
    "ones after the +, and some answers that lead to the line."
)
_STARS = "A * marks the lines that you will need most often."
_SETS = {
    "common": "a word that anyone knows, or that the game may pick",
    "dictionary": "a word that a well-read person knows, plurals and past tenses included",
    "accepted": "any word that the game accepts",
}


class CardLine(NamedTuple):
    """An entry. It stands under `depth` others, and has the `rows` since the nearest of them."""

    depth: int
    rows: tuple[Move, ...]
    play: str
    at: Position
    share: float  # Of all games, by weight: those that come here.


def card(sheet: Sheet, game: Game, report: SheetReport) -> Iterator[str]:
    """Yield the lines of text of the card. The report is the verifier's, in this game."""
    opening, lines = capitals(", ".join(sheet.opening)), card_lines(sheet, game)
    words = f" with {sheet.words} different words" if 1 < sheet.words < len(sheet.entries) else ""
    yield printable(f"{opening}: {count_entries(sheet)}{words} ({game.id})") + "\n"
    habit = f" {_HABIT}" if game.habit else ""
    yield from wrapped(
        f"Play {opening}{_stop(sheet)}. {_LOOK_UP if lines else 'Then play'} a word of your own "
        f"that fits all your colours: {_free(game)}.{habit}"
    )
    yield ""
    yield from wrapped(
        f"{_STUCK}{': leave its row out when you look for a line' if lines else ''}."
    )
    if lines:
        yield ""
        yield from wrapped(f"{_LEGEND} {_STARS}" if starred(lines) else _LEGEND)
        yield "\n" + _line_table(lines, game)
    yield ""
    mean = report.total / report.weight
    guesses = f"an estimated {mean:.2f}" if report.estimated else f"{mean:.4f}"
    needing = sum(line.share for line in lines if line.depth == 0)
    picked = "picked by the habit" if game.habit else "picked at random"
    yield from wrapped(
        f"{needing:.1%} of games need an entry. With your own words {picked}, a game "
        f"takes {guesses} guesses on average. {_outlook(game, report)}"
    )
    yield f"\nYour chance of a {STREAK_DAYS}-day streak:"
    for risk, is_estimated, condition in streak_rows(sheet, game, report):
        yield f"{streak_text(risk):>10}  {condition}{' (an estimate)' if is_estimated else ''}"


def streak_rows(sheet: Sheet, game: Game, report: SheetReport) -> Iterator[tuple[float, bool, str]]:
    """Yield the risk of the card as it is meant to be played, and then played in other ways.

    Each comes with whether it is estimated, and with the words that say how it is played.
    """
    slipping = f"if {100 * (game.slips or DEFAULT_SLIPS):g}% of your own words are slips"
    is_rough = report.estimated and sheet.risk is None and bool(report.risk)
    if game.slips:
        yield report.risk or 0, is_rough, slipping
        yield report.risk_with_no_slips, report.estimated, "if every word of your own fits"
    else:
        yield report.risk or 0, is_rough, "if every word of your own fits"
        yield report.risk_with_usual_slips, report.estimated, slipping
    if game.habit:
        plain = verify_sheet(sheet, game.changed(habit=False), False, QUICK_EFFORT)
        slips = ", with those slips" if game.slips else ", and with no slips"
        yield plain.risk or 0, plain.estimated, f"without the habit{slips}"


def card_lines(sheet: Sheet, game: Game) -> list[CardLine]:
    """Return a line for each entry. The order of their rows puts each under the one it follows."""
    plays = {entry.after: entry.play for entry in sheet.entries}
    reached = {tuple[Move, ...](): (start_of(game, free_play=True), 1.0)}

    def reach(after: tuple[Move, ...]) -> tuple[Position, float]:
        """Return the position, and the chance of the free picks on the way to it."""
        if after not in reached:
            at, chance = reach(after[:-1])
            if not sheet.guess_after(at.after):
                drawn = picks(game, at)
                chance = chance / len(drawn) if after[-1].guess in drawn else 0
            reached[after] = at.then(after[-1]), chance
        return reached[after]

    lines = []
    for after in sorted(plays, key=_order):
        at, chance = reach(after)
        above = [turn for turn in range(len(after)) if after[:turn] in plays]
        share = chance * game.share_of(at.answers)
        if at.answers:
            rows = after[max(above, default=0) :]
            lines.append(CardLine(len(above), rows, plays[after], at, share))
    return lines


def starred(lines: Sequence[CardLine]) -> list[CardLine]:
    """Return the fifth of the lines that most games need. Of equal lines the earlier is taken."""
    return sorted(lines, key=lambda line: -line.share)[: len(lines) // _LINES_PER_STAR]


def examples(at: Position, game: Game) -> list[str]:
    """Return a few answers that fit, those of the largest trap first.

    They are common words if any are. On a card with the habit, they are no plurals or past tenses
    unless all are.
    """
    answers = [word for word in at.answers if word in game.answers] or at.answers
    shown = [word for word in answers if word in named_set("common")] or answers
    if game.habit:
        shown = [word for word in shown if word not in named_set("inflected")] or shown
    return list(dict.fromkeys([*largest_trap(shown)[1], *shown]))[:_EXAMPLES]


def known_letters(moves: Sequence[Move]) -> str:
    """Return the green letters in their places, and then the yellow ones that have no place yet.

    For given guesses, no two sets of patterns look the same.

    >>> known_letters([Move("trick", ".y..."), Move("bowed", ".G.yy")])
    '_O___ +DER'
    """
    places, counts = ["_"] * len(moves[0].guess), Counter[str]()
    for move in moves:
        tiles = list(zip(*move, strict=True))
        counts |= Counter(letter for letter, colour in tiles if colour in (GREEN, YELLOW))
        for place, (letter, colour) in enumerate(tiles):
            places[place] = letter if colour == GREEN else places[place]
    yellow = "".join(sorted((counts - Counter(places)).elements()))
    return capitals("".join(places) + (f" +{yellow}" if yellow else ""))


def odds(risk: float) -> str:
    """Return what is lost at this risk, as a player would say it.

    >>> odds(0.0192), odds(0.37), odds(2e-5), odds(0)
    ('about one game in 52', 'about 37 games in 100', 'about one game in 50,000', 'no answer')
    """
    if risk > 0.2:
        return f"about {100 * risk:.0f} games in 100"
    return f"about one game in {1 / risk:,.0f}" if risk else "no answer"


def streak_text(risk: float) -> str:
    """Return the chance of a streak with this risk. It is 100% only if no game is lost.

    >>> [streak_text(risk) for risk in (0, 1e-6, 0.0008, 0.02)]
    ['100%', 'over 99%', '67%', 'under 1%']
    """
    chance = streak(risk)
    if risk and chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"


def streak_sentence(risk: float) -> str:
    return f"The chance of a {STREAK_DAYS}-day streak is {streak_text(risk)}."


def risk_text(risk: float) -> str:
    return f"{100 * risk:.3g}%"


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(printable(text), _WIDTH, break_on_hyphens=False)


def _order(after: tuple[Move, ...]) -> list[tuple[str, list[int]]]:
    return [(guess, [_COLOURS.index(colour) for colour in pattern]) for guess, pattern in after]


def _line_table(lines: list[CardLine], game: Game) -> str:
    stars, rows = starred(lines), [_HEADINGS]
    for line in lines:
        start = ("* " if line in stars else "  ") + "   " * line.depth
        seen = " ".join(f"{capitals(guess)} {pattern}" for guess, pattern in line.rows)
        fitting = " ".join(examples(line.at, game))
        rows.append((start + seen, capitals(line.play), known_letters(line.at.after), fitting))
    return table(rows, range(4))


def _stop(sheet: Sheet) -> str:
    """Return the end of the sentence that gives the opening: when to leave it early, if ever."""
    reasons = []
    if sheet.stop_at is not None:
        tiles = counted(sheet.stop_at, "green or yellow tile")
        reasons.append(f"your rows have {tiles} or more in all")
    if sheet.game.mode != "normal":
        reasons.append(f"{sheet.game.mode} mode does not allow the next word")
    return f", but stop as soon as {', or '.join(reasons)}" if reasons and sheet.opening[1:] else ""


def _free(game: Game) -> str:
    """Return a player's words for the free set."""
    if not (game.id.free or game.id.net):
        return f"one of {_net(game)}"
    words = game.free if game.id.free else game.net
    if words.name == "dictionary" and game.habit:  # The habit speaks of plurals itself.
        return "a word that a well-read person knows"
    return _SETS.get(words.name, f"an answer, or a word of {words.name}")


def _answers(game: Game) -> str:
    return f"the {len(game.answers):,} answers of {game.answers.name}"


def _net(game: Game) -> str:
    if game.id.net:
        return f'the {len(game.net):,} words of the set "{game.net.name}"'
    return _answers(game)


def _outlook(game: Game, report: SheetReport) -> str:
    """Return the sentences that say whether the card can lose, and how often."""
    never = "This never loses if every word of your own fits, so long as the answer"
    if game.id.free or game.id.net:
        never += f" is among {_net(game)}."
    else:
        never += (
            f" and your own words are among {_net(game)}. A plural may not be: --free dictionary "
            "allows any ordinary word, and --net more answers."
        )
    if report.risk:
        lost = f"{odds(report.risk)} ({risk_text(report.risk)})"
        if report.wins:
            return f"{never} With slips, you lose {lost}."
        return f"You lose {lost}, on {_answers(game)}."
    if report.wins:
        return never
    if game.habit:
        return "It can lose, though on no listed answer if you keep to the habit and do not slip."
    return f"It can lose, though only on the rarer of {_net(game)}."
