"""What a spreadsheet does to the cells of a CSV file, which can't be asked of it or turned off."""

# It takes true and false for booleans, and saves them in capitals and in its user's language.
# FALSE is an opener too, so without these words no table would survive being saved again.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda истина"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda ложь"
BOOLEANS = dict.fromkeys(_TRUE.split(), "true") | dict.fromkeys(_FALSE.split(), "false")


def as_cell(word: str) -> str:
    """A word for a CSV file, which a spreadsheet will not run as a formula.

    >>> as_cell("-1+2=1"), from_cell(as_cell("-1+2=1")), as_cell("raise")
    ("'-1+2=1", '-1+2=1', 'raise')
    """
    return f"'{word}" if word.startswith(("=", "+", "-", "@", "'")) else word


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")
