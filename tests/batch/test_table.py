import pytest

from wordtree import Game, InputError
from wordtree.batch.table import Row, TableGame, read_table, read_table_game, table_text

ROWS = [
    Row("march", "wins", 11671, 3.6829, 6, True),
    Row("false", "wins", 11700, 3.7, 5, False),
    Row("jazzy", "undecided"),
    Row("raise", "loses"),
]
TEXT = table_text(ROWS, None)
GAME = TableGame.of(Game(mode="hard", net="common", weights="likely").id)
SEMICOLONS = TEXT.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "openers.csv").write_text(text, encoding, newline="")
        return read_table(tmp_path / "openers.csv")

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "utf-8-sig"),
        (TEXT.replace("\n", "\r\n").replace(",", "\t"), "utf-16"),
        (TEXT.replace("\n", "\r").upper(), "utf-8"),
        (TEXT.replace("true", "TRUE").replace("false", "FALSE").replace("000", ""), "utf-8"),
        (SEMICOLONS.replace("true", "WAHR").replace("false", "FALSCH"), "utf-8"),
        (SEMICOLONS.replace("true", "VERDADERO").replace("false", "FALSO"), "utf-8"),
        (f"sep=;\nMy openers;;\n{SEMICOLONS};;;;;\n".replace("11671", "11.671"), "utf-8"),
        (TEXT.replace("11671", '"11,671"').replace(",6,", ",6.0,"), "utf-8"),
        ("\n".join(",".join(["x", *line.split(",")[::-1]]) for line in TEXT.split()), "utf-8"),
    ],
)
def test_a_table_that_a_spreadsheet_saved(read, text, encoding):
    assert read(text, encoding) == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a table"),
        (TEXT[:55], 'line 2: the row has no "mean"'),
        (TEXT[:-3], 'line 5: "fal" is not true or false'),
        (TEXT.replace("march", "Mar-26"), 'line 2: "Mar-26" is not an opener of 5 letters'),
        (TEXT.replace("jazzy", "123"), 'line 4: "123" is not an opener'),
        (TEXT.replace("jazzy", "1.00E+05"), 'line 4: "1.00E.05" is not an opener'),
        (TEXT.replace("jazzy", "march"), "has a row already"),
        (TEXT.replace("3.6829", "36.829"), "is not a mean"),
        (TEXT.replace("11671", "116.71"), "is not a whole number"),
        (TEXT.replace("loses", "maybe"), "is not a verdict"),
    ],
)
def test_a_mangled_table_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_no_cell_starts_a_formula(read):
    words = sorted(["-1+2=1", "=1+2+3", "+1+2=3", "@abcde", "'tisnt", "001234", "12/6=2"])
    rows = [Row(word, "undecided", cause="=why") for word in words]
    text = table_text(rows, GAME._replace(lists="=mine.txt"))
    assert not any(cell.startswith(tuple("=+-@")) for cell in text.replace("\n", ",").split(","))
    assert read(text) == rows


def test_a_table_keeps_its_game_when_it_is_sorted_and_filtered(read, tmp_path):
    header, *lines = table_text(ROWS, GAME).replace(",", ";").splitlines()
    assert header.startswith("opener;verdict;total;mean;worst;optimal;")
    assert read("\r\n".join([header, *lines[:0:-1]])) == ROWS[:0:-1]
    assert read_table_game(tmp_path / "openers.csv") == GAME
    assert GAME[:-1] == ("nyt-2026c", "hard", "6", "common", "", "likely")


def test_rows_of_two_games_are_refused(read):
    other = table_text(ROWS[2:], TableGame.of(Game().id)).partition("\n")[2]
    with pytest.raises(InputError, match="line 4: the row is not for the game of the first"):
        read(table_text(ROWS[:2], GAME) + other)
