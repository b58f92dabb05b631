"""The parts that tree and sheet files share."""

import json
from dataclasses import asdict

from wordtree.model.game import GameId
from wordtree.model.tree import Pin


def one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def header(format_name: str, version: int, game: GameId) -> str:
    lines = ",\n".join(f'    "{key}": {one_line(value)}' for key, value in asdict(game).items())
    return (
        f'{{\n  "format": "{format_name}",\n  "version": {version},\n  "game": {{\n{lines}\n  }},\n'
    )


def pin_json(pin: Pin) -> dict[str, object]:
    return {"after": list(map(str, pin.after)), "play": pin.play}
