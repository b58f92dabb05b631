"""A sheet as a card to learn from."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from wordtree.model.game import Game
from wordtree.model.position import Position, start_of
from wordtree.model.rules import GREEN, YELLOW, Move, capitals
from wordtree.model.sheet import Sheet, count_entries
from wordtree.model.words import WordList, rarity, some_words
from wordtree.solving.losses import largest_trap
from wordtree.views.terminal import printable, table

_WIDTH, _WORDS_SHOWN = 88, 5
_LOOK_UP = (
    'At each later turn, look for a line with exactly your words since then ("just after") and '
    "your letters: greens in their places, and other yellows after the +. If there is one, play "
    "its word. Otherwise"
)
_SETS = {
    "common": "the answers, and words that anyone knows",
    "dictionary": "the answers, and ordinary words, plurals among them",
    "accepted": "all that the game accepts",
}


def card(sheet: Sheet, game: Game, mean: float, estimated: bool) -> Iterator[str]:
    """The sheet must have been verified in this game."""
    opening, positions = capitals(", ".join(sheet.opening)), _positions(sheet, game)
    words = f" with {sheet.words} different words" if 1 < sheet.words < len(sheet.entries) else ""
    yield printable(f"{opening}: {count_entries(sheet)}{words} ({sheet.game})") + "\n"
    rule = _LOOK_UP if sheet.entries else "Then"
    yield from _wrapped(
        f"Play {opening}. {rule} play any word that fits all your colours, "
        f"from among {_free(game)}."
    )
    if sheet.entries:
        yield "\n" + _entry_table(sheet, game, positions)
    yield ""
    guesses = f"an estimated {mean:.2f}" if estimated else f"{mean:.4f}"
    needing = {answer for at in positions for answer in at.answers if answer in game.answers}
    yield from _wrapped(
        f"{len(needing) / len(game.answers):.1%} of games need an entry. With free guesses picked "
        f"at random, a game takes {guesses} guesses on average. {_guarantee(game)}"
    )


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


def _positions(sheet: Sheet, game: Game) -> list[Position]:
    reached = {tuple[Move, ...](): start_of(game, free_play=True)}

    def position(after: tuple[Move, ...]) -> Position:
        if after not in reached:
            reached[after] = position(after[:-1]).then(after[-1])
        return reached[after]

    return [at for entry in sheet.entries if (at := position(entry.after)).answers]


def _entry_table(sheet: Sheet, game: Game, positions: list[Position]) -> str:
    """Grouped by the word to play, the most frequent first."""
    plays = {at.after: str(sheet.guess_after(at.after)) for at in positions}
    uses, rows = Counter(plays.values()), []
    for at in sorted(positions, key=lambda at: (-uses[w := plays[at.after]], w, -len(at.answers))):
        since = capitals(" ".join(move.guess for move in at.after[len(sheet.opening) :]))
        trap = largest_trap(at.choices)[1]
        fitting = sorted(
            at.choices, key=lambda w: (w not in trap, w not in game.answers, rarity(w))
        )
        shown = some_words(fitting, _WORDS_SHOWN)
        rows.append(
            (since or "the opening", known_letters(at.after), shown, capitals(plays[at.after]))
        )
    return table([("just after", "letters", "words that fit", "play"), *rows], range(4))


def _free(game: Game) -> str:
    return _named(game.free) if game.id.free else _net(game)


def _net(game: Game) -> str:
    if game.id.net:
        return _named(game.net)
    return f"the {len(game.answers):,} answers of {game.answers.name}"


def _named(words: WordList) -> str:
    gloss = _SETS.get(words.name, "the answers, and that file's words")
    return f'the {len(words):,} words of the set "{words.name}" ({gloss})'


def _guarantee(game: Game) -> str:
    if game.id.free or game.id.net:
        return f"This never loses, so long as the answer is among {_net(game)}."
    return (
        f"This never loses, so long as the answer and your free guesses are among {_net(game)}. "
        "A plural may not be: --free dictionary allows any ordinary word, and --net more answers."
    )


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(printable(text), _WIDTH, break_on_hyphens=False)
