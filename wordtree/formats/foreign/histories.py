"""A tree as a flat map from the game so far to the next guess: `{"raise00000": "clout"}`.

A key may have separators. If the empty key has the opener, the others may be patterns alone.
"""

import re
from pathlib import Path
from typing import Any

from wordtree import limits
from wordtree.errors import InputError
from wordtree.formats.fields import too_deep
from wordtree.formats.foreign.importing import could_be_word
from wordtree.model.rules import capitals, clean_word
from wordtree.model.words import quoted

# The second set is tried only if the first fails, as other signs may be colours or letters.
_SEPARATORS = re.compile(r"[][(),;:|\s'\"\ufe0f]"), re.compile(r"[\W_]")


def nested_histories(value: object, path: Path) -> list[Any] | None:
    """Such a map as `[guess, {pattern: node}]`, or None if it is something else."""
    if not (isinstance(value, dict) and value and all(map(could_be_word, value.values()))):
        return None
    length = len(clean_word(next(iter(value.values()))))
    for separators in _SEPARATORS:
        keys = sorted(((separators.sub("", key), key) for key in value), key=lambda k: len(k[0]))
        shortest = next((len(bare) for bare, _ in keys if bare), 0)
        if shortest == 2 * length or (shortest == length and not keys[0][0]):
            break
    else:
        return None
    top: dict[str, Any] = {}
    for bare, key in keys:
        if len(bare) % shortest:
            raise InputError(f"{path}: {quoted(key)} is not a game so far, as the other keys are")
        if len(bare) > shortest * limits.DEPTH:
            raise too_deep(path)
        moves = [bare[start : start + shortest] for start in range(0, len(bare), shortest)]
        guesses = [*(clean_word(move[:-length]) for move in moves), clean_word(value[key])]
        branches = top
        for pattern, guess in zip(["", *(m[-length:] for m in moves)], guesses, strict=True):
            earlier, branches = branches.setdefault(pattern, [guess, {}])
            if guess not in ("", earlier):
                both = f"{capitals(guess)} where another key plays {capitals(earlier)}"
                raise InputError(f"{path} is not a tree: {quoted(key)} plays {both}")
    return list(top[""])
