"""A sheet as a card to look things up in. The page prints the same lines."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.rules import GREEN, GREY, YELLOW, Move, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.traps import largest_trap
from wordtree.model.words import WordList, counted, named_set
from wordtree.views.terminal import printable, table

_WIDTH, _EXAMPLES = 88, 3
_LINES_PER_STAR = 5
_COLOURS = (GREY, YELLOW, GREEN)  # In the order of the lines.
_LOOK_UP = (
    "At each later turn, look for the line that has exactly your rows, and play its word. An "
    "indented line goes on from the line that it stands under, and has only the rows since. If no "
    "line has exactly your rows, play"
)
_LEGEND = (
    "G is green, y is yellow and . is grey. The lines are sorted by their colours, from the left: "
    "grey first, then yellow, then green. A line's word need not fit: it may only test letters."
)
_STARS = "A * marks those that you will need most often."
_SETS = {
    "common": "a word that anyone knows, or that the game may pick",
    "dictionary": "a word that a well-read person knows, plurals and past tenses included",
    "accepted": "any word that the game accepts",
}


class Line(NamedTuple):
    """An entry. It stands under `depth` others, and has the `rows` since the nearest of them."""

    depth: int
    rows: tuple[Move, ...]
    play: str
    at: Position
    share: float  # Of all games, by weight: those that come here.


def card(sheet: Sheet, game: Game, mean: float, estimated: bool) -> Iterator[str]:
    """The sheet must have been verified in this game, and have the risk that was found there."""
    opening, lines = capitals(", ".join(sheet.opening)), card_lines(sheet, game)
    words = f" with {sheet.words} different words" if 1 < sheet.words < len(sheet.entries) else ""
    yield printable(f"{opening}: {count_entries(sheet)}{words} ({game.id})") + "\n"
    yield from wrapped(
        f"Play {opening}{_stop(sheet)}. {_LOOK_UP if lines else 'Then play'} a word of your own "
        f"that fits all your colours: {_free(game)}."
    )
    if lines:
        yield ""
        yield from wrapped(f"{_LEGEND} {_STARS}" if starred(lines) else _LEGEND)
        yield "\n" + _line_table(lines, game)
    yield ""
    guesses = f"an estimated {mean:.2f}" if estimated else f"{mean:.4f}"
    needing = sum(line.share for line in lines if line.depth == 0)
    yield from wrapped(
        f"{needing:.1%} of games need an entry. With your own words picked at random, a game "
        f"takes {guesses} guesses on average. {_outlook(sheet, game)}"
    )


def card_lines(sheet: Sheet, game: Game) -> list[Line]:
    """In the order of their rows, which puts each follow-up under its parent."""
    plays = {entry.after: entry.play for entry in sheet.entries}
    reached = {tuple[Move, ...](): (start_of(game, free_play=True), 1.0)}

    def reach(after: tuple[Move, ...]) -> tuple[Position, float]:
        """The position, and the chance of the free picks on the way to it."""
        if after not in reached:
            at, chance = reach(after[:-1])
            picks = 1 if sheet.guess_after(at.after) else max(len(at.choices), 1)
            reached[after] = at.then(after[-1]), chance / picks
        return reached[after]

    lines = []
    for after in sorted(plays, key=_order):
        at, chance = reach(after)
        above = [turn for turn in range(len(after)) if after[:turn] in plays]
        share = chance * game.weight_of(at.answers) / game.total_weight
        if at.answers:
            lines.append(Line(len(above), after[max(above, default=0) :], plays[after], at, share))
    return lines


def starred(lines: Sequence[Line]) -> list[Line]:
    """The fifth of the lines that most games need. Of equals, the earlier."""
    return sorted(lines, key=lambda line: -line.share)[: len(lines) // _LINES_PER_STAR]


def examples(at: Position, game: Game) -> list[str]:
    """Answers that fit: only common ones if there are any, and those of the largest trap first."""
    answers = [word for word in at.answers if word in game.answers] or at.answers
    shown = [word for word in answers if word in named_set("common")] or answers
    return list(dict.fromkeys([*largest_trap(shown)[1], *shown]))[:_EXAMPLES]


def known_letters(moves: Sequence[Move]) -> str:
    """The green letters in their places, and then the yellow ones that have no place yet.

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
    """A risk above 0, as a player would say it.

    >>> odds(0.0192), odds(0.37), odds(2e-5)
    ('about one game in 52', 'about 37 games in 100', 'about one game in 50,000')
    """
    if risk > 0.2:
        return f"about {100 * risk:.0f} games in 100"
    return f"about one game in {1 / risk:,.0f}"


def percent(risk: float) -> str:
    return f"{100 * risk:.3g}%"


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(printable(text), _WIDTH, break_on_hyphens=False)


def _order(after: tuple[Move, ...]) -> list[tuple[str, list[int]]]:
    return [(guess, [_COLOURS.index(colour) for colour in pattern]) for guess, pattern in after]


def _line_table(lines: list[Line], game: Game) -> str:
    stars, rows = starred(lines), [("  your rows", "play", "green +yellow", "for example")]
    for line in lines:
        start = ("* " if line in stars else "  ") + "   " * line.depth
        seen = " ".join(f"{capitals(guess)} {pattern}" for guess, pattern in line.rows)
        fitting = " ".join(examples(line.at, game))
        rows.append((start + seen, capitals(line.play), known_letters(line.at.after), fitting))
    return table(rows, range(4))


def _stop(sheet: Sheet) -> str:
    if sheet.stop_at is None or len(sheet.opening) == 1:
        return ""
    tiles = counted(sheet.stop_at, "green or yellow tile")
    return f", but stop as soon as your rows have {tiles} or more in all"


def _free(game: Game) -> str:
    if game.id.free or game.id.net:
        return _described(game.free if game.id.free else game.net)
    return f"one of {_net(game)}"


def _described(words: WordList) -> str:
    return _SETS.get(words.name, f"an answer, or a word of {words.name}")


def _net(game: Game) -> str:
    if game.id.net:
        return f'the {len(game.net):,} words of the set "{game.net.name}"'
    return f"the {len(game.answers):,} answers of {game.answers.name}"


def _outlook(sheet: Sheet, game: Game) -> str:
    if sheet.risk:
        answers = f"the {len(game.answers):,} answers of {game.answers.name}"
        return f"You lose {odds(sheet.risk)} ({percent(sheet.risk)}), on {answers}."
    if sheet.risk is not None:
        return f"It can lose, though only on the rarer of {_net(game)}."
    if game.id.free or game.id.net:
        return f"This never loses, so long as the answer is among {_net(game)}."
    return (
        f"This never loses, so long as the answer and your own words are among {_net(game)}. "
        "A plural may not be: --free dictionary allows any ordinary word, and --net more answers."
    )
