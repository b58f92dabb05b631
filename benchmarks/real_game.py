"""The real game as files, so that a version that does not know it can play it too."""

from pathlib import Path

from wordtree import Game

# The options of these files that each command of such a version takes, beside the answers.
_SEARCH = ("weights", "ban", "net")
_TAKEN = {
    **dict.fromkeys(["solve", "next", "best", "batch"], _SEARCH),
    **dict.fromkeys(["review", "sheet"], ("weights", "ban")),
    "compare": ("weights",),
}


def keywords() -> dict[str, object]:
    """Return the arguments with which any version's `Game` is the real game."""
    game = Game()
    return {
        "answers": game.answers.words,
        "weights": dict(game.weights),
        "net": game.net.words,
        "ban": game.avoided.words,
    }


def options(command: str, folder: Path) -> list[str]:
    """Write the files, and return the options that give them to this command."""
    game = Game()
    texts = {
        "answers": game.answers.words,
        "net": game.net.words,
        "weights": ["word,weight", *(f"{word},{n}" for word, n in game.weights.items())],
    }
    values = {"ban": ",".join(game.avoided.words)}
    for name, lines in texts.items():
        (path := folder / f"real-{name}.txt").write_text("\n".join(lines))
        values[name] = str(path)
    return [f"--{name}={values[name]}" for name in ("answers", *_TAKEN.get(command, ()))]
