"""Writing our own JSON files, laid out to be read by eye."""

import re
from collections.abc import Iterable

import orjson

from wordtree.model.flat_tree import shared_by_trees
from wordtree.model.game_id import GameId
from wordtree.model.tree import Pin
from wordtree.model.words import ListId

_LINE_BREAK = re.compile(r"\n *")  # A line break in a string is escaped, so it never matches.


def one_line(value: object) -> str:
    """Return JSON on one line, with a space after each comma and colon."""
    indented = orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()
    return _LINE_BREAK.sub("", indented.replace(",\n", ", \n"))


def game_json(game: GameId, with_words: bool = True) -> dict[str, object]:
    """Return a file's `game`. With the user's own words and weights in it, the file opens alone."""

    def listed(words: ListId) -> dict[str, object]:
        fields = {"name": words.name, "count": words.count, "sha256": words.sha256}
        return fields | {"words": words.words} if with_words and words.words else fields

    lists = {"answers": game.answers, "guesses": game.guesses} | game.sets
    if game.avoid:
        lists["avoid"] = game.avoid
    options: dict[str, object] = {"ban": game.ban, "ignore_accents": game.ignore_accents}
    options |= {"slips": game.slips, "habit": game.habit}
    if game.weights:
        options["weights"] = {
            key: value for key, value in vars(game.weights).items() if with_words or key != "values"
        }
    return {
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        **{kind: listed(words) for kind, words in lists.items()},
        **{name: value for name, value in options.items() if value},
    }


def one_a_line(items: Iterable[object]) -> str:
    """Return a JSON array with each item on a line of its own."""
    return "[" + ",".join(f"\n    {one_line(item)}" for item in items) + "\n  ]"


def file_text(format_name: str, version: int, game: GameId, texts: dict[str, str]) -> str:
    """Return a whole file. After its game come the keys of `texts`, which has their JSON."""
    start = {"format": f'"{format_name}"', "version": version, "game": _game_text(game_json(game))}
    return (
        "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in (start | texts).items()) + "\n}\n"
    )


@shared_by_trees
def _game_text(game: dict[str, object]) -> str:
    return "{\n" + ",\n".join(f'    "{key}": {one_line(game[key])}' for key in game) + "\n  }"


def pin_json(pin: Pin) -> dict[str, object]:
    return {"after": list(map(str, pin.after)), "play": pin.play}
