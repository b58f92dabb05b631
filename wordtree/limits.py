"""The limits on input. Each is far above real use, and is checked before memory is spent."""

from wordtree.errors import InputError

SHORTEST_WORD, LONGEST_WORD = 3, 15
FILE_BYTES = 32_000_000
WORDS = 500_000  # In one list.
RECORDS = 200_000  # In a list's JSON. No game can have a third as many answers.
LINES, CELLS = 600_000, 3_000_000  # Cells are counted in a list and in JSON, lines in any text.
ALPHABET = 250
DEPTH = 250  # Guesses in one game of a tree: well within Python's own limit on recursion.
ENTRIES = 10_000  # That a sheet may be asked to have.
SLIPS = 0.5  # The chance that a free pick is wasted.
MATRIX_BYTES = 4_000_000_000
GUESS_LIMIT = 10**9  # A number that every JSON reader takes.


def check(name: object, count: int, limit: int, unit: str) -> None:
    """Refuse a file or a list that has more of something than the limit."""
    if count > limit:
        raise InputError(f"{name} is over the limit of {limit:,} {unit}")


def too_deep(name: object) -> InputError:
    return InputError(f"{name} is over the limit of {DEPTH} guesses deep")
